#include "harness/base/support/descriptor.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <system_error>

#include "harness/base/support/interrupt.hpp"
#include "harness/base/support/timeout.hpp"

namespace icebreaker {

Descriptor::Descriptor(int number, const std::string& what) : number_(number) {
  if (number < 0) throw std::system_error(errno, std::generic_category(), what);
}

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

bool Descriptor::write_all(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t written = write(number_, bytes.data(), bytes.size());
    if (written < 0) return false;
    bytes.remove_prefix(written);
  }
  return true;
}

bool Descriptor::is_readable(std::chrono::milliseconds within) const {
  pollfd watched{number_, POLLIN, 0};
  return poll(&watched, 1, static_cast<int>(within.count())) > 0;
}

std::optional<std::string> Descriptor::read(std::size_t count,
                                            std::chrono::milliseconds timeout) const {
  constexpr std::chrono::milliseconds interrupt_check{100};
  Timeout patience(timeout);
  std::string bytes(count, '\0');
  std::size_t filled = 0;
  while (filled < count) {
    throw_if_interrupted();
    if (!is_readable(interrupt_check)) {
      if (patience.expired()) return std::nullopt;
      continue;
    }
    const ssize_t got = ::read(number_, &bytes[filled], count - filled);
    if (got <= 0) break;
    filled += got;
  }
  bytes.resize(filled);
  return bytes;
}

Pipe::Pipe() {
  std::array<int, 2> ends{-1, -1};
  const int failed = pipe2(ends.data(), O_CLOEXEC);
  reader = Descriptor(failed != 0 ? failed : ends[0], "Cannot make a pipe");
  writer = Descriptor(ends[1], "Cannot make a pipe");
}

SocketPair::SocketPair() {
  std::array<int, 2> ends{-1, -1};
  socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data());
  ours = Descriptor(ends[0], "Cannot make a socket");
  theirs = Descriptor(ends[1], "Cannot make a socket");
}

}  // namespace icebreaker
