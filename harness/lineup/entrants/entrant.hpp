#pragma once

#include <variant>

#include "harness/lineup/catalogue/profiles.hpp"
#include "harness/lineup/catalogue/venue.hpp"
#include "harness/lineup/entrants/python_bot.hpp"
#include "harness/lineup/entrants/submission.hpp"

namespace icebreaker {

struct JarBot {
  std::string file;  // Absolute.
};

// An object in the Python that has called this program.
struct LiveBot {
  std::string name;
  std::string fingerprint;  // It changes with the object's code and data.
};

// A person or a client, for whom the caller brings a seat.
struct OutsidePlayer {};

// One that a journal has, and that can no longer be loaded.
struct MissingBot {
  std::string reason;
};

// To add a kind of player, add it here. The compiler then names each visit that lacks it.
using PlayerKind = std::variant<OutsidePlayer, ProfileSet, JarBot, PythonBot, LiveBot, MissingBot>;

// The cases of a std::visit.
template <class... Visits>
struct Cases : Visits... {
  using Visits::operator()...;
};
template <class... Visits>
Cases(Visits...) -> Cases<Visits...>;

struct Entrant {
  std::string typed;
  std::string shown_name;  // As its opponent sees it. For a jar, the jar's name.
  PlayerKind kind;
  std::string alias;  // If what was typed, such as ".", would mean nothing in a table.
  std::optional<Submission> submission;  // If it is somebody else's, and is confined.
  bool is_blind = false;                 // As under the server's --blind-player.

  [[nodiscard]] const std::string& name() const { return alias.empty() ? typed : alias; }
  // Null if it is of another kind.
  template <class Kind>
  [[nodiscard]] const Kind* as() const {
    return std::get_if<Kind>(&kind);
  }
  // Whether it is a native agent. Only then has it profiles.
  [[nodiscard]] bool is_native() const { return as<ProfileSet>() != nullptr; }
  [[nodiscard]] const ProfileSet& profiles() const { return std::get<ProfileSet>(kind); }
  // Its jar, .py or .bot file. Empty if its code is ours.
  [[nodiscard]] std::string code_file() const;
  // If so, its games may differ from seed to seed. Its parameters can still make them all alike.
  [[nodiscard]] bool uses_seed() const;
};

// With its agent's usual name for opponents.
Entrant native_entrant(std::string typed, ProfileSet profiles);

// Whether it is "jar:Name", or a .jar path.
bool names_jar(std::string_view typed);
bool names_jar_by_path(std::string_view typed);

bool names_live_bot(std::string_view typed);

// From those, a .py path, "live:Name", or whatever find_profiles() takes. Throws InputError.
Entrant find_entrant(const std::string& typed, const Venue& venue);

}  // namespace icebreaker
