// The commands of the group `sounds`.
#include <fmt/core.h>

#include <boost/algorithm/string/join.hpp>

#include "harness/cli/commands.hpp"
#include "harness/cli/shared_options.hpp"
#include "harness/jobs/hearing/design_trial.hpp"
#include "harness/jobs/media/design_check.hpp"
#include "harness/jobs/serve/player_names.hpp"

namespace icebreaker {
namespace {

struct SoundsCheckOptions : Options<DesignTrialConfig> {
  void declare(CLI::App& command) override {
    command.add_option("folder", folder, "A folder of WAV files")->required()->type_name("DIR");
    declare_json(command, json);
    json = false;
    CLI::Option* playing = command.add_flag(
        "--play", plays,
        "Also let the agent blind play on it, and say how well it followed the fight");
    CLI::App& trial = *command.add_option_group("With --play");
    trial.add_option("--against", against, "Its opponent, which sees (default: ppo)")
        ->type_name("AGENT");
    declare_characters(trial, *this, "The character (default: ZEN, else FLOE)");
    declare_games(trial, *this, "Games of three rounds (default: 20)");
    declare_seed_and_jobs(trial, *this);
    for (CLI::Option* option : trial.get_options()) option->needs(playing);
  }

  std::string folder;
  bool plays = false;
};

constexpr std::string_view whose_measure =
    "This is Icebreaker's own measure. The sound design track scores a design otherwise, with "
    "audio models and a bot that it trains.";

Json trial_json(const DesignTrial& trial, const std::string& against) {
  const auto share_json = [](const Sample& sample) {
    const Estimate share = sample.share();
    return Json{
        {"share", share.value}, {"low", share.low}, {"high", share.high}, {"of", sample.size()}};
  };
  return {{"against", against},
          {"rounds_won", share_json(trial.rounds_won)},
          {"place", share_json(trial.place)},
          {"action", share_json(trial.action)},
          {"note", whose_measure}};
}

void print_trial(const DesignTrial& trial, const std::string& against) {
  const auto line = [](std::string_view what, const Sample& sample, std::string_view units) {
    const Estimate share = sample.share().times(100);
    print(fmt::format("  {:<42}{:5.1f}% ({:.1f}-{:.1f}) of {} {}\n", what, share.value, share.low,
                      share.high, sample.size(), units));
  };
  print(concat("\nPlaying by these sounds alone against ", printable(against),
               ", with 95% intervals:\n"));
  line("It won", trial.rounds_won, "rounds");
  line(concat("It knew the opponent's place to ", near_enough, " pixels"), trial.place, "frames");
  line("It knew the opponent's action", trial.action, "frames");
  print(concat(whose_measure, "\n"));
}

Json design_json(const DesignReport& report) {
  Json json{{"folder", report.folder.string()},
            {"sounds", report.sounds_read},
            {"findings", Json::array()},
            {"alike", Json::array()}};
  for (const DesignReport::Finding& finding : report.findings)
    json["findings"].push_back({{"file", finding.file},
                                {"kind", finding.kind},
                                {"mistake", finding.is_mistake()},
                                {"text", finding.text}});
  for (const DesignReport::Confusion& group : report.confusions)
    json["alike"].push_back({{"sounds", group.cues}, {"identical", group.are_identical}});
  return json;
}

void print_design(const DesignReport& report, std::ptrdiff_t mistakes) {
  for (const bool of_mistakes : {true, false}) {
    for (const DesignReport::Finding& finding : report.findings) {
      if (finding.is_mistake() == of_mistakes)
        print(concat(of_mistakes ? "Mistake: " : "Note: ", printable(finding.text), "\n"));
    }
  }
  if (!report.confusions.empty()) print("These cannot be told apart by ear:\n");
  for (const DesignReport::Confusion& group : report.confusions)
    print(concat("  ", boost::join(group.cues, ", "),
                 group.are_identical ? "\n" : " (nearly the same)\n"));
  print(concat(printable(report.folder.string()), " has ", report.sounds_read,
               " sounds that are played, and ", mistakes == 0 ? "no" : to_text(mistakes),
               mistakes == 1 ? " mistake.\n" : " mistakes.\n"));
}

ExitCode run_sounds_check(const SoundsCheckOptions& options) {
  const DesignReport report = check_design(options.folder);
  const std::ptrdiff_t mistakes =
      std::ranges::count_if(report.findings, &DesignReport::Finding::is_mistake);
  Json json = design_json(report);
  if (!options.json) print_design(report, mistakes);
  if (options.plays) {
    DesignTrialConfig config = options;
    config.venue.media.sounds = report.folder;
    const DesignTrial trial = try_design(config, console());
    json["trial"] = trial_json(trial, options.against);
    if (!options.json) print_trial(trial, options.against);
  }
  if (options.json) print_json(json);
  return mistakes == 0 ? ExitCode::success : ExitCode::failed_check;
}

}  // namespace

void add_sound_commands(CommandList& list) {
  list.add_group({"sounds", "Check a sound design", "sounds check data/sounds"});
  list.add({"sounds check",
            "Find mistakes in a sound design, and moves that cannot be told apart by ear",
            "sounds check data/sounds --play"},
           run_sounds_check);
}

}  // namespace icebreaker
