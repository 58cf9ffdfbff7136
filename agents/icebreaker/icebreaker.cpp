#include "agents/icebreaker/icebreaker.hpp"

#include "agents/prediction/habit_agent.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

// Against an opponent that can guard, only a route without a gap is safe.
constexpr Router::Settings standard_routes{
    .budget = 20'000, .horizon = 180, .least_gain = -40, .weights = loop_weights};
constexpr Router::Settings speedrunning_routes{.budget = 20'000,
                                               .horizon = 120,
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

// Nothing while the parameters are only being listed.
std::optional<Policy> read_network(Parameters& p) {
  const NamedText* file = p.file("weights", "champion", "a network from 'train ppo'");
  if (file == nullptr) return std::nullopt;
  Policy policy(*file);
  if (!policy.has_value() || policy.interface().observation == Observation::data ||
      policy.interface().stepping != Stepping::moves)
    throw InputError(file->name,
                     " cannot guide a search: that takes present-1 or -2, moves and a value. Give "
                     "weights from 'icebreaker train ppo'.");
  return policy;
}

class Icebreaker : public HabitAgent {
 public:
  Icebreaker(Parameters& p, std::uint64_t seed, int delay)
      : HabitAgent(p),
        network_(read_network(p)),
        settings_(p),
        routes_(Router::Settings::read(p, false, standard_routes)),
        speed_routes_(Router::Settings::read(p, true, speedrunning_routes)),
        random_(seed) {
    settings_.rollout_model.own_delay = delay;
  }

  [[nodiscard]] std::string explain() const override { return search_->explain(); }
  [[nodiscard]] std::optional<MoveEstimates> move_estimates() const override {
    return search_->estimates();
  }
  [[nodiscard]] SearchEffort effort() const { return search_->effort(); }
  [[nodiscard]] NetworkJudgement judgement() const {
    return {network(), habit_settings(), settings_, routes_};
  }

 private:
  [[nodiscard]] const Policy& network() const {
    if (!network_) throw InputError("icebreaker was not handed its network.");
    return *network_;
  }

  void begin_search(HabitModel& their_habits, bool speedrunning) override {
    search_ = std::make_unique<NetworkSearch>(timeline(), network(), their_habits, settings_,
                                              speedrunning ? speed_routes_ : routes_, random_);
  }

  Key decide(const Deadline& deadline) override { return search_->decide(deadline); }

  std::optional<Policy> network_;
  NetworkSearch::Settings settings_;
  Router::Settings routes_;
  Router::Settings speed_routes_;
  Random random_;
  std::unique_ptr<NetworkSearch> search_;
};

}  // namespace

std::unique_ptr<Agent> make_icebreaker(Parameters& parameters, std::uint64_t seed) {
  return make_icebreaker_with_delay(parameters, seed, hidden_frames);
}

std::unique_ptr<Agent> make_icebreaker_with_delay(Parameters& parameters, std::uint64_t seed,
                                                  int delay) {
  return std::make_unique<Icebreaker>(parameters, seed, delay);
}

NetworkJudgement network_judgement_of(const AgentSpec& icebreaker) {
  return dynamic_cast<const Icebreaker&>(*make_agent(icebreaker, 0)).judgement();
}

SearchEffort effort_of(const Agent& icebreaker) {
  return dynamic_cast<const Icebreaker&>(icebreaker).effort();
}

}  // namespace icebreaker
