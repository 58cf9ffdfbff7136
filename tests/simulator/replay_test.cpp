#include "simulator/step.hpp"
#include "simulator/verify.hpp"
#include "tests/support/fixtures.hpp"

namespace icebreaker {
namespace {

void expect_every_frame_to_match(const fs::path& file,
                                 const std::function<Character(int)>& character,
                                 RuleSet rules = RuleSet::v4_50) {
  SCOPED_TRACE(file);
  const NamedText bytes = read_file(file);
  const Replay replay = parse_replay(bytes);
  EXPECT_TRUE(replay_bytes(replay) == bytes.text)
      << "we would not write the file as the official game did";
  const Matchup matchup = matchup_for(
      replay, {character(replay.characters.p1), character(replay.characters.p2)}, rules);
  const Verdict verdict = verify(replay, matchup);
  EXPECT_EQ(verdict.matching_frames, std::ssize(replay.frames));
  EXPECT_EQ(verdict.rounds.size(), 3U);
  EXPECT_FALSE(verdict.unfinished);
  for (const InstructionSet set : supported_instruction_sets()) {
    EXPECT_FALSE(verify_in_batch(replay, matchup, verdict, set)) << name_of(set);
  }
}

// The official server played these, with our characters installed.
TEST(Conformance, OurCharactersInTheOfficialEngine) {
  for (const std::string name : {"FLOE", "SLEET", "BERG"}) {
    expect_every_frame_to_match(source_path("tests/simulator/replays") / (name + ".dat"),
                                [&](int) { return bundled(name); });
  }
}

// Returns how many there were.
int expect_reference_replays_to_match(const char* folder, RuleSet rules) {
  const std::span listed = characters_listed_by(rules);
  const std::vector names(listed.begin(), listed.end());
  int files = 0;
  for (const fs::path& set : list_folder(reference_folder() / folder)) {
    for (const fs::path& file : list_folder(set)) {
      expect_every_frame_to_match(
          file,
          [&](int number) {
            return load_character(reference_folder() / "characters" / set.filename() /
                                  names.at(number));
          },
          rules);
      ++files;
    }
  }
  return files;
}

TEST(Conformance, TheReferenceReplays) {
  NEEDS_REFERENCE();
  EXPECT_GE(expect_reference_replays_to_match("replays", RuleSet::v4_50), 22);
}

TEST(Conformance, TheReferenceReplaysOf71) {
  NEEDS_REFERENCE();
  EXPECT_GE(expect_reference_replays_to_match("v7.1/replays", RuleSet::v7_1), 9);
}

Replay mashed(const Matchup& matchup, int rounds) {
  Replay replay = empty_replay(matchup);
  KeyMasher masher(1);
  for (; rounds > 0; --rounds) {
    for (State state = opening_state(matchup); !round_over(state, matchup);) {
      step(state, matchup, {masher.next(), masher.next()});
      replay.frames.push_back(record_of(state));
    }
  }
  return replay;
}

TEST(Verify, NamesTheFirstFrameAndFieldThatDiffer) {
  Matchup matchup = mirror();
  matchup.round_frames = 200;
  Replay replay = mashed(matchup, 3);
  const Verdict whole = verify(replay, matchup);
  replay.frames[250].p2.energy += 1;
  replay.frames[300].p1.x += 1;
  for (const auto& found : {verify(replay, matchup).difference,
                            verify_in_batch(replay, matchup, whole, best_instruction_set())}) {
    const Difference difference = found.value_or(Difference{});
    EXPECT_EQ(std::tuple(difference.frame, difference.round, difference.round_frame,
                         difference.side, difference.field),
              std::tuple(250, 2, 50, Side::p2, "energy"));
  }
}

TEST(Verify, FindsHowLongRoundsWereAllowedToLast) {
  for (const int frames : {90, 3600, 4000}) {
    const Matchup matchup{mirror().characters, {0, 0}, false, frames};
    const Replay replay = parse_replay({"", replay_bytes(mashed(matchup, frames == 90 ? 40 : 2))});
    EXPECT_FALSE(replay.knockouts);
    const Matchup found = matchup_for(replay, matchup.characters);
    EXPECT_EQ(found.round_frames, frames);
    const Verdict verdict = verify(replay, found);
    EXPECT_EQ(verdict.matching_frames, std::ssize(replay.frames));
    EXPECT_FALSE(verify_in_batch(replay, found, verdict, best_instruction_set()));
  }
}

TEST(ReplayFile, WhatIsNoReplayIsRefusedByName) {
  EXPECT_THAT(error_of([] { parse_replay({"a.dat", ""}); }), HasSubstr("a.dat has only 0 bytes"));
  EXPECT_THAT(error_of([] {
                parse_replay({"a.dat", "{\"max_hp\": 400, \"rounds\": []}"});
              }),
              HasSubstr("not a FightingICE replay"));
  const std::string bytes = replay_bytes(mashed(mirror(), 1));
  EXPECT_THAT(error_of([&] {
                parse_replay({"a.dat", bytes.substr(0, 20)});
              }),
              HasSubstr("cut off in its header"));
  EXPECT_EQ(parse_replay({"a.dat", bytes.substr(0, 24 + 40 + 7)}).leftover_bytes, 7);
}

TEST(Verify, TakesARoundOfAQuarterOfAnHour) {
  Matchup matchup{{bundled("FLOE"), bundled("BERG")}, {0, 0}, false, 15 * competition_round_frames};
  Replay replay = empty_replay(matchup);
  KeyMasher masher(1);
  for (const int frames : {matchup.round_frames, 100}) {
    for (State state = opening_state(matchup); state.frame < frames;) {
      step(state, matchup, {masher.next(), masher.next()});
      replay.frames.push_back(record_of(state));
    }
  }
  const Matchup found = matchup_for(replay, matchup.characters);
  EXPECT_EQ(found.round_frames, matchup.round_frames);
  const Verdict verdict = verify(replay, found);
  EXPECT_EQ(verdict.matching_frames, matchup.round_frames + 100);
  EXPECT_FALSE(verify_in_batch(replay, found, verdict, best_instruction_set()));
}

TEST(Verify, RefusesARoundThatWouldOverflow) {
  Matchup matchup{{bundled("FLOE"), bundled("FLOE")}, {0, 0}, false, INT32_MAX};
  Replay replay = empty_replay(matchup);
  matchup.start_hp.p1 = -max_fighter_value - 1;
  replay.frames.resize(1);
  EXPECT_THAT(error_of([&] { verify(replay, matchup); }),
              HasSubstr("P1's HP or energy passes the limit"));
}

}  // namespace
}  // namespace icebreaker
