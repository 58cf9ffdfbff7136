// play.
#include <fcntl.h>
#include <spawn.h>
#include <unistd.h>

#include "harness/cli/argument_checks.hpp"
#include "harness/cli/commands.hpp"
#include "harness/cli/shared_options.hpp"
#include "harness/jobs/play/play_server.hpp"
#include "harness/lineup/entrants/installation.hpp"
#include "harness/runs/runner/run_setup.hpp"

namespace icebreaker {
namespace {

struct PlayOptions : Options<RunConfig> {
  void declare(CLI::App& command) override {
    command.add_option(
        "agent", agent,
        "The bot. The page also offers the champion at any strength (default: the easiest)");
    declare_run(command, *this,
                "Your character, or several to choose from (default: the league's three)",
                "Where the replays go");
    command.remove_option(command.get_option("--jobs"));
    command.remove_option(command.get_option("--latency"));
    add_integer(command, "--port", port, 0, UINT16_MAX,
                "The port on 127.0.0.1 (default: any that is free)");
    command.add_option("--side", side, "Your side (default: p1)")
        ->transform(CLI::IsMember({"p1", "p2"}, CLI::ignore_case));
    command.add_flag("--no-browser", no_browser, "Only print the page's address");
    command
        .add_option(
            "--python", venue.python,
            "The Python that runs a .py bot (default: the one that has the wheel, else python3)")
        ->type_name("PROGRAM");
    declare_bot_limits(command, venue);
    declare_art(command, venue);
    declare_sounds(command, venue);
  }

  std::string agent;
  int port = 0;
  std::string side = "p1";
  bool no_browser = false;
};

void add_levels(PlayServer::Config& config, const PlayOptions& options) {
  constexpr std::array levels{std::pair{"Beginner", 0}, std::pair{"Easy", 25},
                              std::pair{"Medium", 50}, std::pair{"Hard", 75},
                              std::pair{"Champion", full_strength}};
  for (const auto& [name, strength] : levels)
    config.levels.push_back({name, find_entrant(champion_at(strength), options.venue), strength});
  config.levels.push_back(
      {"Adaptive, to keep the fight close", find_entrant("icebreaker:adaptive=on", options.venue)});
  if (options.agent.empty()) return;
  const auto same = std::ranges::find(config.levels, options.agent,
                                      [](const auto& level) { return level.bot.typed; });
  config.first_level = same - config.levels.begin();
  if (same != config.levels.end()) return;
  const Entrant bot = find_entrant(options.agent, options.venue);
  if (bot.as<JarBot>() != nullptr)
    Installation(options.venue.ice).require_engine_for(options.terms.rules);
  std::ranges::for_each(entrant_warnings({bot}), warn);
  config.levels.push_back({bot.name(), bot});
}

// Unlike a Process, the browser must outlive us.
bool open_in_browser(std::string address) {
  if (std::getenv("DISPLAY") == nullptr && std::getenv("WAYLAND_DISPLAY") == nullptr) return false;
  std::string opener = "xdg-open";
  const std::array<char*, 3> arguments{opener.data(), address.data(), nullptr};
  constexpr short new_session = 0x80;  // POSIX_SPAWN_SETSID, which the wheel's headers lack.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, new_session);
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_addopen(&files, stream, "/dev/null", O_RDWR, 0);
  const int error =
      posix_spawnp(nullptr, opener.c_str(), &files, &attributes, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  posix_spawnattr_destroy(&attributes);
  return error == 0;
}

ExitCode run_play(const PlayOptions& options) {
  Catalogue catalogue(options.venue, tell);
  PlayServer::Config config{.games = games_from(options, catalogue, league_characters),
                            .side = options.side == "p1" ? Side::p1 : Side::p2,
                            .seed = options.seed};
  add_levels(config, options);
  config.folder = run_folder(options, "play");
  make_folder(config.folder);
  if (access(config.folder.c_str(), W_OK) != 0)
    throw InputError("Cannot write to ", config.folder.string(), ". Choose another --out.");
  config.venue = venue_for(options, config.folder);
  PlayServer server(std::move(config), catalogue, options.port, tell);
  print(server.address() + "\n");
  finish_output();
  tell(concat(
      !options.no_browser && open_in_browser(server.address()) ? "It is opening" : "Open that",
      " in a browser. Ctrl-C ends it."));
  server.run();
}

}  // namespace

void add_play_command(CommandList& list) {
  list.add({"play", "Fight a bot yourself, in a browser", "play utility"}, run_play);
}

}  // namespace icebreaker
