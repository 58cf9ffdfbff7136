#include "agents/evolved/brain.hpp"

#include <utility>

#include "agents/neural/network.hpp"
#include "agents/portable_math.hpp"
#include "agents/prediction/move_agent.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

constexpr int tactics_outputs = 22;
// Freshly made networks give small outputs. This lets them span a trait's range.
constexpr double output_gain = 8;

class OutputSource : public TraitSource {
 public:
  explicit OutputSource(std::span<const float> outputs) : outputs_(outputs) {}

  int number(const char* /*name*/, int /*fallback*/, Range range, const char* /*help*/) override {
    return static_cast<int>(range.low +
                            (range.high - range.low) * logistic(output_gain * take(1).front()));
  }
  int choice(const char* /*name*/, std::span<const char* const> choices,
             const char* /*help*/) override {
    const std::span<const float> scores = take(choices.size());
    return static_cast<int>(std::ranges::max_element(scores) - scores.begin());
  }

 private:
  std::span<const float> take(std::size_t count) {
    return std::exchange(outputs_, outputs_.subspan(count)).first(count);
  }

  std::span<const float> outputs_;
};

Layers checked_layers(const NamedText& file) {
  const Weights weights = parse_weights(file);
  const Weights wanted = blank_brain();
  if (weights.observation != wanted.observation || weights.actions != wanted.actions ||
      weights.layers.front().input_size() != wanted.layers.front().input_size() ||
      weights.layers.back().output_size() != tactics_outputs) {
    throw InputError(file.name, " is no brain: it goes from ", in_quotes(weights.observation),
                     " to ", in_quotes(weights.actions), ", and a brain from ", wanted.observation,
                     " to ", wanted.actions, ". Make one with 'icebreaker tune brain'.");
  }
  return weights.layers;
}

class Brain : public MoveAgent {
 public:
  explicit Brain(Parameters& parameters) {
    if (const NamedText* file = parameters.file("weights", "brain/brain.net", "its network"))
      network_ = Network(checked_layers(*file));
    period_ = parameters.count("period", 20, {1, 600}, "frames between changes of tactics");
  }

 private:
  Action choose(const State& now, const ActionList& options,
                const Deadline& /*deadline*/) override {
    if (!thought_on_ || now.frame < *thought_on_ || now.frame >= *thought_on_ + period_) {
      tactics_ = tactics_from(network_.forward(Grid(now, matchup(), side()).cells, scratch_));
      thought_on_ = now.frame;
    }
    return follow_tactics(tactics_, Position(now, matchup(), side(), options));
  }

  Network network_{{}};
  Network::Scratch scratch_;
  int period_;
  Tactics tactics_;
  std::optional<int> thought_on_;
};

}  // namespace

Grid::Grid(const State& state, const Matchup& matchup, Side side) {
  const bool mirrored = !state.fighters[side].facing_right;
  const auto cell = [&](int channel, int y, int x) -> float& {
    return cells[(channel * height + y) * width + x];
  };
  const auto mark = [&](int channel, const Box& box) {
    const auto scaled = [](int value, int limit, int size) {
      return std::clamp(value, 0, limit - 1) * size / limit;
    };
    for (int y = scaled(box.top, floor_y, height); y <= scaled(box.bottom, floor_y, height); ++y) {
      for (int x = scaled(box.left, stage_width, width); x <= scaled(box.right, stage_width, width);
           ++x)
        cell(channel, y, mirrored ? width - 1 - x : x) = 1;
    }
  };
  const auto mark_attack = [&](const Attack& attack) {
    mark(attack.owner() == side ? 2 : 3,
         attack.box(matchup.characters[attack.owner()][attack.action].attack));
  };
  for (const Side whose : both_sides) {
    const Fighter& fighter = state.fighters[whose];
    const int theirs = whose == side ? 0 : 1;
    mark(theirs, fighter.body(matchup.characters[whose]));
    if (fighter.attack) mark_attack(*fighter.attack);
    // Two bars: HP along the top row, and energy along the next.
    for (int x = 0; x < width; ++x) {
      cell(4 + theirs, 0, x) = health(state, matchup, whose) > x * competition_hp / width ? 1 : 0;
      cell(4 + theirs, 1, x) = fighter.energy > x * max_energy / width ? 1 : 0;
    }
  }
  for (const Attack& projectile : state.projectiles) mark_attack(projectile);
}

Weights blank_brain() {
  constexpr int filters = 8;
  constexpr int hidden = 32;
  Layers layers;
  Layer::Grid grid{Grid::height, Grid::width};
  for (const int stride : {2, 2, 1, 1}) {
    grid.stride = stride;
    layers.push_back({layers.empty() ? Grid::channels : filters, filters, Activation::relu, grid});
    grid = {grid.output_height(), grid.output_width()};
  }
  layers.push_back({layers.back().output_size(), hidden, Activation::relu});
  layers.push_back({hidden, tactics_outputs});
  return {"grid-1", "tactics-1", std::move(layers)};
}

Tactics tactics_from(std::span<const float> outputs) {
  OutputSource source(outputs);
  return read_tactics(source);
}

std::unique_ptr<Agent> make_brain(Parameters& parameters, std::uint64_t /*seed*/) {
  return std::make_unique<Brain>(parameters);
}

}  // namespace icebreaker
