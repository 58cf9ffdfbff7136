#include "simulator/text/named_text.hpp"

#include "simulator/error.hpp"

namespace icebreaker {

void reject_lfs_pointer(const NamedText& file) {
  if (file.text.starts_with("version https://git-lfs")) {
    throw InputError(file.name, " is a Git LFS pointer, not the file itself. Run 'git lfs pull'.");
  }
}

void require_text(const NamedText& file) {
  const std::string_view text = file.text;
  if (text.size() > max_text_bytes) {
    throw InputError(file.name, " is over the limit of 1 MB. Is it the right file?");
  }
  reject_lfs_pointer(file);
  if (text.starts_with("PK\x03\x04") || text.starts_with("\xd0\xcf\x11\xe0")) {
    throw InputError(file.name, " is a spreadsheet workbook. Save it as CSV.");
  }
  if (text.find('\0') != std::string_view::npos) throw InputError(file.name, not_utf8);
}

}  // namespace icebreaker
