#include "agents/formats/json_file.hpp"
#include "agents/scripted/utility.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

constexpr std::size_t max_considerations = 200;
constexpr std::size_t max_parts = 32;  // Conditions, or points of a curve.
constexpr double max_magnitude = 1e6;

double number_from(const Json& json) {
  const Json number = json.is_string() ? json_from(json.get<std::string>()) : json;
  if (!number.is_number() || std::abs(number.get<double>()) > max_magnitude)
    throw InputError(in_quotes(json_text(json)), " is not a number from -1000000 to 1000000.");
  return number;
}

void read_curve(const Json& curve, Consideration& consideration) {
  if (!curve.is_array()) {
    consideration.scale = number_from(curve);
    return;
  }
  if (curve.empty() || curve.size() > max_parts)
    throw InputError("A curve has from 1 to ", max_parts, " points.");
  for (const Json& point : curve) {
    if (!point.is_array() || point.size() != 2)
      throw InputError("A curve is a factor, or points such as [[0, 10], [300, 0]].");
    const double input = number_from(point[0]);
    if (!consideration.curve.empty() && input <= consideration.curve.back()[0])
      throw InputError("Put the curve's points in rising order of input.");
    consideration.curve.push_back({input, number_from(point[1])});
  }
}

Consideration read_consideration(const Json& entry) {
  constexpr std::array<std::string_view, 4> keys{"name", "when", "input", "curve"};
  Json json = with_known_keys(entry, keys);
  if (!json.contains("name") || !json.contains("curve"))
    throw InputError("It needs a \"name\" and a \"curve\".");
  Consideration consideration{string_in(json, "name")};
  consideration.input = &find_fact(json.contains("input") ? string_in(json, "input") : "always");
  // Iterating a lone string gives that string.
  for (const Json& condition : json["when"]) {
    if (!condition.is_string() || consideration.when.size() == max_parts)
      throw InputError("\"when\" is a list of up to ", max_parts,
                       " conditions, such as [\"hits\", \"distance < 200\"].");
    consideration.when.push_back(Condition::parse(condition.get<std::string>()));
  }
  read_curve(json["curve"], consideration);
  return consideration;
}

}  // namespace

std::vector<Consideration> parse_utility_rules(const NamedText& file) {
  const Json list = parse_json_file(file, formats::utility)["considerations"];
  if (!list.is_array() || list.empty() || list.size() > max_considerations)
    throw InputError(file.name, " needs \"considerations\": a list of from 1 to ",
                     max_considerations, ".");
  std::vector<Consideration> rules;
  for (const Json& entry : list) {
    try {
      rules.push_back(read_consideration(entry));
    } catch (const InputError& error) {
      throw InputError(file.name, ", consideration ", rules.size() + 1, " ",
                       in_quotes(string_in(entry, "name")), ": ", error.what());
    }
  }
  return rules;
}

}  // namespace icebreaker
