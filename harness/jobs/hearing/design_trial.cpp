#include "harness/jobs/hearing/design_trial.hpp"

#include "harness/base/support/scratch_folder.hpp"
#include "harness/game/analysis/replay_check.hpp"
#include "harness/runs/runner/notes.hpp"
#include "simulator/sound/cue.hpp"

namespace icebreaker {
namespace {

Action as_heard(Action action, const Character& character) {
  return character[action].control && sounding_of(action) == Sounding::silent ? Action::stand
                                                                              : action;
}

bool is_near(const Box& a, const Box& b) {
  return std::abs(a.centre_x() - b.centre_x()) <= near_enough &&
         std::abs(a.bottom - b.bottom) <= near_enough;
}

void add_game(const OpenedReplay& opened, const std::vector<Belief>& beliefs, DesignTrial& trial) {
  const Side side = beliefs.front().side;
  const Side foe = other(side);
  const Character& character = opened.matchup.characters[foe];
  std::vector<Fighter> truth;
  const Verdict verdict = verify(opened.replay, opened.matchup,
                                 [&](const State& state) { truth.push_back(state.fighters[foe]); });
  std::int64_t frames = 0;
  std::int64_t places = 0;
  std::int64_t actions = 0;
  for (const Belief& belief : beliefs) {
    if (belief.side != side)
      throw InputError("The opponent plays by sound too. Give one that sees as --against.");
    const Fighter& fighter = truth.at(belief.frame);
    ++frames;
    places += is_near(belief.bodies[foe], fighter.body(character)) ? 1 : 0;
    actions +=
        as_heard(belief.actions[foe], character) == as_heard(fighter.action, character) ? 1 : 0;
  }
  trial.place.add(places, frames);
  trial.action.add(actions, frames);
  trial.rounds_won.add(std::ranges::count(verdict.rounds, side, &RoundResult::winner),
                       std::ssize(verdict.rounds));
}

}  // namespace

DesignTrial try_design(DesignTrialConfig config, const JobControl& control) {
  const ScratchFolder scratch;
  config.replays = scratch.path();
  config.agents = {"blind", config.against};
  config.games = config.games.value_or(DesignTrialConfig::usual_games);
  config.json = false;
  run_match(config, control);

  DesignTrial trial;
  Catalogue catalogue(config.venue);
  for (const fs::path& file : list_folder(config.replays)) {
    if (file.extension() != ".dat") continue;
    const std::vector<Belief> beliefs = notes_beside(file, control.notify).beliefs;
    if (!beliefs.empty())
      add_game(open_replay(file, catalogue, {config.characters, config.rules()}), beliefs, trial);
  }
  if (trial.rounds_won.size() == 0)
    throw InputError("No game could be played against ", config.against, ".");
  return trial;
}

}  // namespace icebreaker
