// Statistics by move, the champion's review, and agents' notes.
#include <cmath>
#include <numeric>
#include <ranges>

#include "harness/game/analysis/review.hpp"
#include "harness/game/analysis/statistics_report.hpp"
#include "harness/runs/runner/game.hpp"
#include "harness/runs/runner/notes.hpp"
#include "harness/runs/runner/replay_names.hpp"
#include "simulator/rollout.hpp"
#include "simulator/step.hpp"
#include "tests/support/games.hpp"
#include "tests/support/program.hpp"

namespace icebreaker {
namespace {

using Analysis = ProgramTest;

// From the file alone. Each frame's HP is compared with the last, but for a round's first.
PerSide<std::int64_t> hp_lost_in(const Replay& replay, const Verdict& verdict) {
  PerSide<std::int64_t> lost{};
  std::size_t end = 0;
  for (const RoundResult& round : verdict.rounds) {
    end += round.frames;
    for (const Side side : both_sides)
      lost[side] += replay.start_hp[side] - replay.frames[end - 1][side].hp;
  }
  return lost;
}

TEST_F(Analysis, DamageByMoveAddsUpToTheHpLostInEveryReferenceReplay) {
  NEEDS_REFERENCE();
  int files = 0;
  for (const char* folder : {"replays", "v7.1/replays"}) {
    for (const fs::path& set : list_folder(reference_folder() / folder)) {
      const fs::path characters = reference_folder() / "characters" / set.filename();
      Catalogue catalogue({.characters = characters});
      for (const fs::path& file : list_folder(set)) {
        const OpenedReplay opened = open_replay(file, catalogue, {});
        const PerSide<std::int64_t> lost =
            hp_lost_in(opened.replay, verify(opened.replay, opened.matchup));
        const Json json = json_of({"replay", "stats", file, "--characters", characters});
        for (const Side side : both_sides) {
          std::int64_t damage = 0;
          for (const Json& move : json[lower_case(name_of(side))]["moves"])
            damage += move["damage"].get<int>();
          EXPECT_EQ(damage, lost[other(side)]) << file;
        }
        ++files;
      }
    }
  }
  EXPECT_GE(files, 31);
}

// Each side begins with these moves, and then holds the last.
PerSide<FightStatistics> staged(const Matchup& matchup, int distance,
                                const PerSide<std::vector<Move>>& plans) {
  State state = standing(matchup, distance);
  state.fighters.p1.energy = 100;
  Statistician statistician(matchup);
  statistician.begin_round(1);
  PerSide<Pilot> pilots{};
  std::vector<Contact> contacts;
  while (state.frame < 200) {
    const auto key_of = [&](Side side) {
      return steer(pilots[side], {plans[side]}, state, matchup, side);
    };
    step(state, matchup, {key_of(Side::p1), key_of(Side::p2)}, contacts);
    statistician.see(state, contacts);
  }
  statistician.end_round(result_of(state, matchup));
  return statistician.statistics();
}

std::vector<Move> idle() { return {{Action::stand, 255}}; }

TEST(Statistics, AProjectileBelongsToTheMoveThatFiredIt) {
  Matchup matchup = mirror();
  Motion& fireball = matchup.characters.p1[Action::stand_d_df_fb];
  fireball.frames = fireball.attack.start_up + 2;
  const auto [p1, p2] = staged(
      matchup, 400, {{{Action::stand_d_df_fb}, {Action::stand_a}, {Action::stand_a}}, idle()});
  const FightStatistics::Move fired{1, 1, 0, fireball.attack.hit_damage};
  EXPECT_TRUE(p1.moves[index_of(Action::stand_d_df_fb)] == fired);
  EXPECT_EQ(p1.moves[index_of(Action::stand_a)].whiffs(), 2);
  EXPECT_EQ(p1.energy_spent, fireball.cost());
  EXPECT_EQ(p2.taken[static_cast<int>(Caught::on_the_ground)].damage, fired.damage);
}

TEST(Statistics, GuardsOpeningsAndCombosAreToldApart) {
  Matchup matchup = mirror();
  AttackData& jab = matchup.characters.p1[Action::stand_a].attack;
  jab.guard_damage = 2;
  jab.impact_x = 0;
  const std::vector<Move> jabs(3, {Action::stand_a});
  const FightStatistics guarded = staged(matchup, 60, {jabs, {{Action::stand_guard, 255}}}).p1;
  EXPECT_TRUE((guarded.moves[index_of(Action::stand_a)] == FightStatistics::Move{3, 0, 3, 6}));
  EXPECT_EQ(guarded.openings.count, 0);

  matchup.characters.p2[Action::stand_recov].frames = 3;
  const FightStatistics apart = staged(matchup, 60, {jabs, idle()}).p1;
  EXPECT_EQ(std::tuple(apart.openings.count, apart.combos.count), std::tuple(3, 0));

  matchup.characters.p2[Action::stand_recov].frames = 90;
  const auto [linked, victim] = staged(matchup, 60, {jabs, idle()});
  EXPECT_EQ(std::tuple(linked.openings.count, linked.combos.count, linked.longest_combo,
                       linked.heaviest_combo),
            std::tuple(1, 1, 3, 3 * jab.hit_damage));
  EXPECT_EQ(victim.taken[static_cast<int>(Caught::stunned)].count, 2);
  EXPECT_TRUE(unpacked_statistics(packed(linked)) == linked);
}

TEST(Statistics, AVictimIsCaughtAttackingOrRecoveringAndAWallCorners) {
  Matchup matchup = mirror();
  Motion& kick = matchup.characters.p2[Action::stand_fb];
  kick = matchup.characters.p2[Action::stand_b];
  kick.frames = 100;
  kick.attack.box.top = kick.attack.box.bottom = -500;
  const PerSide<std::vector<Move>> plans{{{Action::stand, 20}, {Action::stand_a}},
                                         {{Action::stand_fb}}};
  EXPECT_EQ(staged(matchup, 60, plans).p2.taken[static_cast<int>(Caught::recovering)].count, 1);
  kick.attack.start_up = 80;
  EXPECT_EQ(staged(matchup, 60, plans).p2.taken[static_cast<int>(Caught::attacking)].count, 1);
  EXPECT_EQ(staged(matchup, 60, {idle(), idle()}).p1.cornered_frames, 0);
  EXPECT_EQ(staged(matchup, stage_width - corner_pixels, {idle(), idle()}).p1.cornered_frames, 200);
}

TEST_F(Analysis, ARunCountsAllItsGamesAsTheirReplaysDo) {
  const Words ladder{"ladder", "random",   "fsm", "--character", "FLOE", "--games",
                     "46",     "--rounds", "1",   "--out",       "out"};
  const Json run = json_of(ladder)["statistics"];
  EXPECT_EQ(json_of(ladder + Words{"--replays", "all"})["statistics"], run);
  Words stats{"replay", "stats"};
  for (const fs::path& file : list_folder(path("all"))) stats.push_back(file);
  const Json players = json_of(stats)["players"];
  ASSERT_EQ(run.size(), 2U);
  for (Json counted : run) {
    const std::string name = concat(string_in(counted, "agent"), " on FLOE");
    for (const char* key : {"agent", "character"}) counted.erase(key);
    EXPECT_EQ(counted["rounds"], 46);
    EXPECT_EQ(counted, players[name]);
  }
}

TEST_F(Analysis, FiguresFromPartOfAGameSaySo) {
  const fs::path file = source_path("tests/simulator/replays/BERG.dat");
  const ProgramRun other_data =
      icebreaker({"replay", "stats", file, "--character", "FLOE", "--json"});
  EXPECT_EQ(other_data.status, 1);
  EXPECT_THAT(json_text(other_data.json()["warnings"]),
              HasSubstr("Only the frames before that count"));
  write_file(path("empty.dat"), read_file(file).text.substr(0, 24));
  EXPECT_EQ(json_of({"replay", "stats", "empty.dat"})["p1"]["moves"], Json::object());
  EXPECT_THAT(icebreaker({"replay", "analyse", "empty.dat"}).err, HasSubstr("nothing to analyse"));
}

TEST_F(Analysis, EveryTableOfAReplayThatStopsMatchingSaysSoInItsTitle) {
  Replay game = parse_replay(read_file(source_path("tests/simulator/replays/FLOE.dat")));
  game.frames[300].p1.x += 1;
  write_file(path("odd.dat"), replay_bytes(game));
  for (const auto& [command, tables] : {std::pair{"stats", 4U}, {"analyse", 1U}}) {
    const ProgramRun outcome = icebreaker({"replay", command, "odd.dat", "--character", "FLOE"});
    EXPECT_EQ(count_of(outcome.out, " (part of the game)\n"), tables) << outcome.out;
    const Json json =
        icebreaker({"replay", command, "odd.dat", "--character", "FLOE", "--json"}).json();
    EXPECT_EQ((tables == 1 ? json : json["p1"])["uncounted_frames"], game.frames.size() - 300);
  }
}

TEST(Statistics, ARoundsFiguresLeaveOutAnUnfinishedRound) {
  const Matchup matchup = mirror();
  const Played played = play_agents("fsm", "random", matchup, 1);
  const auto up_to = [&](int frames) {
    OpenedReplay opened{"game", played.replay, matchup};
    opened.replay.frames.resize(frames);
    return statistics_of(opened, verify(opened.replay, matchup)).p1;
  };
  const std::vector<RoundResult>& rounds = played.result.rounds;
  const FightStatistics whole = up_to(rounds[0].frames);
  const FightStatistics more = up_to(rounds[0].frames + rounds[1].frames / 2);
  EXPECT_GT(more.damage(), whole.damage());
  EXPECT_EQ(whole.finished().damage, whole.damage());
  EXPECT_TRUE(more.finished() == whole.finished());
  EXPECT_EQ(more.energy_left, whole.energy_left);
  EXPECT_EQ(statistics_json(more)["unfinished_rounds"], 1);
  const Table table = overview_table({{NamedStatistics{"whole", whole}, {"more", more}}});
  EXPECT_EQ(std::tie(table.rows[1][1], table.rows[1][2]),
            std::tie(table.rows[0][1], table.rows[0][2]));
}

TEST(Statistics, ARoundThatAFaultStoppedIsNotCounted) {
  const Matchup matchup = mirror();
  Statistician statistician(matchup);
  statistician.begin_round(1);
  State state = standing(matchup, 60);
  std::vector<Contact> contacts;
  while (state.fighters.p2.hp == matchup.start_hp.p2) {
    step(state, matchup, {state.frame % 2 == 0 ? key::none : key::a, key::none}, contacts);
    statistician.see(state, contacts);
  }
  EXPECT_TRUE(statistician.statistics().p1 == FightStatistics());
  statistician.end_round(result_of(state, matchup));
  EXPECT_GT(statistician.statistics().p1.damage(), 0);
}

TEST(Review, TheLeadForetellsTheNextBlows) {
  const Matchup matchup = mirror();
  const OpenedReplay opened{"game", play_agents("ppo", "fsm", matchup, 4).replay, matchup};
  const Verdict verdict = verify(opened.replay, matchup);
  const std::vector<int> lead = Reviewer().glance(opened).lead;
  const std::vector<FrameRecord>& frames = opened.replay.frames;
  ASSERT_EQ(lead.size(), (frames.size() + 5) / Review::frames_per_estimate);
  EXPECT_EQ(lead.back(), verdict.rounds.back().hp.p1 - verdict.rounds.back().hp.p2);
  const auto hp_lead = [&](int frame) { return frames[frame].p1.hp - frames[frame].p2.hp; };
  std::vector<double> prospects;
  std::vector<double> changes;
  for (int frame = 0; frame + frames_per_second < verdict.rounds[0].frames;
       frame += Review::frames_per_estimate) {
    prospects.push_back(lead[frame / Review::frames_per_estimate] - hp_lead(frame));
    changes.push_back(hp_lead(frame + frames_per_second) - hp_lead(frame));
  }
  const auto dot = [](const auto& a, const auto& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
  };
  EXPECT_GT(dot(prospects, changes) / std::sqrt(dot(prospects, prospects) * dot(changes, changes)),
            0.25);
}

TEST(Review, ARandomPlayerErrsMoreThanTheChampion) {
  Matchup matchup = mirror();
  matchup.rounds = 1;
  PerSide<double> total{};
  // One round may be over after a single mistake.
  for (std::uint64_t seed = 1; seed <= 5; ++seed) {
    const OpenedReplay opened{"game", play_agents("icebreaker", "random", matchup, seed).replay,
                              matchup};
    const Review review = Reviewer().review(opened, verify(opened.replay, matchup));
    for (const Side side : both_sides) {
      for (const CostlyDecision& decision : review.decisions[side]) {
        EXPECT_NE(decision.played, decision.better);
        total[side] += decision.cost;
      }
    }
  }
  EXPECT_GT(total.p2, total.p1);
}

// Against itself it loses HP, and against the others it has long combos to keep going.
TEST(Review, TheChampionIsChargedWithNothing) {
  std::uint64_t seed = 0;
  for (const auto& [opponent, character] :
       {std::pair{"icebreaker", "FLOE"}, {"fsm", "BERG"}, {"fsm", "BERG"}, {"random", "SLEET"}}) {
    Matchup matchup = mirror(character);
    matchup.rounds = 1;
    const OpenedReplay opened{"game", play_agents("icebreaker", opponent, matchup, ++seed).replay,
                              matchup};
    EXPECT_EQ(Reviewer().review(opened, verify(opened.replay, matchup)).decisions.p1.size(), 0U)
        << seed;
  }
}

TEST(Review, EveryListedMoveShowsInTheReplayAndIsClearlyCostly) {
  Matchup matchup = mirror();
  matchup.rounds = 1;
  int listed = 0;
  std::uint64_t seed = 0;
  for (const char* agent : {"random", "fsm", "utility", "sample-mcts:effort=lazy", "chain"}) {
    const OpenedReplay opened{"game", play_agents(agent, "random", matchup, ++seed).replay,
                              matchup};
    const Review review = Reviewer().review(opened, verify(opened.replay, matchup));
    for (const Side side : both_sides) {
      for (const CostlyDecision& decision : review.decisions[side]) {
        const auto shows_it = [&](const FrameRecord& frame) {
          return frame[side].action == index_of(decision.played);
        };
        EXPECT_TRUE(std::ranges::any_of(opened.replay.frames | std::views::drop(decision.frame) |
                                            std::views::take(label_frames),
                                        shows_it))
            << agent << " on frame " << decision.frame;
        EXPECT_GE(decision.least_cost, 10);
        EXPECT_GE(decision.cost, decision.least_cost);
        ++listed;
      }
    }
  }
  EXPECT_GE(listed, 15);
}

TEST_F(Analysis, ItsCommandGivesTheSameReviewEachTime) {
  json_of({"match", "ppo", "random", "--rounds", "1", "--replays", "out"});
  const std::string file = list_folder(path("out")).front();
  const Json review = json_of({"replay", "analyse", file});
  EXPECT_EQ(json_of({"replay", "analyze", file}), review);
  ASSERT_FALSE(review["p2"].empty());
  EXPECT_THAT(icebreaker({"replay", "analyse", file}).out,
              testing::ContainsRegex(concat("P2 \\(random\\) +1 +",
                                            review["p2"][0]["round_frame"].get<int>(), " +",
                                            string_in(review["p2"][0], "played"))));
}

TEST(Notes, OnlyThoseOfMovesThatShowAreKept) {
  for (const char* agent :
       {"utility", quick_icebreaker, "plans:simulations=128,determinizations=32"}) {
    const Played played = play_agents(agent, "fsm", short_rounds(mirror(), 600), 1);
    const std::vector<Note> kept = notes_of_played_moves(played.result.notes, played.replay);
    EXPECT_GT(kept.size(), 20U) << agent;
    EXPECT_LT(kept.size(), played.result.notes.size());
    for (const Note& note : kept)
      EXPECT_THAT(note.text, testing::StartsWith(concat(
                                 action_names[played.replay.frames[note.frame].p1.action], " ")));
    EXPECT_EQ(notes_of_played_moves(kept, played.replay).size(), kept.size());
  }
  EXPECT_EQ(notes_of_played_moves({{0, Side::p1, "Feeling lucky"}}, {.frames = {{}}}).size(), 1U);
}

TEST(Notes, TheChampionGivesItsScoreItsPartsAndTheNextBest) {
  const Played played = play_agents(quick_icebreaker, "fsm", short_rounds(mirror(), 120), 1);
  EXPECT_THAT(played.result.notes.front().text,
              testing::MatchesRegex(
                  "[A-Z_]+ scores -?[0-9.]+\n  [-+][0-9.]+ HP in [0-9]+ rollouts\n"
                  "  [-+][0-9.]+ The network gives it [0-9.]+%\nNext best: [A-Z_]+, -?[0-9.]+"));
}

TEST(ReplayNames, GiveThePlayersOnlyWhereTheyAreBeyondDoubt) {
  using Names = PerSide<std::string>;
  EXPECT_TRUE(
      (players_named_by("a/000012_ppo_jar-MctsAi_ZEN_0badf00d.dat") == Names{"ppo", "jar-MctsAi"}));
  EXPECT_TRUE((players_named_by("HPMode_Thunder_MctsAi_2020.01.02-03.04.05.dat") ==
               Names{"Thunder", "MctsAi"}));
  for (const char* name : {"000012_ppo_jar-LGIST_Bot_ZEN.dat", "my_best_game_yet.dat", ".dat"})
    EXPECT_TRUE((players_named_by(name) == Names{"P1", "P2"})) << name;
}

}  // namespace
}  // namespace icebreaker
