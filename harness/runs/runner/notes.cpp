#include "harness/runs/runner/notes.hpp"

#include <utility>

#include "agents/formats/sealed_file.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

// The wait for control, a motion's keys, and a frame to spare.
constexpr int frames_to_show = 7;

std::optional<int> frame_of_move(const Note& note, int end, const Replay& replay) {
  const std::string_view word =
      std::string_view(note.text).substr(0, note.text.find_first_of(" \n"));
  const auto action = std::ranges::find(action_names, word) - action_names.begin();
  if (action == action_count) return note.frame;
  for (int frame = note.frame; frame < end; ++frame) {
    if (replay.frames[frame][note.side].action == action) return frame;
  }
  return std::nullopt;
}

}  // namespace

std::string notes_bytes(const std::vector<Note>& notes) {
  Json list = Json::array();
  for (const Note& note : notes) list.push_back({note.frame, note.side, note.text});
  return sealed(envelope(formats::notes), json_text(list));
}

std::vector<Note> notes_beside(const fs::path& replay, const Notify& warn) {
  if (!fs::exists(notes_path(replay))) return {};
  const auto left_out = [&](const std::string& reason) {
    warn("The agents' notes are left out. " + reason);
    return std::vector<Note>();
  };
  try {
    const NamedText file = read_file(notes_path(replay), max_replay_bytes);
    std::vector<Note> notes;
    for (const Json& note :
         parse_json({file.name, std::string(unseal(file, formats::notes).payload)}))
      notes.push_back(
          {std::max(0, note.at(0).get<int>()), note.at(1) == 0 ? Side::p1 : Side::p2, note.at(2)});
    return notes;
  } catch (const InputError& error) {
    return left_out(error.what());
  } catch (const Json::exception&) {
    return left_out(notes_path(replay).string() + " is no list of notes.");
  }
}

std::vector<Note> notes_of_played_moves(std::vector<Note> notes, const Replay& replay) {
  const int length = static_cast<int>(replay.frames.size());
  PerSide<int> next{length, length};
  std::vector<Note> played;
  std::ranges::reverse(notes);
  for (Note& note : notes) {
    if (note.frame >= length) continue;
    const int end =
        std::min({std::exchange(next[note.side], note.frame), note.frame + frames_to_show, length});
    if (const std::optional<int> frame = frame_of_move(note, end, replay))
      played.push_back({*frame, note.side, std::move(note.text)});
  }
  std::ranges::stable_sort(played, {}, &Note::frame);
  return played;
}

}  // namespace icebreaker
