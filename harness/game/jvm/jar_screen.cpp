#include "harness/game/jvm/jar_screen.hpp"

#include <boost/endian/conversion.hpp>

namespace icebreaker {

void JarScreen::begin_round() {
  ++round_;
  keep({moments_.back().frame});
}

void JarScreen::see(const State& present) {
  Moment next{moments_.back().frame, false};
  next.frame.round = round_;
  next.frame.advance(present, matchup_);
  keep(next);
}

void JarScreen::keep(const Moment& moment) {
  moments_.push_back(moment);
  if (moments_.size() <= competition_round_frames) return;
  moments_.pop_front();
  ++first_number_;
}

std::optional<std::string> JarScreen::picture(std::string_view request) {
  // Its number, whether it is the window's, its width and height, and whether it is grey.
  std::array<int, 5> fields{};
  if (request.size() != sizeof fields) return std::nullopt;
  for (std::size_t i = 0; i < fields.size(); ++i)
    fields[i] =
        boost::endian::load_big_s32(reinterpret_cast<const unsigned char*>(&request[4 * i]));
  const auto [asked, of_window, width, height, grey] = fields;
  if (std::min(width, height) < 1 || std::max(width, height) > longest_picture_side)
    return std::nullopt;
  if (!art_) art_ = official_art(matchup_, venue_);
  const std::size_t index = std::clamp(asked, first_number_ + 1, number()) - first_number_;
  const ScreenShape shape{width, height, grey != 0};
  std::string bytes(shape.size(), '\0');
  const std::span pixels(reinterpret_cast<std::uint8_t*>(bytes.data()), bytes.size());
  const MediaSettings& media = venue_.media;
  if (of_window != 0) {
    // The window is a frame behind.
    const bool is_waiting = moments_[index].is_break || moments_[index - 1].is_break;
    draw_window(is_waiting ? WindowFrame() : moments_[index - 1].frame, matchup_, *art_,
                {version_, media.background, media.inverted_player}, shape, pixels);
  } else if (const StoredState& stored = moments_[index].frame.state; stored.frame > 0) {
    State state;
    stored.load(state);
    draw_bots_picture({state, matchup_, *art_, media.inverted_player}, shape, pixels);
  }
  return bytes;
}

}  // namespace icebreaker
