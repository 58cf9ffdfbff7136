#include "harness/jobs/play/page_connection.hpp"

#include <utility>

#include "agents/agent.hpp"
#include "harness/base/support/test_clock.hpp"

namespace icebreaker {

PageConnection::PageConnection(int port, decltype(PageServer::Handlers::page) page)
    : server_(port, {std::move(page), [this](bool connected) { on_connection(connected); },
                     [this](const std::string& text) { on_message(text); },
                     [this] {
                       server_.send(json_text({{"kind", "displaced"}}));
                     }}) {}

PageConnection::Choice PageConnection::wait_for_choice() {
  for (;; server_.wait_until(Clock::time_point::max())) {
    if (const std::optional<Choice> choice = std::exchange(choice_, std::nullopt)) return *choice;
  }
}

bool PageConnection::may_go_on() const {
  return !paused_ && frames_drawn_ + (ends_round_ ? 0 : 1) >= frames_sent_;
}

std::optional<Key> PageConnection::next_key() {
  do {
    server_.wait_until(may_go_on() ? due_ : Clock::time_point::max());
    if (given_up_) return std::nullopt;
  } while (!may_go_on() || Clock::now() < due_);
  // Time that was lost is not made up in a rush.
  due_ = std::max(due_, Clock::now() - frame_length()) + frame_length();
  return held_ | std::exchange(tapped_, key::none);
}

void PageConnection::begin_game(const Json& message) {
  playing_ = true;
  given_up_ = false;
  tapped_ = key::none;
  frame_.clear();
  server_.send(scene_ = json_text(message));
}

void PageConnection::show_frame(Json message) {
  ends_round_ = message["is_last"];
  message["serial"] = ++frames_sent_;
  server_.send(frame_ = json_text(message));
}

void PageConnection::end_game(const Json& message) {
  playing_ = false;
  choice_.reset();
  frame_.clear();
  server_.send(scene_ = json_text(message));
}

void PageConnection::stop(const Json& games) {
  server_.send_last(json_text({{"kind", "stopped"}, {"games", games}}));
}

void PageConnection::on_connection(bool connected) {
  paused_ = true;
  held_ = tapped_ = key::none;
  if (!connected) return;
  server_.send(json_text({{"kind", "welcome"}, {"playing", playing_}}));
  for (const std::string& message : {scene_, frame_}) {
    if (!message.empty()) server_.send(message);
  }
}

void PageConnection::on_message(const std::string& text) {
  const Json message = json_from(text);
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
  if (const auto level = number("level")) {
    Choice choice{*level, number("game").value_or(0)};
    if (const auto strength = number("strength"))
      choice.strength = static_cast<int>(std::min<std::uint64_t>(*strength, full_strength));
    choice_ = choice;
  }
}

}  // namespace icebreaker
