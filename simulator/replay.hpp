// The official .dat replay format.
#pragma once

#include <vector>

#include "simulator/state.hpp"
#include "simulator/text/named_text.hpp"

namespace icebreaker {

// A replay names a character by its place in this list, and any other as -1.
inline constexpr std::array<std::string_view, 3> listed_characters{"ZEN", "GARNET", "LUD"};
inline constexpr int unlisted_character = -1;
// That of 7.1 has another order, and one more.
inline constexpr std::array<std::string_view, 4> listed_in_7_1{"GARNET", "ZEN", "LUD", "NEZ"};
constexpr std::span<const std::string_view> characters_listed_by(RuleSet rules) {
  if (rules == RuleSet::v7_1) return listed_in_7_1;
  return listed_characters;
}
int character_number(std::string_view name, RuleSet rules = RuleSet::v4_50);
inline bool is_official_character(std::string_view name) {
  return character_number(name, RuleSet::v7_1) != unlisted_character;
}

inline constexpr std::size_t max_replay_bytes = 64 << 20;
inline constexpr int max_start_hp = 100'000'000;

// A fighter after a frame, and the key played on it.
struct FighterRecord {
  int hp = 0;
  int energy = 0;
  int x = 0;
  int y = 0;
  std::uint8_t facing_right = 0;
  std::uint8_t timer = 0;  // The low byte.
  std::uint8_t action = 0;
  Key key = key::none;

  bool operator==(const FighterRecord&) const = default;
};
using FrameRecord = PerSide<FighterRecord>;

inline FrameRecord record_of(const State& state) {
  const auto record = [](const Fighter& f) {
    return FighterRecord{f.hp,
                         f.energy,
                         f.x,
                         f.y,
                         static_cast<std::uint8_t>(f.facing_right),
                         static_cast<std::uint8_t>(f.timer),
                         static_cast<std::uint8_t>(f.action),
                         f.keys.previous};
  };
  return {record(state.fighters.p1), record(state.fighters.p2)};
}

inline PerSide<Key> keys_of(const FrameRecord& record) { return {record.p1.key, record.p2.key}; }

struct Replay {
  bool knockouts = true;
  PerSide<int> start_hp{};
  PerSide<int> characters{};
  std::vector<FrameRecord> frames;  // All rounds, with nothing between them.
  int leftover_bytes = 0;           // Of a last frame that was cut off.
};

Replay empty_replay(const Matchup& matchup);

Replay parse_replay(const NamedText& file);
std::string replay_bytes(const Replay& replay);

}  // namespace icebreaker
