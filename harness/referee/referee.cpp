#include "harness/referee/referee.hpp"

#include "harness/referee/delay_line.hpp"
#include "harness/support/interrupt.hpp"
#include "simulator/random.hpp"
#include "simulator/step.hpp"

namespace icebreaker {
namespace {

// Keys that only move the fighters, in spells of a few frames.
std::vector<PerSide<Key>> opening_keys(std::uint64_t seed) {
  constexpr std::array<Key, 8> moves{key::none,           key::left,           key::right,
                                     key::down,           key::left,           key::right,
                                     key::up | key::left, key::up | key::right};
  constexpr int spells = 4;
  Random random(seed);
  std::vector<PerSide<Key>> keys;
  for (int spell = 0; spell < spells; ++spell) {
    const PerSide<Key> held{random.pick(moves), random.pick(moves)};
    keys.insert(keys.end(), random.between(4, frames_per_second / spells), held);
  }
  return keys;
}

std::uint64_t with_keys(std::uint64_t digest, PerSide<Key> keys) {
  return Random(digest + (keys.p1 << 8 | keys.p2)).next();
}

class Referee {
 public:
  Referee(const GameSetup& setup, PerSide<Seat*> seats, Replay* replay, GameResult& result)
      : setup_(setup), seats_(seats), replay_(replay), result_(result) {}

  void play() {
    const GameData game = game_data_for(setup_.matchup, setup_.agent_names);
    for (const Side side : both_sides) {
      seats_[side]->begin_game(game, setup_.matchup, side,
                               derive_seed(setup_.seed, static_cast<int>(side)));
    }
    for (int round = 1; round <= rounds_per_game; ++round) play_round(round);
    for (const Side side : both_sides) {
      seats_[side]->end_game();
      for (Warning& warning : seats_[side]->warnings())
        result_.warnings.push_back(std::move(warning));
      if (pressed_[side] == key::none) result_.warnings.push_back({side, idle_deed});
    }
  }

 private:
  void play_round(int round) {
    const Matchup& matchup = setup_.matchup;
    for (const Side side : both_sides) seats_[side]->begin_round();
    PerSide<Key> keys{};
    for (int frame = 0; frame < break_frames; ++frame) keys = ask({delay_.nothing()});

    const auto opening = setup_.opening_seed
                             ? opening_keys(derive_seed(*setup_.opening_seed, round))
                             : std::vector<PerSide<Key>>();
    State state = opening_state(matchup);
    while (!round_over(state, matchup)) {
      if (state.frame < std::ssize(opening)) keys = opening[state.frame];
      step(state, matchup, keys);
      result_.digest = with_keys(result_.digest, keys);
      require_all_projectiles(state, matchup);
      if (replay_ != nullptr) replay_->frames.push_back(record_of(state));
      keys = ask({delay_.push(state, matchup, round), &state});
    }
    result_.rounds.push_back(result_of(state, matchup));
    for (const Side side : both_sides) seats_[side]->end_round(result_.rounds.back());
  }

  PerSide<Key> ask(const Announcement& announcement) {
    throw_if_interrupted();
    for (const Side side : both_sides) seats_[side]->announce(announcement);
    PerSide<Key> keys{};
    for (const Side side : both_sides) {
      const Answer answer = seats_[side]->answer();
      keys[side] = answer.key & key::all;
      if (announcement.present == nullptr) continue;
      pressed_[side] |= keys[side];
      if (answer.thought) result_.effort[side].thinking.add(*answer.thought);
      if (answer.missed) ++result_.effort[side].missed_frames;
      if (replay_ == nullptr || round_over(*announcement.present, setup_.matchup)) continue;
      if (std::string text = seats_[side]->explain(); !text.empty())
        result_.notes.push_back({static_cast<int>(replay_->frames.size()), side, std::move(text)});
    }
    return keys;
  }

  const GameSetup& setup_;
  PerSide<Seat*> seats_;
  Replay* replay_;
  GameResult& result_;
  DelayLine delay_;
  PerSide<Key> pressed_{};
};

}  // namespace

std::uint64_t digest_of(const Replay& replay) {
  std::uint64_t digest = 0;
  for (const FrameRecord& frame : replay.frames) digest = with_keys(digest, keys_of(frame));
  return digest;
}

GameResult play_game(const GameSetup& setup, PerSide<Seat*> seats, Replay* replay) {
  GameResult result;
  try {
    Referee(setup, seats, replay, result).play();
  } catch (const SeatFault& stopped) {
    result.fault = stopped.fault;
  }
  return result;
}

}  // namespace icebreaker
