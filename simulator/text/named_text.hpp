#pragma once

#include <string>

namespace icebreaker {

// A file's contents, with the name that messages call it by.
struct NamedText {
  std::string name;
  std::string text;
};

inline constexpr std::size_t max_text_bytes = 1 << 20;

inline constexpr const char* not_utf8 = " is not UTF-8 text. Save it as UTF-8.";

void reject_lfs_pointer(const NamedText& file);

// Throws InputError, naming what the file is, unless it is plain text within the limit.
void require_text(const NamedText& file);

}  // namespace icebreaker
