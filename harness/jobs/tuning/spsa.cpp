#include "harness/jobs/tuning/spsa.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "simulator/error.hpp"

namespace icebreaker {

Spsa::Spsa(AgentSpec start, const std::vector<std::string>& tuned, const TuningSettings& settings,
           std::uint64_t seed)
    : start_(std::move(start)), settings_(settings), random_(seed) {
  if (settings.population % 2 != 0)
    throw InputError("SPSA's candidates come in pairs. Give an even population.");
  std::vector<Parameter> numbers = parameters_of(start_);
  std::erase_if(numbers,
                [](const Parameter& p) { return !p.is_number() || p.range.low >= p.range.high; });
  std::vector<std::string_view> names(numbers.size());
  std::ranges::transform(numbers, names.begin(),
                         [](const Parameter& p) -> std::string_view { return p.name; });
  for (const std::string& name : tuned) {
    const Parameter& p =
        parameters_.emplace_back(numbers[position_of(name, names, "numeric parameter")]);
    centre_.push_back((std::stod(p.value) - p.range.low) / (p.range.high - p.range.low));
  }
  if (centre_.empty())
    throw InputError(start_.name,
                     " has no weights to tune. Declare one, or name a count with --only.");
  average_ = centre_;
  draw_directions();
}

void Spsa::draw_directions() {
  directions_.assign(settings_.population / 2, Point(centre_.size()));
  for (Point& direction : directions_) {
    for (double& step : direction)
      step = random_.below(2) == 0 ? settings_.spread : -settings_.spread;
  }
}

AgentSpec Spsa::agent_at(const Point& point) const {
  AgentSpec agent = start_;
  for (std::size_t i = 0; i < point.size(); ++i) {
    const Parameter& p = parameters_[i];
    const double exact = std::lerp(p.range.low, p.range.high, point[i]);
    const double value = p.kind == Parameter::Kind::count ? std::round(exact)
                                                          : std::stod(fmt::format("{:.4g}", exact));
    agent.set(p.name, fmt::format("{}", std::clamp(value, p.range.low, p.range.high)));
  }
  return agent;
}

std::vector<AgentSpec> Spsa::candidates() const {
  std::vector<AgentSpec> agents;
  for (const Point& direction : directions_) {
    for (const int sign : {1, -1}) {
      Point point = centre_;
      for (std::size_t i = 0; i < point.size(); ++i) point[i] += sign * direction[i];
      agents.push_back(agent_at(point));
    }
  }
  return agents;
}

void Spsa::tell(std::span<const double> scores) {
  const std::size_t pairs = directions_.size();
  const auto difference = [&](std::size_t pair) { return scores[2 * pair] - scores[2 * pair + 1]; };
  for (std::size_t pair = 0; pair < pairs; ++pair)
    squared_differences_ += difference(pair) * difference(pair);
  const double typical = std::sqrt(squared_differences_ / ++generation_) + 1e-9;
  // The pace falls to a third by the end.
  const double gain = settings_.pace / (1 + 2.0 * generation_ / settings_.generations) / typical;
  const int averaged = std::max(1, generation_ - settings_.generations / 2);
  for (std::size_t i = 0; i < centre_.size(); ++i) {
    for (std::size_t pair = 0; pair < pairs; ++pair)
      centre_[i] += gain * difference(pair) * directions_[pair][i];
    centre_[i] = std::clamp(centre_[i], 0.0, 1.0);
    average_[i] += (centre_[i] - average_[i]) / averaged;
  }
  draw_directions();
}

AgentSpec Spsa::winner() const { return agent_at(average_); }

Table Spsa::description() const {
  Table table{"Parameters", {"parameter", "start", "winner", "meaning"}};
  const AgentSpec best = winner();
  for (const Parameter& p : parameters_)
    table.rows.push_back({p.name, p.value, best.values.at(p.name), p.help});
  return table;
}

}  // namespace icebreaker
