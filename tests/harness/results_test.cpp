// No result is silently wrong.
#include <boost/algorithm/string/replace.hpp>

#include "harness/game/jvm/java_log.hpp"
#include "harness/runs/runner/code_fingerprint.hpp"
#include "tests/support/program.hpp"

namespace icebreaker {
namespace {

class Results : public ProgramTest {
 protected:
  std::string warnings_of(const Words& arguments) {
    return json_text(json_of(arguments)["warnings"]);
  }
  // The first takes a seed, and with this parameter makes no use of it.
  static Words two_of_habit(const std::string& command) {
    return {command, "utility:whim=0", "traits", "--character", "FLOE"};
  }
};

TEST_F(Results, ACleanRunHasNoWarnings) {
  EXPECT_EQ(warnings_of({"ladder", "random", "fsm", "traits", "--games", "6"}), "[]");
}

TEST_F(Results, RepeatedGamesCountOnce) {
  const Json json =
      json_of(two_of_habit("compare") + Words{"--games", "80", "--openings", "never"});
  EXPECT_EQ(json["outcome"], "inconclusive");
  const Json& pairing = json["pairings"][0];
  EXPECT_EQ(pairing["won"].get<int>() + pairing["drawn"].get<int>() + pairing["lost"].get<int>(),
            6);
  EXPECT_THAT(json_text(json["warnings"]), HasSubstr("key for key, in 78 games"));
}

TEST_F(Results, GamesThatRepeatGetOpeningsOnAnyNumberOfWorkers) {
  const Json one = json_of(two_of_habit("compare") + Words{"--jobs", "1"});
  EXPECT_EQ(one["outcome"],
            json_of(two_of_habit("compare") + Words{"--openings", "always"})["outcome"]);
  EXPECT_EQ(one["outcome"], "not better");
  EXPECT_THAT(json_text(one["warnings"]), HasSubstr("in 2 games"));
  EXPECT_EQ(json_of(two_of_habit("compare") + Words{"--jobs", "7"})["rounds"], one["rounds"]);
}

TEST_F(Results, ALeagueCountsRepeatsAsTheRulesDoAndSaysSo) {
  const Json json =
      json_of({"league", "fsm", "traits", "--against", "chain", "--character", "FLOE"});
  EXPECT_EQ(json["leagues"][1]["table"][0]["rounds"], 30);
  EXPECT_THAT(json_text(json["warnings"]), HasSubstr("The rules count those"));
}

TEST_F(Results, ASweepIsDecidedWithinTwentyGames) {
  const Json json = json_of({"compare", "ppo", "random", "--games", "60"});
  EXPECT_EQ(json["outcome"], "better");
  EXPECT_LE(json["games"], 20);
}

TEST_F(Results, AfterAnUpgradeARunGoesOnOnlyIfItsAgentsPlayAsTheyDid) {
  const Words match{"match", "random", "utility", "--games", "2", "--jobs", "1", "--out", "out"};
  const Json rounds = json_of(match)["rounds"];
  std::string first_game =
      boost::replace_all_copy(contents("out/journal.jsonl"), code_fingerprint, "older");
  first_game.erase(first_game.rfind("{\"game\""));
  write_file(path("out/journal.jsonl"), first_game);
  EXPECT_EQ(warnings_of(match), "[]");
  EXPECT_EQ(json_of(match)["rounds"], rounds);

  // That build's agents would have played this game in another way.
  const std::size_t last_line = first_game.rfind("{\"game\"");
  Json game = Json::parse(first_game.substr(last_line));
  game["digest"] = 7;
  const std::string changed = first_game.substr(0, last_line) + json_text(game) + "\n";
  write_file(path("out/journal.jsonl"), changed);
  const ProgramRun stopped = icebreaker(match + Words{"--json"});
  EXPECT_EQ(stopped.status, 1);
  EXPECT_THAT(stopped.err, HasSubstr("cannot go on"));
  EXPECT_EQ(stopped.json()["rounds"].size(), 3U);
  EXPECT_EQ(contents("out/journal.jsonl"), changed);
  EXPECT_THAT(contents("out/report.html"), HasSubstr("no longer plays as it did"));
}

TEST_F(Results, EachCharacterGetsItsGamesUnlessTooFewAreAskedFor) {
  const Words match{"match", "random", "random", "--character", "FLOE,BERG", "--rounds", "1"};
  EXPECT_EQ(count_of(json_text(json_of(match)["rounds"]), R"("character":"BERG")"), 2U);
  const Json ladder = json_of({"ladder", "random", "random", "random", "--character", "FLOE,BERG",
                               "--hp", "9,10", "--rounds", "1", "--round-frames", "20"});
  EXPECT_EQ(ladder["rounds"].size(), 3 * 64U);
  EXPECT_THAT(warnings_of(match + Words{"--games", "1"}),
              AllOf(HasSubstr("No game was played with BERG"), HasSubstr("--games 4")));
}

TEST_F(Results, ReplaysOfAFinishedRunAreWritten) {
  const Words match{"match", "random", "utility", "--games", "2", "--out", "out"};
  json_of(match);
  const std::vector<fs::path> kept = list_folder(path("out/replays"));
  const std::string second = contents(kept.at(2));
  fs::remove(kept[2]);
  EXPECT_EQ(warnings_of(match + Words{"--replays", "all"}), "[]");
  EXPECT_EQ(list_folder(path("all")).size(), 4U) << "two games, with their notes";
  EXPECT_TRUE(contents("all" / kept[2].filename()) == second);

  // As with a bot whose games do not repeat.
  std::string journal = contents("out/journal.jsonl");
  const std::size_t digest = journal.rfind("\"digest\":") + 9;
  write_file(path("out/journal.jsonl"),
             journal.replace(digest, journal.find(',', digest) - digest, "7"));
  EXPECT_THAT(warnings_of(match + Words{"--replays", "more"}),
              HasSubstr("lacks the replays of 1 game"));
}

TEST_F(Results, ADamagedReplayOrNoteCostsOnlyItsOwnGame) {
  const Words match{"match", "random", "utility", "--games", "3", "--out", "out"};
  json_of(match);
  const std::vector<fs::path> files = list_folder(path("out/replays"));
  write_file(files.at(0), "damaged");
  write_file(files.at(3), "damaged");
  EXPECT_THAT(warnings_of(match), AllOf(HasSubstr(files[0].filename().string()),
                                        HasSubstr(files[3].filename().string())));
  EXPECT_EQ(count_of(contents("out/report.html"), "\"fight\":"), 2U);
}

TEST_F(Results, ALadderOutOfTimeGivesItsTableAndSaysHowToGoOn) {
  const ProgramRun outcome = icebreaker(
      {"ladder", "random", "fsm", "--games", "1000000", "--minutes", "0.001", "--out", "out"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, HasSubstr("Standings"));
  EXPECT_THAT(outcome.err, testing::ContainsRegex(
                               "Time was up after [0-9]*[02468] of 1000000 games.*--out out"));
}

TEST(JavaLog, AnErrorIsPutDownToItsCause) {
  const auto explained = [](const char* error) { return explain_java_error(error, "Bot"); };
  EXPECT_THAT(explained("java.lang.UnsupportedClassVersionError: Bot has been compiled by"),
              HasSubstr("newer Java"));
  for (const char* error :
       {"java.lang.ClassNotFoundException: gameInterface.AIInterface",
        "java.lang.NoSuchMethodError: 'int struct.FrameData.getP1()' at Bot.processing",
        "java.lang.NoClassDefFoundError: struct/AudioData"})
    EXPECT_THAT(explained(error), HasSubstr("another version of FightingICE"));
  EXPECT_THAT(explained("java.lang.ClassNotFoundException: Bot"), HasSubstr("has no class Bot"));
  EXPECT_THAT(explained("java.lang.ClassNotFoundException: org.nd4j.Nd4j"),
              HasSubstr("lacks a class or library"));
  EXPECT_EQ(explained("java.lang.NullPointerException at struct.Key.<init>"),
            "threw java.lang.NullPointerException at struct.Key.<init>");
}

TEST(JavaLog, OnlyRealTroubleOfThisBotIsAWarning) {
  const auto deeds = [](const char* text, bool shared) {
    std::istringstream log(text);
    std::string all;
    for (const Warning& warning : warnings_in(log, "Bot", Side::p1, shared))
      all += concat(warning.deed, ": ", warning.detail);
    return all;
  };
  EXPECT_EQ(deeds("Error: 0.25\nNo Exception today. Mean squared Error: 3\n", false), "");
  EXPECT_EQ(deeds("Oops java.io.IOException: gone\n", false),
            "printed an exception: Oops java.io.IOException: gone");
  EXPECT_EQ(deeds("Bot: failed in initialize: noexec\n", true),
            "gave up: failed in initialize: noexec");
  const char* trace =
      "Odd\n\tat Other.run(Other.java:1)\nOdder\n\tat a.B.c(B.java:1)\n\tat "
      "Bot.close(Bot.java:1)\n";
  EXPECT_EQ(deeds(trace, true), "printed an exception: Odder");
}

TEST_F(Results, RepeatsAreFoundInAJournalWithoutDigests) {
  const Words match{"match", "utility:whim=0", "traits", "--games", "12", "--out", "out"};
  json_of(match + Words{"--openings", "never"});
  std::istringstream lines(contents("out/journal.jsonl"));
  std::string journal;
  for (std::string line; std::getline(lines, line);) {
    Json json = Json::parse(line);
    json.erase("digest");
    if (json.contains("settings")) json["settings"]["rating"]["openings"] = "auto";
    journal += json_text(json) + "\n";
  }
  write_file(path("out/journal.jsonl"), journal);
  EXPECT_THAT(warnings_of(match), HasSubstr("key for key, in 10 games"));
}

TEST_F(Results, WhateverABotThrowsItIsNamed) {
  EXPECT_THAT(run({rule_breakers(), "match", "breaker:does=throw_int", "random"}).err,
              HasSubstr("breaker:does=throw_int threw something"));
}

}  // namespace
}  // namespace icebreaker
