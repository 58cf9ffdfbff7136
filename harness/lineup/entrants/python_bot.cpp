#include "harness/lineup/entrants/python_bot.hpp"

#include <unistd.h>

#include <algorithm>

#include "harness/base/support/process.hpp"
#include "harness/base/support/system.hpp"
#include "harness/lineup/catalogue/profiles.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

std::string_view path_in(std::string_view typed) {
  return trimmed(typed.substr(0, end_of_path(typed, ':')));
}

}  // namespace

// A virtual environment's python is a link, which must not be followed.
fs::path find_interpreter(const std::string& name) {
  if (name.empty()) {
    const char* usual = std::getenv("ICEBREAKER_PYTHON");  // The wheel's command sets it.
    return usual != nullptr && *usual != '\0' ? find_interpreter(usual)
                                              : find_program("python3", "python3");
  }
  if (name.find('/') == std::string::npos) return find_program(name, "it, or give its path");
  if (fs::is_directory(name) || access(name.c_str(), X_OK) != 0)
    throw InputError(name, " is not a program. Give a Python, such as venv/bin/python.");
  return fs::absolute(name);
}

bool names_python_bot(std::string_view typed) {
  return lower_case(path_in(trimmed(typed))).ends_with(".py");
}

PythonBot find_python_bot(std::string_view typed, const Venue& venue) {
  typed = trimmed(typed);
  const fs::path file = path_in(typed);
  if (!fs::is_regular_file(file))
    throw InputError("There is no file ", file.string(), ". Give the path of the bot's .py file.");
  require_linux("A .py file as a player, unlike a class that you import from it,");
  PythonBot bot{(fs::canonical(fs::absolute(file).parent_path()) / file.filename()).string()};
  std::string_view rest = typed.substr(std::min(end_of_path(typed, ':') + 1, typed.size()));
  if (const std::string_view first = rest.substr(0, rest.find(','));
      first.find('=') == std::string_view::npos) {
    bot.member = trimmed(first);
    rest.remove_prefix(std::min(first.size() + 1, rest.size()));
  }
  bot.values = values_with_paths(rest);
  const auto own = bot.values.extract("python");
  bot.interpreter = find_interpreter(own ? own.mapped() : venue.python).string();
  // The bot runs in its own folder. A bare word may be a folder's name by chance.
  for (auto& [key, value] : bot.values) {
    if (std::error_code no_path;
        value.find_first_of("./") != std::string::npos && fs::exists(value, no_path))
      value = fs::absolute(value).string();
  }
  return bot;
}

fs::path project_of(const fs::path& file) {
  constexpr int most_levels = 4;
  constexpr std::array marks{".git", "pyproject.toml", "requirements.txt", "setup.py"};
  fs::path working = fs::current_path();
  if (working != working.root_path() && is_inside(file, working)) return working;
  fs::path project = file.parent_path();
  fs::path folder = project;
  for (int level = 0; level < most_levels && folder != folder.root_path(); ++level) {
    if (std::ranges::any_of(marks, [&](const char* mark) { return fs::exists(folder / mark); }))
      return folder;
    const bool is_package = fs::exists(folder / "__init__.py");
    folder = folder.parent_path();
    if (is_package && folder != folder.root_path()) project = folder;
  }
  return project;
}

}  // namespace icebreaker
