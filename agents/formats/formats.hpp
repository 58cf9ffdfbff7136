// Every format that users store, with the version that we write.
//
// To change one, raise its version here and extend its upgrade. Readers get a file through
// upgrade(), and so know only today's form.
#pragma once

#include "agents/formats/json.hpp"

namespace icebreaker {

struct FileFormat {
  std::string_view name;
  int version;
  // From any earlier version. Null while there is none. A new step goes last, and the steps before
  // it must then check `from_version`.
  void (*upgrade)(Json& stored, int from_version) = nullptr;
};

namespace formats {

// For a version that has new kinds of entry, and leaves the old ones as they were.
inline void only_adds(Json& /*json*/, int /*from_version*/) {}
// In upgrade_profile.cpp. A profile that becomes two has the second under "speedrunning".
void upgrade_profile(Json& json, int from_version);
// In upgrade_run.cpp. It is for the line that holds a run's manifest.
void upgrade_run(Json& header, int from_version);
// There too. It is for the header, and harness/jobs/learning/upgrade_ppo.hpp for PPO's payload.
void upgrade_checkpoint(Json& header, int from_version);
// In upgrade_environments.cpp.
void upgrade_environments(Json& snapshot, int from_version);

inline constexpr FileFormat profile{"icebreaker-profile", 2, upgrade_profile};
inline constexpr FileFormat journal{"icebreaker-journal", 4, upgrade_run};
inline constexpr FileFormat checkpoint{"icebreaker-checkpoint", 3, upgrade_checkpoint};
inline constexpr FileFormat environments{"icebreaker-environments", 4, upgrade_environments};
inline constexpr FileFormat hosted_agent{"icebreaker-agent", 1};
inline constexpr FileFormat chain{"icebreaker-chain", 1};
inline constexpr FileFormat game{"icebreaker-game", 1};
inline constexpr FileFormat habits{"icebreaker-habits", 1};
inline constexpr FileFormat notes{"icebreaker-notes", 2, only_adds};
inline constexpr FileFormat policy{"icebreaker-policy", 1};
inline constexpr FileFormat predictor{"icebreaker-predictor", 1};
inline constexpr FileFormat state{"icebreaker-state", 1};
inline constexpr FileFormat style{"icebreaker-style", 1};
inline constexpr FileFormat utility{"icebreaker-utility", 1};
inline constexpr FileFormat weights{"icebreaker-weights", 1};

// Any later release may add games to a journal, so a game's line goes by the keys that it has.
void upgrade_journalled_game(Json& line);

}  // namespace formats

// What each stored object begins with.
Json envelope(const FileFormat& format);

// Throws InputError, which calls the object by `name`, for a version that we cannot read.
int readable_version(const Json& version, const FileFormat& format, std::string_view name);
// Checks the object's version likewise, and brings the object up to today's.
void upgrade(Json& stored, const FileFormat& format, std::string_view name);

}  // namespace icebreaker
