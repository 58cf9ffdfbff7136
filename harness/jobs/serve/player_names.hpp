// What the names in a request mean.
#pragma once

#include <map>

#include "harness/jobs/serve/waiting_players.hpp"
#include "harness/lineup/catalogue/game_spec.hpp"
#include "harness/lineup/entrants/entrant.hpp"

namespace icebreaker {

struct NamedPlayer {
  enum class Kind : std::uint8_t { socket, keyboard, entrant };

  Kind kind = Kind::socket;
  Entrant entrant;
  // Where the name is an agent's, a script may have given it to its own bot, which comes first.
  Admission admission = Admission::nobody;
  bool is_stand_in = false;  // For a jar that is not here.
};

class PlayerNames {
 public:
  // `agents` are the user's own, by the names that requests may use.
  PlayerNames(Venue venue, RuleSet rules, std::map<std::string, Entrant> agents, Notify notify)
      : venue_(std::move(venue)),
        rules_(rules),
        agents_(std::move(agents)),
        notify_(std::move(notify)) {}

  // Throws InputError for an agent's bad parameters, or a jar that cannot be seated.
  [[nodiscard]] NamedPlayer player_for(const std::string& name) const;
  // Every name that is played here.
  [[nodiscard]] std::vector<std::string> names() const;

 private:
  [[nodiscard]] std::vector<std::string> jars() const;

  Venue venue_;
  RuleSet rules_;
  std::map<std::string, Entrant> agents_;
  Notify notify_;
};

// The name, or the path below the venue's folder of characters, that the catalogue loads it by. A
// peer may not name any other place. Throws InputError.
std::string character_for_peer(const std::string& name, const Venue& venue,
                               const Catalogue& catalogue);

// A peer's text, made safe for a terminal and a log.
std::string printable(std::string_view text);

}  // namespace icebreaker
