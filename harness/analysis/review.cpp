#include "harness/analysis/review.hpp"

#include <cmath>
#include <set>

#include "agents/neural/present_observation.hpp"
#include "harness/analysis/reenactment.hpp"
#include "harness/catalogue/profiles.hpp"
#include "simulator/text/text.hpp"

namespace icebreaker {
namespace {

// Only the decisions after which a player lost most ground within this time are searched.
constexpr int hindsight_frames = 48;
constexpr std::size_t decisions_searched = 100;
// A profile of its own, which tuning leaves alone.
constexpr const char* reviewing_champion = "aiData/icebreaker/reviewer";
constexpr int fresh_determinizations = 48;
constexpr std::size_t decisions_listed = 5;
constexpr double least_cost = 3;  // In HP. Less is within the noise of the rollouts.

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
    if (choice == nullptr || !choice->was_real) return;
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

// One blunder shows in several decisions in a row, so those near a costlier one are dropped.
std::vector<CostlyDecision> distinct_worst(std::vector<CostlyDecision> all) {
  std::ranges::stable_sort(all, std::greater(), &CostlyDecision::cost);
  std::vector<CostlyDecision> worst;
  for (const CostlyDecision& decision : all) {
    const auto is_near = [&](const CostlyDecision& listed) {
      return std::abs(listed.frame - decision.frame) < hindsight_frames;
    };
    if (decision.cost >= least_cost && worst.size() < decisions_listed &&
        std::ranges::none_of(worst, is_near))
      worst.push_back(decision);
  }
  return worst;
}

}  // namespace

Reviewer::Reviewer()
    : judgement_(network_judgement_of(
          find_profiles(resource(reviewing_champion).string()).general.agent)) {}

// The network was trained on moments of choice, so only a side that has one is asked. While neither
// has, what follows is already settled, and the next estimate holds.
Review Reviewer::glance(const OpenedReplay& opened) const {
  const Matchup& matchup = opened.matchup;
  const MoveTables tables(matchup);
  std::vector<float> observation(size_of(judgement_.network.interface().observation));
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
                   judgement_.network.consider(observation, any_move, 1, scratch).value;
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
  std::unique_ptr<HabitModel> their_habits;
  std::unique_ptr<NetworkSearch> search;
  std::vector<CostlyDecision> decisions;
  game.follow([&](const Timeline& timeline, const Reenactment::Choice* choice,
                  const Forecast& forecast) {
    if (!search) {
      their_habits =
          std::make_unique<HabitModel>(timeline.matchup(), other(side), judgement_.their_habits);
      search = std::make_unique<NetworkSearch>(timeline, judgement_.network, *their_habits,
                                               judgement_.search, judgement_.routes, Random(1));
    }
    search->watch();
    if (choice == nullptr || !suspects.contains(choice->frame)) return;
    const Action played = choice->label.action;
    const auto [better, gain] = search->advise(forecast, played, fresh_determinizations);
    const RoundPlace place(verdict, choice->frame);
    decisions.push_back({choice->frame, place.index + 1, place.frame, played, better, gain});
  });
  return distinct_worst(std::move(decisions));
}

Json review_json(const Review& review) {
  Json json{{"frames_per_estimate", Review::frames_per_estimate}, {"lead", review.lead}};
  if (!review.has_decisions) return json;
  for (const Side side : both_sides) {
    Json& list = json[lower_case(name_of(side))] = Json::array();
    for (const CostlyDecision& decision : review.decisions[side]) {
      list.push_back({{"frame", decision.frame},
                      {"round", decision.round},
                      {"round_frame", decision.round_frame},
                      {"played", name_of(decision.played)},
                      {"better", name_of(decision.better)},
                      {"cost", std::round(10 * decision.cost) / 10}});
    }
  }
  return json;
}

Table decisions_table(const Review& review, const PerSide<std::string>& names) {
  Table table{"Costliest decisions",
              {"player", "round", "frame", "played", "the champion's move", "cost in HP"},
              {},
              "The champion judges from what the player could see, 15 frames late."};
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
