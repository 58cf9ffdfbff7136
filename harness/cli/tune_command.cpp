// tune.
#include <unistd.h>

#include "agents/sealed_file.hpp"
#include "harness/cli/commands.hpp"
#include "harness/cli/console.hpp"
#include "harness/cli/run_setup.hpp"
#include "harness/tuning/campaign.hpp"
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

class Tuner {
 public:
  explicit Tuner(const Options& options)
      : options_(options),
        catalogue_(options.venue, tell),
        characters_(schedule_from(options, {}, catalogue_, 3).characters),
        agent_(find_profiles(not_a_jar(options.agent)).general.agent.name),
        parameters_("tune " + agent_, parse_values(options.settings)),
        settings_(agent_, parameters_) {
    parameters_.reject_unknown();
    if (is_evolved(agent_) && !options.only.empty())
      throw InputError(agent_, " is evolved whole, so --only does not apply.");
    folder_ = options.out.empty() ? new_run_folder("tune") : fs::path(options.out);
    destination_ = !options.profiles.empty()
                       ? fs::path(options.profiles)
                       : home_of_profiles(options.agent).value_or(folder_ / "profiles");
    make_folder(destination_);
    if (access(destination_.c_str(), W_OK) != 0)
      throw InputError("Cannot write to ", destination_.string(),
                       ". Give a folder of your own with --profiles.");
  }

  void run() {
    tell_how_to_resume("The journals are", folder_, options_);
    Json results = Json::array();
    for (const Target& target : targets()) results.push_back(tune(target));
    if (options_.json) print(json_text({{"profiles", results}}) + "\n");
  }

 private:
  [[nodiscard]] std::vector<Target> targets() const {
    std::vector<Target> targets;
    const bool general =
        options_.league == "general" || (options_.league.empty() && options_.characters.empty());
    if (options_.all || general) targets.push_back({});
    for (const std::string& character : characters_) {
      if (options_.all || (!general && options_.league != "speedrunning"))
        targets.push_back({character, false});
      if (options_.all || options_.league == "speedrunning") targets.push_back({character, true});
    }
    return targets;
  }

  // Kept in the run's folder, so that a resumed run starts where it did, though it has since
  // replaced that profile.
  [[nodiscard]] AgentSpec start_for(const Target& target, const fs::path& folder) const {
    const fs::path kept = folder / "start/start.json";
    if (!fs::exists(kept)) {
      const ProfileSet profiles = find_profiles(options_.agent, destination_);
      write_profile(kept, {choose_agent(profiles.general.agent, profiles.by_league,
                                        target.character, target.speedrunning)});
    }
    return find_profiles(kept.string()).general.agent;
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
    for (const std::string& name :
         target.character.empty() ? characters_ : Names{target.character}) {
      const bool secret = name == "GARNET" || name == "LUD";
      arenas.push_back(
          {name, options_.variants == "always" || (options_.variants == "auto" && secret)});
    }
    return arenas;
  }

  [[nodiscard]] Json settings_json(const Schedule& schedule, const Target& target,
                                   const Names& tuned) {
    Json json{{"command", "tune"},
              {"agent", options_.agent},
              {"seed", options_.seed},
              {"opponents", opponents_for(target)},
              {"characters", schedule.characters},
              {"variants", options_.variants},
              {"tuned", tuned},
              {"trial", parse_values(options_.trial)}};
    for (const Parameter& parameter : parameters_.declared())
      json[parameter.name] = parameter.value;
    json.update(contents_json(schedule, options_.venue, catalogue_));
    return json;
  }

  Json tune(const Target& target) {
    const fs::path folder = folder_ / fs::path(target.file()).stem();
    const Schedule schedule =
        schedule_from(options_, opponents_for(target), catalogue_, characters_.size());
    const AgentSpec start = start_for(target, folder);
    const Names tuned =
        options_.only.empty() ? tunable_parameters(start, target.speedrunning) : options_.only;
    const ParameterValues trial = parse_values(options_.trial);
    parameters_of({agent_, trial});
    const std::uint64_t seed = derive_seed(options_.seed, checksum(target.file()));
    Campaign campaign(
        {start, trial, schedule.entrants, arenas_for(target), target.speedrunning, settings_, seed},
        make_optimiser(start, tuned, settings_, seed));
    Journal journal(folder / "journal.jsonl", settings_json(schedule, target, tuned));
    play(campaign, journal, target.file(), folder);

    const Profile winner{campaign.optimiser().winner(), options_.command_line};
    const fs::path installed = destination_ / target.file();
    // A finished run that is repeated must not undo later tuning.
    if (!fs::exists(folder / "winner.json") && campaign.confirmed()) install(winner, installed);
    write_profile(folder / "winner.json", winner);

    Table verdict = campaign.verdict();
    verdict.title = concat(target.file(), ", on fresh seeds");
    const Table description = campaign.optimiser().description();
    write_file(folder / "history.html",
               figures_page({concat("Tuning ", agent_),
                             options_.command_line,
                             {verdict, description, campaign.optimiser().lineage()},
                             {campaign.history()}}));
    if (!options_.json) print_tables({description, verdict});
    tell(concat(campaign.confirmed() ? "The winner is " + installed.string()
                                     : installed.string() + " is left as it was",
                ". The history is ", (folder / "history.html").string()));
    const Estimate gain = campaign.gain();
    return {{"profile", installed.string()},
            {"better", campaign.confirmed()},
            {"winner", winner.agent.values},
            {"gain", {{"value", gain.value}, {"low", gain.low}, {"high", gain.high}}}};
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
    if (!fs::exists(find_ignoring_case(destination_, default_profile_name))) {
      const ProfileSet profiles = find_profiles(options_.agent);
      for (const auto& [name, profile] : profiles.by_league)
        write_profile(destination_ / name, profile);
      write_profile(destination_ / default_profile_name, profiles.general);
    }
    write_profile(find_ignoring_case(destination_, path.filename().string()), winner);
  }

  const Options& options_;
  Catalogue catalogue_;
  Names characters_;
  std::string agent_;
  Parameters parameters_;
  TuningSettings settings_;
  fs::path folder_;
  fs::path destination_;
};

}  // namespace

ExitCode run_tune(const Options& options) {
  Tuner(options).run();
  return ExitCode::success;
}

}  // namespace icebreaker
