#include "harness/game/sandbox/bot_output.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cstring>

#include "harness/base/support/descriptor.hpp"
#include "harness/game/sandbox/bot_limits.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

constexpr std::size_t tail_bytes = bot_limit::output_bytes / 10;
constexpr std::size_t head_bytes = bot_limit::output_bytes - tail_bytes;

}  // namespace

void BotOutput::add(std::string_view bytes) {
  size_ += std::ssize(bytes);
  const std::size_t room = std::min(head_bytes - head_.size(), bytes.size());
  head_ += bytes.substr(0, room);
  tail_ += bytes.substr(room);
  if (tail_.size() > 4 * tail_bytes) tail_.erase(0, tail_.size() - tail_bytes);
}

std::string BotOutput::text() const {
  const std::int64_t cut = size_ - static_cast<std::int64_t>(bot_limit::output_bytes);
  if (cut <= 0) return head_ + tail_;
  return concat(head_, "\n[", cut, " bytes are left out. A game's output is cut to ",
                bot_limit::output_bytes / 1'000'000, " MB.]\n",
                std::string_view(tail_).substr(tail_.size() - tail_bytes));
}

void add_to_log(const fs::path& log, const std::string& heading, const std::string& output) {
  make_folder(log.parent_path());
  const Descriptor file(open(log.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666),
                        "Cannot write " + log.string());
  const std::int64_t size = lseek(file.number(), 0, SEEK_END);
  if (output.empty() || size >= bot_limit::log_bytes) return;
  std::string text = concat("== ", heading, "\n", output, output.ends_with('\n') ? "" : "\n");
  if (size + std::ssize(text) >= bot_limit::log_bytes)
    text += concat("[The log is full at ", bot_limit::log_bytes / 1'000'000, " MB.]\n");
  if (!file.write_all(text))
    throw InputError("Cannot write ", log.string(), ": ", std::strerror(errno),
                     ". Make room, and the same command resumes.");
}

}  // namespace icebreaker
