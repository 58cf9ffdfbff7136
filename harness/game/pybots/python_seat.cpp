#include "harness/game/pybots/python_seat.hpp"

#include <csignal>
#include <sstream>

#include "agents/neural/data_observation.hpp"
#include "harness/game/jvm/jar_files.hpp"
#include "harness/game/jvm/jar_seat.hpp"
#include "harness/game/pybots/interpreter.hpp"
#include "harness/game/sound/design.hpp"

namespace icebreaker {
namespace {

// Such as /opt/conda/lib/python3.12/random.py.
bool is_in_standard_library(const fs::path& file) {
  const std::string& path = file.native();
  return (path.find("/lib/python3") != path.npos || path.find("/lib64/python3") != path.npos) &&
         !is_in_python_packages(file);
}

fs::path audio_library() { return fs::canonical(resource("sandbox/libaudio.so")); }

bool has_java() {
  try {
    return !java_program().empty();
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

PythonHost PythonSeat::start(const Matchup& matchup, Side side, std::uint64_t seed) {
  side_ = side;
  start_python(matchup);
  import_bot(seed);
  return {[this](const PythonHost::Request& request) { return call(request); }, description_,
          setup_.blind, setup_.venue};
}

PythonHost::Reply PythonSeat::call(const PythonHost::Request& request) {
  const std::chrono::seconds to_load(request.may_load ? 30 : 0);
  const BotProcess::Reply reply =
      process_->call(request.body, request.during, setup_.patience + to_load);
  return {reply.body, reply.at_most_waited(reply.own_time + reply.childrens_time)};
}

// Python starts the JVM, so that the two share a sandbox and its loopback.
std::unique_ptr<Seat> PythonSeat::py4j_seat(RuleSet rules) {
  if (require_py4j_ == nullptr) throw InputError("It is a py4j bot, which plays only in ladders.");
  require_py4j_(setup_.venue.ice, rules);
  const Installation installation(setup_.venue.ice);
  const Sandbox& sandbox = process_->sandbox();
  std::string request = sandbox.given();
  for (const std::string& word : JarSeat::host_command(installation, sandbox, sandbox.given()))
    request += '\0' + word;
  call({request, "its constructor", true});
  return std::make_unique<JarSeat>(installation, process_, setup_,
                                   string_in(description_, "listens") == "true");
}

void PythonSeat::begin_game(const GameData& game, const Matchup& matchup, Side side,
                            std::uint64_t seed) {
  const PythonHost host = start(matchup, side, seed);
  const std::string kind = string_in(host.bot, "kind");
  try {
    kind_ = kind == "py4j"    ? py4j_seat(matchup.rules)
            : kind == "pyftg" ? make_pyftg_seat(host)
                              : make_function_seat(host);
  } catch (const InputError& error) {
    // A py4j bot is not to blame if the game that it needs is missing.
    throw SeatFault({side, Rule::runs, concat("cannot be seated: ", error.what()), kind == "py4j"});
  }
  kind_->begin_game(game, matchup, side, seed);
}

void PythonSeat::start_python(const Matchup& matchup) {
  SandboxSetup files = setup_.sandbox;
  files.share_in_place(project_of(bot_.file));
  files.nearest = fs::path(bot_.file).parent_path().lexically_relative(files.place);
  Launch launch{.command = {bot_.interpreter},
                .environment = {{"ICEBREAKER_RULES", to_text(name_of(matchup.rules))},
                                {"PYTHONHASHSEED", "0"}}};
  const fs::path host = fs::canonical(resource("python_host"));
  if (files.submission) {
    const Interpreter& python = interpreter_behind(bot_.interpreter);
    launch.command = {python.program};
    launch.environment.insert({{"PYTHONPATH", python.added_path},
                               {"PATH", python.program.parent_path().string() + ":/usr/bin:/bin"}});
    files.readable = python.files;
    files.readable.push_back(host);
    if (!setup_.venue.ice.empty() && fs::exists(fs::path(setup_.venue.ice) / "FightingICE.jar") &&
        has_java())
      allow_java(Installation(setup_.venue.ice), files);
  }
  if (const fs::path design = find_design(matchup, setup_.venue)->folder; !design.empty()) {
    launch.environment["ICEBREAKER_SOUNDS"] = fs::canonical(design);
    for (const std::vector<fs::path>& found : files_of_design(fs::canonical(design))) {
      if (files.submission && !found.empty()) files.readable.push_back(found.front());
    }
  }
  auto sandbox = std::make_unique<Sandbox>(std::move(files));
  // With these, the icebreaker package knows which game this is, should the bot use it.
  const fs::path characters = sandbox->given() / "data/characters";
  for (const Side side : both_sides) write_character(characters, matchup.characters[side]);
  launch.environment["ICEBREAKER_CHARACTERS"] = characters;
  const PrivateFolder& folder = sandbox->folder();
  // It starts where the user did, since a path in PYTHONPATH may be relative.
  launch.folder = sandbox->setup().submission ? folder.place() : folder.seen_as(fs::current_path());
  launch.command.insert(launch.command.end(), {"-B", "-u", host, folder.seen_as(bot_.file)});
  sandbox->log_files_of(launch);
  process_ = std::make_shared<BotProcess>(std::move(sandbox), launch, "its Python", side_);
  try {
    call({"?", "its start", true});
  } catch (SeatFault& stopped) {
    stopped.fault.excused = true;  // None of the bot's code has run.
    throw;
  }
  process_->on_hang_send(SIGUSR1);
}

void PythonSeat::import_bot(std::uint64_t seed) {
  Json order{{"member", bot_.member},
             {"values", Json::object()},
             {"is_p1", side_ == Side::p1},
             {"audio_library", audio_library().string()},
             {"is_generator", bot_.is_generator},
             {"seed", seed}};
  for (const auto& [name, value] : bot_.values)
    order["values"][name] = process_->sandbox().folder().seen_as(value).string();
  for (const Action action : gym_actions) order["actions"].push_back(name_of(action));
  description_ = json_from(call({json_text(order), "its import", true}).body);
  if (!description_.is_object()) process_->fail("wrote to the referee's pipe in its import");
}

void PythonSeat::end_game() {
  kind_->end_game();
  process_->finish(setup_.patience);
}

std::vector<Warning> PythonSeat::warnings() const {
  constexpr std::size_t longest_line = 300;
  std::vector<Warning> warnings = kind_->warnings();
  if (const std::string deed = string_in(description_, "warning"); !deed.empty())
    warnings.push_back({side_, deed.substr(0, longest_line)});
  if (std::ranges::count(warnings, "printed an exception", &Warning::deed) > 0) return warnings;
  std::istringstream log(process_->output());
  bool in_traceback = false;
  for (std::string line; std::getline(log, line);) {
    if (in_traceback && !line.starts_with(' ')) {
      warnings.push_back({side_, "printed an exception", line.substr(0, longest_line)});
      break;
    }
    in_traceback = in_traceback || line.starts_with("Traceback (most recent call last)");
  }
  return warnings;
}

std::set<fs::path> PythonSeat::files_loaded() {
  std::set<fs::path> files{bot_.file};
  for (const auto& [name, value] : bot_.values) {
    if (std::error_code no_path; value.starts_with('/') && fs::is_regular_file(value, no_path))
      files.insert(normal_path(value));
  }
  const fs::path host = fs::canonical(resource("python_host"));
  for (const fs::path& file : ProcessSeat::files_loaded()) {
    if (is_in_standard_library(file) || is_inside(file, host) || file == audio_library()) continue;
    // Python reads a module's source only if it has no compiled copy, as
    // __pycache__/a.cpython-312.pyc.
    const fs::path folder = file.parent_path();
    if (folder.filename() != "__pycache__") {
      files.insert(file);
    } else if (file.extension() == ".pyc") {
      files.insert(folder.parent_path() / file.stem().stem() += ".py");
    }
  }
  return files;
}

}  // namespace icebreaker
