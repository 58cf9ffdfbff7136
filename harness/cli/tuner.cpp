#include "harness/cli/tuner.hpp"

#include <unistd.h>

#include <set>

#include "agents/former_names.hpp"
#include "agents/sealed_file.hpp"
#include "harness/catalogue/bot_file.hpp"
#include "harness/cli/console.hpp"
#include "harness/cli/training_run.hpp"
#include "harness/ladder/summary.hpp"
#include "harness/learning/fine_tuning.hpp"
#include "harness/report/pages.hpp"
#include "harness/tuning/network_tuning.hpp"
#include "harness/tuning/tuning_folder.hpp"
#include "native/profile_choice.hpp"
#include "simulator/error.hpp"
#include "simulator/random.hpp"

namespace icebreaker {
namespace {

using Names = std::vector<std::string>;

// One profile to tune. The general default has no character.
struct Target {
  std::string character;
  bool speedrunning = false;

  [[nodiscard]] std::string file() const {
    return character.empty() ? std::string(default_profile_name)
                             : profile_name(character, speedrunning);
  }
};

bool names_the_network(const std::string& name) { return same_ignoring_case(name, "weights"); }

// The games would say nothing of a parameter that the trial fixes. A run that began by tuning one
// needs it to resume.
Names without_fixed(Names tuned, std::string_view agent, const ParameterValues& trial,
                    const Json& stored) {
  const Json tuned_before = stored.value("tuned", Json::array());
  std::erase_if(tuned, [&](const std::string& name) {
    return std::ranges::count(tuned_before, Json(first_name(agent, name))) == 0 &&
           std::ranges::any_of(
               trial, [&](const auto& value) { return same_parameter(agent, value.first, name); });
  });
  return tuned;
}

Names fixed_by_trial(std::string_view agent, const Names& tuned, const ParameterValues& trial) {
  Names warnings;
  const Names free = without_fixed(tuned, agent, trial, Json::object());
  for (const std::string& name : tuned) {
    if (std::ranges::count(free, name) == 0)
      warnings.push_back(concat("--trial fixes ", name,
                                " in every game, so the games can say nothing of its value."));
  }
  return warnings;
}

Entrant entrant_for_start(AgentSpec start, const ParameterValues& trial) {
  override_values(start, trial);
  std::string shown_name(find_agent(start.name).shown_name);
  return {"the start", std::move(shown_name), std::move(start)};
}

class Tuner {
 public:
  static constexpr std::size_t league_size = 3;

  explicit Tuner(const TuneOptions& options)
      : options_(options),
        catalogue_(options.venue, tell),
        games_(games_from(options, catalogue_, league_size)),
        agent_(find_profiles(one_of_ours(options.agent)).general.agent.name),
        parameters_("tune " + agent_, parse_values(options.settings)),
        settings_(agent_, parameters_),
        number_settings_(parameters_.declared()),
        network_settings_(parameters_) {
    parameters_.reject_unknown();
    if (options.terms.time_mode && (options.all || options.league == "speedrunning"))
      throw InputError(
          "Time mode has no knock-outs, so Speedrunning cannot be tuned in it. Give --league "
          "standard or general.");
    if (is_evolved(agent_) && !options.only.empty())
      throw InputError(agent_, " is evolved whole, so --only does not apply.");
    folder_ = options.out.empty() ? new_run_folder("tune") : fs::path(options.out);
    destination_ = !options.profiles.empty()
                       ? fs::path(options.profiles)
                       : home_of_profiles(options.agent).value_or(folder_ / "profiles");
    // This refuses a folder of another agent's profiles.
    find_profiles(agent_, destination_);
    make_folder(destination_);
    if (access(destination_.c_str(), W_OK) != 0)
      throw InputError("Cannot write to ", destination_.string(),
                       ". Give a folder of your own with --profiles.");
  }

  void run() {
    tell_how_to_resume("The journals are", folder_, options_);
    note(stale_bots_in(find_profiles(options_.agent)));
    Json results = Json::array();
    for (const Target& target : targets()) results.push_back(tune(target));
    if (options_.json) print(json_text({{"profiles", results}, {"warnings", warnings_}}) + "\n");
  }

 private:
  [[nodiscard]] std::vector<Target> targets() const {
    std::vector<Target> targets;
    const bool general =
        options_.league == "general" || (options_.league.empty() && options_.characters.empty());
    if (options_.all || general) targets.push_back({});
    std::set<std::string> seen;
    for (const GameSpec& game : games_) {
      const std::string& character = game.characters.p1;
      if (!seen.insert(character).second) continue;
      if (options_.all || (!general && options_.league != "speedrunning"))
        targets.push_back({character, false});
      if (options_.all || options_.league == "speedrunning") targets.push_back({character, true});
    }
    return targets;
  }

  static AgentSpec chosen_for(const Target& target, const ProfileSet& profiles) {
    return choose_agent(profiles.general.agent, profiles.by_league, target.character,
                        target.speedrunning);
  }

  // The first champion's profile, if the run began with that.
  [[nodiscard]] std::optional<AgentSpec> outdated_start(const Target& target,
                                                        const TuningFolder& folder) const {
    const std::optional<ProfileSet> first = first_champion_as(options_.agent);
    if (!first || !folder.started_from(chosen_for(target, *first))) return std::nullopt;
    return chosen_for(target, *first);
  }

  [[nodiscard]] AgentSpec asked_for(const Target& target, const TuningFolder& folder) const {
    if (std::optional<AgentSpec> start = outdated_start(target, folder)) return *start;
    return chosen_for(target, find_profiles(options_.agent, destination_));
  }

  // Its winner has never met today's champion, and so must not displace it.
  [[nodiscard]] bool is_outdated(const TuningFolder& folder, const Target& target) const {
    return outdated_start(target, folder) &&
           fs::equivalent(destination_, resource("aiData/icebreaker"));
  }

  // 0 if the network is to stay as it is, as it does in a run that began so.
  int network_steps_for(const Target& target, const AgentSpec& asked, const Json& stored) {
    const bool is_named = std::ranges::any_of(options_.only, names_the_network);
    const bool is_possible = trainable_network_of(asked, target.speedrunning).has_value();
    if (is_named && !is_possible)
      throw InputError(
          agent_,
          " has no network that can be trained in this league. Take weights out of --only.");
    if (!is_possible || (!options_.only.empty() && !is_named)) return 0;
    const int steps = target.speedrunning ? network_settings_.speedrunning_steps
                                          : network_settings_.standard_steps;
    if (steps == 0 || is_named || stored.contains("network steps")) return steps;
    if (stored.empty() && has_backend()) return steps;
    note({stored.empty()
              ? "This build has no libtorch, so the network stays as it is. ./run installs it."
              : "This run began without training the network, so that stays as it is."});
    return 0;
  }

  // None if the candidates are to meet their own start, since a strong network beats all others.
  [[nodiscard]] Names opponents_for(const Target& target, bool trains) const {
    if (target.speedrunning)
      return {options_.speedrunning_opponent.empty() ? "sample-mcts"
                                                     : options_.speedrunning_opponent};
    if (!options_.against.empty() || trains) return options_.against;
    return is_evolved(agent_) ? Names{"fsm"} : Names{"ppo", "sac", "minimax", "utility"};
  }

  [[nodiscard]] std::vector<Campaign::Arena> arenas_for(const Target& target) const {
    std::vector<Campaign::Arena> arenas;
    const auto is_secret = [](const std::string& name) {
      return name == "GARNET" || name == "LUD";
    };
    for (const GameSpec& game : games_) {
      if (!target.character.empty() && game.characters.p1 != target.character) continue;
      const bool secret = is_secret(game.characters.p1) || is_secret(game.characters.p2);
      arenas.push_back(
          {game, options_.variants == "always" || (options_.variants == "auto" && secret)});
    }
    return arenas;
  }

  [[nodiscard]] Json settings_json(const Schedule& schedule, const Names& tuned) {
    Json json{{"command", "tune"},
              {"agent", options_.agent},
              {"seed", options_.seed},
              {"opponents", Json::array()},
              {"variants", options_.variants},
              {"tuned", Json::array()},
              {"trial", stored_values(agent_, values_with_paths(options_.trial))}};
    for (const Entrant& opponent : schedule.entrants) json["opponents"].push_back(opponent.typed);
    for (const std::string& name : tuned) json["tuned"].push_back(first_name(agent_, name));
    for (const Parameter& parameter : number_settings_) json[parameter.name] = parameter.value;
    json.update(contents_json(schedule, catalogue_));
    if (is_bot_file(agent_)) json["contents of the bot"] = contents_of({agent_});
    return json;
  }

  // A finished profile's opponent may be the very folder that the run has since improved.
  void forget_own_profiles(Json& settings, const Schedule& schedule) const {
    for (const Entrant& opponent : schedule.entrants) {
      const auto home = opponent.is_ours() ? home_of_profiles(opponent.typed) : std::nullopt;
      if (std::error_code missing; home && fs::equivalent(*home, destination_, missing))
        settings.erase("contents of " + opponent.typed);
    }
  }

  Json tune(const Target& target) {
    const fs::path path = folder_ / fs::path(target.file()).stem();
    const fs::path installed = find_ignoring_case(destination_, target.file());
    const TuningFolder folder(path, installed, tell);
    const Json stored = journalled_settings(path / "journal.jsonl");
    const AgentSpec asked = asked_for(target, folder);
    const int network_steps = network_steps_for(target, asked, stored);
    const Schedule schedule = schedule_from(options_, opponents_for(target, network_steps > 0),
                                            catalogue_, league_size, stored);
    Names tuned =
        options_.only.empty() ? tunable_parameters(asked, target.speedrunning) : options_.only;
    std::erase_if(tuned, names_the_network);
    const ParameterValues trial = values_with_paths(options_.trial);
    if (options_.only.empty()) {
      const Names all = std::exchange(tuned, without_fixed(tuned, agent_, trial, stored));
      if (tuned.empty() && !all.empty() && network_steps == 0)
        throw InputError(fixed_by_trial(agent_, all, trial).front(), " Take it out of --trial.");
    }
    const std::uint64_t seed = derive_seed(options_.seed, checksum(target.file()));
    // Every mistake in the command is found before anything is written.
    AgentSpec tried = asked;
    override_values(tried, trial);
    const auto optimiser_from = [&](const AgentSpec& agent) {
      return tuned.empty() && network_steps > 0 ? make_keeper(agent)
                                                : make_optimiser(agent, tuned, settings_, seed);
    };
    optimiser_from(asked);
    require_room_for_page(path / "history.html");
    note(lineup_warnings(schedule, options_));
    note(fixed_by_trial(agent_, tuned, trial));

    Json settings = settings_json(schedule, tuned);
    if (network_steps > 0 || stored.contains("network steps"))
      settings["network steps"] = network_steps;
    for (const auto& [name, file] : tried.files) {
      if (trial.contains(name))
        settings["contents of the trial's " + name] = fingerprint(file->text);
    }
    if (fs::exists(folder.winner_file())) forget_own_profiles(settings, schedule);
    Journal journal(path / "journal.jsonl", settings);
    const AgentSpec start =
        folder.start(asked, journal.has_games() || fs::exists(path / "network/checkpoint"));
    Campaign::Plan plan{
        start, trial, schedule.entrants, arenas_for(target), target.speedrunning, settings_, seed};
    if (plan.opponents.empty()) plan.opponents.push_back(entrant_for_start(start, trial));
    if (tuned.empty() && network_steps > 0) plan.settings.generations = 0;
    settings["seed"] = seed;
    Campaign campaign(
        plan,
        optimiser_from(network_steps == 0 ? start
                                          : with_tuned_network(plan,
                                                               {.kind = "ppo",
                                                                .folder = path / "network",
                                                                .settings = settings,
                                                                .command = options_.command_line,
                                                                .steps = network_steps},
                                                               target)));
    play(campaign, journal, target.file(), path);
    note(campaign.warnings(path / "logs"));
    return conclude(campaign, folder, start, target);
  }

  // Jars and Python bots cannot be trained against.
  AgentSpec with_tuned_network(const Campaign::Plan& plan, const TrainingRun& run,
                               const Target& target) {
    std::vector<Entrant> pool;
    if (target.speedrunning ? !options_.speedrunning_opponent.empty() : !options_.against.empty())
      std::ranges::copy_if(plan.opponents, std::back_inserter(pool), &Entrant::is_ours);
    NetworkTuning tuning(plan, std::move(pool), catalogue_, crew_for(options_));
    train_aloud(tuning.trainer(), run, target.file());
    return tuning.agent(concat("icebreaker tune, for ", target.file(), ": see its profile"));
  }

  // Installs the winner if it is confirmed, and reports.
  Json conclude(const Campaign& campaign, const TuningFolder& folder, const AgentSpec& start,
                const Target& target) {
    const fs::path path = folder_ / fs::path(target.file()).stem();
    const fs::path installed = find_ignoring_case(destination_, target.file());
    const Profile winner{campaign.optimiser().winner(), options_.command_line};
    folder.keep_winner(winner);
    if (campaign.confirmed() && folder.may_replace_target() && !is_outdated(folder, target)) {
      if (folder.target_differs_from(start)) {
        note({concat("The run did not start from ", installed.string(),
                     ", so its winner was never compared with that profile. The old one is kept "
                     "beside it.")});
        set_aside(installed, tell);
      }
      install(winner, installed);
    }
    const bool is_installed = campaign.confirmed() && folder.target_is_winner();
    if (campaign.confirmed() && !is_installed) {
      note({concat(installed.string(),
                   " is not the profile that this run set out to replace, so it is left as it is. "
                   "The winner is ",
                   folder.winner_file().string())});
    }
    report(campaign, target, path);
    tell(concat(is_installed ? "The winner is " + installed.string()
                             : installed.string() + " is left as it was",
                ". The history is ", (path / "history.html").string()));
    return {{"profile", installed.string()},
            {"better", campaign.confirmed()},
            {"installed", is_installed},
            {"winner", winner.agent.values},
            {"gain", estimate_json(campaign.gain())}};
  }

  void report(const Campaign& campaign, const Target& target, const fs::path& path) const {
    Table verdict = campaign.verdict();
    verdict.title = concat(target.file(), ", on fresh seeds");
    const Table description = campaign.optimiser().description();
    write_file(path / "history.html", figures_page({concat("Tuning ", agent_),
                                                    options_.command_line,
                                                    {verdict, warnings_table(warnings_),
                                                     description, campaign.optimiser().lineage()},
                                                    {campaign.history()}}));
    if (!options_.json) print_tables({description, verdict});
  }

  void note(const Names& warnings) {
    for (const std::string& warning : warnings) {
      if (std::ranges::find(warnings_, warning) == warnings_.end())
        warn(warnings_.emplace_back(warning));
    }
  }

  void play(Campaign& campaign, Journal& journal, const std::string& label,
            const fs::path& folder) {
    std::optional<Progress> progress;
    const GameRun run = campaign.run([&](std::int64_t played, const std::string& status) {
      if (progress && progress->due()) progress->show(played, concat(label, ", ", status));
    });
    progress.emplace(run.games);
    const RunOutcome outcome =
        run_games(run, journal, venue_for(options_, folder), crew_for(options_));
    if (outcome.is_cut_short) {
      throw InputError("The run in ", folder.string(), " cannot go on after an upgrade. ",
                       outcome.changes.front(),
                       " Finish it with the build that began it, or choose another --out.");
    }
    for (const std::string& change : outcome.changes)
      note({"These results are from before an upgrade. " + change});
  }

  // A new folder first gets the agent's other profiles, so that it can be played and packaged.
  void install(const Profile& winner, const fs::path& path) const {
    if (!has_profiles(destination_)) {
      const ProfileSet profiles = find_profiles(options_.agent);
      for (const auto& [name, profile] : profiles.by_league) {
        if (!fs::exists(find_ignoring_case(destination_, name)))
          write_profile(destination_ / name, profile, tell);
      }
      write_profile(destination_ / default_profile_name, profiles.general, tell);
    }
    write_profile(find_ignoring_case(destination_, path.filename().string()), winner, tell);
  }

  const TuneOptions& options_;
  Catalogue catalogue_;
  std::vector<GameSpec> games_;
  std::string agent_;
  Parameters parameters_;
  TuningSettings settings_;
  std::vector<Parameter> number_settings_;
  NetworkTuningSettings network_settings_;
  fs::path folder_;
  fs::path destination_;
  Names warnings_;
};

}  // namespace

ExitCode run_tune(const TuneOptions& options) {
  Tuner(options).run();
  return ExitCode::success;
}

}  // namespace icebreaker
