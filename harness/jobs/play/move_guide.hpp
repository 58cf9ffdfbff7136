// A character's moves in plain words, for somebody who is new to fighting games.
#pragma once

#include "agents/formats/json_file.hpp"
#include "simulator/state.hpp"

namespace icebreaker {

// Such as "fireball" or "quick low attack". It is worked out from the motion data, so it holds for
// any character.
std::string plain_name(Action action, const Character& character);

// The plain name of each action, in order.
Json plain_names(const Character& character);

// For move_list.js: each move that keys can ask for, with its keys, description and damage.
Json move_list(const Character& character);

// Why the button that was pressed between these two states of a fighter did not give the move that
// the player was after. Empty if no button was pressed, or if all went well. In the text, {C}
// stands for the key that the player has for button C.
std::string why_no_move(const Fighter& before, const Fighter& after, const Character& character,
                        int frame);

}  // namespace icebreaker
