#include "harness/jobs/tuning/tuner.hpp"

#include <unistd.h>

#include <set>

#include "agents/formats/sealed_file.hpp"
#include "harness/base/support/interrupt.hpp"
#include "harness/jobs/ladder/style_league.hpp"
#include "harness/jobs/ladder/summary.hpp"
#include "harness/jobs/learning/fine_tuning.hpp"
#include "harness/jobs/tuning/network_tuning.hpp"
#include "harness/jobs/tuning/tuning_folder.hpp"
#include "harness/lineup/catalogue/bot_file.hpp"
#include "harness/runs/report/pages.hpp"
#include "harness/runs/runner/run_setup.hpp"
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
  bool is_for_style = false;

  [[nodiscard]] bool meets_sample() const { return speedrunning || is_for_style; }
  [[nodiscard]] std::string file() const {
    if (is_for_style) return style_profile_name(character);
    return character.empty() ? std::string(default_profile_name)
                             : profile_name(character, speedrunning);
  }
};

bool names_the_network(const std::string& name) { return same_ignoring_case(name, "weights"); }

// The games would say nothing of such a parameter.
bool is_fixed_by(const ParameterValues& trial, const std::string& name) {
  return std::ranges::any_of(
      trial, [&](const auto& value) { return same_ignoring_case(value.first, name); });
}

std::string fixed_warning(const std::string& name) {
  return concat("--trial fixes ", name,
                " in every game, so the games can say nothing of its value.");
}

std::string conclusion_text(const Campaign& campaign, const fs::path& profile, bool is_installed,
                            const TuningFolder& folder) {
  if (is_installed)
    return concat(
        "The profile was replaced. The winner beat the starting profile on fresh seeds, and is "
        "now ",
        profile.string(), ".");
  return concat("The profile was not replaced, ",
                campaign.confirmed() ? "although the winner beat the starting profile"
                                     : "because the winner was not shown to be better",
                " on fresh seeds. ", profile.string(), " is as it was, and the winner is kept as ",
                folder.winner_file().string(), ".");
}

class Tuner {
 public:
  Tuner(const TuneConfig& config, const JobControl& control)
      : config_(config),
        control_(control),
        trial_(values_with_paths(config.trial)),
        catalogue_(config.venue, control.notify),
        games_(games_from(config, catalogue_, league_characters)),
        agent_(find_profiles(one_of_ours(config.agent)).general.agent.name),
        parameters_("tune " + agent_, parse_values(config.settings)),
        settings_(find_agent(agent_).tuning.method, parameters_),
        number_settings_(parameters_.declared()),
        network_settings_(parameters_) {
    parameters_.reject_unknown();
    if (config.terms.time_mode && (config.all || config.league == "speedrunning"))
      throw InputError(
          "Time mode has no knock-outs, so Speedrunning cannot be tuned in it. Give --league "
          "standard or general.");
    if (is_evolved(agent_) && !config.only.empty())
      throw InputError(agent_,
                       " evolves all of its parameters together, so --only does not apply.");
    folder_ = run_folder(config, "tune");
    destination_ = !config.profiles.empty()
                       ? fs::path(config.profiles)
                       : home_of_profiles(config.agent).value_or(folder_ / "profiles");
    // This refuses a folder of another agent's profiles.
    find_profiles(agent_, destination_);
    make_folder(destination_);
    if (access(destination_.c_str(), W_OK) != 0)
      throw InputError("Cannot write to ", destination_.string(),
                       ". Give a folder of your own with --profiles.");
  }

  Json run(const Names& warnings) {
    note(warnings);
    control_.notify(how_to_resume("The journals are", folder_, config_));
    note(stale_bots_in(find_profiles(config_.agent)));
    Json results = Json::array();
    for (const Target& target : targets()) results.push_back(tune(target));
    return {{"profiles", results}, {"warnings", warnings_}};
  }

 private:
  [[nodiscard]] std::vector<Target> targets() const {
    std::vector<Target> targets;
    const bool general =
        config_.league == "general" || (config_.league.empty() && config_.characters.empty());
    if (config_.all || general) targets.push_back({});
    std::set<std::string> seen;
    for (const GameSpec& game : games_) {
      const std::string& character = game.characters.p1;
      if (!seen.insert(character).second) continue;
      if (config_.all || (!general && config_.league != "speedrunning"))
        targets.push_back({character, false, config_.league == "style"});
      if (config_.all || config_.league == "speedrunning") targets.push_back({character, true});
    }
    return targets;
  }

  [[nodiscard]] fs::path folder_of(const Target& target) const {
    return folder_ / fs::path(target.file()).stem();
  }

  [[nodiscard]] AgentSpec todays_profile(const Target& target) const {
    const ProfileSet profiles = find_profiles(config_.agent, destination_);
    return target.is_for_style ? style_agent_for(profiles, target.character)
                               : profiles.agent_for(target.character, target.speedrunning);
  }

  // Where an upgrade has changed what a name means, the run keeps the profile that it began with.
  [[nodiscard]] std::optional<AgentSpec> outdated_start(const Target& target,
                                                        const TuningFolder& folder) const {
    if (!names_shipped_agent(config_.agent) || !has_games_of_another_build(folder_of(target)))
      return std::nullopt;
    const std::optional<AgentSpec> start = folder.kept_start();
    return start && !are_alike(*start, todays_profile(target)) ? start : std::nullopt;
  }

  // 0 if the network is to stay as it is, as it does in a run that began so.
  int network_steps_for(const Target& target, const AgentSpec& asked,
                        const std::optional<Manifest::Tuning>& stored) {
    const bool is_named = std::ranges::any_of(config_.only, names_the_network);
    const bool is_possible = trainable_network_of(asked).has_value();
    if (is_named && !is_possible)
      throw InputError(agent_, " has no network that can be trained. Take weights out of --only.");
    if (!is_possible || (!config_.only.empty() && !is_named)) return 0;
    const int steps = target.meets_sample() ? network_settings_.speedrunning_steps
                                            : network_settings_.standard_steps;
    if (steps == 0 || is_named || !stored || stored->network_steps > 0) return steps;
    note({"This run began without training the network, so that stays as it is."});
    return 0;
  }

  // None if the candidates are to meet their own start, since a strong network beats all others.
  [[nodiscard]] Names opponents_for(const Target& target, bool trains) const {
    if (target.speedrunning)
      return {config_.speedrunning_opponent.empty() ? "sample-mcts"
                                                    : config_.speedrunning_opponent};
    if (target.is_for_style && config_.against.empty()) return {"sample-mcts"};
    if (!config_.against.empty() || trains) return config_.against;
    return is_evolved(agent_) ? Names{"fsm"} : Names{"ppo", "sac", "minimax", "utility"};
  }

  [[nodiscard]] std::vector<Campaign::Scenario> scenarios_for(const Target& target) const {
    std::vector<Campaign::Scenario> scenarios;
    const auto is_secret = [](const std::string& name) {
      return name == "GARNET" || name == "LUD";
    };
    for (const GameSpec& game : games_) {
      if (!target.character.empty() && game.characters.p1 != target.character) continue;
      const bool secret = is_secret(game.characters.p1) || is_secret(game.characters.p2);
      scenarios.push_back(
          {game, config_.variants == "always" || (config_.variants == "auto" && secret)});
    }
    return scenarios;
  }

  // A run that is resumed goes on with those that it began with.
  Names parameters_to_tune(const Target& target, const AgentSpec& asked, bool trains,
                           const std::optional<Manifest::Tuning>& stored) const {
    Names tuned = config_.only;
    std::erase_if(tuned, names_the_network);
    if (!config_.only.empty()) return tuned;
    if (stored) return stored->tuned;
    const Names all = tunable_parameters(asked, target.speedrunning);
    std::ranges::copy_if(all, std::back_inserter(tuned),
                         [&](const std::string& name) { return !is_fixed_by(trial_, name); });
    if (tuned.empty() && !all.empty() && !trains)
      throw InputError(fixed_warning(all.front()), " Take it out of --trial.");
    return tuned;
  }

  Manifest manifest_of(const std::vector<Entrant>& opponents, const AgentSpec& tried,
                       const Names& tuned, int network_steps) {
    Manifest manifest = manifest_for("tune", config_.seed, opponents, games_, catalogue_);
    Manifest::Tuning tuning{
        .agent = config_.agent,
        .bot = is_bot_file(agent_) ? ContentHash::of(bot_file_contents(agent_)) : ContentHash(),
        .variants = config_.variants,
        .tuned = tuned,
        .trial = trial_,
        .settings = values_of(number_settings_),
        .network_steps = network_steps};
    for (const auto& [name, file] : tried.files) {
      if (trial_.contains(name)) tuning.trial_files[name] = ContentHash::of(file->text);
    }
    manifest.tuning = std::move(tuning);
    return manifest;
  }

  // A finished profile's opponent may be the very folder that the run has since improved.
  void forget_own_profiles(Manifest& manifest, const Names& opponents) const {
    for (const std::string& opponent : opponents) {
      if (names_jar(opponent) || names_python_bot(opponent)) continue;
      const auto home = home_of_profiles(opponent);
      if (std::error_code missing; home && fs::equivalent(*home, destination_, missing))
        manifest.contents.erase(as_utf8(opponent));
    }
  }

  Json tune(const Target& target) {
    const fs::path path = folder_of(target);
    const TuningFolder folder(path, find_ignoring_case(destination_, target.file()),
                              target.speedrunning, control_.notify);
    const std::optional<Manifest::Tuning> stored =
        journalled_manifest(path).value_or(Manifest()).tuning;
    const std::optional<AgentSpec> outdated = outdated_start(target, folder);
    const AgentSpec asked = outdated ? *outdated : todays_profile(target);
    const int network_steps = network_steps_for(target, asked, stored);
    const Names opponent_names = opponents_for(target, network_steps > 0);
    const std::vector<Entrant> opponents =
        find_entrants(opponent_names, config_.venue, manifest_of_another_build(path), control_);
    const Names tuned = parameters_to_tune(target, asked, network_steps > 0, stored);
    const bool only_trains = tuned.empty() && network_steps > 0;
    const std::uint64_t seed = derive_seed(config_.seed, checksum(target.file()));
    const auto optimiser_from = [&](const AgentSpec& agent) {
      return only_trains ? make_fixed_winner(agent) : make_optimiser(agent, tuned, settings_, seed);
    };
    // Every mistake in the command is found before anything is written.
    const AgentSpec tried = in_trial(asked);
    optimiser_from(asked);
    require_room_for_page(path / "history.html");
    note(lineup_warnings(opponents, config_, control_));
    for (const std::string& name : tuned) {
      if (is_fixed_by(trial_, name)) note({fixed_warning(name)});
    }

    Manifest manifest = manifest_of(opponents, tried, tuned, network_steps);
    if (fs::exists(folder.winner_file())) forget_own_profiles(manifest, opponent_names);
    Journal journal(path, manifest);
    const AgentSpec start =
        folder.start(asked, journal.has_games() || fs::exists(path / "network/checkpoint"));
    Campaign::Plan plan{
        start,     trial_, opponents,          scenarios_for(target), target.speedrunning,
        settings_, seed,   target.is_for_style};
    if (opponents.empty())
      plan.opponents.push_back(native_entrant("the start", {{in_trial(start)}}));
    if (only_trains) plan.settings.generations = 0;
    manifest.seed = seed;
    const TrainingRun training{.kind = "ppo",
                               .folder = path / "network",
                               .manifest = manifest,
                               .command = config_.command_line,
                               .steps = network_steps,
                               .label = target.file()};
    Campaign campaign(
        plan,
        optimiser_from(network_steps == 0 ? start : with_tuned_network(plan, training, target)));
    play(campaign, journal, target.file(), path);
    note(campaign.warnings(path / "logs"));
    // Its winner has never met what we ship today, and so must not displace that.
    const bool is_shipped =
        is_inside(fs::canonical(destination_), fs::canonical(resource("aiData")));
    return conclude(campaign, folder, start, target, !outdated || !is_shipped);
  }

  [[nodiscard]] AgentSpec in_trial(AgentSpec agent) const {
    override_values(agent, trial_);
    return agent;
  }

  // Jars and Python bots cannot be trained against.
  AgentSpec with_tuned_network(const Campaign::Plan& plan, const TrainingRun& run,
                               const Target& target) {
    std::vector<Entrant> pool;
    if (target.speedrunning ? !config_.speedrunning_opponent.empty() : !config_.against.empty())
      std::ranges::copy_if(plan.opponents, std::back_inserter(pool), &Entrant::is_native);
    return tune_network(plan, std::move(pool), catalogue_, workers_for(config_), run, control_);
  }

  // Installs the winner if it is confirmed, and reports.
  Json conclude(const Campaign& campaign, const TuningFolder& folder, const AgentSpec& start,
                const Target& target, bool may_install) {
    const fs::path path = folder_of(target);
    const fs::path installed = find_ignoring_case(destination_, target.file());
    const Profile winner{campaign.optimiser().winner(), config_.command_line};
    folder.keep_winner(winner);
    if (campaign.confirmed() && folder.may_replace_target() && may_install) {
      const bool is_unrelated = folder.target_differs_from(start);
      write_other_profiles();
      if (is_unrelated) {
        note({concat("The run did not start from ", installed.string(),
                     ", so its winner was never compared with that profile. The old one is kept "
                     "beside it.")});
        set_aside(installed, control_.notify);
      }
      write_profile(find_ignoring_case(destination_, target.file()), winner, control_.notify);
    }
    const bool is_installed = campaign.confirmed() && folder.target_is_winner();
    if (campaign.confirmed() && !is_installed) {
      note({concat(installed.string(),
                   " is not the profile that this run set out to replace, so it is left as it is. "
                   "The winner is ",
                   folder.winner_file().string())});
    }
    report(campaign, target, path, conclusion_text(campaign, installed, is_installed, folder));
    control_.notify(concat(is_installed ? "The winner is " + installed.string()
                                        : installed.string() + " is left as it was",
                           ". The history is ", (path / "history.html").string()));
    return {{"profile", installed.string()},
            {"better", campaign.confirmed()},
            {"installed", is_installed},
            {"winner", winner.agent.values},
            {"gain", estimate_json(campaign.gain())}};
  }

  void report(const Campaign& campaign, const Target& target, const fs::path& path,
              const std::string& conclusion) const {
    Table verdict = campaign.verdict();
    verdict.title = concat(target.file(), ", on fresh seeds");
    const Table description = campaign.optimiser().description();
    write_file(path / "history.html",
               figures_page({concat("Tuning ", fs::path(agent_).stem().string()),
                             config_.command_line,
                             {verdict, description, campaign.optimiser().lineage()},
                             {campaign.history()},
                             {conclusion, warnings_}}));
    if (config_.on_verdict) config_.on_verdict({description, verdict});
  }

  void note(const Names& warnings) {
    for (const std::string& warning : warnings) {
      if (std::ranges::find(warnings_, warning) == warnings_.end())
        control_.warn(warnings_.emplace_back(warning));
    }
  }

  void play(Campaign& campaign, Journal& journal, const std::string& label,
            const fs::path& folder) {
    const RunOutcome outcome = run_games(campaign.run(label, control_), journal,
                                         venue_for(config_, folder), workers_for(config_));
    if (outcome.is_cut_short) {
      throw InputError("The run in ", folder.string(), " cannot go on after an upgrade. ",
                       outcome.changes.front(),
                       " Finish it with the build that began it, or choose another --out.");
    }
    for (const std::string& change : outcome.changes)
      note({"These results are from before an upgrade. " + change});
  }

  // A new folder first gets the agent's other profiles, so that it can be played and packaged. The
  // part of default.json that is for Speedrunning gets a file too, or the winner would take it
  // along.
  void write_other_profiles() const {
    const bool is_new = !has_profiles(destination_);
    const ProfileSet profiles =
        is_new ? find_profiles(config_.agent) : find_profiles(agent_, destination_);
    for (const auto& [name, profile] : profiles.by_league) {
      if (!fs::exists(find_ignoring_case(destination_, name)))
        write_profile(destination_ / name, profile, control_.notify);
    }
    if (is_new)
      write_profile(destination_ / default_profile_name, profiles.general, control_.notify);
  }

  const TuneConfig& config_;
  const JobControl& control_;
  ParameterValues trial_;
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

Json run_tuning(const TuneConfig& config, const JobControl& control) {
  const StopScope stop(control.stop);
  TuneConfig prepared = config;
  const Names warnings =
      config.league == "style" ? prepare_for_style(prepared, control.notify) : Names();
  return Tuner(prepared, control).run(warnings);
}

}  // namespace icebreaker
