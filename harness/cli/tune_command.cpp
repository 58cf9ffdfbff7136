// tune.
#include <unistd.h>

#include <set>

#include "agents/former_names.hpp"
#include "agents/sealed_file.hpp"
#include "harness/catalogue/bot_file.hpp"
#include "harness/cli/commands.hpp"
#include "harness/cli/console.hpp"
#include "harness/cli/run_setup.hpp"
#include "harness/report/pages.hpp"
#include "harness/tuning/campaign.hpp"
#include "harness/tuning/tuning_folder.hpp"
#include "native/profile_choice.hpp"
#include "simulator/error.hpp"
#include "simulator/random.hpp"

namespace icebreaker {
namespace {

struct TuneOptions : RunOptions {
  void declare(CLI::App& command) override {
    command.add_option("agent", agent, "The agent (default: icebreaker)");
    command
        .add_option("--league", league,
                    "Default: standard with --character, and else general, which is default.json")
        ->transform(CLI::IsMember({"standard", "speedrunning", "general"}, CLI::ignore_case));
    command.add_flag("--all", all, "The general default, and both leagues of each character")
        ->excludes("--league");
    command
        .add_option(
            "--against", against,
            "Standard's pool (default: ppo, sac, minimax and utility; for evolved agents, fsm)")
        ->type_name("AGENT");
    command.add_option("--speedrun-against", speedrunning_opponent, "Default: sample-mcts")
        ->type_name("AGENT");
    command
        .add_option("--profiles", profiles,
                    "The folder of profiles to improve (default: the agent's in aiData)")
        ->type_name("DIR");
    command.add_option("--only", only, "Parameters to tune (default: the league's weights)")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->option_text("NAME,...");
    command
        .add_option("--trial", trial, "Parameters for these games alone, such as a small budget")
        ->type_name("KEY=VALUE,...");
    command
        .add_option("--variants", variants,
                    "Rebalance the character for each game. auto does for GARNET and LUD")
        ->transform(CLI::IsMember({"auto", "always", "never"}, CLI::ignore_case));
    std::vector<Table> tables;
    for (const char* tuned : {"brain", "chain", "traits", "any other agent, by SPSA"}) {
      Parameters parameters("", {});
      static_cast<void>(TuningSettings(tuned, parameters));
      tables.push_back(parameter_table(concat("Settings for ", tuned), parameters.declared()));
    }
    declare_settings(command, settings, tables);
    declare_run(command, "Characters (default: the league's three)",
                "Where the journals and histories go. The same command resumes there");
    declare_patience(command, venue);
    declare_json(command, json);
  }

  std::string agent = "icebreaker";
  std::string league;
  bool all = false;
  std::vector<std::string> against;
  std::string speedrunning_opponent;
  std::string profiles;
  std::vector<std::string> only;
  std::string trial;
  std::string variants = "auto";
  std::string settings;
  bool json = false;
};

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

Names fixed_by_trial(std::string_view agent, const Names& tuned, const ParameterValues& trial) {
  Names warnings;
  for (const std::string& name : tuned) {
    if (std::ranges::any_of(
            trial, [&](const auto& value) { return same_parameter(agent, value.first, name); }))
      warnings.push_back(concat("--trial fixes ", name,
                                " in every game, so the winner's value for it is chance."));
  }
  return warnings;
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
        settings_(agent_, parameters_) {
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

  [[nodiscard]] AgentSpec asked_for(const Target& target) const {
    const ProfileSet profiles = find_profiles(options_.agent, destination_);
    return choose_agent(profiles.general.agent, profiles.by_league, target.character,
                        target.speedrunning);
  }

  [[nodiscard]] Names opponents_for(const Target& target) const {
    if (target.speedrunning)
      return {options_.speedrunning_opponent.empty() ? "sample-mcts"
                                                     : options_.speedrunning_opponent};
    if (!options_.against.empty()) return options_.against;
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

  [[nodiscard]] Json settings_json(const Schedule& schedule, const Target& target,
                                   const Names& tuned) {
    Json json{{"command", "tune"},
              {"agent", options_.agent},
              {"seed", options_.seed},
              {"opponents", opponents_for(target)},
              {"variants", options_.variants},
              {"tuned", Json::array()},
              {"trial", stored_values(agent_, values_with_paths(options_.trial))}};
    for (const std::string& name : tuned) json["tuned"].push_back(first_name(agent_, name));
    for (const Parameter& parameter : parameters_.declared())
      json[parameter.name] = parameter.value;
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
    const Schedule schedule =
        schedule_from(options_, opponents_for(target), catalogue_, league_size);
    const AgentSpec asked = asked_for(target);
    const Names tuned =
        options_.only.empty() ? tunable_parameters(asked, target.speedrunning) : options_.only;
    const ParameterValues trial = values_with_paths(options_.trial);
    const std::uint64_t seed = derive_seed(options_.seed, checksum(target.file()));
    // Every mistake in the command is found before anything is written.
    AgentSpec tried = asked;
    override_values(tried, trial);
    make_optimiser(asked, tuned, settings_, seed);
    require_room_for_page(path / "history.html");
    note(lineup_warnings(schedule, options_));
    note(fixed_by_trial(agent_, tuned, trial));

    const TuningFolder folder(path, installed, tell);
    Json settings = settings_json(schedule, target, tuned);
    for (const auto& [name, file] : tried.files) {
      if (trial.contains(name))
        settings["contents of the trial's " + name] = fingerprint(file->text);
    }
    if (fs::exists(folder.winner_file())) forget_own_profiles(settings, schedule);
    Journal journal(path / "journal.jsonl", settings);
    const AgentSpec start = folder.start(asked, journal.has_games());
    Campaign campaign(
        {start, trial, schedule.entrants, arenas_for(target), target.speedrunning, settings_, seed},
        make_optimiser(start, tuned, settings_, seed));
    play(campaign, journal, target.file(), path);
    note(campaign.warnings(path / "logs"));

    const Profile winner{campaign.optimiser().winner(), options_.command_line};
    folder.keep_winner(winner);
    if (campaign.confirmed() && folder.may_replace_target()) {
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
    const Estimate gain = campaign.gain();
    return {{"profile", installed.string()},
            {"better", campaign.confirmed()},
            {"installed", is_installed},
            {"winner", winner.agent.values},
            {"gain", {{"value", gain.value}, {"low", gain.low}, {"high", gain.high}}}};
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
            const fs::path& folder) const {
    std::optional<Progress> progress;
    const GameRun run = campaign.run([&](std::int64_t played, const std::string& status) {
      if (progress && progress->due()) progress->show(played, concat(label, ", ", status));
    });
    progress.emplace(run.games);
    run_games(run, journal, venue_for(options_, folder), crew_for(options_));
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
  fs::path folder_;
  fs::path destination_;
  Names warnings_;
};

ExitCode run_tune(const TuneOptions& options) {
  Tuner(options).run();
  return ExitCode::success;
}

}  // namespace

void add_tune_command(CommandList& list) {
  list.add(
      {"tune", "Optimise or evolve an agent for a character and a league",
       "tune icebreaker --character ZEN --league speedrunning --out runs/zen", Hosting::all_ranks},
      run_tune);
}

}  // namespace icebreaker
