// What we add to CLI11: stricter numbers, suggestions for mistyped names, and a plainer usage line.
#pragma once

#include <CLI/CLI.hpp>
#include <charconv>

#include "simulator/error.hpp"
#include "simulator/text/text.hpp"

namespace icebreaker {

// CLI11 alone would read 010 as 8, and wrap -1 round.
inline CLI::Validator decimal() {
  return {[](std::string& text) {
            std::uint64_t value = 0;
            const auto [end, error] =
                std::from_chars(text.data(), text.data() + text.size(), value);
            if (error != std::errc() || end != text.data() + text.size())
              return in_quotes(text) + " is not a whole number, 0 or more";
            text = to_text(value);
            return std::string();
          },
          ""};
}

// Likewise, its range check would let NaN through.
inline CLI::Validator between(double low, double high) {
  return {[=](const std::string& text) {
            const double value = std::strtod(text.c_str(), nullptr);
            return value >= low && value <= high
                       ? ""
                       : concat(in_quotes(text), " is not from ", low, " to ", high);
          },
          ""};
}

template <class Number>
CLI::Option* add_integer(CLI::App& command, const char* name, Number& number, double low,
                         double high, const char* help) {
  return command.add_option(name, number, help)->transform(decimal())->check(between(low, high));
}

// CLI11 would show a list of up to 256 agents as "agents(0x)".
class HelpFormatter : public CLI::Formatter {
 public:
  std::string make_option_usage(const CLI::Option* option) const override {
    const std::string name = option->get_name() + (option->get_expected_max() > 1 ? "..." : "");
    return option->get_required() ? name : "[" + name + "]";
  }
};

inline void require_known_command(const CLI::App& app, const std::string& name,
                                  const std::string& remedy) {
  std::vector<std::string> names;
  for (const CLI::App* command : app.get_subcommands({})) names.push_back(command->get_name());
  if (std::ranges::find(names, name) == names.end())
    throw InputError("There is no command ", in_quotes(name), ". ",
                     remedy.empty() ? suggest(name, names) : remedy);
}

// Those that --help lists, in option groups too.
inline std::vector<std::string> option_names(const CLI::App& command) {
  std::vector<const CLI::App*> groups =
      command.get_subcommands([](const CLI::App* inner) { return inner->get_name().empty(); });
  groups.insert(groups.begin(), &command);
  std::vector<std::string> names;
  for (const CLI::App* group : groups) {
    for (const CLI::Option* option : group->get_options()) {
      const std::string name = option->get_name();
      if (name.starts_with('-') && std::ranges::find(names, name) == names.end())
        names.push_back(name);
    }
  }
  return names;
}

inline void require_known_options(const CLI::App& command) {
  const std::vector<std::string> names = option_names(command);
  for (const std::string& word : command.remaining()) {
    if (word.starts_with("--"))
      throw InputError("There is no option ", in_quotes(word), ". ", suggest(word, names));
  }
  for (const CLI::App* inner : command.get_subcommands()) require_known_options(*inner);
}

}  // namespace icebreaker
