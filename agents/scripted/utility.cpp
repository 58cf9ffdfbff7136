#include "agents/scripted/utility.hpp"

#include <utility>

#include "agents/prediction/move_agent.hpp"
#include "simulator/random.hpp"
#include "simulator/text/text.hpp"

namespace icebreaker {
namespace {

class Utility : public MoveAgent {
 public:
  Utility(Parameters& parameters, std::uint64_t seed) : random_(seed) {
    if (const NamedText* file =
            parameters.file("rules", "utility/rules.json", "its considerations"))
      rules_ = parse_utility_rules(*file);
    whim_ =
        parameters.weight("whim", 2, {0, 30}, "the largest random amount that is added to a score");
  }

  void get_information(const FrameData& frame, bool in_control) override {
    MoveAgent::get_information(frame, in_control);
    best_.reset();
  }

  [[nodiscard]] std::string explain() const override {
    if (!best_) return {};
    std::string text = concat(name_of(best_->move), " scores ", tenths_text(best_->total));
    for (std::size_t i = 0; i < rules_.size(); ++i) {
      const double part = best_parts_[i];
      if (part != 0) text += concat("\n  ", signed_tenths_text(part), " ", rules_[i].name);
    }
    if (whim_ > 0) text += concat("\n  +", tenths_text(best_->whim), " Whim");
    if (second_)
      text += concat("\nNext best: ", name_of(second_->move), ", ", tenths_text(second_->total));
    return text;
  }

 private:
  struct Scored {
    Action move;
    double whim;
    double total;
  };

  Action choose(const State& now, const ActionList& options,
                const Deadline& /*deadline*/) override {
    const Position position(now, matchup(), side(), options);
    second_.reset();
    for (const Action move : options) {
      const double whim = whim_ * random_.fraction();
      Scored scored{move, whim, whim};
      parts_.clear();
      for (const Consideration& rule : rules_)
        scored.total += parts_.emplace_back(rule.score(position, move).value_or(0));
      if (!best_ || scored.total > best_->total) {
        second_ = std::exchange(best_, scored);
        std::swap(parts_, best_parts_);
      } else if (!second_ || scored.total > second_->total) {
        second_ = scored;
      }
    }
    return best_ ? best_->move : Action::stand;
  }

  std::vector<Consideration> rules_;
  double whim_;
  Random random_;
  std::optional<Scored> best_;  // Of this frame's decision, if it had one.
  std::optional<Scored> second_;
  std::vector<double> parts_;
  std::vector<double> best_parts_;
};

}  // namespace

std::optional<double> Consideration::score(const Position& position, Action move) const {
  if (!std::ranges::all_of(
          when, [&](const Condition& condition) { return condition.holds(position, move); }))
    return std::nullopt;
  const double value = input->value(position, move);
  if (curve.empty()) return scale * value;
  const auto after =
      std::ranges::find_if(curve, [&](const auto& point) { return point[0] > value; });
  if (after == curve.begin()) return curve.front()[1];
  if (after == curve.end()) return curve.back()[1];
  const auto [from, low] = after[-1];
  const auto [to, high] = *after;
  return low + (high - low) * (value - from) / (to - from);
}

std::unique_ptr<Agent> make_utility(Parameters& parameters, std::uint64_t seed) {
  return std::make_unique<Utility>(parameters, seed);
}

}  // namespace icebreaker
