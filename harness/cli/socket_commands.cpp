// serve and connect.
#include <fmt/core.h>

#include <random>

#include "harness/cli/argument_checks.hpp"
#include "harness/cli/commands.hpp"
#include "harness/cli/shared_options.hpp"
#include "harness/game/pybots/python_generator.hpp"
#include "harness/game/sound/design.hpp"
#include "harness/jobs/ladder/run_warnings.hpp"
#include "harness/jobs/ladder/summary.hpp"
#include "harness/jobs/serve/client.hpp"
#include "harness/jobs/serve/server.hpp"
#include "harness/runs/runner/run_setup.hpp"

namespace icebreaker {
namespace {

struct SocketOptions : Options<CharacterConfig> {
  void declare_socket(CLI::App& command, const char* host_help, const char* port_help) {
    command.add_option("--host", host, host_help)->type_name("ADDRESS");
    add_integer(command, "--port", port, 0, 65535, port_help);
    command
        .add_option("--seed", seed,
                    "The seed for Icebreaker's agents (default: a new one each time)")
        ->transform(decimal());
    declare_folders(command, venue);
    declare_rules(command, *this);
    declare_python(command, venue);
    declare_art(command, venue);
    declare_sounds(command, venue);
  }

  void resolve(const Invocation& /*invocation*/) override {
    adopt_working_folder(venue);
    static_cast<void>(Catalogue(venue));  // A wrong folder is refused now.
  }

  [[nodiscard]] bool has_no_game() const { return venue.ice.empty() && venue.characters.empty(); }

  std::string host = "127.0.0.1";
  int port = pyftg::default_port;
  std::uint64_t seed = std::random_device()();
};

struct ServeOptions : SocketOptions {
  void declare(CLI::App& command) override {
    if (const char* named = std::getenv("SERVER_HOST"); named != nullptr && *named != '\0')
      host = named;
    venue.patience_ms = 60'000;
    declare_socket(command, "Where to listen (default: SERVER_HOST, else 127.0.0.1)",
                   "The port to listen on, or 0 for any that is free (default: 31415)");
    command.add_flag(
        "--fair", fair,
        "Do not send the undelayed frame, which the official server sends to every player");
    command.add_flag(
        "--any-name", any_name,
        "Seat a socket player whose name is not the request's, as the official server does");
    command.add_option("--agent", agents, "Let requests name a profile or a bot of your own")
        ->type_name("NAME=AGENT")
        ->allow_extra_args(false);
    command.add_option("--out", out, "Where log/ goes (default: here)")->type_name("DIR");
    declare_bot_limits(command, venue);
    declare_generator(command, venue);
    declare_official_flags(*command.add_option_group("The official server's"));
    // Scripts start every version of the official server with one command line.
    parsed = command.allow_extras();
  }

  void declare_official_flags(CLI::App& group) {
    group.add_flag("--input-sync", input_sync,
                   "Wait for both players on each frame, and not for the clock");
    add_integer(group, "--limithp", hp, 1, GameSpec::most_hp,
                "Each side's HP. Without it, the game is in time mode")
        ->expected(2)
        ->option_text("P1 P2");
    add_integer(group, "-r,--rounds", terms.rounds, 1, GameSpec::most_rounds,
                "Rounds in a game (default: 3)");
    add_integer(group, "-f,--round-frames", terms.round_frames, 1, GameSpec::most_round_frames,
                "Frames in a round (default: 3600)");
    group.add_option("--blind-player", blind, "Hide the fighters from P1 (0), P2 (1) or both (2)")
        ->check(CLI::IsMember({0, 1, 2}))
        ->allow_extra_args(false);
    group.add_flag("--pyftg-mode", pyftg_mode,
                   "Wait for clients' requests, as it does unless --a1 or --a2 is given");
    group.add_option("--a1", own.players.p1,
                     "Start playing at once, with this agent as P1 (default: Keyboard)");
    group.add_option("--a2", own.players.p2,
                     "Start playing at once, with this agent as P2 (default: Keyboard)");
    group.add_option("--c1", own.characters.p1, "P1's character, with --a1 or --a2");
    group.add_option("--c2", own.characters.p2, "P2's character, with --a1 or --a2");
    add_integer(group, "-n,--number", own.games, 1, INT32_MAX,
                "How many games to play, with --a1 or --a2 (default: 1)");
    group.add_flag("--json", json_log, "Accepted, but no JSON log is written");
    declare_screen(group, venue);
    group.add_flag("--lightweight-mode", lightweight, "Send spectators no picture");
    // There is no window and there are no speakers, so these change nothing.
    group
        .add_flag(
            "--headless-mode,--mute,--err-log,--enable-builtin-sound,--enable-replay-sound,"
            "--enable-audio-playback,--save-sound-on-replay")
        ->group("");
    group.add_option("--non-delay,--no-vision,--sound")->take_all()->group("");
    // -da, -df and -del, which print debugging output or delete the logs.
    group.add_option("-d", after_d)->expected(0, 1)->take_all()->group("");
    const auto refuse = [] {
      throw InputError(
          "-t, -a and --slow need the official server. For every pairing, use icebreaker ladder.");
    };
    group.add_flag_callback("-t,-a,--all,--slow", refuse)->group("");
  }

  void note_unknown_flags() const {
    std::vector<std::string> words = parsed->remaining();
    for (const std::string& rest : after_d) {
      if (rest != "a" && rest != "f" && rest != "el") words.push_back("-d" + rest);
    }
    for (const std::string& word : words) {
      const std::string advice = suggest(word, option_names(*parsed));
      const std::size_t guess_length = word.starts_with("--") ? advice.find('?') + 1 : 0;
      tell(concat("Note: ", in_quotes(word), " is not an option, and is ignored.",
                  guess_length > 0 ? " " : "", advice.substr(0, guess_length)));
    }
  }

  const CLI::App* parsed = nullptr;
  std::vector<std::string> after_d;
  GameSpec terms;
  std::vector<int> hp;
  std::vector<int> blind;
  pyftg::GamesRequest own{.games = 1};
  std::vector<std::string> agents;
  std::string out;
  bool input_sync = false;
  bool lightweight = false;
  bool pyftg_mode = false;
  bool json_log = false;
  bool fair = false;
  bool any_name = false;
};

struct ConnectOptions : SocketOptions {
  void declare(CLI::App& command) override {
    command.add_option("agent", agent, "Any agent but a jar or a py4j bot")->required();
    command.add_option("--side", side, "The side to play (default: p1)")
        ->transform(CLI::IsMember({"p1", "p2"}, CLI::ignore_case));
    declare_socket(command, "The server's address (default: 127.0.0.1)",
                   "The server's port (default: 31415)");
    command
        .add_option("--against", against,
                    "Ask the server to start games against its jar, or its player, of this name")
        ->type_name("NAME");
    command.add_option("--character", character, "The agent's character (default: ZEN)")
        ->needs("--against");
    command.add_option("--versus", versus, "The opponent's character (default: the same)")
        ->needs("--against");
    add_integer(command, "--games", games, 1, INT32_MAX, "How many games to play (default: 1)")
        ->needs("--against");
    add_integer(command, "--round-frames", round_frames, 1, GameSpec::most_round_frames,
                "The round length that the server was given with -f (default: 3600, until a round "
                "shows otherwise)");
    command
        .add_option(
            "--deadline", deadline_ms,
            "Milliseconds for each decision, or 0 for no limit under --input-sync (default: 4)")
        ->check(between(0, 60'000));
    // Longer than serve's, so that an opponent who hangs there is the one to lose.
    venue.patience_ms = 70'000;
    declare_patience(command, venue);
    patience = command.get_option("--patience");
    declare_json(command, json);
  }

  const CLI::Option* patience = nullptr;
  std::string agent;
  std::string side = "p1";
  std::string against;
  std::string character;
  std::string versus;
  int games = 1;
  int round_frames = competition_round_frames;
  double deadline_ms = default_deadline_microseconds / 1000.0;
  bool json = false;
};

Entrant checked_entrant(const std::string& typed, const Venue& venue) {
  Entrant entrant = find_entrant(names_jar(typed) ? one_of_ours(typed) : typed, venue);
  if (entrant.is_native()) std::ranges::for_each(stale_bots_in(entrant.profiles()), warn);
  return entrant;
}

std::optional<pyftg::GamesRequest> own_request(const ServeOptions& options) {
  pyftg::GamesRequest request = options.own;
  if (options.pyftg_mode || (request.players.p1.empty() && request.players.p2.empty()))
    return std::nullopt;
  const Catalogue catalogue(options.venue);
  const std::string_view usual = characters_listed_by(options.rules()).front();
  for (const Side side : both_sides) {
    if (request.players[side].empty()) request.players[side] = "Keyboard";
    if (request.characters[side].empty())
      request.characters[side] =
          catalogue.has(usual) ? usual : catalogue.league_characters().front();
  }
  return request;
}

ExitCode run_serve(const ServeOptions& options) {
  options.note_unknown_flags();
  ServerSettings settings{
      .host = options.host,
      .port = options.port,
      .venue = options.venue,
      .terms = options.terms,
      .broadcast = {.real_time = !options.input_sync,
                    .fair = options.fair,
                    .draws = !options.lightweight,
                    .patience = std::chrono::milliseconds(options.venue.patience_ms)},
      .any_name = options.any_name,
      .logs = fs::absolute(fs::path(options.out) / "log"),
      .seed = options.seed,
      .own_request = own_request(options)};
  settings.venue.logs = settings.logs / "jars";
  settings.venue.undelayed = !options.fair;
  settings.terms.rules = options.rules();
  settings.terms.time_mode = options.hp.empty();
  if (!options.hp.empty()) settings.terms.hp = {options.hp.front(), options.hp.back()};
  for (const int blind : options.blind) {
    if (blind != 1) settings.broadcast.blind.p1 = true;
    if (blind != 0) settings.broadcast.blind.p2 = true;
  }
  for (const std::string& named : options.agents) {
    const std::size_t equals = named.find('=');
    if (equals == std::string::npos || named.find(':') < equals)
      throw InputError("--agent ", named,
                       " has no name for requests to use. Write --agent NAME=", named, ".");
    settings.agents[named.substr(0, equals)] =
        checked_entrant(named.substr(equals + 1), options.venue);
  }
  if (options.has_no_game())
    warn(
        "There is no game here, so requests for ZEN, GARNET, LUD or NEZ will be refused. Set "
        "FIGHTINGICE_HOME, or start in the game's folder.");
  if (options.json_log) warn("No JSON log is written. The .dat replay has every frame.");
  if (!options.venue.media.generator.empty()) find_generator(options.venue);
  if (!options.venue.media.sounds.empty()) find_design(PerSide<std::string>(), options.venue);
  make_folder(settings.logs / "replay");
  return serve(settings, tell) ? ExitCode::success : ExitCode::failed_check;
}

void print_report(const ClientReport& report, bool as_json) {
  Table table = rounds_table();
  Json rounds = Json::array();
  for (const auto& [game, number, players, characters, result] : report.rounds) {
    table.rows.push_back(
        {to_text(game), to_text(number), printable(GameSpec{characters}.label()),
         printable(players.p1), printable(players.p2), hp_text(result),
         fmt::format("{:.1f}", static_cast<double>(result.frames) / frames_per_second)});
    rounds.push_back({{"game", game},
                      {"round", number},
                      {"p1", players.p1},
                      {"p2", players.p2},
                      {"p1_character", characters.p1},
                      {"p2_character", characters.p2},
                      {"p1_hp", result.hp.p1},
                      {"p2_hp", result.hp.p2},
                      {"frames", result.frames}});
  }
  table.note = concat("Missed ", report.missed_frames, " of ",
                      report.missed_frames + report.decisions, " frames.");
  if (!as_json) return print_tables({table, warnings_table(report.warnings)});
  print_json({{"rounds", rounds},
              {"decisions", report.decisions},
              {"missed_frames", report.missed_frames},
              {"warnings", report.warnings}});
}

ExitCode run_connect(const ConnectOptions& options) {
  const Side side = options.side == "p1" ? Side::p1 : Side::p2;
  ClientSettings settings{.host = options.host,
                          .port = options.port,
                          .time_to_start = std::chrono::seconds(5),
                          .patience = std::chrono::milliseconds(options.venue.patience_ms),
                          .waits_for_ever = options.patience->empty(),
                          .side = side,
                          .entrant = checked_entrant(options.agent, options.venue),
                          .venue = options.venue,
                          .rules = options.rules(),
                          .round_frames = options.round_frames,
                          .seed = options.seed,
                          .deadline_microseconds = static_cast<int>(1000 * options.deadline_ms)};
  if (!options.against.empty()) {
    // Checked here, because the official server hangs on a character that it lacks.
    if (options.has_no_game() && options.character.empty())
      throw InputError(
          "The bot needs the server's character files. Set FIGHTINGICE_HOME, or start "
          "in the game's folder. For one of our own characters, give --character.");
    Catalogue catalogue(options.venue, tell);
    pyftg::GamesRequest& request =
        settings.request.emplace(pyftg::GamesRequest{.games = options.games});
    request.characters[side] =
        catalogue
            .load(options.character.empty() ? catalogue.league_characters().front()
                                            : options.character)
            .name;
    request.characters[other(side)] =
        options.versus.empty() ? request.characters[side] : catalogue.load(options.versus).name;
    // Under its plain name, the server would seat a jar or an agent of its own.
    request.players[side] = settings.entrant.shown_name + "Client";
    request.players[other(side)] = options.against;
  }
  const ClientReport report = play_as_client(settings, tell);
  print_report(report, options.json);
  return report.failed ? ExitCode::failed_check : ExitCode::success;
}

}  // namespace

void add_socket_commands(CommandList& list) {
  list.add({"serve", "Run a quick replacement for the DareFightingICE server, for pyftg bots",
            "serve --input-sync --limithp 400 400"},
           run_serve);
  list.add({"connect", "Play an agent in a DareFightingICE 7 server, over its socket",
            "connect icebreaker --against MctsAi23i"},
           run_connect);
}

}  // namespace icebreaker
