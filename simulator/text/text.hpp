// Wording of messages. The library in the jar links no formatting library and no iostreams.
#pragma once

#include <concepts>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace icebreaker {

inline std::string to_text(std::string_view text) { return std::string(text); }
std::string to_text(std::integral auto number) { return std::to_string(number); }
std::string to_text(double number);

// To one decimal place, or none if that is 0.
std::string tenths_text(double number);
// The same, with a plus sign unless it is negative.
std::string signed_tenths_text(double number);

// Nothing unless the whole text is a number.
std::optional<double> as_number(std::string_view text);

template <class... Parts>
std::string concat(const Parts&... parts) {
  return (to_text(parts) + ...);
}

std::string lower_case(std::string_view text);
bool same_ignoring_case(std::string_view a, std::string_view b);

// Without white space at either end.
std::string_view trimmed(std::string_view text);

// A user's text in quotes, shortened and without control characters.
std::string in_quotes(std::string_view text);

// "Did you mean 'x'? Choose from: x, y." for a name that is not among `known`.
std::string suggest(std::string_view name, std::span<const std::string> known);

// Where a name is among `known`, in any letter case. Throws InputError, "There is no <what> ...".
int position_of(std::string_view name, std::span<const std::string_view> known,
                std::string_view what);

}  // namespace icebreaker
