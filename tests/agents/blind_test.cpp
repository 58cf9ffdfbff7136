#include "agents/blind/tracker.hpp"
#include "harness/game/referee/native_seat.hpp"
#include "harness/game/sound/design.hpp"
#include "simulator/step.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/games.hpp"
#include "tests/support/listening_seat.hpp"

namespace icebreaker {
namespace {

constexpr auto right_places = &ListeningSeat::Verdict::knows_places;
constexpr auto right_actions = &ListeningSeat::Verdict::knows_actions;

struct Recipe {
  int rate = 44'100;
  int leading_silence = 0;  // In samples.
  bool has_music = true;
  bool jumps_are_alike = true;
  int channels = 1;
  std::uint64_t seed = 0;
};

// Each effect is a burst of dull noise. The music is louder than any, and never repeats.
std::shared_ptr<const Sounds> design_of(const Recipe& recipe) {
  auto sounds = std::make_shared<Sounds>();
  for (const Cue cue : played_cues()) {
    if (cue == Cue::music && !recipe.has_music) continue;
    const bool is_jump = cue >= cue_of(Action::jump) && cue <= cue_of(Action::back_jump);
    Random random(
        derive_seed(recipe.seed, is_jump && recipe.jumps_are_alike ? 0 : static_cast<int>(cue)));
    const int length =
        cue == Cue::music ? 20 * recipe.rate : random.between(recipe.rate / 8, recipe.rate / 2);
    for (int channel = 0; channel < recipe.channels; ++channel) {
      std::vector<float> samples(recipe.leading_silence);
      double level = 0;
      for (int i = 0; i < length; ++i) {
        level = 0.8 * level + 0.4 * (random.fraction() - 0.5);
        samples.push_back(
            static_cast<float>(cue == Cue::music ? level / 2 : level * (length - i) / length));
      }
      (*sounds)[cue].emplace_back(std::move(samples), recipe.rate);
    }
  }
  return sounds;
}

struct Listened {
  std::unique_ptr<ListeningSeat> seat;
  int lead = 0;  // In HP, over all rounds.
};

Listened listen(const Line& line, const std::string& opponent = "utility",
                RuleSet rules = RuleSet::v4_50) {
  Matchup matchup = short_rounds(mirror(), 900);
  matchup.rules = rules;
  Listened listened{std::make_unique<ListeningSeat>(
      make_agent(agent_named("blind:simulations=0,route_budget=0"), 1), line)};
  NativeSeat theirs([&](std::uint64_t seed) { return make_agent(agent_named(opponent), seed); });
  for (const RoundResult& round :
       play_game({matchup, {}, 1}, {&theirs, listened.seat.get()}).rounds)
    listened.lead += round.hp.p2 - round.hp.p1;
  return listened;
}

void expect_to_follow(const Line& line, double least_share, RuleSet rules = RuleSet::v4_50) {
  const Listened listened = listen(line, "utility", rules);
  EXPECT_GT(listened.seat->share(right_places), least_share);
  EXPECT_GT(listened.seat->share(right_actions), least_share);
  EXPECT_GT(listened.lead, 0);
  EXPECT_EQ(listened.seat->agent().trouble(), std::nullopt);
}

TEST(Blind, FollowsAFightOnEachVersionOfOpenAl) {
  const auto design = design_of({});
  expect_to_follow({design}, 0.93);
  expect_to_follow({.played = design, .version = OpenAl::v1_19_1}, 0.93);
  expect_to_follow({.played = design, .maker = SoundMaker::engine}, 0.93);
}

TEST(Blind, FollowsAFightThroughRepeatedBlocksAndMissedFrames) {
  expect_to_follow({.played = design_of({}),
                    .version = OpenAl::v1_19_1,
                    .late_blocks = 0.05,
                    .missed_frames = 0.05},
                   0.85);
}

TEST(Blind, FollowsAFightUnderMusicThatItDoesNotKnow) {
  expect_to_follow({design_of({}), design_of({.has_music = false})}, 0.8);
}

TEST(Blind, FollowsSoundsThatBeginWithSilenceOrHaveNoPlace) {
  // A step that lasts a frame or two is then never heard.
  expect_to_follow({design_of({.leading_silence = 1500})}, 0.7);
  expect_to_follow({design_of({.jumps_are_alike = false, .channels = 2})}, 0.6);
}

TEST(Blind, FindsOutWhichRulesTheServerHas) {
  expect_to_follow({.played = design_of({}), .guessed_rules = RuleSet::v4_50}, 0.93, RuleSet::v7_1);
  expect_to_follow({.played = design_of({}), .guessed_rules = RuleSet::v7_1}, 0.93, RuleSet::v4_50);
}

TEST(Blind, FindsTheFightAgainAfterLosingIt) {
  const Listened listened = listen({.played = design_of({}), .deaf = {60, 300}}, "random");
  const auto is_lost = [](const auto& verdict) {
    return verdict.frame < 300 && !verdict.knows_places;
  };
  EXPECT_GT(std::ranges::count_if(listened.seat->verdicts, is_lost), 300);
  EXPECT_GT(listened.seat->share(right_places, 360), 0.9);
}

TEST(Blind, CountsTheFramesThatItMissedBeforeAnyHadANumber) {
  const Listened listened = listen({.played = design_of({}), .missed_at_first = 4}, "random");
  for (const auto& [frame, knows_places, knows_actions] : listened.seat->verdicts)
    EXPECT_TRUE(frame < hidden_frames || frame > 20 || knows_places) << frame;
}

TEST(Blind, DoesFarWorseInSilenceAndSaysWhy) {
  const auto design = design_of({});
  const Listened deaf = listen({std::make_shared<Sounds>(), design});
  EXPECT_EQ(deaf.seat->agent().trouble(), HearingTrouble::silence);
  EXPECT_LT(deaf.seat->share(right_places), 0.3);
  EXPECT_LT(deaf.lead, listen({design}).lead - 300);
  EXPECT_EQ(listen({design, design_of({.seed = 1})}).seat->agent().trouble(),
            HearingTrouble::other_design);
  EXPECT_EQ(listen({design, std::make_shared<Sounds>()}).seat->agent().trouble(),
            HearingTrouble::no_design);
}

TEST(Blind, TakesAnyNumbersForSoundAndFrames) {
  const Matchup matchup = mirror();
  Tracker tracker(matchup, Side::p1, own_design());
  Random random(1);
  BlindFrame frame;
  for (int call = 0, number = 0; call < 600; ++call) {
    number = random.below(50) == 0 ? random.below(100'000) : number + random.between(0, 3);
    frame.delayed =
        random.below(40) == 0 ? std::nullopt : std::optional(BlindFrame::Delayed{number});
    frame.in_control = random.below(2) == 0;
    for (float& sample : frame.sound) sample = static_cast<float>(random.fraction() - 0.5);
    if (call % 7 == 0)
      frame.sound[900] =
          std::bit_cast<float>(static_cast<std::uint32_t>(random.next() | 0x7f00'0000));
    tracker.observe(frame);
    tracker.record_answer(random.below(key::all));
    for (const Side side : both_sides)
      ASSERT_LT(std::abs(tracker.belief().fighters[side].x), 2 * stage_width) << call;
  }
}

TEST(Blind, TakesOverKnowingWhatTheChampionDidMeanwhile) {
  const Matchup matchup = mirror();
  const std::unique_ptr<Agent> agent = make_agent(agent_named("blind"), 1);
  ListeningAgent& blind = *ListeningAgent::of(agent.get());
  blind.initialize({matchup, {}}, Side::p1);
  State state = opening_state(matchup);
  for (Key held = key::none; state.frame <= hidden_frames; held = key::right) {
    step(state, matchup, {held, key::none});
    if (state.frame <= hidden_frames) blind.watch(state.fighters.p1.control, key::right);
  }
  blind.hear({BlindFrame::Delayed{0, {true, false}}, true, SoundMaker::engine});
  EXPECT_GT(state.fighters.p1.x, opening_state(matchup).fighters.p1.x);
  EXPECT_EQ(blind.belief().fighters.p1.x, state.fighters.p1.x);
}

TEST(Decoder, HearsWhenAndWhereEachSoundBegan) {
  const auto design = design_of({});
  const SoundLengths lengths = design->lengths(OpenAl::v1_19_1);
  Voices voices(lengths);
  Mixer mixer(*design, OpenAl::v1_19_1);
  Decoder decoder(design);
  decoder.begin_round(SoundMaker::generator);
  voices.play(music_voice, Cue::music, {}, 0.6F);
  const Bearing left{-300, 217};
  for (int frame = 0; frame < 12; ++frame) {
    if (frame == 3) voices.play(1, cue_of(Action::for_jump), left);
    if (frame == 6) voices.play(2, Cue::heavy_hit, {100, 0});
    BlockPlan plan;
    mixer.advance(voices, plan);
    SoundBlock block;
    plan.mix(OpenAl::v1_19_1, block);
    if (frame < 5 || frame > 7) decoder.hear(block, frame);
  }
  const SoundLog& log = decoder.log();
  EXPECT_EQ(log.version, OpenAl::v1_19_1);
  ASSERT_EQ(log.onsets.size(), 2U);
  const auto& [number, frames, jump] = log.onsets.front();
  EXPECT_EQ(std::pair(frames.first, frames.last), std::pair(3, 3));
  EXPECT_TRUE(jump.may_be(cue_of(Action::jump)) && jump.may_be(cue_of(Action::for_jump)));
  EXPECT_FALSE(jump.may_be(cue_of(Action::stand_a)));
  EXPECT_NEAR(jump.gains[1], mid_and_side(gains_at(left, 1, log.version))[1], 1e-5);
  EXPECT_EQ(log.onsets.back().frames.last, 6);
  EXPECT_TRUE(log.onsets.back().voice.may_be(Cue::heavy_hit));
}

}  // namespace
}  // namespace icebreaker
