#include "harness/game/analysis/review.hpp"

#include <cmath>
#include <numeric>

#include "agents/neural/present_observation.hpp"
#include "harness/lineup/catalogue/profiles.hpp"
#include "simulator/text/text.hpp"

namespace icebreaker {
namespace {

// Only the decisions after which a player lost most ground within this time are searched.
constexpr int hindsight_frames = 48;
constexpr std::size_t decisions_searched = 100;
// The worst of many rough estimates is too high, so those that look worst are measured afresh.
constexpr NetworkSearch::Scrutiny first_look{.races = 1, .batches = 4};
constexpr NetworkSearch::Scrutiny second_look{.races = 24, .batches = 32};
constexpr std::size_t decisions_looked_at_again = 12;
constexpr std::size_t decisions_listed = 5;
// A decision is clearly costly if it is this many HP worse, less so many standard errors.
constexpr double clear_cost = 10;
constexpr double standard_errors = 3;
constexpr std::size_t fewest_batches = 16;  // For a standard error that can be trusted.

// Where a frame of the file lies among the rounds.
struct RoundPlace {
  RoundPlace(const Verdict& verdict, int file_frame) : frame(file_frame) {
    while (frame >= verdict.rounds[index].frames) frame -= verdict.rounds[index++].frames;
    frames_left = verdict.rounds[index].frames - frame;
  }

  int index = 0;
  int frame;
  int frames_left = 0;
};

std::set<int> frames_before_setbacks(const Reenactment& game, const Verdict& verdict,
                                     const Review& review, Side side) {
  const auto lead_on = [&](int frame) {
    return (side == Side::p1 ? 1 : -1) * review.lead[frame / Review::frames_per_estimate];
  };
  std::vector<std::pair<int, int>> changes;  // With the frame.
  game.follow([&](const Timeline&, const Reenactment::Choice* choice, const Forecast&) {
    if (choice == nullptr || !choice->was_real || !choice->label.exact || !choice->was_made) return;
    const int frame = choice->frame;
    const int later = std::min(hindsight_frames, RoundPlace(verdict, frame).frames_left - 1);
    changes.emplace_back(lead_on(frame + later) - lead_on(frame), frame);
  });
  std::ranges::sort(changes);
  changes.resize(std::min(changes.size(), decisions_searched));
  std::set<int> frames;
  for (const auto& [change, frame] : changes) frames.insert(frame);
  return frames;
}

// By frame, the moves of the routes that the champion would have found in the time that it has. A
// search at leisure finds combos that it drops itself.
std::map<int, Action> routed_moves(const Reenactment& game, const Router::Settings& settings) {
  std::map<int, Action> moves;
  std::optional<Router> router;
  std::optional<MoveRunner> runner;
  game.follow(
      [&](const Timeline& timeline, const Reenactment::Choice* choice, const Forecast& forecast) {
        if (!router) router.emplace(timeline, settings);
        if (!runner || timeline.next_frame() == 0) runner.emplace(timeline);
        runner->observe();
        if (choice != nullptr) {
          if (const std::optional<Action> move = router->choose(forecast, {}))
            moves[choice->frame] = *move;
          runner->start(choice->label.action);
        }
        const Key answer = runner->key();
        if (choice == nullptr) router->ponder(answer, runner->entry(), {});
      });
  return moves;
}

// One blunder shows in several decisions in a row, so those near a costlier one are dropped.
std::vector<CostlyDecision> distinct_worst(std::vector<CostlyDecision> all, std::size_t most) {
  std::ranges::stable_sort(all, std::greater(), &CostlyDecision::cost);
  std::vector<CostlyDecision> worst;
  for (const CostlyDecision& decision : all) {
    const auto is_near = [&](const CostlyDecision& listed) {
      return std::abs(listed.frame - decision.frame) < hindsight_frames;
    };
    if (decision.cost >= clear_cost && worst.size() < most && std::ranges::none_of(worst, is_near))
      worst.push_back(decision);
  }
  return worst;
}

// The mean, and the least that it can be trusted to be.
std::pair<double, double> cost_from(std::span<const double> gains) {
  const auto count = static_cast<double>(gains.size());
  const double mean = std::accumulate(gains.begin(), gains.end(), 0.0) / count;
  if (gains.size() < fewest_batches) return {mean, 0};
  double squares = 0;
  for (const double gain : gains) squares += (gain - mean) * (gain - mean);
  return {mean, mean - standard_errors * std::sqrt(squares / (count - 1) / count)};
}

// Not its profile, which `tune` may change.
AgentSpec untuned_champion() {
  AgentSpec champion{"icebreaker"};
  override_values(champion, {});
  return champion;
}

}  // namespace

Reviewer::Reviewer() : judgement_(network_judgement_of(untuned_champion())) {}

// The network was trained on moments of choice, so only a side that has one is asked. While neither
// has, what follows is already settled, and the next estimate holds.
Review Reviewer::glance(const OpenedReplay& opened) const {
  const Matchup& matchup = opened.matchup;
  const MoveTables tables(matchup);
  std::vector<float> observation(size_of(judgement_.networks.own.interface().observation));
  ActionMask any_move{};
  any_move.fill(1);
  Network::Scratch scratch;
  Forecast truth;
  const auto estimate = [&](const State& state) -> std::optional<int> {
    const RoundResult standing = result_of(state, matchup);
    const int hp_lead = standing.hp.p1 - standing.hp.p2;
    if (round_over(state, matchup)) return hp_lead;
    copy_state(state, truth.state);
    double prospects = 0;
    int asked = 0;
    for (const Side side : both_sides) {
      if (!can_choose(state.fighters[side], matchup.characters[side])) continue;
      encode_present(truth, matchup, tables, side, observation);
      prospects += (side == Side::p1 ? hp_per_value : -hp_per_value) *
                   judgement_.networks.own.consider(observation, any_move, 1, scratch).value;
      ++asked;
    }
    if (asked == 0) return std::nullopt;
    return hp_lead + static_cast<int>(std::lround(prospects / asked));
  };
  Review review;
  std::size_t settled = 0;
  int frame = 0;
  verify(opened.replay, matchup, [&](const State& state) {
    if (frame++ % Review::frames_per_estimate == 0)
      review.lead.push_back(state.fighters.p1.hp - state.fighters.p2.hp);
    if (round_over(state, matchup)) settled = std::min(settled, review.lead.size() - 1);
    if (settled == review.lead.size()) return;
    const std::optional<int> lead = estimate(state);
    while (lead && settled < review.lead.size()) review.lead[settled++] = *lead;
  });
  review.uncounted_frames = static_cast<int>(opened.replay.frames.size()) - frame;
  return review;
}

Review Reviewer::review(const OpenedReplay& opened, const Verdict& verdict) const {
  Review review = glance(opened);
  review.has_decisions = true;
  if (review.lead.empty()) return review;
  for (const Side side : both_sides)
    review.decisions[side] = costliest(opened, verdict, review, side);
  return review;
}

std::vector<CostlyDecision> Reviewer::costliest(const OpenedReplay& opened, const Verdict& verdict,
                                                const Review& review, Side side) const {
  const Reenactment game(opened.replay, opened.matchup, verdict, side);
  const std::set<int> suspects = frames_before_setbacks(game, verdict, review, side);
  const std::map<int, Action> routed = routed_moves(game, judgement_.routes);
  std::set<int> finalists;
  for (const CostlyDecision& decision : distinct_worst(
           judge(game, verdict, suspects, routed, first_look), decisions_looked_at_again))
    finalists.insert(decision.frame);
  std::vector<CostlyDecision> decisions = judge(game, verdict, finalists, routed, second_look);
  std::erase_if(decisions, [](const CostlyDecision& d) { return d.least_cost < clear_cost; });
  return distinct_worst(std::move(decisions), decisions_listed);
}

std::vector<CostlyDecision> Reviewer::judge(const Reenactment& game, const Verdict& verdict,
                                            const std::set<int>& frames,
                                            const std::map<int, Action>& routed,
                                            NetworkSearch::Scrutiny scrutiny) const {
  if (frames.empty()) return {};
  std::unique_ptr<HabitModel> their_habits;
  std::unique_ptr<NetworkSearch> search;
  std::vector<CostlyDecision> decisions;
  game.follow([&](const Timeline& timeline, const Reenactment::Choice* choice,
                  const Forecast& forecast) {
    if (!search) {
      their_habits = std::make_unique<HabitModel>(timeline.matchup(), other(timeline.side()),
                                                  judgement_.their_habits);
      // Each look has its own luck.
      search = std::make_unique<NetworkSearch>(timeline, judgement_.networks, *their_habits,
                                               judgement_.search, judgement_.routes,
                                               Random(scrutiny.races));
    }
    search->watch();
    if (choice == nullptr || !frames.contains(choice->frame)) return;
    const Action played = choice->label.action;
    const auto step = routed.find(choice->frame);
    const std::optional<NetworkSearch::Advice> advice =
        search->advise(forecast, played,
                       step == routed.end() ? std::nullopt : std::optional(step->second), scrutiny);
    if (!advice || advice->gains.empty()) return;
    const auto [cost, least_cost] = cost_from(advice->gains);
    const RoundPlace place(verdict, choice->frame);
    decisions.push_back(
        {choice->frame, place.index + 1, place.frame, played, advice->move, cost, least_cost});
  });
  return decisions;
}

Json review_json(const Review& review) {
  Json json{{"frames_per_estimate", Review::frames_per_estimate},
            {"lead", review.lead},
            {"uncounted_frames", review.uncounted_frames}};
  if (!review.has_decisions) return json;
  for (const Side side : both_sides) {
    Json& list = json[lower_case(name_of(side))] = Json::array();
    for (const CostlyDecision& decision : review.decisions[side]) {
      list.push_back({{"frame", decision.frame},
                      {"round", decision.round},
                      {"round_frame", decision.round_frame},
                      {"played", name_of(decision.played)},
                      {"better", name_of(decision.better)},
                      {"cost", std::round(10 * decision.cost) / 10},
                      {"least_cost", std::round(10 * decision.least_cost) / 10}});
    }
  }
  return json;
}

Table decisions_table(const Review& review, const PerSide<std::string>& names) {
  Table table{
      "Costliest decisions",
      {"player", "round", "frame", "played", "the champion's move", "cost in HP"},
      {},
      "The champion judges from what the player could see, 15 frames late. It lists only moves "
      "that\nare known from the keys, that it would not make itself, and that clearly cost HP."};
  if (review.uncounted_frames > 0) {
    table.title += partial_mark;
    table.note += concat("\nThe last ", review.uncounted_frames,
                         " frames are not reviewed, since the simulator does not match them.");
  }
  for (const Side side : both_sides) {
    for (const CostlyDecision& decision : review.decisions[side]) {
      table.rows.push_back({names[side], to_text(decision.round), to_text(decision.round_frame),
                            to_text(name_of(decision.played)), to_text(name_of(decision.better)),
                            tenths_text(decision.cost)});
    }
    if (review.decisions[side].empty())
      table.rows.push_back({names[side], "-", "-", "-", "nothing clearly better", "-"});
  }
  return table;
}

}  // namespace icebreaker
