#include "harness/jobs/serve/sockets/spectators.hpp"

#include <utility>

#include "simulator/error.hpp"

namespace icebreaker::pyftg {
namespace {

constexpr std::size_t longest_backlog = 256 << 10;
constexpr std::size_t hopeless_backlog = 1 << 20;
constexpr std::size_t largest_screen = 2 << 20;
// Python's asyncio stops reading once it is 128 KB ahead of the program, in reads of up to 256 KB.
constexpr std::size_t usually_read_ahead = 128 << 10;
constexpr std::size_t more_than_is_read_ahead = 400 << 10;

}  // namespace

Spectators::~Spectators() {
  for (const Spectator& spectator : all_) dismiss(spectator.link);
}

void Spectators::add(Link link, const SpectatorRequest& wants) {
  if (all_.size() >= most) throw InputError("is one spectator past the limit of ", most);
  all_.push_back({std::move(link), wants});
}

bool Spectators::want_the_screen() const {
  return std::ranges::any_of(all_,
                             [](const Spectator& spectator) { return spectator.wants.screen; });
}

void Spectators::explain_missing_screen(const std::string& reason) {
  if (std::exchange(last_explanation_, reason) != reason)
    notify_("Error: spectators get no picture. " + reason);
}

void Spectators::tend() {
  std::erase_if(all_, [](const Spectator& spectator) {
    // It has nothing to say.
    while (spectator.link->inbox().take_byte()) {
    }
    const bool is_gone =
        !spectator.link->is_open() ||
        spectator.link->unsent() > hopeless_backlog + (spectator.wants.screen ? largest_screen : 0);
    if (is_gone) spectator.link->drop();
    return is_gone;
  });
}

void Spectators::begin_request() {
  for (Spectator& spectator : all_) {
    spectator.is_watching = false;
    spectator.padding = 0;
    spectator.has_stalled = spectator.has_stalled && spectator.link->unread() > 0;
  }
}

void Spectators::admit(std::string_view initialize) {
  for (Spectator& spectator : all_) {
    if (!std::exchange(spectator.is_watching, true)) spectator.link->send(initialize);
  }
}

void Spectators::show(const Frame& frame, bool may_wait) {
  // A short lead keeps a slow reader's reads frequent, so that it is not taken for stalled.
  constexpr unsigned frames_between_waits = 16;
  constexpr std::size_t longest_lead = 16 << 10;
  if (may_wait && !all_.empty() &&
      (++frames_shown_ % frames_between_waits == 0 || want_the_screen()))
    wait_until_read(longest_lead);
  std::optional<std::string> screen;
  for (Spectator& spectator : all_) {
    if (!spectator.is_watching) continue;
    if ((!may_wait || spectator.has_stalled) && spectator.link->unsent() >= longest_backlog) {
      give_up_on(spectator);
      continue;
    }
    if (spectator.wants.screen && !screen) screen = frame.screen();
    Processing parts;
    if (spectator.wants.frames) parts.frame = frame.frame_data;
    if (spectator.wants.screen) parts.screen = screen;
    if (spectator.wants.audio) parts.audio = frame.audio();
    const std::string message = processing_message(parts);
    spectator.link->send(message);
    spectator.frame_bytes += message.size();
    ++spectator.frames;
  }
}

void Spectators::end_round(std::string_view result) {
  for (const Spectator& spectator : all_) {
    if (spectator.is_watching) spectator.link->send(result);
  }
}

// To have read a message is not to have handled it. So the last is made too long to be read to its
// end before all the others have been handled.
void Spectators::end_game(std::string_view result, bool ends_request) {
  for (Spectator& spectator : all_) {
    if (!std::exchange(spectator.is_watching, false)) continue;
    if (ends_request && !spectator.has_stalled) {
      spectator.padding = more_than_is_read_ahead;
      spectator.link->send(padded_message(result, spectator.padding));
    } else {
      spectator.link->send(result);
    }
  }
}

void Spectators::end_request() {
  wait_until_read(0);
  std::erase_if(all_, [](const Spectator& spectator) {
    if (!spectator.wants.keep_alive) dismiss(spectator.link);
    return !spectator.wants.keep_alive;
  });
}

// All are waited for at once, so that several who stall together cost no more than one.
void Spectators::wait_until_read(std::size_t allowed_unread) {
  // Nothing wakes us when a peer reads.
  constexpr std::chrono::microseconds time_between_looks{500};
  for (Spectator& spectator : all_) spectator.silence = Timeout();
  while (true) {
    bool must_wait = false;
    for (Spectator& spectator : all_) must_wait = is_behind(spectator, allowed_unread) || must_wait;
    if (!must_wait) return;
    network_.wait_until(Network::Clock::now() + time_between_looks, [] { return false; });
  }
}

bool Spectators::is_behind(Spectator& spectator, std::size_t allowed_unread) {
  if (spectator.has_stalled) return false;
  const std::size_t unread = spectator.link->unread();
  if (unread <= allowed_unread) return false;
  if (std::exchange(spectator.unread, unread) != unread) spectator.silence = Timeout();
  if (spectator.silence.elapsed() > longest_silence(spectator)) give_up_on(spectator);
  return !spectator.has_stalled;
}

// One that keeps to the game's own speed has time to handle the frames that it has read ahead.
std::chrono::milliseconds Spectators::longest_silence(const Spectator& spectator) {
  constexpr std::chrono::seconds longest_stall{2};
  const std::size_t sent = spectator.frame_bytes + spectator.padding;
  const std::size_t read = std::min(sent - std::min(sent, spectator.unread), spectator.frame_bytes);
  const std::size_t frames_ahead = std::min(read, usually_read_ahead) * spectator.frames /
                                   std::max<std::size_t>(spectator.frame_bytes, 1);
  return longest_stall + std::chrono::milliseconds(1000 * frames_ahead / frames_per_second);
}

void Spectators::give_up_on(Spectator& spectator) {
  if (std::exchange(spectator.has_stalled, true)) return;
  notify_(concat("The spectator at ", spectator.link->peer(),
                 " does not keep up, so it is not waited for and may miss frames."));
}

}  // namespace icebreaker::pyftg
