// What has been made of some files, for as long as they stay as they were.
#pragma once

#include <algorithm>
#include <deque>
#include <memory>
#include <mutex>

#include "harness/base/support/files.hpp"
#include "simulator/text/text.hpp"

namespace icebreaker {

// Any thread may use it.
template <class Made>
class FileCache {
 public:
  explicit FileCache(std::size_t capacity) : capacity_(capacity) {}

  // Calls make() unless it has done so lately for the same files.
  template <class Make>
  std::shared_ptr<const Made> get(const std::vector<fs::path>& files, Make make) {
    std::string stamp;
    for (const fs::path& file : files) {
      std::error_code unreadable;  // make() will say so.
      stamp += concat(fs::absolute(file).string(), " ", fs::file_size(file, unreadable), " ",
                      fs::last_write_time(file, unreadable).time_since_epoch().count(), "\n");
    }
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find(latest_, stamp, &Entry::stamp);
    if (found != latest_.end()) {
      std::rotate(latest_.begin(), found, found + 1);
    } else {
      latest_.push_front({std::move(stamp), std::make_shared<const Made>(make())});
      if (latest_.size() > capacity_) latest_.pop_back();
    }
    return latest_.front().made;
  }

 private:
  struct Entry {
    std::string stamp;
    std::shared_ptr<const Made> made;
  };

  std::size_t capacity_;
  std::mutex mutex_;
  std::deque<Entry> latest_;
};

}  // namespace icebreaker
