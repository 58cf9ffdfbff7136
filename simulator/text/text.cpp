#include "simulator/text/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numeric>
#include <utility>
#include <vector>

#include "simulator/error.hpp"

namespace icebreaker {
namespace {

constexpr std::size_t longest_quotation = 60;

char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char c : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replaced = diagonal + (lower(c) == lower(b[j - 1]) ? 0 : 1);
      diagonal = std::exchange(row[j], std::min({replaced, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

std::string to_text(double number) {
  std::array<char, 32> digits{};
  const bool plain = number > -1e15 && number < 1e15 &&
                     number == static_cast<double>(static_cast<long long>(number));
  if (plain) return std::to_string(static_cast<long long>(number));
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr};
}

std::string tenths_text(double number) {
  return to_text(std::round(number * 10) / 10 + 0.0);  // The sum turns -0 into 0.
}

std::string signed_tenths_text(double number) {
  const std::string text = tenths_text(number);
  return text.starts_with('-') ? text : "+" + text;
}

std::optional<double> as_number(std::string_view text) {
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

std::string lower_case(std::string_view text) {
  std::string lowered(text);
  std::ranges::transform(lowered, lowered.begin(), lower);
  return lowered;
}

bool same_ignoring_case(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, lower, lower);
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view space = " \t\r\n";
  const std::size_t first = text.find_first_not_of(space);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(space) - first + 1);
}

std::string in_quotes(std::string_view text) {
  std::size_t length = longest_quotation;
  while (length < text.size() && length > 0 && (text[length] & 0xc0) == 0x80)
    --length;  // Whole UTF-8 characters.
  std::string shown(text.substr(0, length));
  std::ranges::replace_if(
      shown, [](unsigned char c) { return c < ' '; }, '?');
  return "'" + shown + (text.size() > longest_quotation ? "...'" : "'");
}

std::string suggest(std::string_view name, std::span<const std::string> known) {
  if (known.empty()) return "There are none to choose from.";
  name = name.substr(0, longest_quotation);
  const auto distance = [&](const std::string& option) { return edit_distance(name, option); };
  const std::string& nearest = *std::ranges::min_element(known, {}, distance);
  std::string text;
  if (distance(nearest) <= std::max<std::size_t>(2, nearest.size() / 3)) {
    text = "Did you mean " + in_quotes(nearest) + "? ";
  }
  text += "Choose from: ";
  for (const std::string& option : known) text += option + (&option == &known.back() ? "." : ", ");
  return text;
}

int position_of(std::string_view name, std::span<const std::string_view> known,
                std::string_view what) {
  const auto found = std::ranges::find_if(
      known, [&](std::string_view each) { return same_ignoring_case(each, trimmed(name)); });
  if (found != known.end()) return static_cast<int>(found - known.begin());
  throw InputError("There is no ", what, " ", in_quotes(name), ". ",
                   suggest(name, std::vector<std::string>(known.begin(), known.end())));
}

}  // namespace icebreaker
