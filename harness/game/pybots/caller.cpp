#include "harness/game/pybots/caller.hpp"

#include <fcntl.h>

#include <boost/endian/conversion.hpp>

#include "harness/base/support/interrupt.hpp"

namespace icebreaker {
namespace {

constexpr const char* socket_variable = "ICEBREAKER_CALLER";

const unsigned char* unsigned_bytes(const std::string& bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.data());
}

}  // namespace

Caller* Caller::find() {
  static const std::unique_ptr<Caller> found = []() -> std::unique_ptr<Caller> {
    const char* number = std::getenv(socket_variable);
    if (number == nullptr) return nullptr;
    const int socket = static_cast<int>(std::strtol(number, nullptr, 10));
    // No bot is to find it.
    unsetenv(socket_variable);
    if (fcntl(socket, F_SETFD, FD_CLOEXEC) != 0) return nullptr;
    return std::unique_ptr<Caller>(new Caller(socket));
  }();
  return found.get();
}

Caller::Caller(int socket) : socket_(socket, socket_variable) {
  parse_json({"The caller's bots", ask(Topic::fingerprints, 0, "")}).get_to(fingerprints_);
}

// A message is its topic, a player's number, a length and a body. A reply is a length and a body.
bool Caller::send(Topic topic, std::uint32_t player, std::string_view body) {
  std::array<unsigned char, 9> header{static_cast<unsigned char>(topic)};
  boost::endian::store_little_u32(&header[1], player);
  boost::endian::store_little_u32(&header[5], body.size());
  return socket_.write_all(std::string(header.begin(), header.end()).append(body));
}

// It is the user's own code, which may be held in a debugger, so it is never taken to hang.
std::string Caller::receive(std::size_t count) const {
  const std::optional<std::string> bytes = socket_.read(count, std::chrono::years(1));
  if (!bytes || bytes->size() < count) throw Interrupted();
  return *bytes;
}

bool Caller::tell(Topic topic, std::string_view body) {
  const std::scoped_lock lock(mutex_);
  return send(topic, 0, body);
}

std::string Caller::ask(Topic topic, std::uint32_t player, std::string_view body) {
  const std::scoped_lock lock(mutex_);
  throw_if_interrupted();  // An interrupted thread may have left its reply unread.
  if (!send(topic, player, body)) throw Interrupted();
  return receive(boost::endian::load_little_u32(unsigned_bytes(receive(4))));
}

PythonHost::Call Caller::new_player(const std::string& name, Side side) {
  const std::scoped_lock lock(mutex_);
  send(Topic::new_player, ++players_, name);
  const std::shared_ptr<const std::uint32_t> player(new std::uint32_t(players_),
                                                    [this](const std::uint32_t* number) {
                                                      const std::scoped_lock leaving(mutex_);
                                                      send(Topic::player_gone, *number, "");
                                                      delete number;
                                                    });
  // The reply is '!' and a fault's cause, or '=', the nanoseconds that it took, and the answer.
  return [this, player, side](const PythonHost::Request& request) {
    const std::string reply = ask(Topic::request, *player, request.body);
    if (!reply.starts_with('=')) throw SeatFault({side, Rule::runs, reply.substr(1)});
    return PythonHost::Reply{
        reply.substr(9),
        std::chrono::nanoseconds(boost::endian::load_little_s64(unsigned_bytes(reply) + 1))};
  };
}

}  // namespace icebreaker
