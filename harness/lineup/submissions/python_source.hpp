// What can be told of a Python file without running it.
#pragma once

#include <map>
#include <set>

#include "harness/base/support/files.hpp"

namespace icebreaker {

struct PythonSource {
  PythonSource() = default;
  // A file that cannot be read, or is too large to be a script, counts as empty.
  explicit PythonSource(const fs::path& file);

  // Whether it hands bots to a gateway, as the Main_*.py of the samples do.
  [[nodiscard]] bool is_launcher() const {
    return uses("register_ai") || uses("load_agent") || uses("registerAI");
  }
  [[nodiscard]] bool uses(const std::string& name) const { return names.contains(name); }
  [[nodiscard]] bool imports(const fs::path& entry) const {
    return imported.contains(entry.extension() == ".py" ? entry.stem() : entry.filename());
  }
  // Whether it has this file's or folder's name in a string.
  [[nodiscard]] bool mentions(const fs::path& entry) const;

  std::string text;
  std::map<std::string, std::set<std::string>> classes;  // With the names of their bases.
  std::set<std::string> names;     // All, but for where a class or a function is given its name.
  std::set<std::string> imported;  // Those in import statements.
  bool has_act = false;
  bool has_function_of_two = false;
};

}  // namespace icebreaker
