// train ppo, train sac and train research.
#include "agents/former_names.hpp"
#include "agents/sealed_file.hpp"
#include "harness/cli/argument_checks.hpp"
#include "harness/cli/commands.hpp"
#include "harness/cli/console.hpp"
#include "harness/cli/training_run.hpp"
#include "harness/learning/ppo.hpp"
#include "harness/learning/research.hpp"
#include "harness/learning/sac.hpp"
#include "harness/report/pages.hpp"
#include "harness/support/process.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

// What the three have in common.
struct CourseOptions : RunOptions {
  template <class Settings>
  void declare_course(CLI::App& command, const char* against_help) {
    command.add_option("--against", against, against_help)->type_name("AGENT");
    Parameters parameters("", {});
    static_cast<void>(Settings(parameters));
    declare_settings(command, settings, {parameter_table("Settings", parameters.declared())});
  }

  std::vector<std::string> against;
  std::string from;
  std::string settings;
};

struct TrainingOptions : CourseOptions {
  void declare_training(CLI::App& command, const char* character_help, const char* steps_help) {
    declare_run(command, character_help,
                "Where the checkpoint, weights and curve go. The same command resumes there");
    command.add_option("--steps", steps, steps_help)->transform(decimal())->check(between(1, 1e15));
    declare_minutes(command, minutes, "Stop sooner, with a checkpoint");
    command.add_option("--checkpoint-every", checkpoint_seconds, "Seconds (default: 30)")
        ->transform(decimal())
        ->check(between(0, 1e6));
  }

  std::optional<std::int64_t> steps;
  std::optional<double> minutes;
  int checkpoint_seconds = 30;
};

struct PpoOptions : TrainingOptions {
  void declare(CLI::App& command) override {
    declare_course<PpoSettings>(command, "Train an exploiter: meet only these agents");
    command
        .add_option("--pool", pool,
                    "The league's other agents (default: random, sample-mcts, mcts:playouts=25)")
        ->type_name("AGENT")
        ->excludes("--against");
    command.add_option("--from", from, "Start from these weights")->type_name("FILE.net");
    declare_training(command, "Characters to draw from (default: the league's three)",
                     "Decisions to learn from (default: 40 million)");
  }

  std::vector<std::string> pool{"random", "sample-mcts", "mcts:playouts=25"};
};

struct SacOptions : TrainingOptions {
  void declare(CLI::App& command) override {
    declare_course<SacSettings>(command, "Opponents to draw from (default: sample-mcts)");
    declare_training(command, "Characters to draw from (default: ZEN, else FLOE)",
                     "Decisions to learn from (default: 200,000)");
  }
};

struct ResearchOptions : CourseOptions {
  void declare(CLI::App& command) override {
    declare_course<ResearchSettings>(
        command, "The known opponents (default: random, sample-mcts, sac, ppo)");
    command.add_option("--unseen", unseen, "The unknown opponent (default: a quick icebreaker)")
        ->type_name("AGENT");
    command.add_option("--from", from, "The policy that plays (default: sac's)")
        ->type_name("FILE.net");
    declare_run(command, "Characters to draw from (default: ZEN, else FLOE)",
                "Where research.html goes");
    declare_json(command, json);
  }

  std::string unseen =
      "icebreaker:search=plans,plan_simulations=128,plan_determinizations=32,plan_rollout_frames="
      "20";
  bool json = false;
};

using Names = std::vector<std::string>;

constexpr std::int64_t default_ppo_steps = 40'000'000;
constexpr std::int64_t default_sac_steps = 200'000;

Json stored_settings(const CourseOptions& options) {
  return options.out.empty() ? Json::object() : checkpoint_settings(options.out);
}

// A course, and what decides it, for the checkpoint.
std::pair<Course, Json> course_from(const CourseOptions& options, const Parameters& parameters,
                                    const Names& default_opponents,
                                    std::size_t default_characters) {
  parameters.reject_unknown();
  const Names& opponents = options.against.empty() ? default_opponents : options.against;
  std::ranges::for_each(opponents, one_of_ours);
  Catalogue catalogue(options.venue, tell);
  const Schedule schedule =
      schedule_from(options, opponents, catalogue, default_characters, stored_settings(options));
  std::ranges::for_each(lineup_warnings(schedule, options), warn);
  Course course = course_for(options, schedule, catalogue);
  course.self_play = options.against.empty();
  Json settings = course_settings(schedule, parameters, catalogue);
  settings.update(Json{{"against", options.against}, {"from", ""}});
  if (!options.from.empty()) {
    const NamedText file = read_file(options.from, max_data_file_bytes);
    course.start = parse_weights(file);
    static_cast<void>(Policy(*course.start, file.name));
    settings["from"] = fingerprint(file.text);
  }
  backend().use_threads(course.crew.jobs);
  return {std::move(course), std::move(settings)};
}

std::vector<fs::path> inputs_of(const Course& course, const CourseOptions& options) {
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
ParameterValues sac_values(const SacOptions& options) {
  ParameterValues values = parse_values(options.settings);
  const Json stored = stored_settings(options);
  for (const auto& former : former_sac_defaults()) {
    const bool given = std::ranges::any_of(
        values, [&](const auto& value) { return same_ignoring_case(value.first, former.first); });
    if (given || string_in(stored, former.first) != former.second) continue;
    values.insert(former);
    tell(concat("Note: this run began with ", former.first, "=", former.second, ", and keeps it."));
  }
  return values;
}

ExitCode run_training(const TrainingOptions& options, const std::string& kind,
                      std::int64_t default_steps, const Course& course, Trainer& trainer,
                      Json settings) {
  settings["command"] = "train " + kind;
  const TrainingRun run{
      .kind = kind,
      .folder = options.out.empty() ? new_run_folder(kind) : fs::path(options.out),
      .settings = std::move(settings),
      .inputs = inputs_of(course, options),
      .command = options.command_line,
      .steps = options.steps.value_or(default_steps),
      .checkpoint_interval = std::chrono::seconds(options.checkpoint_seconds),
      .time_limit = seconds_in(options.minutes)};
  tell_how_to_resume("Checkpoints and curve.html are", run.folder, options);
  const std::int64_t steps = train_aloud(trainer, run);
  const std::string profile = run.folder / (kind + ".json");
  tell(concat("Trained for ", steps, " steps. To measure it: icebreaker ladder ",
              shell_word(profile)));
  print(profile + "\n");
  return ExitCode::success;
}

ExitCode run_train_ppo(const PpoOptions& options) {
  Parameters parameters("train ppo", parse_values(options.settings));
  const PpoSettings settings(parameters);
  auto [course, json] = course_from(options, parameters, options.pool, 3);
  // A checkpoint does not name the settings that came after it, and ran as their defaults do.
  const Json stored = stored_settings(options);
  Parameters defaults("train ppo", {});
  static_cast<void>(PpoSettings(defaults));
  for (const Parameter& parameter : defaults.declared()) {
    const std::string name = to_text(first_name(defaults.owner(), parameter.name));
    if (!stored.empty() && !stored.contains(name) && json[name] == parameter.value)
      json.erase(name);
  }
  return run_training(options, "ppo", default_ppo_steps, course,
                      *make_ppo_trainer(course, settings), json);
}

ExitCode run_train_sac(const SacOptions& options) {
  Parameters parameters("train sac", sac_values(options));
  const SacSettings settings(parameters);
  const auto [course, json] = course_from(options, parameters, {"sample-mcts"}, 1);
  return run_training(options, "sac", default_sac_steps, course,
                      *make_sac_trainer(course, settings), json);
}

ExitCode run_train_research(const ResearchOptions& options) {
  Parameters parameters("train research", parse_values(options.settings));
  const ResearchSettings settings(parameters);
  Course course =
      course_from(options, parameters, {"random", "sample-mcts", "sac", "ppo"}, 1).first;
  if (!course.start)
    course.start = parse_weights(*find_profiles("sac").general.agent.files.at("weights"));
  const Entrant stranger = find_entrant(one_of_ours(options.unseen), options.venue);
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

}  // namespace

void add_train_commands(CommandList& list) {
  list.add_group({"train", "Train networks with libtorch", "train ppo --out runs/ppo"});
  list.add({"train ppo", "A policy and a value, by league self-play",
            "train ppo --steps 5000000 --out runs/ppo", Hosting::all_ranks},
           run_train_ppo);
  list.add({"train sac", "A policy, by discrete soft actor-critic",
            "train sac --against sample-mcts --out runs/sac", Hosting::all_ranks},
           run_train_sac);
  list.add({"train research", "Embed rounds with CPC, and score states with GLOD",
            "train research --out runs/research", Hosting::all_ranks},
           run_train_research);
}

}  // namespace icebreaker
