#include "harness/jobs/media/video.hpp"

#include <boost/interprocess/file_mapping.hpp>
#include <boost/interprocess/mapped_region.hpp>
#include <fstream>

#include "harness/base/support/interrupt.hpp"
#include "harness/base/support/process.hpp"
#include "harness/base/support/scratch_folder.hpp"
#include "harness/game/screen/window.hpp"
#include "harness/game/sound/audio_data.hpp"

namespace icebreaker {
namespace {

void write_sound(const OpenedReplay& opened, std::shared_ptr<const SoundDesign> design,
                 const fs::path& file) {
  std::ofstream out(file, std::ios::binary);
  Soundtrack soundtrack(std::move(design), opened.matchup);
  verify(opened.replay, opened.matchup, [&](const State& state) {
    throw_if_interrupted();
    if (state.frame == 1) soundtrack.begin_round();
    soundtrack.see(state);
    SoundBlock block;
    soundtrack.mix_latest(block);
    out << bytes_in(block);
  });
  if (!out.flush()) throw InputError("Cannot write ", file.string(), ". Is its disk full?");
}

std::vector<std::string> ffmpeg_command(const fs::path& sound, const fs::path& video) {
  std::vector<std::string> command{find_program("ffmpeg", "ffmpeg"), "-nostdin", "-loglevel",
                                   "error"};
  const auto add = [&](std::initializer_list<std::string> words) {
    command.insert(command.end(), words);
  };
  add({"-f", "rawvideo", "-pixel_format", "rgb24", "-video_size", concat(stage_width, "x", floor_y),
       "-framerate", to_text(frames_per_second), "-i", "pipe:3"});
  add({"-f", "f32le", "-ar", to_text(sample_rate), "-ac", "2", "-i", "file:" + sound.string()});
  // Browsers and phones play no other pixel format.
  add({"-pix_fmt", "yuv420p", "-preset", "veryfast", "file:" + video.string()});
  return command;
}

}  // namespace

void write_video(const OpenedReplay& opened, const Verdict& verdict, const Venue& venue,
                 const fs::path& file, const JobControl& control) {
  constexpr std::array<std::string_view, 4> formats{".mp4", ".mkv", ".mov", ".webm"};
  const std::string format = lower_case(file.extension().string());
  if (std::ranges::count(formats, format) == 0)
    throw InputError(file.string(),
                     " is not the name of a video. End it in .mp4, .mkv, .mov or .webm.");
  const Matchup& matchup = opened.matchup;
  const ScratchFolder scratch;
  const fs::path sound = scratch.path() / "sound";
  const fs::path video = scratch.path() / ("video" + format);
  const fs::path log = scratch.path() / "log";
  const std::vector<std::string> command = ffmpeg_command(sound, video);
  const Art art =
      venue.media.art.empty() ? art_at_hand(matchup, venue) : official_art(matchup, venue);
  if (!art.missing.empty()) control.notify("Note: figures are drawn. " + missing_art_text(art));
  const auto design = find_design(matchup, venue);
  for (const std::string& note :
       notes_on(*design, {matchup.characters.p1.name, matchup.characters.p2.name}))
    control.notify("Note: " + note);
  make_folder(file.parent_path());
  write_sound(opened, design, sound);

  Pipe frames;
  Process ffmpeg({.command = command,
                  .folder = fs::current_path(),
                  .log = log,
                  .descriptors = {frames.reader.number()}});
  frames.reader = {};
  const auto failure = [&] {
    throw_if_interrupted();
    return InputError("ffmpeg could not write the video. ", log_ending(log));
  };
  WindowFrame window{.round = 0};
  std::vector<std::uint8_t> picture(ScreenShape().size());
  int written = 0;
  verify(opened.replay, matchup, [&](const State& state) {
    throw_if_interrupted();
    if (state.frame == 1) ++window.round;
    window.advance(state, matchup);
    draw_window(window, matchup, art,
                {WindowStyle::Version::v7, venue.media.background, venue.media.inverted_player}, {},
                picture);
    if (!frames.writer.write_all({reinterpret_cast<const char*>(picture.data()), picture.size()}))
      throw failure();
    control.on_progress({"Frame", ++written, verdict.matching_frames,
                         [&] { return concat("round ", window.round); }});
  });
  frames.writer = {};
  while (!ffmpeg.wait(std::chrono::milliseconds(100))) throw_if_interrupted();
  if (!ffmpeg.succeeded()) throw failure();
  // Mapped, since a long video would not fit in memory.
  namespace ipc = boost::interprocess;
  const ipc::mapped_region bytes(ipc::file_mapping(video.c_str(), ipc::read_only), ipc::read_only);
  write_file(file, {static_cast<const char*>(bytes.get_address()), bytes.get_size()});
}

}  // namespace icebreaker
