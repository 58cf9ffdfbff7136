#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <utility>

namespace icebreaker {

// An open file descriptor.
class Descriptor {
 public:
  // Throws std::system_error, saying what failed, if `number` is a failed call's -1.
  Descriptor(int number, const std::string& what);
  Descriptor() = default;
  Descriptor(Descriptor&& from) noexcept : number_(std::exchange(from.number_, -1)) {}
  Descriptor& operator=(Descriptor&& from) noexcept {
    std::swap(number_, from.number_);
    return *this;
  }
  ~Descriptor();

  [[nodiscard]] int number() const { return number_; }

  // Returns false, with errno set, if not all was written.
  [[nodiscard]] bool write_all(std::string_view bytes) const;
  // Whether a read would now return at once, waiting this long for that.
  [[nodiscard]] bool is_readable(std::chrono::milliseconds within) const;
  // Returns fewer bytes at the end of the file, and nothing at all if the time runs out.
  [[nodiscard]] std::optional<std::string> read(std::size_t count,
                                                std::chrono::milliseconds timeout) const;

 private:
  int number_ = -1;
};

struct Pipe {
  Pipe();
  Descriptor reader;
  Descriptor writer;
};

struct SocketPair {
  SocketPair();
  Descriptor ours;
  Descriptor theirs;
};

}  // namespace icebreaker
