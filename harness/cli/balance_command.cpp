// balance.
#include "harness/cli/commands.hpp"
#include "harness/cli/console.hpp"
#include "harness/cli/event.hpp"
#include "harness/cli/roll_call.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

struct BalanceOptions : EventOptions {
  void declare(CLI::App& command) override {
    command.add_option("agent", agents, "It plays both sides (default: icebreaker)")
        ->expected(0, 1);
    declare_games(command, "Games for each two characters (default: 20)");
    declare_event(command, "Two or more characters (default: the league's three)");
    command.remove_option(command.get_option("--versus"));
  }
};

constexpr std::int64_t default_balance_games = 20;

// A round robin whose entrants are the one agent, once under each character's name.
Event::Plan balance_plan(const BalanceOptions& options, Catalogue& catalogue) {
  if (options.terms.hp.p1 != options.terms.hp.p2)
    throw InputError("Both sides need the same HP here. Give --hp one number.");
  const std::vector<GameSpec> mirrors = games_from(options, catalogue, league_characters);
  if (mirrors.size() < 2 || mirrors.size() > max_entrants)
    throw InputError("Give from 2 to ", max_entrants, " characters, as in --character ",
                     mirrors.front().label(), ",",
                     mirrors.front().label() == "FLOE" ? "BERG" : "FLOE", ".");
  const Entrant agent = find_entrant(options.agents.empty()
                                         ? "icebreaker"
                                         : tried_singly(options.agents, options, catalogue).front(),
                                     options.venue);
  Schedule schedule{.games = {mirrors.front()}, .seed = options.seed};
  for (const GameSpec& mirror : mirrors)
    schedule.entrants.emplace_back(agent).alias = mirror.characters.p1;
  Event::Plan plan =
      plan_for(options, "balance", schedule, round_robin(static_cast<int>(mirrors.size())),
               options.games.value_or(default_balance_games));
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

ExitCode run_balance(const BalanceOptions& options) {
  Catalogue catalogue(options.venue, tell);
  Event event(options, catalogue, balance_plan(options, catalogue));
  event.play();
  const Summary summary = event.summary();
  const std::vector<std::string>& characters = summary.labels();
  Json matchups = Json::array();
  for (int own = 0; own < std::ssize(characters); ++own) {
    for (int theirs = 0; theirs < std::ssize(characters); ++theirs) {
      if (own == theirs) continue;
      matchups.push_back({{"character", characters[own]}, {"opponent", characters[theirs]}});
      matchups.back().update(summary.score_json(event.standings().score(own, theirs)));
    }
  }
  return event.finish(
      {balance_table(event.standings(), characters), summary.statistics_tables().front()},
      {{"characters", characters}, {"matchups", matchups}});
}

}  // namespace

void add_balance_command(CommandList& list) {
  list.add({"balance", "Play characters against each other, and find the moves that dominate",
            "balance ppo --character FLOE,SLEET,BERG", Hosting::all_ranks},
           run_balance);
}

}  // namespace icebreaker
