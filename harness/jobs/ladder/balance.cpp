#include "harness/base/support/interrupt.hpp"
#include "harness/jobs/ladder/admission.hpp"
#include "harness/jobs/ladder/jobs.hpp"
#include "harness/jobs/ladder/rated_run.hpp"

namespace icebreaker {
namespace {

constexpr std::int64_t default_balance_games = 20;

// A round robin whose entrants are the one agent, once under each character's name.
RatedRun::Plan balance_plan(const RatingConfig& config, Catalogue& catalogue,
                            const JobControl& control) {
  if (config.terms.hp.p1 != config.terms.hp.p2)
    throw InputError("Both sides need the same HP here. Give --hp one number.");
  const std::vector<GameSpec> mirrors = games_from(config, catalogue, league_characters);
  if (mirrors.size() < 2 || mirrors.size() > max_entrants)
    throw InputError("Give from 2 to ", max_entrants, " characters, as in --character ",
                     mirrors.front().label(), ",",
                     mirrors.front().label() == "FLOE" ? "BERG" : "FLOE", ".");
  const Entrant agent = find_entrant(
      config.agents.empty() ? "icebreaker"
                            : tried_singly(config.agents, config, catalogue, control).front(),
      config.venue);
  Schedule schedule{.games = {mirrors.front()}, .seed = config.seed};
  for (const GameSpec& mirror : mirrors)
    schedule.entrants.emplace_back(agent).alias = mirror.characters.p1;
  RatedRun::Plan plan =
      plan_for(config, "balance", schedule, round_robin(static_cast<int>(mirrors.size())),
               config.games.value_or(default_balance_games));
  plan.order = [unnamed = plan.order](std::int64_t number) {
    GameOrder order = unnamed(number);
    order.game.characters = {order.entrants.p1.alias, order.entrants.p2.alias};
    return order;
  };
  plan.schedule.games.clear();
  for (const auto& [first, second] : plan.schedule.pairings)
    plan.schedule.games.emplace_back(mirrors[first]).characters.p2 = mirrors[second].characters.p1;
  return plan;
}

Table balance_table(const Standings& standings, const std::vector<std::string>& characters) {
  Table table{
      "Balance",
      {""},
      {},
      "Rounds won by the character on the left, with 95% intervals. They hold for this agent,\n"
      "and another may find other strengths."};
  table.header.insert(table.header.end(), characters.begin(), characters.end());
  table.header.emplace_back("all");
  for (int own = 0; own < standings.entrants(); ++own) {
    auto& row = table.rows.emplace_back(1, characters[own]);
    for (int theirs = 0; theirs < standings.entrants(); ++theirs)
      row.push_back(win_rate_text(standings.score(own, theirs)));
    row.push_back(win_rate_text(standings.score(own)));
  }
  return table;
}

}  // namespace

RatingResult run_balance(const RatingConfig& config, const JobControl& control) {
  const StopScope stop(control.stop);
  Catalogue catalogue(config.venue, control.notify);
  RatedRun run(config, catalogue, balance_plan(config, catalogue, control), control);
  run.play();
  const Summary summary = run.summary();
  const std::vector<std::string>& characters = summary.labels();
  Json matchups = Json::array();
  for (int own = 0; own < std::ssize(characters); ++own) {
    for (int theirs = 0; theirs < std::ssize(characters); ++theirs) {
      if (own == theirs) continue;
      matchups.push_back({{"character", characters[own]}, {"opponent", characters[theirs]}});
      matchups.back().update(summary.score_json(run.standings().score(own, theirs)));
    }
  }
  return run.finish(
      {balance_table(run.standings(), characters), summary.statistics_tables().front()},
      {{"characters", characters}, {"matchups", matchups}});
}

}  // namespace icebreaker
