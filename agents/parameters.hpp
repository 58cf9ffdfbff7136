// An agent declares each parameter by reading it, so one line serves the loader, the tuner and
// the help.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace icebreaker {

// Values as the user typed them.
using ParameterValues = std::map<std::string, std::string>;

struct Range {
  double low = 0;
  double high = 0;
};

struct Parameter {
  // A count is a budget or a size, which a tuner leaves alone. A weight is there to be tuned.
  enum class Kind : std::uint8_t { count, weight, choice };

  std::string name;
  Kind kind = Kind::weight;
  std::string value;  // The default, unless the user gave another.
  Range range;
  std::vector<std::string> choices;
  std::string help;
};

// The readers throw InputError for a value that is out of range.
class Parameters {
 public:
  Parameters(std::string agent, ParameterValues values);

  int count(const std::string& name, int fallback, Range range, std::string help);
  double weight(const std::string& name, double fallback, Range range, std::string help);
  // Returns a position in `choices`. The first is the default.
  int choice(const std::string& name, std::vector<std::string> choices, std::string help);

  [[nodiscard]] const std::vector<Parameter>& declared() const { return declared_; }
  // Throws InputError for a value that nothing has read.
  void reject_unknown() const;

 private:
  const Parameter& declare(Parameter parameter);
  [[nodiscard]] double number(const Parameter& parameter) const;

  std::string agent_;
  ParameterValues unread_;
  std::vector<Parameter> declared_;
};

}  // namespace icebreaker
