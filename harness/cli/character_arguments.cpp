#include "harness/cli/character_arguments.hpp"

#include <boost/algorithm/string/split.hpp>
#include <utility>

#include "agents/agent_table.hpp"
#include "harness/cli/console.hpp"
#include "harness/lineup/catalogue/catalogue.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

std::vector<std::string> characters_in(const std::string& word) {
  if (character_folder_at(word)) return {word};
  std::vector<std::string> parts;
  boost::split(parts, word, [](char c) { return c == ','; });
  std::erase(parts, "");
  return parts;
}

// So that a missing or mistyped character is not reported as one agent too many.
bool is_written_like_one(const std::string& word) {
  return std::ranges::all_of(word, [](char c) { return c >= 'A' && c <= 'Z'; }) &&
         !fs::exists(word) && !is_agent_name(word);
}

bool are_characters(const std::string& word, const Venue& venue) {
  if (word.starts_with('-')) return false;
  const Catalogue catalogue(venue);
  return std::ranges::all_of(characters_in(word), [&](const std::string& part) {
    return catalogue.has(part) || character_folder_at(part) || is_written_like_one(part);
  });
}

std::optional<fs::path> folder_meant_by(const std::string& typed, const Catalogue& catalogue) {
  std::optional<fs::path> here = character_folder_at(typed);
  if (!catalogue.has(typed)) return here;
  fs::path known = catalogue.folder(typed);
  if (here && !fs::equivalent(*here, known))
    warn(concat(typed, " means ", known.string(), ". For the folder here, write ./", typed, "."));
  return known;
}

}  // namespace

std::vector<std::string> with_characters_marked(const std::vector<std::string>& words,
                                                const Venue& venue) {
  std::vector<std::string> marked;
  for (const std::string& word : words) {
    for (const char* flag : {"--character", "--versus"}) {
      const bool follows_one = marked.size() >= 2 && (marked[marked.size() - 2] == flag ||
                                                      marked.back().starts_with(concat(flag, "=")));
      if (follows_one && are_characters(word, venue)) {
        marked.emplace_back(flag);
        break;
      }
    }
    marked.push_back(word);
  }
  return marked;
}

void resolve_characters(std::initializer_list<std::vector<std::string>*> lists, Venue& venue) {
  if (std::ranges::all_of(lists, [](const auto* list) { return list->empty(); })) return;
  const Catalogue catalogue(venue);
  std::map<std::string, fs::path> folders;
  const auto name_for = [&](const std::string& typed) {
    const std::optional<fs::path> folder = folder_meant_by(typed, catalogue);
    if (!folder) return typed;
    std::string name = folder->filename();
    if (!catalogue.has(typed)) venue.character_folders.push_back(*folder);
    const fs::path& first = folders.try_emplace(lower_case(name), *folder).first->second;
    if (!fs::equivalent(first, *folder))
      throw InputError(first.string(), " and ", folder->string(), " are both called ", name,
                       ". Rename one.");
    return name;
  };
  for (std::vector<std::string>* list : lists) {
    for (const std::string& word : std::exchange(*list, {}))
      std::ranges::transform(characters_in(word), std::back_inserter(*list), name_for);
  }
}

}  // namespace icebreaker
