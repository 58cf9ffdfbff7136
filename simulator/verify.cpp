#include "simulator/verify.hpp"

#include <algorithm>

#include "simulator/batch/batch.hpp"
#include "simulator/error.hpp"
#include "simulator/step.hpp"

namespace icebreaker {
namespace {

std::string action_text(int action) {
  return action < action_count ? to_text(action_names[action]) : to_text(action);
}

std::optional<Difference> compare(const FrameRecord& recorded, const State& state, int frame,
                                  int round) {
  const FrameRecord simulated = record_of(state);
  if (recorded == simulated) return std::nullopt;
  const Side side = recorded.p1 == simulated.p1 ? Side::p2 : Side::p1;
  const FighterRecord& a = recorded[side];
  const FighterRecord& b = simulated[side];
  const auto differs = [&](std::string field, const auto& in_file, const auto& ours) {
    return Difference{
        frame, round, state.frame - 1, side, std::move(field), to_text(in_file), to_text(ours)};
  };
  if (a.action != b.action) return differs("action", action_text(a.action), action_text(b.action));
  if (a.hp != b.hp) return differs("HP", a.hp, b.hp);
  if (a.energy != b.energy) return differs("energy", a.energy, b.energy);
  if (a.x != b.x) return differs("x", a.x, b.x);
  if (a.y != b.y) return differs("y", a.y, b.y);
  if (a.timer != b.timer) return differs("timer", a.timer, b.timer);
  return differs("facing", a.facing_right != 0 ? "right" : "left",
                 b.facing_right != 0 ? "right" : "left");
}

void step_as_recorded(State& state, const Matchup& matchup, const FrameRecord& record) {
  for (const Side side : both_sides) {
    const Fighter& fighter = state.fighters[side];
    if (std::max(std::abs(fighter.hp), std::abs(fighter.energy)) > max_fighter_value)
      throw InputError(name_of(side), "'s HP or energy passes the limit of ", max_fighter_value,
                       " on frame ", state.frame, " of a round. Check the character's data.");
  }
  step(state, matchup, keys_of(record));
}

// Where the first round that no knock-out ends is followed by an opening frame, if anywhere.
int find_round_limit(const Replay& replay, Matchup matchup) {
  matchup.round_frames = INT32_MAX;
  State state = opening_state(matchup);
  int longest = competition_round_frames;
  for (const FrameRecord& record : replay.frames) {
    if (round_over(state, matchup)) state = opening_state(matchup);
    const int played = state.frame;
    step_as_recorded(state, matchup, record);
    if (record_of(state) == record) {
      longest = std::max(longest, state.frame);
      continue;
    }
    State opening = opening_state(matchup);
    step(opening, matchup, keys_of(record));
    return record_of(opening) == record ? played : longest;
  }
  return longest;
}

}  // namespace

Matchup matchup_for(const Replay& replay, PerSide<Character> characters, RuleSet rules) {
  Matchup matchup{std::move(characters), replay.start_hp, replay.knockouts};
  matchup.rules = rules;
  matchup.round_frames = find_round_limit(replay, matchup);
  return matchup;
}

Verdict verify(const Replay& replay, const Matchup& matchup,
               const std::function<void(const State&)>& on_frame) {
  Verdict verdict;
  State state;
  for (const FrameRecord& record : replay.frames) {
    if (!verdict.unfinished) {
      state = opening_state(matchup);
      verdict.rounds.emplace_back();
    }
    step_as_recorded(state, matchup, record);
    require_all_projectiles(state, matchup);
    verdict.difference =
        compare(record, state, verdict.matching_frames, static_cast<int>(verdict.rounds.size()));
    if (verdict.difference) break;
    ++verdict.matching_frames;
    verdict.rounds.back() = result_of(state, matchup);
    verdict.unfinished = !round_over(state, matchup);
    if (on_frame) on_frame(state);
  }
  return verdict;
}

std::optional<Difference> verify_in_batch(const Replay& replay, const Matchup& matchup,
                                          const Verdict& verdict, InstructionSet set) {
  const BatchRules rules(matchup, set);
  const int round_count = static_cast<int>(verdict.rounds.size());
  int next_start = 0;
  for (int first = 0; first < round_count; first += Batch::size) {
    const auto rounds =
        std::span(verdict.rounds).subspan(first, std::min(Batch::size, round_count - first));
    std::array<int, Batch::size> starts{};
    for (std::size_t game = 0; game < rounds.size(); ++game) {
      starts[game] = next_start;
      next_start += rounds[game].frames;
    }
    Batch batch(rules);
    const int longest = std::ranges::max(rounds, {}, &RoundResult::frames).frames;
    for (int frame = 0; frame < longest; ++frame) {
      std::array<PerSide<Key>, Batch::size> keys{};
      for (std::size_t game = 0; game < rounds.size(); ++game) {
        if (frame < rounds[game].frames) keys[game] = keys_of(replay.frames[starts[game] + frame]);
      }
      batch.step(keys);
      for (int game = 0; game < std::ssize(rounds); ++game) {
        if (frame >= rounds[game].frames) continue;
        const int at = starts[game] + frame;
        if (auto difference = compare(replay.frames[at], batch.state(game), at, first + game + 1))
          return difference;
      }
    }
  }
  return std::nullopt;
}

}  // namespace icebreaker
