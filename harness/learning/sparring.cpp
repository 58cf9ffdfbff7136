#include "harness/learning/sparring.hpp"

#include <boost/range/adaptor/reversed.hpp>

#include "agents/neural/policy_agent.hpp"
#include "harness/catalogue/game_spec.hpp"
#include "harness/referee/native_seat.hpp"
#include "harness/referee/referee.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

using Rounds = std::vector<Trajectory>;

std::string name_of(const Sparrer& sparrer) {
  return sparrer.policy ? "Learner" : sparrer.entrant->shown_name;
}

NativeSeat seat_for(const Sparrer& sparrer, const std::string& character, bool speedrunning,
                    Rounds& rounds) {
  if (!sparrer.policy) {
    const AgentSpec& agent =
        choose_agent(sparrer.entrant->agent, sparrer.entrant->by_league, character, speedrunning);
    return NativeSeat([&agent](std::uint64_t seed) { return make_agent(agent, seed); },
                      sparrer.entrant->name() + ", in training", NativeSeat::Timing::off);
  }
  PolicyPlay play{sparrer.policy};
  if (sparrer.recorded) {
    play.listener = [&rounds](const Decision& d) {
      Trajectory& round = rounds.at(d.round);
      round.steps.push_back({d.mask, d.action, d.chance, d.value, d.frame});
      round.observations.insert(round.observations.end(), d.observation.begin(),
                                d.observation.end());
    };
  }
  return NativeSeat([play](std::uint64_t seed) { return make_policy_agent(play, seed); },
                    "The learner", NativeSeat::Timing::off);
}

void add_outcomes(Trajectory& round, std::span<const FrameRecord> frames, Side side,
                  bool knockouts) {
  const auto hp_before = [&](int frame, Side whose) {
    const int hp = frames[std::max(frame - 1, 0)][whose].hp;
    return knockouts ? std::max(hp, 0) : hp;
  };
  const auto lead_before = [&](int frame) {
    return hp_before(frame, side) - hp_before(frame, other(side));
  };
  // Players are asked once more after the last frame.
  if (!round.steps.empty() && round.steps.back().frame >= std::ssize(frames)) {
    round.observations.resize(round.observations.size() -
                              round.observations.size() / round.steps.size());
    round.steps.pop_back();
  }
  int end = static_cast<int>(frames.size());
  round.margin = lead_before(end);
  for (auto& step : boost::adaptors::reverse(round.steps)) {
    step.frames = end - step.frame;
    step.gain = lead_before(end) - lead_before(step.frame);
    step.taken = hp_before(step.frame, side) - hp_before(end, side);
    end = step.frame;
  }
}

}  // namespace

std::vector<Trajectory> spar(const Sparrer& first, const Sparrer& second, const Matchup& matchup,
                             std::uint64_t seed) {
  const Side first_side = Random(seed).pick(both_sides);
  PerSide<const Sparrer*> sparrers{&second, &second};
  sparrers[first_side] = &first;
  const GameSetup setup{first_side == Side::p1 ? matchup : swapped(matchup),
                        {name_of(*sparrers.p1), name_of(*sparrers.p2)},
                        seed};
  PerSide<Rounds> rounds{Rounds(matchup.rounds), Rounds(matchup.rounds)};
  const auto seat = [&](Side side) {
    return seat_for(*sparrers[side], setup.matchup.characters[side].name,
                    is_speedrunning_opponent(setup.agent_names[other(side)]), rounds[side]);
  };
  NativeSeat p1 = seat(Side::p1);
  NativeSeat p2 = seat(Side::p2);
  Replay replay;
  const GameResult result = play_game(setup, {&p1, &p2}, &replay);
  if (result.fault)
    throw InputError(setup.agent_names[result.fault->side], " ", result.fault->cause);

  std::vector<Trajectory> recorded;
  for (const Side side : {first_side, other(first_side)}) {
    std::span<const FrameRecord> frames = replay.frames;
    for (int round = 0; round < matchup.rounds && sparrers[side]->recorded; ++round) {
      add_outcomes(rounds[side][round], frames.first(result.rounds[round].frames), side,
                   matchup.knockouts);
      frames = frames.subspan(result.rounds[round].frames);
      recorded.push_back(std::move(rounds[side][round]));
    }
  }
  return recorded;
}

Matchup draw_matchup(const std::vector<Matchup>& matchups, double rebalanced_share,
                     Random& random) {
  const Matchup& matchup = random.pick(matchups);
  return random.fraction() < rebalanced_share ? rebalanced(matchup, random.next()) : matchup;
}

}  // namespace icebreaker
