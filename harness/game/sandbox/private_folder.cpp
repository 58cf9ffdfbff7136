#include "harness/game/sandbox/private_folder.hpp"

#include <deque>

#include "harness/game/sandbox/bot_limits.hpp"
#include "harness/game/sandbox/bubblewrap.hpp"
#include "simulator/text/text.hpp"

namespace icebreaker {
namespace {

// Copies are made for every game.
constexpr std::int64_t most_copied_bytes = 32'000'000;
constexpr int most_copied_entries = 1000;

fs::path joined(const fs::path& folder, const fs::path& below) {
  return below.empty() || below == "." ? folder : (folder / below).lexically_normal();
}

std::optional<fs::path> moved(const fs::path& path, const fs::path& from, const fs::path& to) {
  if (!is_inside(path, from)) return std::nullopt;
  return joined(to, path.lexically_relative(from));
}

bool is_worth_copying(const fs::path& folder) {
  return !is_hidden(folder) && !is_python_environment(folder) && !holds_runs(folder);
}

}  // namespace

PrivateFolder::PrivateFolder(fs::path store, fs::path place, std::vector<Share> shares,
                             const fs::path& nearest)
    : store_(std::move(store)), place_(std::move(place)), shares_(std::move(shares)) {
  make_folder(top());
  mounts_.push_back({place_, {"--bind", top()}});
  layers_.push_back({top(), {}});
  for (std::size_t i = 0; i < shares_.size(); ++i) {
    const Share& share = shares_[i];
    const fs::path copy = joined(top(), share.name);
    const bool is_folder = fs::is_directory(share.source);
    make_folder(is_folder ? copy : copy.parent_path());
    if (is_folder && can_overlay(share.source)) {
      const fs::path changes = store_ / concat("changes", i);
      const fs::path work = store_ / concat("work", i);
      make_folder(changes);
      make_folder(work);
      mounts_.push_back({joined(place_, share.name),
                         {"--overlay-src", share.source, "--overlay", changes, work}});
      layers_.push_back({changes, share.name});
      continue;
    }
    // The view may cover the original, so links lead to it by another way.
    const fs::path original = store_ / concat("original", i);
    if (bubblewrap().command.empty()) {
      fs::create_symlink(share.source, original);
    } else {
      is_folder ? make_folder(original) : write_file(original, "");
      mounts_.push_back({original, {"--ro-bind", share.source}});
    }
    if (is_folder) {
      copy_nearest(share, original, share.name.empty() ? nearest : fs::path());
    } else {
      copy_or_link(share.source, original, copy);
    }
  }
}

void PrivateFolder::copy_nearest(const Share& share, const fs::path& original,
                                 const fs::path& nearest) {
  const fs::path copy = joined(top(), share.name);
  std::deque<fs::path> folders;
  for (fs::path folder = nearest; !folder.empty() && folder != "."; folder = folder.parent_path())
    folders.push_back(folder);
  folders.emplace_back();
  make_folder(joined(copy, nearest));
  for (; !folders.empty(); folders.pop_front()) {
    std::error_code unreadable;
    for (const auto& entry : fs::directory_iterator(share.source / folders.front(), unreadable)) {
      const fs::path name = folders.front() / entry.path().filename();
      if (fs::exists(fs::symlink_status(copy / name))) continue;
      if (entry.is_symlink()) {
        // It is never followed here, since it may lead to what the bot must not read.
        const bool is_moved = place_ == top() && bubblewrap().command.empty();
        fs::create_symlink(is_moved ? original / name : fs::read_symlink(entry), copy / name);
      } else if (entry.is_directory() && copied_entries_ < most_copied_entries &&
                 is_worth_copying(entry)) {
        ++copied_entries_;
        fs::create_directory(copy / name);
        folders.push_back(name);
      } else {
        copy_or_link(entry, original / name, copy / name);
      }
    }
  }
}

void PrivateFolder::copy_or_link(const fs::path& source, const fs::path& original,
                                 const fs::path& copy) {
  std::error_code missing;
  const auto size = static_cast<std::int64_t>(fs::file_size(source, missing));
  if (missing || copied_entries_ >= most_copied_entries ||
      copied_bytes_ + size > most_copied_bytes || !fs::copy_file(source, copy, missing)) {
    fs::remove(copy);
    return fs::create_symlink(original, copy);
  }
  ++copied_entries_;
  copied_bytes_ += size;
  fs::permissions(copy, fs::perms::owner_write, fs::perm_options::add);
  // The original's time, so that a write shows even within the same tick of the clock.
  const fs::file_time_type time = fs::last_write_time(source);
  fs::last_write_time(copy, time);
  copies_[copy] = fs::last_write_time(copy);
}

std::optional<fs::path> PrivateFolder::source_of(const fs::path& seen) const {
  for (std::size_t i = 0; i < shares_.size(); ++i) {
    for (const fs::path& way : {joined(place_, shares_[i].name), store_ / concat("original", i)}) {
      if (auto source = moved(seen, way, shares_[i].source)) return source;
    }
  }
  return std::nullopt;
}

fs::path PrivateFolder::seen_as(const fs::path& source) const {
  for (const Share& share : shares_) {
    if (auto seen = moved(source, share.source, joined(place_, share.name))) return *seen;
  }
  return source;
}

PrivateFolder::Written PrivateFolder::written() const {
  Written written;
  for (const Share& layer : layers_) {
    std::error_code gone;
    for (fs::recursive_directory_iterator
             entry(layer.source, fs::directory_options::skip_permission_denied, gone),
         end;
         entry != end && written.entries <= bot_limit::written_files; entry.increment(gone)) {
      if (entry->is_symlink(gone)) continue;
      const auto copy = copies_.find(*entry);
      if (copy != copies_.end() && copy->second == entry->last_write_time(gone)) continue;
      ++written.entries;
      const std::uintmax_t size = entry->file_size(gone);
      if (gone) continue;
      written.bytes += static_cast<std::int64_t>(size);
      written.files[layer.name / entry->path().lexically_relative(layer.source)] = *entry;
    }
  }
  return written;
}

}  // namespace icebreaker
