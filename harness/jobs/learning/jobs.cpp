#include "harness/jobs/learning/jobs.hpp"

#include "harness/base/support/interrupt.hpp"
#include "harness/jobs/learning/backend.hpp"
#include "harness/jobs/learning/ppo.hpp"
#include "harness/jobs/learning/sac.hpp"
#include "harness/runs/report/pages.hpp"
#include "harness/runs/runner/run_setup.hpp"

namespace icebreaker {
namespace {

using Names = std::vector<std::string>;

// What a job makes of its configuration, with settings of this type.
template <class Settings>
struct Prepared {
  Prepared(const LearningConfig& config, const std::string& command, const Names& usual_opponents,
           std::size_t default_characters, const JobControl& control)
      : stored(checkpoint_manifest(config.out)),
        parameters(command, resumed_settings(parse_values(config.settings), stored, command)),
        settings(parameters) {
    parameters.reject_unknown();
    const Names& names = config.against.empty() ? usual_opponents : config.against;
    std::ranges::for_each(names, one_of_ours);
    Catalogue catalogue(config.venue, control.notify);
    const std::vector<Entrant> opponents = find_entrants(names, config.venue, stored, control);
    const std::vector<GameSpec> games = games_from(config, catalogue, default_characters);
    for (const Entrant& opponent : opponents) {
      if (const auto* missing = opponent.as<MissingBot>()) throw InputError(missing->reason);
    }
    for (const std::string& warning : lineup_warnings(opponents, config, control))
      control.warn(warning);
    setup = training_setup(opponents, games, catalogue, config.seed, workers_for(config));
    setup.self_play = config.against.empty();
    manifest = manifest_for(command, config.seed, opponents, games, catalogue);
    Manifest::Training& training = manifest.training.emplace(Manifest::Training{
        .self_play = setup.self_play, .settings = values_of(parameters.declared())});
    if (!config.from.empty()) {
      const NamedText file = read_data_file(config.from);
      static_cast<void>(Policy(setup.start.emplace(parse_weights(file)), file.name));
      training.from = ContentHash::of(file.text);
    }
  }

  std::optional<Manifest> stored;
  Parameters parameters;
  Settings settings;
  TrainingSetup setup;
  Manifest manifest;
};

TrainingResult run_training(const TrainingConfig& config, TrainingRun run,
                            const TrainingSetup& setup, Trainer& trainer,
                            const JobControl& control) {
  const StopScope stop(control.stop);
  run.folder = run_folder(config, run.kind);
  run.inputs = {config.from};
  for (const Entrant& opponent : setup.opponents) {
    for (const AgentSpec* agent : opponent.profiles().agents()) {
      for (const auto& [parameter, file] : agent->files) run.inputs.emplace_back(file->name);
    }
  }
  run.command = config.command_line;
  run.steps = config.steps.value_or(run.steps);
  run.checkpoint_interval = std::chrono::seconds(config.checkpoint_seconds);
  run.time_limit = TrainingRun::seconds_in(config.minutes);
  control.notify(how_to_resume("Checkpoints and curve.html are", run.folder, config));
  return {run.folder / (run.kind + ".json"), train(trainer, run, control)};
}

}  // namespace

TrainingResult train_ppo(const TrainingConfig& config, const JobControl& control) {
  constexpr std::int64_t usual_steps = 40'000'000;
  const Prepared<PpoSettings> job(config, "train ppo", config.pool, league_characters, control);
  return run_training(config, {.kind = "ppo", .manifest = job.manifest, .steps = usual_steps},
                      job.setup, *make_ppo_trainer(job.setup, job.settings), control);
}

TrainingResult train_sac(const TrainingConfig& config, const JobControl& control) {
  constexpr std::int64_t usual_steps = 200'000;
  const Prepared<SacSettings> job(config, "train sac", {"sample-mcts"}, 1, control);
  return run_training(config, {.kind = "sac", .manifest = job.manifest, .steps = usual_steps},
                      job.setup, *make_sac_trainer(job.setup, job.settings), control);
}

ResearchResults run_research(const ResearchConfig& config, const JobControl& control) {
  const StopScope stop(control.stop);
  Prepared<ResearchSettings> job(config, "train research", {"random", "sample-mcts", "sac", "ppo"},
                                 1, control);
  backend().use_threads(job.setup.workers.jobs);
  if (!job.setup.start) job.setup.start = parse_weights(read_data_file("sac"));
  const Entrant stranger = find_entrant(one_of_ours(config.unseen), config.venue);
  const fs::path page = run_folder(config, "research") / "research.html";
  make_folder(page.parent_path());
  require_room_for_page(page);
  ResearchResults found = research(job.setup, stranger, job.settings, control.notify);
  write_file(page,
             figures_page({"Opponent research", config.command_line, found.tables, found.figures}));
  control.notify("The figures are in " + page.string());
  return found;
}

}  // namespace icebreaker
