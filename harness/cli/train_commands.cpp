// train ppo, train sac and train research.
#include "agents/former_names.hpp"
#include "agents/sealed_file.hpp"
#include "harness/cli/commands.hpp"
#include "harness/cli/console.hpp"
#include "harness/cli/run_setup.hpp"
#include "harness/learning/ppo.hpp"
#include "harness/learning/research.hpp"
#include "harness/learning/sac.hpp"
#include "harness/report/pages.hpp"
#include "harness/support/process.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

using Names = std::vector<std::string>;

constexpr std::int64_t default_ppo_steps = 40'000'000;
constexpr std::int64_t default_sac_steps = 200'000;

// A course, and what decides it, for the checkpoint.
std::pair<Course, Json> course_from(const Options& options, const Parameters& parameters,
                                    const Names& default_opponents,
                                    std::size_t default_characters) {
  parameters.reject_unknown();
  if (options.ranks > 1) throw InputError("Training runs on one machine. Start it without mpirun.");
  Names opponents = options.against.empty() ? options.pool : options.against;
  if (opponents.empty()) opponents = default_opponents;
  std::ranges::for_each(opponents, not_a_jar);
  Catalogue catalogue(options.venue, tell);
  const Schedule schedule = schedule_from(options, opponents, catalogue, default_characters);
  std::ranges::for_each(lineup_warnings(schedule, options), warn);
  Course course{.opponents = schedule.entrants,
                .self_play = options.against.empty(),
                .seed = options.seed,
                .jobs = crew_for(options).jobs};
  for (const std::string& name : schedule.characters)
    course.characters.push_back(catalogue.load(name));

  Json settings{{"seed", course.seed},
                {"against", options.against},
                {"opponents", opponents},
                {"characters", schedule.characters},
                {"from", ""}};
  for (const Parameter& parameter : parameters.declared())
    settings[to_text(first_name(parameters.owner(), parameter.name))] = parameter.value;
  settings.update(contents_json(schedule, options.venue, catalogue));
  if (!options.from.empty()) {
    const NamedText file = read_file(options.from, max_data_file_bytes);
    course.start = parse_weights(file);
    static_cast<void>(Policy(*course.start, file.name));
    settings["from"] = fingerprint(file.text);
  }
  backend().use_threads(course.jobs);
  return {std::move(course), std::move(settings)};
}

std::vector<fs::path> inputs_of(const Course& course, const Options& options) {
  std::vector<fs::path> inputs{options.from};
  const auto add_files_of = [&](const AgentSpec& agent) {
    for (const auto& [parameter, file] : agent.files) inputs.emplace_back(file->name);
  };
  for (const Entrant& opponent : course.opponents) {
    add_files_of(opponent.agent);
    for (const auto& [name, profile] : opponent.by_league) add_files_of(profile.agent);
  }
  return inputs;
}

// A run that began under other defaults goes on under them.
ParameterValues sac_values(const Options& options) {
  ParameterValues values = parse_values(options.settings);
  const Json stored = options.out.empty() ? Json::object() : checkpoint_settings(options.out);
  for (const auto& former : former_sac_defaults()) {
    const bool given = std::ranges::any_of(
        values, [&](const auto& value) { return same_ignoring_case(value.first, former.first); });
    if (given || string_in(stored, former.first) != former.second) continue;
    values.insert(former);
    tell(concat("Note: this run began with ", former.first, "=", former.second, ", and keeps it."));
  }
  return values;
}

ExitCode run_training(const Options& options, const std::string& kind, std::int64_t default_steps,
                      const Course& course, Trainer& trainer, Json settings) {
  settings["command"] = "train " + kind;
  TrainingRun run{.kind = kind,
                  .folder = options.out.empty() ? new_run_folder(kind) : fs::path(options.out),
                  .settings = std::move(settings),
                  .inputs = inputs_of(course, options),
                  .command = options.command_line,
                  .steps = options.steps.value_or(default_steps),
                  .notify = tell};
  if (options.minutes) run.time_limit = std::chrono::duration<double>(60 * *options.minutes);
  run.checkpoint_interval = std::chrono::seconds(options.checkpoint_seconds);
  tell_how_to_resume("Checkpoints and curve.html are", run.folder, options);
  Progress progress(run.steps, "Step");
  run.on_progress = [&](std::int64_t steps, const Curves& curves) {
    if (progress.due()) progress.show(steps, "% won against " + curves.latest(rounds_won_curve));
  };
  const std::int64_t steps = train(trainer, run);
  progress.clear();
  const std::string profile = run.folder / (kind + ".json");
  tell(concat("Trained for ", steps, " steps. To measure it: icebreaker ladder ",
              shell_word(profile)));
  print(profile + "\n");
  return ExitCode::success;
}

}  // namespace

ExitCode run_train_ppo(const Options& options) {
  Parameters parameters("train ppo", parse_values(options.settings));
  const PpoSettings settings(parameters);
  const auto [course, json] =
      course_from(options, parameters, {"random", "sample-mcts", "mcts:playouts=25"}, 3);
  return run_training(options, "ppo", default_ppo_steps, course,
                      *make_ppo_trainer(course, settings), json);
}

ExitCode run_train_sac(const Options& options) {
  Parameters parameters("train sac", sac_values(options));
  const SacSettings settings(parameters);
  const auto [course, json] = course_from(options, parameters, {"sample-mcts"}, 1);
  return run_training(options, "sac", default_sac_steps, course,
                      *make_sac_trainer(course, settings), json);
}

ExitCode run_train_research(const Options& options) {
  Parameters parameters("train research", parse_values(options.settings));
  const ResearchSettings settings(parameters);
  Course course =
      course_from(options, parameters, {"random", "sample-mcts", "sac", "ppo"}, 1).first;
  if (!course.start)
    course.start = parse_weights(*find_profiles("sac").general.agent.files.at("weights"));
  const Entrant stranger = find_entrant(not_a_jar(options.unseen), options.venue);
  const fs::path folder = options.out.empty() ? new_run_folder("research") : fs::path(options.out);
  make_folder(folder);
  require_room_for_page(folder / "research.html");
  const Discoveries found = research(course, stranger, settings, tell);
  if (options.json) {
    print(json_text(found.json) + "\n");
  } else {
    print_tables(found.tables);
  }
  write_file(folder / "research.html", figures_page({"Opponent research", options.command_line,
                                                     found.tables, found.figures}));
  tell("The figures are in " + (folder / "research.html").string());
  return ExitCode::success;
}

}  // namespace icebreaker
