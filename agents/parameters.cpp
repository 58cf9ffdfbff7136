#include "agents/parameters.hpp"

#include <algorithm>
#include <cmath>

#include "simulator/error.hpp"

namespace icebreaker {

ParameterValues parse_values(std::string_view text) {
  ParameterValues values;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(',', start), text.size());
    const std::string_view setting = trimmed(text.substr(start, end - start));
    start = end + 1;
    if (setting.empty()) continue;
    const std::size_t equals = setting.find('=');
    if (equals == std::string_view::npos)
      throw InputError("In ", in_quotes(text), ", ", in_quotes(setting),
                       " has no value. Write key=value,key=value.");
    const std::string key(trimmed(setting.substr(0, equals)));
    if (!values.emplace(key, trimmed(setting.substr(equals + 1))).second)
      throw InputError("In ", in_quotes(text), ", ", key, " is given twice. Remove one.");
  }
  return values;
}

ParameterValues with_defaults(ParameterValues values, const ParameterValues& defaults) {
  for (const auto& usual : defaults) {
    const auto is_it = [&](const auto& value) {
      return same_ignoring_case(value.first, usual.first);
    };
    if (std::ranges::none_of(values, is_it)) values.insert(usual);
  }
  return values;
}

Parameters::Parameters(std::string agent, ParameterValues values, ParameterFiles files)
    : agent_(std::move(agent)), unread_(std::move(values)), files_(std::move(files)) {}

const Parameter& Parameters::declare(Parameter parameter) {
  const auto is_this = [&](const auto& entry) {
    return same_ignoring_case(entry.first, parameter.name);
  };
  if (const auto given = std::ranges::find_if(unread_, is_this); given != unread_.end()) {
    parameter.value = trimmed(given->second);
    parameter.given = true;
    if (std::erase_if(unread_, is_this) > 1) {
      throw InputError("Parameter ", parameter.name, " of ", agent_,
                       " is given twice. Remove one.");
    }
  }
  parameter.leagues = leagues_;
  return declared_.emplace_back(std::move(parameter));
}

double Parameters::number(const Parameter& parameter) const {
  const std::string& text = parameter.value;
  const bool whole = parameter.kind == Parameter::Kind::count;
  const std::optional<double> value = as_number(text);
  const bool in_range = value >= parameter.range.low && value <= parameter.range.high;
  if (!value || !in_range || (whole && *value != std::floor(*value))) {
    throw InputError("Parameter ", parameter.name, " of ", agent_, " is ", in_quotes(text),
                     ". Give a ", whole ? "whole " : "", "number from ", parameter.range.low,
                     " to ", parameter.range.high, ".");
  }
  return *value;
}

int Parameters::count(const std::string& name, int fallback, Range range, std::string help) {
  return static_cast<int>(number(
      declare({name, Parameter::Kind::count, to_text(fallback), range, {}, std::move(help)})));
}

double Parameters::weight(const std::string& name, double fallback, Range range, std::string help) {
  return number(
      declare({name, Parameter::Kind::weight, to_text(fallback), range, {}, std::move(help)}));
}

int Parameters::choice(const std::string& name, std::vector<std::string> choices,
                       std::string help) {
  std::string first = choices.front();
  const Parameter& parameter = declare(
      {name, Parameter::Kind::choice, std::move(first), {}, std::move(choices), std::move(help)});
  const auto found = std::ranges::find_if(parameter.choices, [&](const std::string& option) {
    return same_ignoring_case(option, parameter.value);
  });
  if (found == parameter.choices.end()) {
    throw InputError("Parameter ", name, " of ", agent_, " is ", in_quotes(parameter.value), ". ",
                     suggest(parameter.value, parameter.choices));
  }
  return static_cast<int>(found - parameter.choices.begin());
}

const NamedText* Parameters::file(const std::string& name, std::string fallback, std::string help,
                                  bool optional) {
  const Parameter& parameter =
      declare({name, Parameter::Kind::file, std::move(fallback), {}, {}, std::move(help)});
  if (parameter.value.empty() || (!optional && same_ignoring_case(parameter.value, no_file)))
    throw InputError("Parameter ", name, " of ", agent_, " needs a file. Give its path.");
  const auto found = files_.find(name);
  return found == files_.end() ? nullptr : found->second.get();
}

void Parameters::reject_unknown() const {
  if (unread_.empty()) return;
  std::vector<std::string> names(declared_.size());
  std::ranges::transform(declared_, names.begin(), &Parameter::name);
  const std::string& name = unread_.begin()->first;
  throw InputError(agent_, " has no parameter ", in_quotes(name), ". ", suggest(name, names));
}

}  // namespace icebreaker
