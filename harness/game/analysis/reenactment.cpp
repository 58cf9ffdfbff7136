#include "harness/game/analysis/reenactment.hpp"

#include "agents/neural/present_observation.hpp"
#include "agents/neural/prompt.hpp"
#include "harness/game/referee/round.hpp"
#include "simulator/step.hpp"

namespace icebreaker {
namespace {

// It only keeps a timeline, since the round's keys are forced.
class TimelineSeat : public Seat {
 public:
  TimelineSeat(const GameData& game, Side side) : timeline(game, side) {}

  void announce(const Announcement& announcement) override {
    timeline.observe(announcement.shown, announcement.in_control(timeline.side()));
  }
  Answer answer() override { return {}; }

  Timeline timeline;
};

}  // namespace

void Reenactment::for_each_frame(const Visit& visit) const {
  const GameData game{matchup_};  // With its sprites, as an environment knows it.
  TimelineSeat p1(game, Side::p1);
  TimelineSeat p2(game, Side::p2);
  Timeline& timeline = (side_ == Side::p1 ? p1 : p2).timeline;
  int frame = 0;
  for (const RoundResult& result : verdict_.rounds) {
    std::vector<PerSide<Key>> keys(result.frames);
    std::ranges::transform(std::span(replay_.frames).subspan(frame, result.frames), keys.begin(),
                           keys_of);
    Round round(matchup_, {&p1, &p2}, {.forced_keys = keys});
    for (const PerSide<Key>& played : keys) {
      visit(frame++, timeline, round.present());
      timeline.record_answer(played[side_]);
      round.step();
    }
  }
}

std::vector<PlayedFrame> Reenactment::played_frames() const {
  std::vector<PlayedFrame> frames;
  for_each_frame([&](int frame, const Timeline& timeline, const State& present) {
    Fighter believed = timeline.forecast().state.fighters[side_];
    const bool expected_control = std::exchange(believed.control, timeline.in_control());
    const Key key = replay_.frames[frame][side_].key;
    frames.push_back({present.frame, believed,
                      present.frame == 0 || (expected_control && !believed.control), key,
                      action_started_by(key, present.fighters[side_], matchup_.characters[side_],
                                        present.frame)});
  });
  return frames;
}

// A walk or a guard may have been held before, but an attack must be a new one.
bool Reenactment::shows(Action action, std::span<const PlayedFrame> played, int first) const {
  const Character& character = matchup_.characters[side_];
  for (int frame = first; frame < std::min<int>(first + label_frames, std::ssize(played));
       ++frame) {
    const std::optional<Action>& started = played[frame].started;
    if (replay_.frames[frame][side_].action == index_of(action) &&
        (started == action || character[action].control))
      return true;
    if (started && !character[*started].control) return false;
  }
  return false;
}

void Reenactment::add_row(Observation observation, const Timeline& timeline,
                          const Forecast& forecast, std::vector<float>& rows) const {
  rows.resize(rows.size() + size_of(observation));
  const std::span<float> row = std::span(rows).last(size_of(observation));
  if (!is_of_shown_frame(observation)) {
    encode_present(forecast, timeline.matchup(), tables_, side_, row);
  } else if (timeline.known().frame > 0) {
    encode_shown(observation, timeline.known(), matchup_, tables_, side_, row);
  }
}

std::vector<float> Reenactment::observations(Observation observation) const {
  std::vector<float> rows;
  rows.reserve(static_cast<std::size_t>(verdict_.matching_frames) * size_of(observation));
  for_each_frame([&](int /*frame*/, const Timeline& timeline, const State& /*present*/) {
    add_row(observation, timeline, timeline.forecast(), rows);
  });
  return rows;
}

std::vector<Reenactment::Choice> Reenactment::choices(Observation observation,
                                                      std::vector<float>& rows) const {
  std::vector<Choice> all;
  follow([&](const Timeline& timeline, const Choice* choice, const Forecast& forecast) {
    if (choice == nullptr || (is_of_shown_frame(observation) && timeline.known().frame == 0))
      return;
    all.push_back(*choice);
    add_row(observation, timeline, forecast, rows);
  });
  return all;
}

void Reenactment::follow(const Follow& visit) const {
  const std::vector<PlayedFrame> played = played_frames();
  std::optional<MoveRunner> runner;
  for_each_frame([&](int frame, const Timeline& timeline, const State& present) {
    if (present.frame == 0) runner.emplace(timeline);
    if (!runner) return;
    runner->observe();
    if (runner->wants_move()) {
      const Character& character = matchup_.characters[side_];
      const MoveLabel label = label_move(std::span(played).subspan(frame), character);
      const Choice choice{frame, label, mask_of(runner->options()),
                          can_choose(present.fighters[side_], character),
                          shows(label.action, played, frame)};
      visit(timeline, &choice, runner->forecast());
      runner->start(choice.label.action);
    } else {
      visit(timeline, nullptr, runner->forecast());
    }
    runner->key();
  });
}

}  // namespace icebreaker
