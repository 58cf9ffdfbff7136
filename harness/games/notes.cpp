#include "harness/games/notes.hpp"

#include "agents/sealed_file.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

constexpr FileFormat notes_format{"icebreaker-notes", 1};

}  // namespace

std::string notes_bytes(const std::vector<Note>& notes) {
  Json list = Json::array();
  for (const Note& note : notes) list.push_back({note.frame, note.side, note.text});
  return sealed(envelope(notes_format), json_text(list));
}

Json notes_beside(const fs::path& replay, const Notify& warn) {
  if (!fs::exists(notes_path(replay))) return Json::array();
  try {
    const NamedText file = read_file(notes_path(replay), max_replay_bytes);
    return parse_json({file.name, std::string(unseal(file, notes_format).payload)});
  } catch (const InputError& error) {
    warn(concat("The agents' notes are left out. ", error.what()));
    return Json::array();
  }
}

}  // namespace icebreaker
