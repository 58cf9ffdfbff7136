// Characters, states and files that many tests share.
#pragma once

#include <gmock/gmock.h>

#include "harness/base/support/files.hpp"
#include "simulator/error.hpp"
#include "simulator/random.hpp"
#include "simulator/staging.hpp"

namespace icebreaker {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

Character load_character(const fs::path& folder);
Character bundled(const std::string& name);
Matchup mirror(const std::string& name = "FLOE");

// Numbers far past anything playable, to reach rare rules. `scale` multiplies speeds and damage.
Character wild_character(std::uint64_t seed, int scale = 1);

// Keys in spells, with enough motions among them to give every special.
class KeyMasher {
 public:
  explicit KeyMasher(std::uint64_t seed) : random_(seed) {}
  Key next();

 private:
  Random random_;
  std::vector<Key> queued_;
};

fs::path source_path(std::string_view name);
// The official replays and characters, which are not ours to commit. Empty unless
// ICEBREAKER_REFERENCE is set.
fs::path reference_folder();
// Empty unless FIGHTINGICE_HOME is set.
fs::path official_game();

// The message of the InputError that `action` throws.
template <class Action>
std::string error_of(Action action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "(nothing was thrown)";
}

// With only the characters that GoogleTest allows.
std::string test_name(std::string text);

std::size_t count_of(std::string_view text, std::string_view part);

}  // namespace icebreaker

#define SKIP_UNLESS(condition, reason) \
  if (!(condition)) GTEST_SKIP() << (reason)

#define NEEDS_REFERENCE() \
  SKIP_UNLESS(!reference_folder().empty(), "needs the reference replays in ICEBREAKER_REFERENCE")

#define NEEDS_OFFICIAL_GAME() \
  SKIP_UNLESS(!official_game().empty(), "needs the official game in FIGHTINGICE_HOME")

#ifdef ICEBREAKER_SANITIZED
#define NEEDS_LOADABLE_LIBRARY() SKIP_UNLESS(false, "a JVM cannot load a sanitized library")
#else
#define NEEDS_LOADABLE_LIBRARY() \
  SKIP_UNLESS(fs::exists(resource("libicebreaker.so")), "needs a JDK")
#endif
