#include "native/player.hpp"

#include <utility>

#include "native/profile_choice.hpp"
#include "simulator/error.hpp"

namespace icebreaker {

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
    agent_ = make_agent(choose_profile(setup, reports_).agent, setup.seed);
    watch_.emplace(setup.game.matchup);
    agent_->initialize(setup.game, setup.side);
    recall(setup);
  });
}

void Player::recall(const PlayerSetup& setup) {
  const auto memory = setup.files.find(setup.memory_name);
  if (memory == setup.files.end()) return;
  try {
    agent_->recall(memory->second);
  } catch (const InputError& error) {
    reports_ +=
        concat(setup.memory_name, " is damaged, so the bot learns afresh. ", error.what(), "\n");
  }
}

Key Player::act(FrameData frame, bool in_control) noexcept {
  Key answer = key::none;
  guarded("processing", [&] {
    if (!agent_ || !watch_) return;
    const Deadline deadline = deadline_.count() > 0 ? Deadline(deadline_) : Deadline();
    if (const auto news = watch_->observe(frame)) reports_ += *news + "\n";
    frame.rules = watch_->rules();
    agent_->get_information(frame, in_control);
    agent_->processing(deadline);
    answer = agent_->input() & key::all;
  });
  return answer;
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
