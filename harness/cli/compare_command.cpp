// compare.
#include <fmt/core.h>

#include "harness/cli/argument_checks.hpp"
#include "harness/cli/commands.hpp"
#include "harness/cli/console.hpp"
#include "harness/cli/event.hpp"
#include "harness/cli/roll_call.hpp"
#include "harness/ladder/comparison.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

struct CompareOptions : EventOptions {
  void declare(CLI::App& command) override {
    command.add_option("agents", agents, "NEW and OLD")->expected(2)->required();
    command.add_option("--against", against, "Each meets these agents, and not the other")
        ->expected(1, max_entrants - 2)
        ->type_name("AGENT");
    command.add_option("--elo0", test.elo0, "A lead this small is 'not better' (default: 0)")
        ->check(between(-1000, 1000));
    command.add_option("--elo1", test.elo1, "A lead this large is 'better' (default: 30)")
        ->check(between(-1000, 1000));
    command
        .add_option("--error-rate", test.error_rate,
                    "The chance of either wrong verdict (default: 0.05)")
        ->check(between(1e-6, 0.4));
    declare_games(command, "Give up as inconclusive after this many games (default: 1000)");
    declare_event(command, "Characters to take turns (default: the league's three)");
    declare_submissions(command);
  }
  void resolve() override {
    EventOptions::resolve();
    confine(against);
  }

  std::vector<std::string> against;
  Sprt test{.elo0 = 0, .elo1 = 30};
};

constexpr std::int64_t default_compare_games = 1000;

Event::Plan comparison_plan(const CompareOptions& options, Catalogue& catalogue) {
  std::vector<std::string> agents = tried_singly(options.agents, options, catalogue);
  const Roll others = call_roll(options.against, options, catalogue);
  std::vector<Pairing> pairings;
  for (const std::string& opponent : others.agents) {
    for (const int version : {0, 1}) pairings.push_back({version, static_cast<int>(agents.size())});
    agents.push_back(opponent);
  }
  std::int64_t games = options.games.value_or(default_compare_games);
  if (!pairings.empty()) games = 2 * std::max<std::int64_t>(1, games / (2 * std::ssize(pairings)));
  Event::Plan plan =
      plan_for(options, "compare", schedule_from(options, agents, catalogue, league_characters),
               pairings.empty() ? round_robin(2) : pairings, games);
  plan.warnings.insert(plan.warnings.end(), others.warnings.begin(), others.warnings.end());
  if (pairings.empty() && both_ways(plan.schedule.games).size() > plan.schedule.games.size())
    plan.warnings.emplace_back(
        "The two have unlike characters or HP, and the verdict counts that as strength.");
  const Sprt& test = options.test;
  plan.settings = {{"elo0", test.elo0}, {"elo1", test.elo1}, {"error-rate", test.error_rate}};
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

ExitCode run_compare(const CompareOptions& options) {
  const Sprt& test = options.test;
  if (test.elo0 >= test.elo1)
    throw InputError("--elo0 (", test.elo0, ") must be below --elo1 (", test.elo1, ").");
  Catalogue catalogue(options.venue, tell);
  Event::Plan plan = comparison_plan(options, catalogue);
  const Schedule schedule = plan.schedule;
  Event event(options, catalogue, std::move(plan));
  Comparison comparison(test, options.terms.rounds,
                        options.against.empty() ? Comparison::Method::head_to_head
                                                : Comparison::Method::against_others);
  event.play([&](const GameOrder& order, const GameRecord& /*record*/) {
    if (order.ends_pair) comparison.add(event.standings().last_pair());
    return !schedule.ends_lap(order.number) || comparison.outcome() == Sprt::Outcome::inconclusive;
  });

  constexpr std::array outcome_names{"inconclusive", "better", "not better"};
  const char* outcome = outcome_names[static_cast<int>(comparison.outcome())];
  const double ratio = comparison.log_likelihood_ratio();
  const Summary summary = event.summary();
  Table verdict{
      "Sequential test",
      {"new", "old", "outcome", "games", "log likelihood ratio"},
      {{summary.labels()[0], summary.labels()[1], outcome, to_text(event.games_played()),
        fmt::format("{:+.2f} (stops at ±{:.2f})", ratio, test.bound())}},
      fmt::format(
          "'better' means a lead of {} Elo rather than {}, and is wrong at most {:g}% of the time.",
          test.elo1, test.elo0, 100 * test.error_rate)};
  Json json{{"outcome", outcome},
            {"games", event.games_played()},
            {"log_likelihood_ratio", ratio},
            {"bound", test.bound()}};
  if (comparison.has_differences()) add_leads(comparison, verdict, json);
  return event.finish({verdict, summary.standings_table(), summary.pairings_table()}, json);
}

}  // namespace

void add_compare_command(CommandList& list) {
  list.add({"compare", "Test whether one agent beats another, or does better against others (SPRT)",
            "compare icebreaker:rollout_frames=32 icebreaker", Hosting::all_ranks},
           run_compare);
}

}  // namespace icebreaker
