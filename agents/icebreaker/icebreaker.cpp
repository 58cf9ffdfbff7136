#include "agents/icebreaker/icebreaker.hpp"

#include "agents/icebreaker/network/network_search.hpp"
#include "agents/icebreaker/plans/plan_search.hpp"
#include "agents/prediction/habit_memory.hpp"
#include "agents/prediction/predicting_agent.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

enum class Style : std::uint8_t { by_opponent, standard, speedrunning };

constexpr PlanWeights standard_weights{.own_hp_weight = 1,
                                       .discount = 0.85,
                                       .energy = 0.3,
                                       .their_energy = 0.15,
                                       .closeness = 1.5,
                                       .tempo = 0.15,
                                       .cornering = 0.5,
                                       .win_bonus = 100};
constexpr PlanWeights speedrunning_weights{.own_hp_weight = 0.3,
                                           .discount = 0.8,
                                           .energy = 0.3,
                                           .their_energy = 0,
                                           .closeness = 5,
                                           .tempo = 0.15,
                                           .cornering = 1,
                                           .win_bonus = 100};

// Against an opponent that can guard, only a route without a gap is safe.
constexpr Router::Settings standard_routes{
    .horizon = 180, .least_gain = -40, .weights = loop_weights};
constexpr Router::Settings speedrunning_routes{.horizon = 120,
                                               .unseen_frames = hidden_frames,
                                               .scouting_width = 16,
                                               .opening_frames = 40,
                                               .least_gain = -40,
                                               .weights = {.longest_gap = 4,
                                                           .gap_cost = 2,
                                                           .pace = 0.6,
                                                           .energy = 0.25,
                                                           .tempo = 0.2,
                                                           .closeness = 3}};

// The leagues in which it searches plans.
Leagues read_searches(Parameters& p) {
  const bool standard =
      p.choice("search", {"network", "plans"}, "how it searches in Standard") == 1;
  const int speedrunning = p.choice("speed_search", {"plans", "network", "auto"},
                                    "how it searches in Speedrunning; auto is as in Standard");
  return {standard, speedrunning == 0 || (speedrunning == 2 && standard)};
}

std::optional<Policy> read_network(Parameters& p, Leagues leagues) {
  p.use_in(leagues);
  const NamedText* file =
      p.file("weights", "ppo/ppo.net",
             "a network from 'train ppo', or none if only plans are searched", true);
  p.use_in({});
  if (file == nullptr) return std::nullopt;
  Policy policy(*file);
  if (!policy.has_value() || policy.interface().observation == Observation::data ||
      policy.interface().stepping != Stepping::moves)
    throw InputError(file->name,
                     " cannot guide a search: that takes present-1 or -2, moves and a value. Give "
                     "weights from 'icebreaker train ppo'.");
  return policy;
}

template <class Part>
Part read_part(Parameters& p, Leagues leagues) {
  p.use_in(leagues);
  return Part(p);
}

// The defaults are the first champion's, so that a stored profile goes on playing as it did.
// Today's is aiData/icebreaker/default.json.
struct Settings {
  explicit Settings(Parameters& p)
      : style(static_cast<Style>(p.choice("style", {"auto", "standard", "speedrunning"},
                                          "auto speedruns against an opponent named MctsAi"))),
        plans(read_searches(p)),
        network(read_network(p, {!plans.standard, !plans.speedrunning})),
        their_habits{p.weight("their_randomness", 0.5, {0, 1},
                              "how random an unseen opponent is taken to be"),
                     p.weight("their_prior_strength", 4, {0.5, 50},
                              "choices of theirs that it takes to trust a habit"),
                     p.weight("their_retention", 0.99, {0.8, 1},
                              "what is left of their older choices after a new one")},
        network_search(
            read_part<NetworkSearch::Settings>(p, {!plans.standard, !plans.speedrunning})),
        plan_search(read_part<PlanSearch::Settings>(p, plans)) {
    p.use_in({plans.standard, false});
    standard = read_plan_weights(p, "plan_", standard_weights);
    p.use_in({false, plans.speedrunning});
    speedrunning = read_plan_weights(p, "speed_", speedrunning_weights);
    predicted_share = p.weight("speed_predicted_share", 0.5, {0, 1},
                               "the share of MctsAi's hidden moves predicted by its own rule");
    routes = Router::Settings::read(p, "route_", {!plans.standard, false}, standard_routes);
    speed_routes = Router::Settings::read(p, "speed_route_", {false, !plans.speedrunning},
                                          speedrunning_routes);
  }

  Style style;
  Leagues plans;
  std::optional<Policy> network;
  HabitModel::Settings their_habits;
  NetworkSearch::Settings network_search;
  PlanSearch::Settings plan_search;
  PlanWeights standard;
  PlanWeights speedrunning;
  double predicted_share = 0;
  Router::Settings routes;
  Router::Settings speed_routes;
};

class Icebreaker : public PredictingAgent {
 public:
  Icebreaker(Parameters& parameters, std::uint64_t seed) : settings_(parameters), random_(seed) {}

  void initialize(const GameData& game, Side side) override {
    PredictingAgent::initialize(game, side);
    their_habits_ = std::make_unique<HabitModel>(matchup(), other(side), settings_.their_habits);
    search_ =
        make_search(settings_.style == Style::by_opponent ? game.is_speedrunning(side)
                                                          : settings_.style == Style::speedrunning);
  }

  [[nodiscard]] std::string explain() const override { return search_->explain(); }

  [[nodiscard]] std::string memory() const override {
    return habit_memory_text(their_habits_->tallies());
  }
  void recall(std::string_view memory) override {
    their_habits_->restore(parse_habit_memory(memory));
  }

  [[nodiscard]] SearchEffort effort() const { return search_->effort(); }

 private:
  std::unique_ptr<Search> make_search(bool speedrunning) {
    if (speedrunning ? settings_.plans.speedrunning : settings_.plans.standard) {
      return std::make_unique<PlanSearch>(
          timeline(), *their_habits_, settings_.plan_search,
          speedrunning ? settings_.speedrunning : settings_.standard,
          speedrunning ? settings_.predicted_share : 0, random_);
    }
    if (!settings_.network)
      throw InputError("With weights=none, icebreaker needs search=plans and speed_search=plans.");
    return std::make_unique<NetworkSearch>(
        timeline(), *settings_.network, *their_habits_, settings_.network_search,
        speedrunning ? settings_.speed_routes : settings_.routes, random_);
  }

  Key decide(const Deadline& deadline) override { return search_->decide(deadline); }

  Settings settings_;
  Random random_;
  std::unique_ptr<HabitModel> their_habits_;
  std::unique_ptr<Search> search_;
};

}  // namespace

std::unique_ptr<Agent> make_icebreaker(Parameters& parameters, std::uint64_t seed) {
  return std::make_unique<Icebreaker>(parameters, seed);
}

NetworkJudgement network_judgement_of(const AgentSpec& icebreaker) {
  Parameters parameters(icebreaker.name, icebreaker.values, icebreaker.files);
  Settings settings(parameters);
  if (!settings.network) throw InputError("With weights=none, icebreaker cannot judge a game.");
  return {std::move(*settings.network), settings.their_habits, settings.network_search,
          settings.routes};
}

SearchEffort effort_of(const Agent& icebreaker) {
  return dynamic_cast<const Icebreaker&>(icebreaker).effort();
}

}  // namespace icebreaker
