#include "agents/mcts/sample_mcts.hpp"

#include <utility>

#include "agents/mcts/official_simulator.hpp"
#include "agents/official_keys.hpp"
#include "agents/prediction/reach.hpp"
#include "agents/prediction/timeline.hpp"

namespace icebreaker {
namespace {

// What the official Simulator gives MctsAi in its 16.5 ms.
constexpr int official_playouts = 100;
// A decision's own frame, and then a motion's three keys.
constexpr int longest_entry = 4;
// In the server in real time its search overruns the frame. These are the shares of its answers
// that came late, and of those that also cost it the next frame, in 14,000 replayed commands.
constexpr double late_share = 0.8;
constexpr double missed_share = 0.6;

class SampleMcts : public Agent {
 public:
  SampleMcts(Parameters& parameters, std::uint64_t seed)
      : rule_(parameters),
        random_(seed),
        lazy_(parameters.choice("effort", {"full", "lazy"},
                                "lazy skips searches whose move cannot come out, for speed") == 1),
        real_time_(parameters.choice("timing", {"lockstep", "realtime"},
                                     "realtime answers late, as MctsAi does in the server") == 1) {}

  void initialize(const GameData& game, Side side) override {
    matchup_ = game.matchup;
    side_ = side;
    if (lazy_) timeline_ = std::make_unique<Timeline>(game, side);
  }

  void get_information(const FrameData& frame, bool in_control) override {
    frame_ = &frame;
    if (!frame.empty) frame.correct(matchup_);
    if (timeline_) timeline_->observe(frame, in_control);
  }

  void processing(const Deadline& deadline) override {
    has_searched_ = false;
    if (!frame_->empty) key_ = answer(deadline);
    if (timeline_) timeline_->record_answer(key_);
  }

  Key input() override { return key_; }

  [[nodiscard]] std::optional<MoveEstimates> move_estimates() const override {
    return has_searched_ ? rule_.estimates() : std::nullopt;
  }

  void round_end(const RoundResult& /*result*/) override {
    queue_ = {};
    key_ = key::none;
    busy_ = false;
  }

 private:
  // It presses nothing on the frame on which it decides. If that answer is late, the server plays
  // its last key again.
  Key answer(const Deadline& deadline) {
    if (std::exchange(busy_, false)) return key::none;
    if (!queue_.empty()) return queue_.take();
    const bool late = real_time_ && random_.fraction() < late_share;
    busy_ = late && random_.fraction() < missed_share;
    decide(deadline);
    return late ? key_ : key::none;
  }

  void decide(const Deadline& deadline) {
    has_searched_ = !timeline_ || may_come_out();
    if (has_searched_)
      action_ = rule_.choose(frame_->state, matchup_, side_, deadline, random_, frame_->hidden);
    queue_ = OfficialKeys(action_, frame_->state.fighters[side_].facing_right);
  }

  [[nodiscard]] bool may_come_out() const {
    if (timeline_->in_control()) return true;
    const Fighter self = timeline_->predict().fighters[side_];
    const Character& character = matchup_.characters[side_];
    return frames_until_free(self, character) <= longest_entry + (busy_ ? 1 : 0) ||
           (self.confirmed && character[self.action].cancel_level >= 0);
  }

  SampleRule rule_;
  Random random_;
  bool lazy_;
  bool real_time_;
  bool has_searched_ = false;           // On this frame.
  bool busy_ = false;                   // Still searching when this frame was announced.
  std::unique_ptr<Timeline> timeline_;  // Only if it is lazy.
  Action action_ = Action::stand;
  Matchup matchup_;
  const FrameData* frame_ = nullptr;
  OfficialKeys queue_;
  Key key_ = key::none;
  Side side_ = Side::p1;
};

}  // namespace

SampleRule::SampleRule(Parameters& parameters) : uct_(parameters, official_playouts) {}

Action SampleRule::choose(const State& shown, const Matchup& matchup, Side side,
                          const Deadline& deadline, Random& random, int hidden) {
  matchup_ = &matchup;
  random_ = &random;
  side_ = side;
  root_ = shown;
  simulate_officially(root_, matchup, {}, hidden);
  for (const Side each : both_sides)
    options_[each] = mcts_actions(matchup.characters[each], root_.fighters[each]);
  return uct_.search(options_[side], *this, deadline, random);
}

int SampleRule::play(std::span<const Action> opening) {
  PerSide<std::array<Action, actions_per_playout>> lists{};
  for (const Side side : both_sides) {
    for (Action& action : lists[side]) action = random_->pick(options_[side]);
  }
  std::ranges::copy(opening, lists[side_].begin());
  State state = root_;
  simulate_officially(state, *matchup_, {lists.p1, lists.p2}, playout_frames);
  return hp_swing(root_, state, side_);
}

std::unique_ptr<Agent> make_sample_mcts(Parameters& parameters, std::uint64_t seed) {
  return std::make_unique<SampleMcts>(parameters, seed);
}

}  // namespace icebreaker
