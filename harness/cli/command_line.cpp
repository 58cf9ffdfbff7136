#include "harness/cli/command_line.hpp"

#include "harness/base/support/crash.hpp"
#include "harness/base/support/interrupt.hpp"
#include "harness/base/support/scratch_folder.hpp"
#include "harness/base/support/version.hpp"
#include "harness/cli/argument_checks.hpp"
#include "harness/cli/character_arguments.hpp"
#include "harness/cli/commands.hpp"
#include "harness/cli/shared_options.hpp"
#include "harness/game/strict/agent_process.hpp"
#include "harness/runs/runner/cluster.hpp"

namespace icebreaker {
namespace {

class CommandLine {
 public:
  CommandLine() {
    app_.formatter(std::make_shared<HelpFormatter>());
    app_.set_version_flag("--version", "icebreaker " + version_text());
    app_.footer(
        "An agent is a name, a profile's .json path, a folder of profiles, a .bot file or a .py "
        "bot,\n"
        "perhaps with :key=value,... after it; or a .jar path, or jar:Name.\nEach command has its "
        "own --help.");
    add_rating_commands(commands_);
    add_replay_commands(commands_);
    left_out_ = add_further_commands(commands_);
    if (!left_out_.empty()) app_.footer(left_out_ + "\n" + app_.get_footer());
    add_information_commands(commands_);
  }

  ExitCode run(const std::vector<std::string>& words) {
    const Launcher launcher;
    // Every rank reads the command line, to know whether it has work. Only the first answers.
    const bool leads = !launcher.has_mpi || launcher.rank == 0;
    if (leads && !words.empty() && !words.front().starts_with('-'))
      require_known_command(app_, words.front(), left_out_);
    try {
      parse(words);
    } catch (const CLI::ParseError& error) {
      return leads ? explain(error) : ExitCode::success;
    }
    const CommandList::Chosen& chosen = commands_.chosen();
    if (!chosen.run) {
      if (leads) tell(app_.help());
      return ExitCode::bad_input;
    }
    if (chosen.hosting != Hosting::no_agents) reserve_standard_output();
    Invocation invocation{"icebreaker", launcher.has_mpi ? launcher.tasks : 1};
    for (const std::string& word : words) invocation.command_line += " " + shell_word(word);
    if (chosen.hosting != Hosting::all_ranks)
      return leads ? chosen.run(invocation) : ExitCode::success;
    if (!launcher.has_mpi && launcher.tasks > 1) {
      tell(concat("Note: no MPI connects these ", launcher.tasks,
                  " tasks, so this one plays every game itself. To share them out, use mpirun, or "
                  "srun --mpi=pmix."));
    }
    const Cluster cluster(launcher);
    invocation.ranks = cluster.size();
    if (cluster.rank() == 0) return chosen.run(invocation);
    cluster.serve(further_work());
    return ExitCode::success;
  }

 private:
  void parse(const std::vector<std::string>& words) {
    // Which words are characters depends on the folders, so those are read first.
    Options<CharacterConfig> found;
    CLI::App folders;
    declare_folders(folders, found.venue);
    folders.allow_extras()->set_help_flag();
    folders.parse(std::vector(words.rbegin(), words.rend()));
    const std::vector<std::string> marked = with_characters_marked(words, found.venue);
    app_.parse(std::vector(marked.rbegin(), marked.rend()));
  }

  ExitCode explain(const CLI::ParseError& error) {
    if (error.get_exit_code() != 0) require_known_options(app_);
    return app_.exit(error) == 0 ? ExitCode::success : ExitCode::bad_input;
  }

  CLI::App app_{"Write, rate, train and package bots for the fighting game FightingICE.",
                "icebreaker"};
  CommandList commands_{app_};
  std::string left_out_;
};

}  // namespace

int run_command_line(int argc, char** argv) {
  ExitCode code = ExitCode::failed_check;
  try {
    serve_as_agent_process({argv + 1, argv + argc});
    guard_standard_streams();
    catch_interrupts();
    name_crashing_agents();
    clear_abandoned_scratch_folders(scratch_parent());
    code = CommandLine().run({argv + 1, argv + argc});
    finish_output();
    throw_if_interrupted();
  } catch (const Interrupted& interruption) {
    tell(interruption.what());
    code = ExitCode::interrupted;
  } catch (const InputError& error) {
    tell(concat("Error: ", error.what()));
    code = ExitCode::bad_input;
  } catch (const std::exception& error) {
    tell(concat("Error: ", error.what()));
    code = ExitCode::failed_check;
  }
  return static_cast<int>(code);
}

}  // namespace icebreaker
