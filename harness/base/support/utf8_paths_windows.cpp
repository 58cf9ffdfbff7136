// Our strings are UTF-8, as is what path::string() gives. But MinGW's library makes a path from a
// string by the C locale, which cannot be UTF-8. The linker sends our calls of that conversion
// here.
#include <codecvt>
#include <locale>

namespace icebreaker {

// It stands for std::codecvt<wchar_t, char, std::mbstate_t>::do_in. CMake names the symbol.
std::codecvt_base::result widen_utf8(const void* facet, std::mbstate_t& state, const char* from,
                                     const char* from_end, const char*& from_next, wchar_t* to,
                                     wchar_t* to_end, wchar_t*& to_next) asm(ICEBREAKER_WIDENING);

std::codecvt_base::result widen_utf8(const void* /*facet*/, std::mbstate_t& state, const char* from,
                                     const char* from_end, const char*& from_next, wchar_t* to,
                                     wchar_t* to_end, wchar_t*& to_next) {
  static const std::codecvt_utf8_utf16<wchar_t, 0x10ffff, std::little_endian> utf8;
  return utf8.in(state, from, from_end, from_next, to, to_end, to_next);
}

}  // namespace icebreaker
