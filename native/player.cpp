#include "native/player.hpp"

#include <utility>

#include "native/character_data.hpp"
#include "native/profile_choice.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

std::unique_ptr<Agent> start_agent(const AgentSpec& spec, const PlayerSetup& setup,
                                   std::string& reports) {
  std::unique_ptr<Agent> agent = make_agent(spec, setup.seed);
  ListeningAgent* listening = ListeningAgent::of(agent.get());
  if (listening != nullptr) listening->learn(setup.sounds);
  agent->initialize(
      listening != nullptr ? with_sprites_from(setup.files, setup.game, reports) : setup.game,
      setup.side);
  const auto memory = setup.files.find(setup.memory_name);
  try {
    if (memory != setup.files.end()) agent->recall(memory->second);
  } catch (const InputError& error) {
    reports +=
        concat(setup.memory_name, " is damaged, so the bot learns afresh. ", error.what(), "\n");
  }
  return agent;
}

std::string_view remedy_for(HearingTrouble trouble) {
  return trouble == HearingTrouble::silence
             ? "Start the sound generator, or let the game make sound."
             : "Give it the WAV files that the game plays: in its data folder, or with --sounds.";
}

}  // namespace

template <class Call>
void Player::guarded(std::string_view during, Call call) noexcept {
  const std::scoped_lock lock(mutex_);
  try {
    call();
  } catch (const std::exception& error) {
    stop(during, error.what());
  } catch (...) {
    stop(during, "an exception that is no std::exception");
  }
}

void Player::stop(std::string_view during, std::string_view cause) noexcept {
  agent_.reset();
  blind_form_.reset();
  if (failure_) return;
  try {
    failure_ = cause;
    reports_ += concat("failed in ", during, " and plays neutral from here: ", cause, "\n");
  } catch (const std::bad_alloc&) {
    failure_.emplace();  // Nothing can be said without memory.
  }
}

void Player::open(const PlayerSetup& setup) noexcept {
  guarded("initialize", [&] {
    deadline_ = std::chrono::microseconds(setup.deadline_microseconds);
    const AgentSpec agent = choose_profile(setup, reports_).agent;
    watch_.emplace(setup.game.matchup);
    agent_ = start_agent(agent, setup, reports_);
    if (const std::optional<AgentSpec> blind = blind_form_of(agent);
        blind && !icebreaker::listens(agent))
      blind_form_.reset(ListeningAgent::of(start_agent(*blind, setup, blind_reports_).release()));
  });
}

Deadline Player::deadline() const {
  return deadline_.count() > 0 ? Deadline(deadline_) : Deadline();
}

Key Player::act(FrameData frame, bool in_control) noexcept {
  Key answer = key::none;
  guarded("processing", [&] {
    if (!agent_ || !watch_) return;
    const Deadline limit = deadline();
    if (const auto news = watch_->observe(frame)) reports_ += *news + "\n";
    frame.rules = watch_->rules();
    agent_->get_information(frame, in_control);
    agent_->processing(limit);
    answer = agent_->input() & key::all;
    if (!frame.empty) blind_form_.reset();
    if (blind_form_) blind_form_->watch(in_control, answer);
  });
  return answer;
}

Key Player::hear(const BlindFrame& frame) noexcept {
  Key answer = key::none;
  guarded("processing", [&] {
    if (!agent_) return;
    const Deadline limit = deadline();
    if (blind_form_) {
      agent_ = std::move(blind_form_);
      reports_ += "cannot see the fighters, so it plays by sound.\n" + blind_reports_;
    }
    ListeningAgent* listening = ListeningAgent::of(agent_.get());
    if (listening == nullptr)
      throw InputError(
          "It cannot see the fighters, and does not play by sound. Start the server without "
          "--blind-player for this side.");
    listening->hear(frame);
    listening->processing(limit);
    answer = listening->input() & key::all;
    if (const auto trouble = listening->trouble();
        trouble && !std::exchange(has_told_trouble_, true))
      reports_ +=
          concat(deed_of(*trouble), ", and plays on by guesswork. ", remedy_for(*trouble), "\n");
  });
  return answer;
}

bool Player::has_decided() const {
  const std::scoped_lock lock(mutex_);
  return !agent_ || agent_->has_decided();
}

bool Player::listens() const noexcept {
  const std::scoped_lock lock(mutex_);
  return ListeningAgent::of(agent_.get()) != nullptr;
}

void Player::round_end(const RoundResult& result) noexcept {
  guarded("roundEnd", [&] {
    if (agent_) agent_->round_end(result);
  });
}

std::string Player::close() noexcept {
  std::string memory;
  guarded("close", [&] {
    if (!agent_) return;
    agent_->close();
    memory = agent_->memory();
    agent_.reset();
    blind_form_.reset();
  });
  return memory;
}

void Player::fail(std::string_view cause) noexcept {
  const std::scoped_lock lock(mutex_);
  stop("reading the server's data", cause);
}

std::optional<std::string> Player::failure() const {
  const std::scoped_lock lock(mutex_);
  return failure_;
}

bool Player::has_reports() const noexcept {
  const std::scoped_lock lock(mutex_);
  return !reports_.empty();
}

std::string Player::take_reports() noexcept {
  const std::scoped_lock lock(mutex_);
  return std::exchange(reports_, {});
}

}  // namespace icebreaker
