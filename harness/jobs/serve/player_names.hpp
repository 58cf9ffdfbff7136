// What the names in a request mean.
#pragma once

#include "harness/jobs/serve/server.hpp"
#include "harness/jobs/serve/waiting_players.hpp"

namespace icebreaker {

struct NamedPlayer {
  enum class Kind : std::uint8_t { socket, keyboard, entrant };

  Kind kind = Kind::socket;
  Entrant entrant;
  // Where the name is an agent's, a script may have given it to its own bot, which comes first.
  Eligibility eligibility = Eligibility::nobody;
  bool is_stand_in = false;  // For a jar that is not here.
};

// Throws InputError for an agent's bad parameters, or a jar that cannot be seated.
NamedPlayer player_named(const std::string& name, const ServerSettings& settings,
                         const Notify& notify);
// Every name that is played here.
std::vector<std::string> player_names(const ServerSettings& settings);

// The name, or the path below the venue's folder of characters, that the catalogue loads it by. A
// peer may not name any other place. Throws InputError.
std::string character_for_peer(const std::string& name, const Venue& venue,
                               const Catalogue& catalogue);

// A peer's text, made safe for a terminal and a log.
std::string printable(std::string_view text);

}  // namespace icebreaker
