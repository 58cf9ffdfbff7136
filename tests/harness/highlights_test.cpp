// The games that a run keeps to be watched, and what its report says of them.
#include "harness/jobs/ladder/highlights.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <ranges>

#include "harness/jobs/ladder/standings.hpp"
#include "harness/runs/runner/code_fingerprint.hpp"
#include "tests/support/browser.hpp"
#include "tests/support/games.hpp"

namespace icebreaker {
namespace {

GameRecord game_with_margins(std::initializer_list<int> margins) {
  GameRecord record;
  for (const int margin : margins)
    record.result.rounds.push_back({{std::max(margin, 0), std::max(-margin, 0)}, 600});
  return record;
}

TEST(Highlights, ALostRoundIsWorseThanAnyCleanWinAndALostGameWorseStill) {
  std::vector<std::optional<Notability::Severity>> rising;
  for (const GameRecord& record :
       {game_with_margins({400, 400, 400}), game_with_margins({1, 1, 1}),
        game_with_margins({400, 400, 0}), game_with_margins({400, 400, -1}),
        game_with_margins({1, 1, -400}), game_with_margins({400, -1, -1}),
        game_with_margins({-1, -1, -1})})
    rising.push_back(Notability(record.result).severities[Notability::worst_for_p1]);
  EXPECT_TRUE(std::ranges::adjacent_find(rising, std::greater_equal()) == rising.end());
}

// The sizes give each of the three grains.
TEST(Highlights, NoGameThatWasDroppedIsWorseThanOneThatIsAmongTheWorst) {
  Random random(1);
  for (const int pairings : {3, 100, 1000}) {
    Highlights highlights(60, pairings, 2);
    std::vector<Highlights::Game> all;
    std::set<std::int64_t> files;
    for (int number = 0; number < 600; ++number) {
      const int p1 = random.below(3);
      GameOrder order{.number = number, .places = {p1, (p1 + 1 + random.below(2)) % 3}};
      order.game.characters.p1 = order.game.characters.p2 = number % 2 == 0 ? "FLOE" : "BERG";
      const auto margin = [&] { return random.between(-20, 400); };
      GameRecord record = game_with_margins({margin(), margin(), margin()});
      record.has_replay_file = Notability(record.result).passes(highlights.bars_for(order));
      if (record.has_replay_file) files.insert(number);
      for (const Highlights::Game& dropped : highlights.add(order, record))
        EXPECT_EQ(files.erase(dropped.order.number), 1U);
      all.push_back({order, record});
    }
    EXPECT_TRUE(std::ranges::equal(files, std::views::keys(highlights.games())));

    std::map<std::tuple<int, int, std::string>, std::multimap<Notability::Severity, bool>> rows;
    for (const auto& [order, record] : all) {
      const Notability ending(record.result);
      for (const Side side : both_sides) {
        const auto kind = side == Side::p1 ? Notability::worst_for_p1 : Notability::worst_for_p2;
        rows[{order.places[side], order.places[other(side)], order.game.label()}].emplace(
            ending.severities[kind].value_or(Notability::Severity{}),
            highlights.is_among_worst(order, side));
      }
    }
    std::size_t shown = 0;
    for (const auto& [row, games] : rows) {
      EXPECT_TRUE(std::ranges::is_sorted(std::views::values(games))) << pairings;
      shown += games.rbegin()->second ? 1 : 0;
    }
    EXPECT_GE(shown, pairings == 3 ? rows.size() : 3U);
  }
}

GameRecord forfeited_after_one_round(const Matchup& matchup) {
  GameRecord record = game_with_margins({-50});
  forfeit(record.result, {Side::p2, Rule::runs, "threw"}, 1, matchup);
  return record;
}

TEST(Forfeits, AreNoKnockOuts) {
  Standings standings(2);
  standings.add({.places = {0, 1}}, forfeited_after_one_round(short_rounds(mirror(), 300)));
  EXPECT_EQ(standings.score(0).won, 2);
  EXPECT_EQ(standings.score(0).speedrun_seconds[penalty_seconds], 3);
  EXPECT_EQ(standings.score(1).speedrun_seconds[10], 1);
}

using KeptReplays = ProgramTest;

TEST_F(KeptReplays, OfAnotherReleaseAreNotDeleted) {
  const Words ladder{"ladder", "fsm",  "random", "--character", "FLOE", "--games",
                     "80",     "--hp", "50",     "--out",       "out"};
  json_of(ladder + Words{"--replays", "out/highlights"});
  write_file(path("out/journal.jsonl"),
             boost::replace_all_copy(contents("out/journal.jsonl"), std::string(code_fingerprint),
                                     "0123456789abcdef"));
  json_of(ladder);
  EXPECT_EQ(list_folder(path("out/highlights")).size(), 80U);
}

using ReportedGames = BrowserTest;

TEST_F(ReportedGames, WorstOpensALostRoundAndNeverACleanWin) {
  const Json rounds = json_of({"ladder", "fsm", "random", "ppo", "--character", "FLOE", "--games",
                               "60", "--hp", "100", "--out", "out"})["rounds"];
  std::map<std::pair<std::string, std::string>, std::map<int, int>> not_won;  // By game.
  for (const Json& round : rounds) {
    for (const auto& [own, theirs] :
         {std::pair<std::string, std::string>{"p1", "p2"}, {"p2", "p1"}})
      not_won[{round[own], round[theirs]}][round["game"]] +=
          round[own + "_hp"] <= round[theirs + "_hp"] ? 1 : 0;
  }
  const Json links = in_page("out/report.html", R"(
    const links = [];
    for (const agent of texts('nav a')) {
      location.hash = `agent=${agent}`;
      await until(() => $('h1').textContent === agent);
      for (const {cells: [opponent, , games]} of $('tbody').rows) {
        const {hash, textContent} = games.querySelector('.watch');
        links.push([agent, opponent.textContent, Number(hash.match(/game=(\d+)/)[1]), textContent]);
      }
    }
    return links;)");
  std::set<int> cases;
  for (const Json& link : links) {
    const std::map<int, int>& games = not_won.at({link[0], link[1]});
    const int most = std::ranges::max(std::views::values(games));
    EXPECT_EQ(games.at(link[2]), most) << link;
    EXPECT_EQ(link[3], most > 0 ? "▸ Worst" : "▸ Closest win");
    cases.insert(most);
  }
  EXPECT_THAT(cases, testing::IsSupersetOf({0, 1, 3}));
}

TEST_F(ReportedGames, AForfeitIsShownAsOneWithItsMarginAndItsWinner) {
  run({rule_breakers(), "match", "breaker:does=throw", "random", "--strict", "--out", "out"});
  const Json seen = in_page("out/report.html", R"(
    const seen = {row: tableUnder('Games')[1]};
    await click($('.watch'));
    await until(() => $('dialog output'));
    seek(1e9);
    Object.assign(seen, {banner: $('.banner').textContent, cautions: texts('.caution')});
    // As if the file had ended with a round that the player won, before it forfeited the rest.
    const [game] = pageData.games;
    const recording = await Recording.open({...game.fight, unfinished: false, forfeited_rounds: 2,
                                            result: game.rounds.with(0, [400, 0, 1])});
    return {...seen, later: recording.resultText(recording.length - 1)};)");
  EXPECT_THAT(json_text(seen["row"]),
              AllOf(HasSubstr("\"-1200\""), HasSubstr("forfeited, forfeited, forfeited; ")));
  EXPECT_EQ(seen["banner"], "breaker:does=throw forfeits rounds 1 to 3\nrandom wins the game, 3–0");
  EXPECT_EQ(seen["later"], "breaker:does=throw forfeits rounds 2 to 3\nrandom wins the game, 2–1");
  EXPECT_THAT(json_text(seen["cautions"]), HasSubstr("out of ideas"));
}

}  // namespace
}  // namespace icebreaker
