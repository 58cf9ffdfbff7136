// A server on a free port, and a client that shows every byte.
#pragma once

#include "harness/game/pyftg/message_reader.hpp"
#include "harness/jobs/serve/sockets/network.hpp"
#include "tests/support/program.hpp"

namespace icebreaker {

// One end of a connection. Whatever it waits for in vain is an exception.
class Peer {
 public:
  Peer(pyftg::Network& network, pyftg::Link link) : network_(&network), link_(std::move(link)) {}

  void send(std::string_view bytes) const { link_->send(bytes); }
  void answer(Key key) const { send(pyftg::packet(pyftg::encode_key(key))); }
  void leave() const { link_->drop(); }

  // Whether anything has come that has not been taken.
  [[nodiscard]] bool has_news() const;
  [[nodiscard]] char byte() const;
  [[nodiscard]] std::string packet() const;
  // Nothing for the closing 0.
  [[nodiscard]] std::optional<std::string> message() const;
  // Skips to the next PROCESSING.
  [[nodiscard]] std::string next_frame() const;
  // Returns the messages up to the closing 0. With a key, it answers each PROCESSING.
  [[nodiscard]] std::vector<std::string> play_out(std::optional<Key> key = key::none) const;
  // Waits for that, and returns whether nothing came first.
  [[nodiscard]] bool is_closed_without_a_word() const;

 private:
  pyftg::Network* network_;
  pyftg::Link link_;
};

// The bytes of a nested message, if it is there.
std::optional<std::string> field_of(std::string_view message, int number);
pyftg::Flag flag_of(const std::string& message);
std::ptrdiff_t count_flags(const std::vector<std::string>& messages, pyftg::Flag flag);

class SocketTest : public ProgramTest {
 protected:
  static constexpr std::chrono::minutes patience{4};

  // Its output goes to NAME.log. Later calls of the others are about this one.
  Process& serve(const Words& flags, const std::string& name = "server");
  // In lock step, with rounds of 30 frames.
  Process& serve_quickly(const Words& flags = {}) {
    return serve(Words{"--input-sync", "-f", "30"} + flags);
  }
  [[nodiscard]] std::string log() const { return contents(log_name_); }
  void await_log(std::string_view text, std::size_t times = 1);
  // Returns once the server has seen all earlier connections.
  void check_the_port();

  Peer open();
  Peer open(pyftg::Role role, const std::string& body);
  Peer join(Side side, const std::string& name = "") {
    return open(pyftg::Role::player, encode(pyftg::PlayerRequest{side, name}));
  }
  // Returns once the server has it.
  Peer watch(const pyftg::SpectatorRequest& wants);
  Peer request(const PerSide<std::string>& players, int games = 1,
               const std::string& character = "FLOE");
  // The same, once it has been accepted.
  Peer start_games(const PerSide<std::string>& players, int games = 1,
                   const std::string& character = "FLOE");
  // Returns the reason, once the closing 0 has come.
  std::string refusal_of(const PerSide<std::string>& players, int games = 1,
                         const std::string& character = "FLOE");
  void expect_to_serve_on();

  pyftg::Network network_{1 << 20};
  int port_ = 0;
  std::string server_program_ = program();

 private:
  std::vector<std::unique_ptr<Process>> servers_;
  std::string log_name_;
};

}  // namespace icebreaker
