#include "harness/play/cabinet.hpp"

#include <utility>

namespace icebreaker {

Cabinet::Cabinet(int port, decltype(PageServer::Handlers::page) page)
    : server_(port, {std::move(page), [this](bool connected) { on_connection(connected); },
                     [this](const std::string& text) { on_message(text); }}) {}

Cabinet::Choice Cabinet::wait_for_choice() {
  for (;; server_.wait_until(Clock::time_point::max())) {
    if (const std::optional<Choice> choice = std::exchange(choice_, std::nullopt)) return *choice;
  }
}

bool Cabinet::may_go_on() const { return !paused_ && frames_drawn_ + 1 >= frames_sent_; }

std::optional<Key> Cabinet::next_key() {
  do {
    server_.wait_until(may_go_on() ? due_ : Clock::time_point::max());
    if (given_up_) return std::nullopt;
  } while (!may_go_on() || Clock::now() < due_);
  // Time that was lost is not made up in a rush.
  constexpr auto period = std::chrono::nanoseconds(std::chrono::seconds(1)) / frames_per_second;
  due_ = std::max(due_, Clock::now() - period) + period;
  return held_ | std::exchange(tapped_, key::none);
}

void Cabinet::begin_game(const Json& message) {
  playing_ = true;
  given_up_ = false;
  tapped_ = key::none;
  frame_.clear();
  server_.send(scene_ = json_text(message));
}

void Cabinet::show_frame(Json message) {
  message["serial"] = ++frames_sent_;
  server_.send(frame_ = json_text(message));
}

void Cabinet::end_game(const Json& message) {
  playing_ = false;
  choice_.reset();
  frame_.clear();
  server_.send(scene_ = json_text(message));
}

void Cabinet::on_connection(bool connected) {
  paused_ = true;
  held_ = tapped_ = key::none;
  if (!connected) return;
  server_.send(json_text({{"kind", "welcome"}, {"playing", playing_}}));
  for (const std::string& message : {scene_, frame_}) {
    if (!message.empty()) server_.send(message);
  }
}

void Cabinet::on_message(const std::string& text) {
  const Json message = Json::parse(text, nullptr, false);
  const auto number = [&](const char* name) -> std::optional<std::uint64_t> {
    if (!message.contains(name) || !message[name].is_number_unsigned()) return std::nullopt;
    return message[name].get<std::uint64_t>();
  };
  if (const auto bits = number("key")) {
    tapped_ |= static_cast<Key>(*bits & key::all & ~held_);
    held_ = static_cast<Key>(*bits & key::all);
  }
  if (const auto serial = number("drawn"))
    frames_drawn_ = static_cast<std::int64_t>(std::min<std::uint64_t>(*serial, frames_sent_));
  if (const auto paused = number("paused")) paused_ = *paused != 0;
  if (number("give_up")) given_up_ = true;
  if (const auto level = number("level")) choice_ = {*level, number("game").value_or(0)};
}

}  // namespace icebreaker
