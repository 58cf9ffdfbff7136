// The screen and the sound of states and replays.
#include "harness/python/media.hpp"

#include "harness/game/pyftg/audio_field.hpp"
#include "harness/game/sound/audio_data.hpp"
#include "harness/python/long_call.hpp"

namespace icebreaker::python {
namespace {

constexpr std::size_t largest_array = std::size_t{8} << 30;

// icebreaker/_media.py writes its settings.
class Painter {
 public:
  Painter(const Matchup& matchup, std::string_view settings) : matchup_(matchup) {
    const Json json = json_from(settings);
    shape_ = {json.at("width"), json.at("height"), json.at("grey")};
    shape_.check();
    constexpr std::array<std::string_view, 3> inversions{"none", "p1", "p2"};
    constexpr std::array<std::string_view, 3> backgrounds{"picture", "grey", "black"};
    style_.inverted_player = position_of(string_in(json, "inverted"), inversions, "side");
    style_.background = static_cast<Background>(
        position_of(string_in(json, "background"), backgrounds, "background"));
    constexpr std::array<std::string_view, 3> pictures{"bot", "window", "window-4.50"};
    const int picture = position_of(string_in(json, "picture"), pictures, "picture");
    is_window_ = picture > 0;
    if (picture == 2) style_.version = WindowStyle::Version::v4_50;
    art_ = official_art(matchup, venue_from(json));
  }

  [[nodiscard]] ScreenShape shape() const { return shape_; }

  // For every frame in turn, drawn or not.
  void see(const State& state) {
    if (!is_window_) return;
    if (state.frame == 1 && window_.state.frame > 0) ++window_.round;
    window_.advance(state, matchup_);
  }

  void draw(const State& state, std::span<std::uint8_t> picture) const {
    if (is_window_) return draw_window(window_, state, matchup_, art_, style_, shape_, picture);
    draw_bots_picture({state, matchup_, art_, style_.inverted_player}, shape_, picture);
  }

 private:
  const Matchup& matchup_;
  ScreenShape shape_;
  WindowStyle style_;
  bool is_window_ = false;
  Art art_;
  WindowFrame window_;
};

std::vector<std::size_t> array_shape(std::size_t count, ScreenShape shape) {
  std::vector<std::size_t> sizes{count, static_cast<std::size_t>(shape.height),
                                 static_cast<std::size_t>(shape.width)};
  if (!shape.grey) sizes.push_back(3);
  return sizes;
}

void require_room(std::size_t bytes, std::string_view remedy) {
  if (bytes > largest_array)
    throw InputError("That would take ", bytes >> 30, " GB, and the limit is ", largest_array >> 30,
                     ". ", remedy);
}

Array<std::uint8_t> screen_of(const Game& game, const State& state, std::string_view settings) {
  std::vector<std::uint8_t> pixels;
  ScreenShape shape;
  {
    const nb::gil_scoped_release released;
    const Painter painter(game.matchup(), settings);
    shape = painter.shape();
    pixels.resize(shape.size());
    painter.draw(state, pixels);
  }
  return array_of<std::uint8_t>(std::move(pixels), array_shape(1, shape));
}

}  // namespace

Array<std::uint8_t> screens_of(const OpenedReplay& opened, const std::vector<int>& rows,
                               std::string_view settings) {
  Painter painter(opened.matchup, settings);
  const std::size_t size = painter.shape().size();
  require_room(rows.size() * size, "Ask for a smaller picture, or give rows= for fewer.");
  std::vector<std::uint8_t> pixels(rows.size() * size);
  {
    LongCall call;
    int row = 0;
    std::size_t drawn = 0;
    verify(opened.replay, opened.matchup, [&](const State& state) {
      if (drawn == rows.size()) return;
      painter.see(state);
      if (row++ != rows[drawn]) return;
      call.check();
      painter.draw(state, std::span(pixels).subspan(drawn++ * size, size));
    });
  }
  return array_of<std::uint8_t>(std::move(pixels), array_shape(rows.size(), painter.shape()));
}

std::pair<Array<float>, std::vector<std::string>> audio_of(const OpenedReplay& opened,
                                                           std::size_t frames,
                                                           std::string_view settings) {
  const Json json = json_from(settings);
  const auto form =
      static_cast<AudioForm>(position_of(string_in(json, "form"), audio_form_names, "form"));
  const auto maker = static_cast<SoundMaker>(
      position_of(string_in(json, "version"), sound_maker_names, "version"));
  const Matchup& matchup = opened.matchup;
  Soundtrack soundtrack(find_design(matchup, venue_from(json)), matchup, maker);
  require_room(frames * size_of(form) * sizeof(float), "Ask for another form.");
  std::vector<float> values(frames * size_of(form));
  {
    LongCall call;
    std::size_t row = 0;
    verify(opened.replay, matchup, [&](const State& state) {
      call.check();
      if (state.frame == 1) soundtrack.begin_round();
      soundtrack.see(state);
      SoundBlock block;
      soundtrack.mix(block);
      write_audio(block, maker, form,
                  std::span(values).subspan(row++ * size_of(form), size_of(form)));
    });
  }
  std::vector<std::size_t> shape = shape_of(form);
  shape.insert(shape.begin(), frames);
  std::vector<std::string> notes =
      notes_on(*soundtrack.design(), {matchup.characters.p1.name, matchup.characters.p2.name});
  for (std::string& note : notes) note = as_utf8(note);
  return {array_of<float>(std::move(values), shape), std::move(notes)};
}

void bind_media(nb::module_& module) {
  module.def("screen_of", screen_of, "game"_a, "state"_a, "settings"_a);
  module.def(
      "audio_message",
      [](const nb::bytes& raw) {
        return python_bytes(pyftg::encode_audio(block_in_raw({raw.c_str(), raw.size()})));
      },
      "raw"_a);
}

}  // namespace icebreaker::python
