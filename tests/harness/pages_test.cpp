// The reports of runs and of tuning, in a headless browser.
#include "tests/support/browser.hpp"

namespace icebreaker {
namespace {

using Pages = BrowserTest;

TEST_F(Pages, TheReportStandsAloneAndKeepsLongNamesAsText) {
  const std::string name = "<!--<script>/</script><img src=x onerror=document.title=1>&agent=#" +
                           std::string(120, 'W') + ".json";
  write_file(
      path(name),
      R"({"format": "icebreaker-profile", "version": 1, "agent": "mcts", "parameters": {"playouts": 30}})");
  json_of({"ladder", name, "random", "--games", "2", "--out", "out"});
  fs::rename(path("out/report.html"), path("moved.html"));
  const char* script = R"(
    const fits = () => document.documentElement.scrollWidth <= innerWidth && smallestText() >= 12;
    const seen = {sections: texts('h2'), leader: $('td').textContent, error_bars: all('svg path').length, fits: [fits()],
                  first_column: $('td').offsetWidth / innerWidth};
    await click($('nav a'));
    seen.own_view = $('h1').textContent;
    seen.fits.push(fits());
    await click(all('#games .watch').find((link) => link.textContent.startsWith('2')));
    await until(() => $('dialog output'));
    return {...seen, title: document.title, dialog: $('dialog strong').textContent,
            markup: all('img, main script, dialog script').length, requests: performance.getEntriesByType('resource').length,
            is_large: $('.stage').clientHeight >= 200,
            hidden: offScreen('.close', '.stage', '.timeline', '.controls > *')};)";
  for (const char* size : {"--size=1280x800", on_a_phone, on_a_phone_sideways}) {
    const Json seen = in_page("moved.html", {size, script});
    EXPECT_EQ(seen["title"], "Icebreaker ladder");
    EXPECT_EQ(seen["sections"],
              Json::array({"Standings", "Pairings", "Cross table", "Ratings", "Time to a knock-out",
                           "Moves that dominate", "Openings, combos, energy and the corner",
                           "What it was doing when hit", "Every move", "Games"}));
    EXPECT_EQ(seen["leader"], name);
    EXPECT_EQ(seen["own_view"], name);
    EXPECT_EQ(seen["dialog"], "Game 2: random against " + name);
    EXPECT_EQ(seen["markup"], 0);
    EXPECT_EQ(seen["error_bars"], 2);
    EXPECT_EQ(seen["requests"], 0);
    EXPECT_EQ(seen["fits"], Json::array({true, true})) << size;
    EXPECT_LT(seen["first_column"], 0.5);
    EXPECT_EQ(seen["is_large"], true) << size;
    EXPECT_EQ(seen["hidden"], Json::array()) << size;
  }
}

// Its worst game against this opponent, by the margin in HP and then by length.
int worst_game(const Json& rounds, const std::string& agent, const std::string& opponent,
               const std::string& character) {
  std::vector<std::tuple<int, int, int>> games;
  for (const Json& round : rounds) {
    const bool is_p1 = round["p1"] == agent;
    if (round[is_p1 ? "p2" : "p1"] != opponent || round[is_p1 ? "p1" : "p2"] != agent ||
        round["character"] != character)
      continue;
    games.emplace_back((is_p1 ? 1 : -1) * (round["p1_hp"].get<int>() - round["p2_hp"].get<int>()),
                       round["frames"], round["game"]);
  }
  return std::get<2>(std::ranges::min(games));
}

TEST_F(Pages, EveryPairingLeadsToItsWorstLossAndALinkToAMoment) {
  const Words ladder{"ladder", "random",         "fsm",       "traits",  "utility", "brain",
                     "ppo",    "--character",    "FLOE,BERG", "--games", "32",      "--rounds",
                     "1",      "--round-frames", "900",       "--out",   "out"};
  const Json rounds = json_of(ladder)["rounds"];
  const Json seen = in_page("out/report.html", {R"(
    const seen = {worst: []};
    for (const agent of texts('nav a')) {
      location.hash = `agent=${agent}`;
      await until(() => $('h1').textContent === agent);
      for (const {cells: [opponent, character, games]} of $('tbody').rows) {
        const game = games.querySelector('.watch')?.hash.match(/game=(\d+)/)[1];
        if (character.textContent !== 'all') seen.worst.push([agent, opponent.textContent, character.textContent, Number(game)]);
      }
    }
    const column = tableUnder('Pairings')[0].indexOf('HP margin');
    await click(all('th button')[column]);
    seen.margins = tableUnder('Pairings').slice(1).map((row) => parseFloat(row[column]));
    await click($('.watch'));
    await until(() => $('dialog output'));
    await press('ArrowRight'); seek(100);
    await until(() => location.hash.endsWith('frame=100'));
    sessionStorage.seen = JSON.stringify({...seen, place: texts('h1, dialog strong, output')});)",
                                                R"(
    const seen = {...JSON.parse(sessionStorage.seen), reloaded: texts('h1, dialog strong, output')};
    await click($('.close'));
    await until(() => !$('dialog'));
    return {...seen, closed: location.hash};)"});
  ASSERT_EQ(seen["worst"].size(), 60U);
  int losses = 0;
  for (const Json& link : seen["worst"]) {
    ASSERT_TRUE(link[3].is_number()) << link;
    const int worst = worst_game(rounds, link[0], link[1], link[2]);
    const Json& round = rounds[worst - 1];
    if (round["p1_hp"] == round["p2_hp"] ||
        (round["p1_hp"] < round["p2_hp"]) != (round["p1"] == link[0]))
      continue;
    EXPECT_EQ(link[3], worst) << link;
    ++losses;
  }
  EXPECT_GE(losses, 30);
  EXPECT_TRUE(std::ranges::is_sorted(seen["margins"].get<std::vector<double>>()));
  EXPECT_EQ(seen["reloaded"], seen["place"]);
  EXPECT_EQ(seen["closed"], concat("#agent=", seen["place"][0].get<std::string>()));

  // Displaced highlights are deleted, and a finished run writes the same report again.
  const std::string report = contents("out/report.html");
  for (const fs::path& file : list_folder(path("out/highlights")))
    EXPECT_THAT(report, HasSubstr(file.stem().string() + ".dat"));
  const std::vector<fs::path> kept = list_folder(path("out/highlights"));
  json_of(ladder);
  EXPECT_EQ(list_folder(path("out/highlights")), kept);
  EXPECT_EQ(contents("out/report.html"), report);
}

TEST_F(Pages, AReportOpensWithItsWarningsAndSaysWhetherTheFirstTwoDiffer) {
  const char* script = "return all('main > *').slice(2, 4).map((node) => node.textContent);";
  json_of({"ladder", "fsm", "ppo", "--games", "20", "--out", "clear"});
  EXPECT_THAT(in_page("clear/report.html", script)[0].get<std::string>(),
              testing::StartsWith("ppo is stronger than fsm."));
  json_of({"ladder", "fsm", "ppo", "--games", "2", "--character", "FLOE,BERG", "--out", "few"});
  const Words top = in_page("few/report.html", script);
  EXPECT_THAT(top[0], AllOf(testing::StartsWith("Warning: "), HasSubstr("BERG")));
  EXPECT_THAT(top[1], testing::StartsWith("These games do not show whether ppo or fsm"));
}

TEST_F(Pages, ALinkToAGameThatIsNotShownGivesAReasonOrACommandThatWorks) {
  copy_character("BERG", "my own/HERO");
  for (const Words& game : {Words{"--rebalance", "3"}, Words{"--character", "my own/HERO"}}) {
    const std::string out = "a run" + game[0];
    json_of(Words{"ladder", "random", "fsm", "--games", "100", "--rounds", "1", "--round-frames",
                  "300", "--out", out} +
            game);
    const Words said = in_page(out + "/report.html", R"(
      const numbers = [({file, fight}) => file && !fight, ({file}) => !file].map(
          (fits) => pageData.games.find(fits).number);
      const said = [];
      for (const number of [...numbers, 101]) {
        location.hash = `game=${number}`;
        await until(() => $('.missing')?.textContent.includes(`ame ${number}`));
        said.push(($('.missing code') ?? $('.missing')).textContent);
      }
      return said;)");
    const ProgramRun viewed = run({"sh", "-c", (build_folder() / said[0]).string()});
    EXPECT_EQ(viewed.status, 0) << said[0] << viewed.err;
    EXPECT_THAT(viewed.err, HasSubstr("frames match")) << said[0];
    EXPECT_THAT(said[1], HasSubstr("--replays DIR"));
    EXPECT_EQ(said[2], "This run has no game 101.");
  }
}

TEST_F(Pages, OnlyTimesAgainstMctsAiAreSpeedruns) {
  json_of({"ladder", "ppo", "fsm", "sample-mcts:effort=lazy", "--gauntlet", "--games", "2",
           "--rounds", "1", "--out", "out"});
  const Json rows =
      in_page("out/report.html", "return tableUnder('Pairings').map((row) => row.at(-1));");
  EXPECT_EQ(rows[0], "Speedrun s");
  EXPECT_EQ(rows[1], "-");
  EXPECT_NE(rows[2], "-");
  EXPECT_THAT(icebreaker({"ladder", "ppo", "fsm", "--games", "2"}).out,
              Not(testing::ContainsRegex("Pairings\n[^\n]*Speedrun")));
}

TEST_F(Pages, CompareShowsEachOutcome) {
  for (const auto& [outcome, arguments] :
       std::map<std::string, Words>{{"better", {"ppo", "random"}},
                                    {"not better", {"random", "ppo", "--against", "fsm"}},
                                    {"inconclusive", {"random", "random", "--games", "4"}}}) {
    json_of(Words{"compare", "--out", outcome} + arguments);
    const Json seen =
        in_page(outcome + "/report.html",
                "return [tableUnder('Sequential test')[1][2], all('.watch').length > 0];");
    EXPECT_EQ(seen, Json::array({outcome, true}));
  }
}

TEST_F(Pages, ARunOfNothingButFaultsShowsThemAndTheGameUpToOne) {
  EXPECT_EQ(run({rule_breakers(), "ladder", "breaker:does=throw", "random", "--games", "2", "--out",
                 "out"})
                .status,
            0);
  const Json seen = in_page("out/report.html", R"(
    const seen = {faults: tableUnder('Faults'), games: tableUnder('Games')};
    await click($('nav a'));
    await click($('.watch'));
    await until(() => $('dialog output'));
    return {...seen, caution: $('dialog .caution').textContent};)");
  EXPECT_THAT(json_text(seen["faults"]), HasSubstr("forfeit: breaker:does=throw threw"));
  EXPECT_THAT(json_text(seen["games"][1]), HasSubstr("forfeited"));
  EXPECT_EQ(seen["caution"], "The file ends in the middle of round 1.");
}

TEST_F(Pages, LeagueAndBalanceHaveTheirTablesAndStatistics) {
  json_of({"league", "fsm", "random", "--against", "random", "--character", "FLOE", "--rounds", "1",
           "--out", "league"});
  json_of({"balance", "fsm", "--games", "2", "--out", "balance"});
  const char* script = R"(
    await until(() => $('details table'));
    return [texts('h2').slice(0, 2), texts('details h3'), tableUnder('Moves that dominate').length > 2, isDark()];)";
  EXPECT_THAT(json_text(in_page("league/report.html", script)),
              AllOf(HasSubstr("Standard"), HasSubstr("Moves of fsm on FLOE\"],true,false")));
  EXPECT_THAT(json_text(in_page("balance/report.html", {"--dark", script})),
              AllOf(HasSubstr(R"(["Balance","Moves that dominate"])"), HasSubstr("true,true")));
}

TEST_F(Pages, TuningCountsGenerationsOneWayAndLabelsItsGenes) {
  const Json tuned = json_of({"tune", "traits", "--character", "FLOE", "--rounds", "1", "--set",
                              "generations=3,population=5,games=2,confirmation=4", "--profiles",
                              "profiles", "--out", "out"});
  const Json seen = in_page("out/FLOE-std/history.html", {on_a_phone, R"(
    const descent = tableUnder('Selection and descent').slice(1);
    return {generations: [...new Set(descent.map((row) => row[0]))], genes: descent[0].at(-1), text: $('main').textContent,
            axis: texts('svg text[text-anchor=middle]'), fits: smallestText() >= 12 && document.documentElement.scrollWidth <= innerWidth};)"});
  EXPECT_EQ(seen["generations"], Json::array({"1", "2", "3"}));
  EXPECT_EQ(seen["axis"], Json::array({"1", "2", "3", "generation"}));
  EXPECT_THAT(string_in(seen, "genes"), testing::MatchesRegex("([a-z_]+=[^ ]+ ?)+"));
  EXPECT_THAT(string_in(seen, "text"), testing::ContainsRegex("(higher|lower) by [0-9]"));
  EXPECT_THAT(string_in(seen, "text"), HasSubstr(tuned["profiles"][0]["installed"] == true
                                                     ? "The profile was replaced."
                                                     : "The profile was not replaced, because"));
  EXPECT_EQ(seen["fits"], true);
}

}  // namespace
}  // namespace icebreaker
