#include "harness/game/referee/native_seat.hpp"

#include "agents/blind/listening_agent.hpp"
#include "harness/base/support/crash.hpp"
#include "harness/game/referee/hearing.hpp"
#include "simulator/text/text.hpp"

namespace icebreaker {

struct NativeSeat::Listener {
  Listener(ListeningAgent& listening, const Matchup& matchup, const Venue& venue)
      : agent(listening), hearing(matchup, venue) {}

  ListeningAgent& agent;
  Hearing hearing;
  BlindFrame frame;
};

NativeSeat::NativeSeat(Factory factory, std::string description, Timing timing)
    : factory_(std::move(factory)), description_(std::move(description)), timing_(timing) {}

NativeSeat::~NativeSeat() = default;

template <class Call>
void NativeSeat::guarded(Call call) const {
  const Suspect suspect(description_);
  try {
    call();
  } catch (const std::exception& error) {
    throw SeatFault({side_, Rule::runs, concat("threw: ", error.what())});
  } catch (...) {
    throw SeatFault({side_, Rule::runs, "threw something that is no std::exception"});
  }
}

void NativeSeat::begin_game(const GameData& game, const Matchup& matchup, Side side,
                            std::uint64_t seed) {
  side_ = side;
  listener_.reset();
  warnings_.clear();
  guarded([&] { agent_ = factory_(seed); });
  ListeningAgent* listening = ListeningAgent::of(agent_.get());
  if (listening == nullptr) return guarded([&] { agent_->initialize(game, side); });
  listener_ = std::make_unique<Listener>(*listening, matchup, venue_.value_or(Venue()));
  GameData with_sprites = game;
  for (const Side each : both_sides)
    with_sprites.matchup.characters[each].sprite = matchup.characters[each].sprite;
  guarded([&] {
    listening->learn(listener_->hearing.design());
    listening->initialize(with_sprites, side);
  });
}

void NativeSeat::begin_round() {
  if (listener_) listener_->hearing.begin_round();
}

void NativeSeat::begin_at(const State& state) {
  if (listener_) listener_->hearing.begin_at(state);
}

void NativeSeat::miss(const Announcement& announcement) {
  if (listener_) listener_->hearing.see(announcement);
}

const State* NativeSeat::belief() const { return listener_ ? &listener_->agent.belief() : nullptr; }

void NativeSeat::announce(const Announcement& announcement) {
  if (listener_) {
    listener_->hearing.write_blind_frame(announcement, side_, listener_->frame);
    announcement.answered_at.reset();
  }
  guarded([&] {
    const std::optional<Deadline::Clock::time_point> start = announcement.answered_at;
    if (timing_ == Timing::on) timer_.start(start ? *start : Deadline::Clock::now());
    listener_ ? listener_->agent.hear(listener_->frame)
              : agent_->get_information(announcement.shown, announcement.in_control(side_));
    agent_->processing({});
    answer_.key = agent_->input();
    answer_.is_decision = agent_->has_decided();
    if (timing_ == Timing::on)
      answer_.thought = timer_.stop(announcement.answered_at.emplace(Deadline::Clock::now()));
  });
}

void NativeSeat::end_round(const RoundResult& result) {
  guarded([&] { agent_->round_end(result); });
}

void NativeSeat::end_game() {
  if (const auto trouble = listener_ ? listener_->agent.trouble() : std::nullopt)
    warnings_.push_back({side_, std::string(deed_of(*trouble))});
  listener_.reset();
  guarded([&] {
    agent_->close();
    agent_.reset();
  });
}

std::optional<MoveEstimates> NativeSeat::move_estimates() const {
  std::optional<MoveEstimates> estimates;
  guarded([&] { estimates = agent_->move_estimates(); });
  return estimates;
}

std::string NativeSeat::memory() const {
  std::string memory;
  guarded([&] { memory = agent_->memory(); });
  return memory;
}

void NativeSeat::recall(std::string_view memory) {
  guarded([&] { agent_->recall(memory); });
}

}  // namespace icebreaker
