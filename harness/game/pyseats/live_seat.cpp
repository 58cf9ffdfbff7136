#include "harness/game/pyseats/live_seat.hpp"

#include "simulator/character_file.hpp"
#include "simulator/error.hpp"

namespace icebreaker {

PythonHost start_live_bot(PythonHost host, const Matchup& matchup, Side side, std::uint64_t seed) {
  Json order{{"is_p1", side == Side::p1}, {"seed", seed}, {"rules", name_of(matchup.rules)}};
  for (const Side each : both_sides) {
    const Character& character = matchup.characters[each];
    order["characters"][character.name] = {{settings_file_name, settings_text(character)},
                                           {motions_file_name, motions_text(character)}};
  }
  host.bot =
      parse_json({"The bot's description", host.call({json_text(order), "its start", true}).body});
  return host;
}

void LiveSeat::begin_game(const GameData& game, const Matchup& matchup, Side side,
                          std::uint64_t seed) {
  const PythonHost host = start_live_bot(host_, matchup, side, seed);
  kind_ = string_in(host.bot, "kind") == "pyftg" ? make_pyftg_seat(host) : make_function_seat(host);
  kind_->begin_game(game, matchup, side, seed);
}

}  // namespace icebreaker
