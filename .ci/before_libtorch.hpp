// For clang-tidy alone. libtorch 1.13 has vectors of an incomplete type, which Clang refuses if
// their methods are constexpr.
#pragma clang system_header

#include <memory>
#include <string>

#pragma push_macro("_GLIBCXX20_CONSTEXPR")
#undef _GLIBCXX20_CONSTEXPR
#define _GLIBCXX20_CONSTEXPR
#define __fill_a1 fill_bits  // It is already declared constexpr.
#include <vector>
#undef __fill_a1
#pragma pop_macro("_GLIBCXX20_CONSTEXPR")
