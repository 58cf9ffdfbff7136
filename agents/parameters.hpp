// An agent declares each parameter by reading it, so one line serves the loader, the tuner and
// the help.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "simulator/text/named_text.hpp"

namespace icebreaker {

// Values as the user typed them.
using ParameterValues = std::map<std::string, std::string>;

// From "key=value,key=value". Throws InputError.
ParameterValues parse_values(std::string_view text);

// Adds each of the defaults whose name is not among the values, in any letter case.
ParameterValues with_defaults(ParameterValues values, const ParameterValues& defaults);

// The contents of the files that values name, by parameter.
using ParameterFiles = std::map<std::string, std::shared_ptr<const NamedText>>;

inline constexpr std::size_t max_data_file_bytes = 16 << 20;
// The value of a file parameter that an agent can do without.
inline constexpr std::string_view no_file = "none";

struct Range {
  double low = 0;
  double high = 0;
};

// Where a parameter has any effect.
struct Leagues {
  bool standard = true;
  bool speedrunning = true;
};

struct Parameter {
  // A count is a budget or a size, which a tuner leaves alone. A weight is there to be tuned.
  enum class Kind : std::uint8_t { count, weight, choice, file };

  std::string name;
  Kind kind = Kind::weight;
  std::string value;  // The default, unless the user gave another.
  Range range;
  std::vector<std::string> choices;
  std::string help;
  bool given = false;
  Leagues leagues;

  [[nodiscard]] bool is_number() const { return kind == Kind::count || kind == Kind::weight; }
};

// The readers throw InputError for a value that is out of range.
class Parameters {
 public:
  Parameters(std::string agent, ParameterValues values, ParameterFiles files = {});

  int count(const std::string& name, int fallback, Range range, std::string help);
  double weight(const std::string& name, double fallback, Range range, std::string help);
  // Returns a position in `choices`. The first is the default.
  int choice(const std::string& name, std::vector<std::string> choices, std::string help);

  // The default is a path in aiData/, or a shipped network's name. Null when the parameters are
  // only being listed, or for no_file where `optional` allows it. The contents last as long as this
  // object.
  const NamedText* file(const std::string& name, std::string fallback, std::string help,
                        bool optional = false);

  // For the parameters that are read from now on, so that a tuner can leave the idle ones alone.
  void use_in(Leagues leagues) { leagues_ = leagues; }

  // For values that ask for something else than the quickest win.
  void rule_out_speedrunning() { may_speedrun_ = false; }
  [[nodiscard]] bool may_speedrun() const { return may_speedrun_; }

  [[nodiscard]] const std::string& owner() const { return agent_; }
  [[nodiscard]] const std::vector<Parameter>& declared() const { return declared_; }
  // Throws InputError for a value that nothing has read.
  void reject_unknown() const;

 private:
  const Parameter& declare(Parameter parameter);
  [[nodiscard]] double number(const Parameter& parameter) const;

  std::string agent_;
  ParameterValues unread_;
  ParameterFiles files_;
  std::vector<Parameter> declared_;
  Leagues leagues_;
  bool may_speedrun_ = true;
};

}  // namespace icebreaker
