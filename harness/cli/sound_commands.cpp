// The commands of the group `sounds`.
#include <boost/algorithm/string/join.hpp>

#include "harness/cli/commands.hpp"
#include "harness/cli/shared_options.hpp"
#include "harness/jobs/media/design_check.hpp"

namespace icebreaker {
namespace {

struct SoundsCheckOptions : CommandOptions {
  void declare(CLI::App& command) override {
    command.add_option("folder", folder, "A folder of WAV files")->required()->type_name("DIR");
    declare_json(command, json);
  }

  std::string folder;
  bool json = false;
};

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
  options.json ? print_json(design_json(report)) : print_design(report, mistakes);
  return mistakes == 0 ? ExitCode::success : ExitCode::failed_check;
}

}  // namespace

void add_sound_commands(CommandList& list) {
  list.add_group({"sounds", "Check a sound design", "sounds check data/sounds"});
  list.add(
      {"sounds check", "Name a design's mistakes, and the moves that cannot be told apart by ear",
       "sounds check data/sounds", Hosting::no_agents},
      run_sounds_check);
}

}  // namespace icebreaker
