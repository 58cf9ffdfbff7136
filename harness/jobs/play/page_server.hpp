// Serves pages on 127.0.0.1, and keeps a WebSocket to the latest that has connected. It runs on the
// caller's thread, inside wait_until().
//
// Any web site can make a browser send requests here. So a request must name this host, and the
// WebSocket must come from a page of this origin.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace icebreaker {

class PageServer {
 public:
  struct Handlers {
    std::function<std::optional<std::string>(std::string_view path)> page;  // As HTML.
    std::function<void(bool connected)> connection;
    std::function<void(const std::string& message)> message;
    std::function<void()> displacement;  // The last chance to send to a page that another replaces.
  };

  // Port 0 is any that is free. Throws InputError.
  PageServer(int port, Handlers handlers);
  PageServer(const PageServer&) = delete;
  PageServer& operator=(const PageServer&) = delete;
  ~PageServer();

  [[nodiscard]] std::string address() const;

  // It is lost if no page is connected.
  void send(std::string message);
  // Then waits a moment for the page to close its end, even after Ctrl-C.
  void send_last(std::string message);
  // Returns at this time, or sooner after something has happened. Throws Interrupted.
  void wait_until(std::chrono::steady_clock::time_point time);

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace icebreaker
