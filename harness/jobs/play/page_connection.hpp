// The person's screen and buttons, which are a page in a browser: play_page.js is the other end.
//
// The game keeps to 60 frames a second, but never runs more than two frames ahead of what the page
// has drawn. So a key shows within three frames on any machine, and a hidden page holds the game.
#pragma once

#include "agents/formats/json_file.hpp"
#include "harness/jobs/play/page_server.hpp"
#include "simulator/types.hpp"

namespace icebreaker {

class PageConnection {
 public:
  // Places in the menu's lists.
  struct Choice {
    std::size_t level = 0;
    std::size_t game = 0;
    std::optional<int> strength;  // Where the slider stands.
  };

  PageConnection(int port, decltype(PageServer::Handlers::page) page);

  [[nodiscard]] std::string address() const { return server_.address(); }

  // The calls that wait throw Interrupted.
  Choice wait_for_choice();
  // Waits for the time of the next frame. Nothing once the person has given up.
  std::optional<Key> next_key();

  // A page that connects later is sent the last of each again.
  void begin_game(const Json& message);
  void show_frame(Json message);
  void end_game(const Json& message);

  // Tells the page that the program is ending, and which games it has kept.
  void stop(const Json& games);
  // Sends and receives what is waiting, while the caller waits for something else.
  void poll() { server_.wait_until(Clock::now()); }

 private:
  using Clock = std::chrono::steady_clock;

  void on_connection(bool connected);
  void on_message(const std::string& text);
  [[nodiscard]] bool may_go_on() const;

  PageServer server_;
  std::string scene_;  // The beginning or the end of a game.
  std::string frame_;
  std::optional<Choice> choice_;
  bool playing_ = false;
  bool paused_ = false;
  bool given_up_ = false;
  bool ends_round_ = false;  // The last frame sent does, so the page must draw it.
  std::int64_t frames_sent_ = 0;
  std::int64_t frames_drawn_ = 0;
  Key held_ = key::none;
  Key tapped_ = key::none;  // Pressed since the last frame, and perhaps let go already.
  Clock::time_point due_;
};

}  // namespace icebreaker
