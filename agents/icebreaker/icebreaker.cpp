#include "agents/icebreaker/icebreaker.hpp"

#include <cmath>

#include "agents/icebreaker/strength/dial.hpp"
#include "agents/icebreaker/strength/reaction_delay.hpp"
#include "agents/prediction/habit_agent.hpp"
#include "simulator/error.hpp"
#include "simulator/text/text.hpp"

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

// Routes go by damage alone, and would undo any style.
Router::Settings usual_routes(const StyleReward& style) {
  Router::Settings routes = standard_routes;
  if (style.exists()) routes.budget = 0;
  return routes;
}

std::optional<Policy> guiding_network(const NamedText* file) {
  if (file == nullptr) return std::nullopt;
  Policy policy(*file);
  if (!policy.has_value() || is_of_shown_frame(policy.interface().observation) ||
      policy.interface().stepping != Stepping::moves)
    throw InputError(file->name,
                     " cannot guide a search, which needs a network with the observation present-1 "
                     "or present-2, the stepping 'moves' and a value output. Give weights from "
                     "'icebreaker train ppo'.");
  return policy;
}

// Nothing while the parameters are only being listed.
std::optional<SearchNetworks> read_networks(Parameters& p, Archetype archetype) {
  const bool is_plain = archetype == Archetype::none;
  std::optional<Policy> own =
      guiding_network(p.file("weights", is_plain ? "champion" : to_text(name_of(archetype)),
                             "a network from 'train ppo'; each archetype has its own"));
  std::optional<Policy> rival =
      guiding_network(p.file("rival_weights", is_plain ? "rival" : to_text(no_file),
                             "a second network that the opponent may play like, or none", true));
  if (!own) return std::nullopt;
  return SearchNetworks{std::move(*own), std::move(rival)};
}

class Icebreaker : public HabitAgent {
 public:
  Icebreaker(Parameters& p, std::uint64_t seed, int delay)
      : HabitAgent(p),
        dial_(p),
        settings_(p),
        networks_(read_networks(p, settings_.rollout_model.style.archetype)),
        routes_(Router::Settings::read(p, false, usual_routes(settings_.rollout_model.style))),
        speed_routes_(Router::Settings::read(p, true, speedrunning_routes)),
        random_(seed) {
    settings_.rollout_model.own_delay = delay;
    if (!may_race()) p.rule_out_speedrunning();
  }

  void get_information(const FrameData& frame, bool in_control) override {
    if (!frame.empty) dial_.observe(lead_in(frame.state));
    handicap_ = Handicap::at(dial_.strength());
    HabitAgent::get_information(reaction_.pass(frame, handicap_.reaction_frames), in_control);
  }

  [[nodiscard]] std::optional<int> strength() const override {
    return static_cast<int>(std::lround(dial_.strength()));
  }
  void set_strength(int strength) override { dial_.set(strength); }

  [[nodiscard]] std::string explain() const override { return search_->explain(); }
  [[nodiscard]] std::optional<MoveEstimates> move_estimates() const override {
    return search_->estimates();
  }
  [[nodiscard]] SearchEffort effort() const { return search_->effort(); }
  [[nodiscard]] NetworkJudgement judgement() const {
    return {networks(), habit_settings(), settings_, routes_};
  }

 private:
  [[nodiscard]] const SearchNetworks& networks() const {
    if (!networks_) throw InputError("icebreaker was not handed its network.");
    return *networks_;
  }

  [[nodiscard]] bool may_race() const {
    return dial_.is_at_full() && !settings_.rollout_model.style.exists();
  }

  [[nodiscard]] double lead_in(const State& state) const {
    const auto share_left = [&](Side whose) {
      return static_cast<double>(state.fighters[whose].hp) /
             (matchup().knockouts ? matchup().start_hp[whose] : competition_hp);
    };
    return share_left(side()) - share_left(other(side()));
  }

  void begin_search(HabitModel& their_habits, bool speedrunning) override {
    search_ = std::make_unique<NetworkSearch>(timeline(), networks(), their_habits, settings_,
                                              speedrunning && may_race() ? speed_routes_ : routes_,
                                              random_);
  }

  Key decide(const Deadline& deadline) override { return search_->decide(deadline, handicap_); }

  StrengthDial dial_;
  Handicap handicap_;
  ReactionDelay reaction_;
  NetworkSearch::Settings settings_;
  std::optional<SearchNetworks> networks_;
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
