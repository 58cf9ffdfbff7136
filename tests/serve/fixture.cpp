#include "tests/serve/fixture.hpp"

#include "harness/game/pyftg/proto3.hpp"

namespace icebreaker {
namespace {

template <class T>
T receive(pyftg::Network& network, pyftg::Connection& link,
          std::optional<T> (pyftg::Inbox::*take)()) {
  std::optional<T> taken;
  network.wait_for(std::chrono::minutes(4), [&] {
    taken = (link.inbox().*take)();
    return taken || !link.is_open();
  });
  if (!taken) throw std::runtime_error(link.is_open() ? "nothing came" : "it was closed");
  return *taken;
}

}  // namespace

bool Peer::has_news() const {
  network_->poll();
  return !link_->inbox().is_empty();
}

char Peer::byte() const { return receive(*network_, *link_, &pyftg::Inbox::take_byte); }

std::string Peer::packet() const { return receive(*network_, *link_, &pyftg::Inbox::take_packet); }

std::optional<std::string> Peer::message() const {
  const char mark = byte();
  if (mark == 0) return std::nullopt;
  EXPECT_EQ(mark, 1);
  return packet();
}

std::string Peer::next_frame() const {
  while (const std::optional<std::string> body = message()) {
    if (flag_of(*body) == pyftg::Flag::processing) return *body;
  }
  throw std::runtime_error("the games were over");
}

std::vector<std::string> Peer::play_out(std::optional<Key> key) const {
  std::vector<std::string> messages;
  while (const std::optional<std::string> body = message()) {
    messages.push_back(*body);
    if (key && flag_of(*body) == pyftg::Flag::processing) answer(*key);
  }
  return messages;
}

bool Peer::is_closed_without_a_word() const {
  return network_->wait_for(std::chrono::minutes(4), [this] { return !link_->is_open(); }) &&
         link_->inbox().is_empty();
}

std::optional<std::string> field_of(std::string_view message, int number) {
  std::optional<std::string> found;
  pyftg::for_each_field(message, [&](pyftg::Field& field) {
    if (field.number() == number) found = field.bytes();
  });
  return found;
}

pyftg::Flag flag_of(const std::string& message) { return pyftg::read_message(message).flag; }

std::ptrdiff_t count_flags(const std::vector<std::string>& messages, pyftg::Flag flag) {
  return std::ranges::count(messages, flag, flag_of);
}

Process& SocketTest::serve(const Words& flags, const std::string& name) {
  log_name_ = name + ".log";
  write_file(path(log_name_), "");
  servers_.push_back(std::make_unique<Process>(
      Launch{.command = Words{"/usr/bin/env", "-u", "FIGHTINGICE_HOME", "-u", "SERVER_HOST",
                              server_program_, "serve", "--port", "0", "--seed", "1"} +
                        flags,
             .folder = path(),
             .log = path(log_name_),
             .environment = environment_}));
  await_log("Waiting to launch a game");
  constexpr std::string_view address = "Listening on 127.0.0.1:";
  port_ = std::stoi(log().substr(log().find(address) + address.size()));
  return *servers_.back();
}

void SocketTest::await_log(std::string_view text, std::size_t times) {
  const auto is_there = [&] { return count_of(log(), text) >= times; };
  network_.wait_for(patience, [&] { return is_there() || servers_.back()->wait({}); });
  if (!is_there()) throw std::runtime_error(concat("It never said ", text, ", only: ", log()));
}

void SocketTest::check_the_port() {
  constexpr std::string_view said = "closed before it said what it wants";
  const std::size_t before = count_of(log(), said);
  open().leave();
  await_log(said, before + 1);
}

Peer SocketTest::open() { return {network_, network_.connect("127.0.0.1", port_, patience)}; }

Peer SocketTest::open(pyftg::Role role, const std::string& body) {
  Peer peer = open();
  peer.send(static_cast<char>(role) + pyftg::packet(body));
  return peer;
}

Peer SocketTest::watch(const pyftg::SpectatorRequest& wants) {
  Peer spectator = open(pyftg::Role::spectator, encode(wants));
  check_the_port();
  return spectator;
}

Peer SocketTest::request(const PerSide<std::string>& players, int games,
                         const std::string& character) {
  return open(pyftg::Role::run_games,
              encode(pyftg::GamesRequest{{character, character}, players, games}));
}

Peer SocketTest::start_games(const PerSide<std::string>& players, int games,
                             const std::string& character) {
  Peer asker = request(players, games, character);
  if (const auto refusal = pyftg::read_reply(asker.packet())) throw std::runtime_error(*refusal);
  return asker;
}

std::string SocketTest::refusal_of(const PerSide<std::string>& players, int games,
                                   const std::string& character) {
  const Peer asker = request(players, games, character);
  std::string reason = pyftg::read_reply(asker.packet()).value_or("(it was accepted)");
  EXPECT_EQ(asker.byte(), 0);
  return reason;
}

void SocketTest::expect_to_serve_on() {
  constexpr std::string_view played = "Game 1 of 1, keyboard against keyboard";
  const std::size_t before = count_of(log(), played);
  EXPECT_EQ(start_games({"keyboard", "keyboard"}).byte(), 0);
  EXPECT_EQ(count_of(log(), played), before + 1) << log();
}

}  // namespace icebreaker
