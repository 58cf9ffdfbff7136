#include "harness/jobs/ladder/comparison.hpp"

#include <fmt/core.h>

#include "harness/base/support/interrupt.hpp"
#include "harness/jobs/ladder/admission.hpp"
#include "harness/jobs/ladder/rated_run.hpp"

namespace icebreaker {
namespace {

constexpr std::int64_t default_compare_games = 1000;

RatedRun::Plan comparison_plan(const CompareConfig& config, Catalogue& catalogue,
                               const JobControl& control) {
  std::vector<std::string> agents = tried_singly(config.agents, config, catalogue, control);
  const Admission others = admit(config.against, config, catalogue, control);
  std::vector<Pairing> pairings;
  for (const std::string& opponent : others.agents) {
    for (const int version : {0, 1}) pairings.push_back({version, static_cast<int>(agents.size())});
    agents.push_back(opponent);
  }
  std::int64_t games = config.games.value_or(default_compare_games);
  if (!pairings.empty()) games = 2 * std::max<std::int64_t>(1, games / (2 * std::ssize(pairings)));
  RatedRun::Plan plan = plan_for(
      config, "compare", schedule_from(config, agents, catalogue, league_characters, control),
      pairings.empty() ? round_robin(2) : pairings, games);
  plan.warnings.insert(plan.warnings.end(), others.warnings.begin(), others.warnings.end());
  if (pairings.empty() && both_ways(plan.schedule.games).size() > plan.schedule.games.size())
    plan.warnings.emplace_back(
        "The two agents have different characters or HP, so the verdict may reflect that and not "
        "their strength.");
  const Sprt& test = config.test;
  plan.rating = {.elo0 = test.elo0, .elo1 = test.elo1, .error_rate = test.error_rate};
  return plan;
}

// Where both win or lose every round, only the margin in HP tells them apart.
void add_leads(const Comparison& comparison, Table& verdict, Json& json) {
  const Estimate points = comparison.lead_in_points();
  const Estimate hp = comparison.lead_in_hp();
  verdict.header.insert(verdict.header.end(), {"lead in % of rounds", "lead in HP"});
  verdict.rows[0].push_back(interval_text(points.times(100), 1, true));
  verdict.rows[0].push_back(interval_text(hp, 0, true));
  json["lead"] = {{"rounds", estimate_json(points)}, {"hp", estimate_json(hp)}};
  if (comparison.always_level())
    verdict.note +=
        "\nThey won the same rounds throughout. Opponents nearer their strength would say more.";
}

}  // namespace

RatingResult run_comparison(CompareConfig config, const JobControl& control) {
  confine(config, config.against);
  const Sprt& test = config.test;
  if (test.elo0 >= test.elo1)
    throw InputError("--elo0 (", test.elo0, ") must be below --elo1 (", test.elo1, ").");
  const StopScope stop(control.stop);
  Catalogue catalogue(config.venue, control.notify);
  RatedRun::Plan plan = comparison_plan(config, catalogue, control);
  const Schedule schedule = plan.schedule;
  RatedRun run(config, catalogue, std::move(plan), control);
  Comparison comparison(test, config.terms.rounds,
                        config.against.empty() ? Comparison::Method::head_to_head
                                               : Comparison::Method::against_others);
  run.play([&](const GameOrder& order, const GameRecord& /*record*/) {
    if (order.ends_pair) comparison.add(run.standings().last_pair());
    return !schedule.ends_lap(order.number) || comparison.outcome() == Sprt::Outcome::inconclusive;
  });

  constexpr std::array outcome_names{"inconclusive", "better", "not better"};
  const char* outcome = outcome_names[static_cast<int>(comparison.outcome())];
  const double ratio = comparison.log_likelihood_ratio();
  const Summary summary = run.summary();
  Table verdict{
      "Sequential test",
      {"new", "old", "outcome", "games", "log likelihood ratio"},
      {{summary.labels()[0], summary.labels()[1], outcome, to_text(run.games_played()),
        fmt::format("{:+.2f} (stops at ±{:.2f})", ratio, test.bound())}},
      fmt::format(
          "'better' means a lead of {} Elo rather than {}, and is wrong at most {:g}% of the time.",
          test.elo1, test.elo0, 100 * test.error_rate)};
  Json json{{"outcome", outcome},
            {"games", run.games_played()},
            {"log_likelihood_ratio", ratio},
            {"bound", test.bound()}};
  if (comparison.has_differences()) add_leads(comparison, verdict, json);
  constexpr std::array conclusions{"These games do not show whether {} is better than {}.",
                                   "{} is better than {}.", "{} is not better than {}."};
  return run.finish({verdict, summary.standings_table(), summary.pairings_table()}, json,
                    fmt::format(fmt::runtime(conclusions[static_cast<int>(comparison.outcome())]),
                                summary.labels()[0], summary.labels()[1]));
}

}  // namespace icebreaker
