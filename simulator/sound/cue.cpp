#include "simulator/sound/cue.hpp"

#include "simulator/text/text.hpp"

namespace icebreaker {
namespace {

std::string without_separators(std::string_view name) {
  std::string plain = lower_case(name);
  std::erase_if(plain, [](char c) { return c == ' ' || c == '_' || c == '-'; });
  return plain;
}

}  // namespace

std::string file_name_of(Cue cue) { return concat(name_of(cue), ".wav"); }

std::optional<Cue> cue_of_file_name(std::string_view name) {
  const std::string plain = without_separators(name);
  for (int index = 0; index < cue_count; ++index) {
    if (plain == without_separators(file_name_of(static_cast<Cue>(index))))
      return static_cast<Cue>(index);
  }
  return std::nullopt;
}

}  // namespace icebreaker
