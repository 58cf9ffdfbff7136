// What a command is: options of its own, and a function that runs with them. Results go to standard
// output, and all else to standard error.
#pragma once

#include <CLI/CLI.hpp>

namespace icebreaker {

enum class ExitCode : std::uint8_t {
  success = 0,
  failed_check = 1,
  bad_input = 2,
  interrupted = 130
};

// How the program was started.
struct Invocation {
  std::string command_line;  // As it would be typed again.
  int ranks = 1;
};

// Every command's options derive from it.
struct CommandOptions {
  CommandOptions() = default;
  CommandOptions(const CommandOptions&) = delete;
  CommandOptions& operator=(const CommandOptions&) = delete;
  virtual ~CommandOptions() = default;

  // Adds the flags.
  virtual void declare(CLI::App& /*command*/) {}
  // Finishes what parsing began.
  virtual void resolve(const Invocation& /*invocation*/) {}
};

// Where a command's agents run.
enum class Hosting : std::uint8_t { no_agents, one_rank, all_ranks };

class CommandList {
 public:
  struct Description {
    std::string name;  // Such as "match", or "replay view" in the group "replay".
    std::string summary;
    std::string example;
    Hosting hosting = Hosting::one_rank;
  };
  struct Chosen {
    std::function<ExitCode(const Invocation&)> run;  // Empty until a command has been parsed.
    Hosting hosting = Hosting::one_rank;
  };

  explicit CommandList(CLI::App& app) : app_(app) {}

  void add_group(const Description& about) { add_subcommand(about).require_subcommand(1); }

  template <std::derived_from<CommandOptions> Options>
  void add(const Description& about, ExitCode (*run)(const Options&)) {
    const auto options = std::make_shared<Options>();
    const auto run_with_options = [options, run](const Invocation& invocation) {
      options->resolve(invocation);
      return run(*options);
    };
    CLI::App& command = add_subcommand(about);
    command.callback(
        [this, chosen = Chosen{run_with_options, about.hosting}] { chosen_ = chosen; });
    options->declare(command);
  }

  [[nodiscard]] const Chosen& chosen() const { return chosen_; }

 private:
  CLI::App& add_subcommand(const Description& about) {
    const std::size_t space = about.name.find(' ');
    const bool in_group = space != std::string::npos;
    CLI::App& parent = in_group ? *app_.get_subcommand(about.name.substr(0, space)) : app_;
    return *parent
                .add_subcommand(in_group ? about.name.substr(space + 1) : about.name, about.summary)
                ->footer("Example: icebreaker " + about.example);
  }

  CLI::App& app_;
  Chosen chosen_;
};

}  // namespace icebreaker
