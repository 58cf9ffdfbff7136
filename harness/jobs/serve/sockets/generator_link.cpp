#include "harness/jobs/serve/sockets/generator_link.hpp"

#include <utility>

#include "harness/game/sound/audio_data.hpp"
#include "simulator/error.hpp"

namespace icebreaker::pyftg {

GeneratorLink::~GeneratorLink() {
  dismiss(present_.link);
  dismiss(newcomer_.link);
}

void GeneratorLink::add(Link link, bool keep_alive) {
  notify_(concat("A sound generator has connected from ", link->peer(), "."));
  dismiss(std::exchange(newcomer_, {std::move(link), keep_alive}).link);
}

void GeneratorLink::begin_game(Game game) {
  feed_.emplace(game.matchup, game.seed, false);
  game_.emplace(std::move(game));
  has_begun_ = is_heard_ = false;
}

void GeneratorLink::tell(std::string_view result) {
  if (is_heard_ && present_.link) present_.link->send(result);
}

void GeneratorLink::end_request() {
  if (!present_.keep_alive) dismiss(std::exchange(present_, {}).link);
}

void GeneratorLink::begin_round(int /*number*/) {
  if (feed_) feed_->begin_round();
}

void GeneratorLink::join_game() {
  if (newcomer_.link) dismiss(std::exchange(present_, std::exchange(newcomer_, {})).link);
  if (present_.link && !present_.link->is_open()) {
    notify_("The sound generator has left, so the sound design is heard again.");
    std::exchange(present_, {}).link->drop();
  }
  is_heard_ = present_.link != nullptr;
  if (is_heard_ && game_) present_.link->send(game_->initialize);
}

// As in the official server, one that is late has its last block heard again, and misses a frame.
void GeneratorLink::see(const State& present, std::span<const Contact> /*contacts*/) {
  if (!std::exchange(has_begun_, true)) join_game();
  if (!present_.link || !game_ || !feed_) return;
  const Game& game = *game_;
  FrameFeed& feed = *feed_;
  feed.see(present);
  const auto has_answered = [this] { return take_answer(); };
  const bool in_time = game.frame_end ? network_.wait_until(game.frame_end(), has_answered) ||
                                            present_.waited.elapsed() < game.patience
                                      : network_.wait_for(game.patience, has_answered);
  if (!in_time)
    lose(concat("gave no answer in ", std::chrono::duration<double>(game.patience).count(), " s"));
  if (present.frame == 1) block_ = {};
  if (!present_.link || std::exchange(present_.owes_an_answer, true)) return;
  present_.link->send(processing_message({.frame = feed.latest().whole}));
  present_.waited = Timeout();
}

// Returns whether it owes none any more.
bool GeneratorLink::take_answer() {
  if (!present_.owes_an_answer) return true;
  try {
    if (const std::optional<std::string> body = present_.link->inbox().take_packet()) {
      block_ = block_in_answer(*body);
      present_.owes_an_answer = false;
      if (body->size() != sizeof block_ && body->size() != sizeof block_ / 2 &&
          !std::exchange(has_been_warned_, true))
        notify_(concat("Warning: the sound generator sent ", body->size(),
                       " bytes, which is heard as silence. ",
                       "It should send 1,600 samples, as 32-bit floats or 16-bit integers."));
    } else if (!present_.link->is_open()) {
      lose("has left");
    }
  } catch (const InputError& error) {
    lose(error.what());
  }
  return !present_.owes_an_answer;
}

void GeneratorLink::lose(const std::string& cause) {
  notify_(concat("Warning: the sound generator ", cause, ", so the rest of this game is silent."));
  std::exchange(present_, {}).link->drop();
  block_ = {};
}

}  // namespace icebreaker::pyftg
