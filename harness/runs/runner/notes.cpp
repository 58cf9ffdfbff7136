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

Belief belief_in(const Json& numbers, int frame, Side side) {
  Belief belief{frame, side};
  std::size_t place = 0;
  const auto next = [&] { return numbers.at(place++).get<int>(); };
  for (const Side fighter : both_sides) {
    belief.hp[fighter] = next();
    belief.actions[fighter] = all_actions[static_cast<unsigned>(next()) % action_count];
    belief.bodies[fighter] = {next(), next(), next(), next()};
  }
  return belief;
}

}  // namespace

// Each entry is a frame, a side, and then a text or a belief.
std::string notes_bytes(const Notes& notes) {
  Json list = Json::array();
  for (const Note& note : notes.decisions) list.push_back({note.frame, note.side, note.text});
  for (const Belief& belief : notes.beliefs)
    list.push_back({belief.frame, belief.side, numbers_of(belief)});
  return sealed(envelope(formats::notes), json_text(list));
}

std::vector<int> numbers_of(const Belief& belief) {
  std::vector<int> numbers;
  for (const Side side : both_sides) {
    const Box& body = belief.bodies[side];
    numbers.insert(numbers.end(), {belief.hp[side], index_of(belief.actions[side]), body.left,
                                   body.right, body.top, body.bottom});
  }
  return numbers;
}

Notes notes_beside(const fs::path& replay, const Notify& warn) {
  if (!fs::exists(notes_path(replay))) return {};
  const auto left_out = [&](const std::string& reason) {
    warn("The agents' notes are left out. " + reason);
    return Notes();
  };
  try {
    const NamedText file = read_file(notes_path(replay), max_replay_bytes);
    Notes notes;
    for (const Json& note :
         parse_json({file.name, std::string(unseal(file, formats::notes).payload)})) {
      const int frame = std::max(0, note.at(0).get<int>());
      const Side side = note.at(1) == 0 ? Side::p1 : Side::p2;
      note.at(2).is_array() ? notes.beliefs.push_back(belief_in(note[2], frame, side))
                            : notes.decisions.push_back({frame, side, note[2]});
    }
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
