#include "harness/lineup/entrants/submission.hpp"

#include <algorithm>

#include "simulator/text/text.hpp"

namespace icebreaker {

bool Submission::holds(const fs::path& path) const {
  const auto is_below = [&](const fs::path& part) {
    return is_inside(fs::weakly_canonical(path), fs::weakly_canonical(part));
  };
  if (parts.empty()) return is_below(folder);
  return std::ranges::any_of(
      parts, [&](const std::string& part) { return is_below(fs::path(folder) / part); });
}

bool is_bot_by_name(const fs::path& path) {
  const std::string extension = lower_case(path.extension().string());
  return extension == ".jar" || extension == ".py" || extension == ".bot";
}

std::optional<Submission> submission_at(const fs::path& path, const Venue& venue) {
  const fs::path place = normal_path(path);
  for (const auto& [collection, files_used] : venue.submissions) {
    if (place == collection || !is_inside(place, collection)) continue;
    const fs::path entry = collection / *place.lexically_relative(collection).begin();
    if (fs::is_directory(entry)) return Submission{collection, entry.string()};
    Submission loose{collection, collection};
    if (const auto used = files_used.find(entry.filename().string()); used != files_used.end())
      loose.parts = used->second;
    loose.parts.push_back(entry.filename().string());
    return loose;
  }
  return std::nullopt;
}

}  // namespace icebreaker
