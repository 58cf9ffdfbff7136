#include "harness/jobs/entry/class_file.hpp"

#include <algorithm>

#include "harness/lineup/catalogue/limits.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

std::string utf8_constant(std::string_view text) {
  constexpr char tag = 1;
  return std::string{tag, static_cast<char>(text.size() >> 8), static_cast<char>(text.size())}
      .append(text);
}

}  // namespace

std::string with_constant_replaced(std::string class_file, std::string_view from,
                                   std::string_view to) {
  const std::string constant = utf8_constant(from);
  const std::size_t found = class_file.find(constant);
  if (found == std::string::npos)
    throw std::logic_error(concat("The entry class has no constant ", from, ". Build again."));
  return class_file.replace(found, constant.size(), utf8_constant(to));
}

void require_bot_name(std::string_view name) {
  constexpr std::size_t longest = limit::name_length - std::string_view(".jar").size();
  const bool plain =
      std::ranges::all_of(name, [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; });
  if (name.empty() || name.size() > longest || !plain || std::isdigit(name.front()) != 0) {
    throw InputError(
        in_quotes(name),
        " cannot name a bot. Use a letter and then letters, digits or '_', at most ", longest,
        " in all: it is a Java class, and the rules keep file names under 20 characters.");
  }
  if (name == "Main")
    throw InputError(
        "'Main' cannot name a bot, because the server has a class of that name. Choose another.");
}

}  // namespace icebreaker
