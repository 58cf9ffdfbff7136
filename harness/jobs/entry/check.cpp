#include "harness/jobs/entry/check.hpp"

#include <fmt/core.h>

#include "harness/base/support/scratch_folder.hpp"
#include "harness/game/jvm/jar_files.hpp"
#include "harness/game/jvm/java_log.hpp"
#include "harness/game/referee/native_seat.hpp"
#include "harness/game/referee/real_time_seat.hpp"
#include "harness/game/referee/referee.hpp"
#include "harness/game/strict/agent_process_seat.hpp"
#include "harness/jobs/entry/hearing_files.hpp"
#include "harness/jobs/entry/package.hpp"
#include "harness/jobs/entry/script.hpp"
#include "harness/jobs/entry/trace.hpp"
#include "harness/lineup/entrants/installation.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

using Milliseconds = std::chrono::duration<double, std::milli>;

constexpr std::size_t largest_output = 256 << 20;

// What the server holds with MctsAi and a trivial bot. The limit includes it.
constexpr std::int64_t server_bytes = 520'000'000;

Finding initialize_finding(double milliseconds) {
  return {Milliseconds(milliseconds) <= limit::initialize_time,
          fmt::format("{:.0f} ms", milliseconds)};
}

// A missed frame is no breach, only a frame lost, so one in a hundred may be.
Finding frame_finding(double p99_ms, std::int64_t missed, std::int64_t shown) {
  return {100 * missed <= missed + shown,
          fmt::format("{:.2f} ms at the 99th percentile, {} frames missed", p99_ms, missed)};
}

Finding memory_finding(std::int64_t bytes) {
  return {
      bytes + server_bytes <= limit::memory_bytes,
      fmt::format("{} MB, beside the server's {} MB", bytes / 1'000'000, server_bytes / 1'000'000)};
}

void add_folder_findings(Findings& findings, const FolderUse& use) {
  findings[Rule::file_size] = {
      use.largest_file <= limit::file_bytes,
      fmt::format("largest {:.2f} MB", static_cast<double>(use.largest_file) / 1e6)};
  findings[Rule::name_length] = {
      use.longest_name.size() <= limit::name_length,
      fmt::format("longest {} {}", use.longest_name.size(), use.longest_name)};
}

// The first and the last "VmHWM: N kB" that Rehearsal.java printed.
std::int64_t peak_growth(const std::string& output) {
  constexpr std::string_view label = "VmHWM:";
  const auto bytes_at = [&](std::size_t at) {
    return at == std::string::npos ? 0 : 1024 * std::stoll(output.substr(at + label.size()));
  };
  return bytes_at(output.rfind(label)) - bytes_at(output.find(label));
}

void add_trace_findings(Findings& findings, const fs::path& trace, const fs::path& folder,
                        const std::string& name) {
  const fs::path own_folder = folder / "data/aiData" / name;
  const Conduct conduct =
      read_trace(read_file(trace, largest_output).text, folder, own_folder,
                 {java_home(), fs::canonical(resource("java")), folder / "data/ai"});
  if (conduct.bot_threads == 0)
    throw InputError("strace did not see the JVM's threads, so the jar cannot be checked.");
  findings[Rule::threads] = {conduct.threads_started == 0,
                             fmt::format("{} started", conduct.threads_started)};
  findings[Rule::own_folder] = {
      conduct.trespasses.empty(),
      conduct.trespasses.empty() ? "0 outside it" : "touched " + conduct.trespasses.front()};
  FolderUse use = folder_use(own_folder);
  if (conduct.longest_name.size() > use.longest_name.size())
    use.longest_name = conduct.longest_name;
  add_folder_findings(findings, use);
}

}  // namespace

Findings check_native(const Entrant& entrant, const Matchup& matchup, const Venue& venue) {
  const auto ours = std::make_shared<AgentProcessSeat>(
      entrant.profiles().agent_for(matchup.characters.p1.name, false), host_setup_for({}, venue),
      AgentProcessSeat::Limits::competition);
  RealTimeSeat timed(ours);
  NativeSeat theirs([](std::uint64_t seed) { return make_agent({"random", {}}, seed); });
  const GameResult result = play_game({matchup, {entrant.shown_name, "Random"}}, {&timed, &theirs});
  add_to_log(fs::path(venue.logs) / "strict.log", "Against random", ours->process()->output());
  if (result.fault) return {{result.fault->rule, {false, result.fault->cause}}};

  const Effort& effort = result.effort.p1;
  Findings findings{
      {Rule::runs, {true, fmt::format("{} frames", effort.thinking.size() + effort.missed_frames)}},
      {Rule::initialize_time,
       initialize_finding(Milliseconds(ours->usage().initialize_time).count())},
      {Rule::frame_time, frame_finding(effort.thinking.percentile_ms(0.99), effort.missed_frames,
                                       effort.thinking.size())},
      {Rule::memory, memory_finding(ours->usage().peak_bytes)},
      // The first of either would have ended the game.
      {Rule::threads, {true, "0 started"}},
      {Rule::own_folder, {true, "0 outside it"}}};
  add_folder_findings(findings, ours->usage().folder);
  return findings;
}

Findings check_jar(const Entrant& entrant, const Matchup& matchup, const Venue& venue) {
  const ScratchFolder scratch;
  const fs::path& folder = scratch.path();
  const std::string& name = entrant.shown_name;
  const bool may_listen = blind_form_of(entrant.profiles().general.agent).has_value();
  install_bot({name, entrant.profiles(),
               may_listen ? design_and_characters(EntryForm::jar, venue) : DataFiles()},
              folder);
  // Played by a harmless agent, since this one may be about to crash.
  const RehearsalScript script =
      record_script({"mcts", {{"playouts", "100"}}}, {"random", {}}, matchup, Side::p1, 0);
  write_file(folder / "script", script.bytes);

  std::vector<std::string> command = trace_command(folder / "trace");
  command.insert(
      command.end(),
      {java_program(), "-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:-CreateCoredumpOnCrash",
       "-Xmn16m", "-Dicebreaker.timing=true", "-cp", fs::canonical(resource("java/rehearsal")),
       "icebreaker.rehearsal.Rehearsal", "1", "lockstep", name, "script"});
  const fs::path log = fs::path(venue.logs) / "jvm.log";
  write_file(log, "");
  Process jvm({.command = command, .folder = folder, .log = log});
  const auto allowed = std::chrono::milliseconds(venue.patience_ms) + limit::initialize_time;
  // Rehearsal.java prints a dot now and then, so silence is a hang.
  for (std::uintmax_t heard = 0; !jvm.wait(allowed);) {
    const std::uintmax_t before = std::exchange(heard, fs::file_size(log));
    if (heard == before) return {{Rule::runs, {false, "hung"}}};
  }
  const std::string output = read_file(log, largest_output).text;
  const std::optional<BridgeTiming> timing = bridge_timing(output, name);
  if (const auto failure = bridge_failure(output, name)) return {{Rule::runs, {false, *failure}}};
  if (output.find("Rehearsing") == std::string::npos)
    throw InputError("The JVM did not start under strace:\n", log_ending(log));
  if (!jvm.succeeded() || !timing)
    return {{Rule::runs, {false, "crashed: the JVM " + jvm.ending()}}};

  Findings findings{
      {Rule::runs, {true, fmt::format("{} frames", timing->decisions)}},
      {Rule::initialize_time, initialize_finding(timing->initialize_ms)},
      {Rule::frame_time, frame_finding(timing->p99_ms, timing->overrun_frames, timing->decisions)},
      {Rule::memory, memory_finding(peak_growth(output))}};
  add_trace_findings(findings, folder / "trace", folder, name);
  return findings;
}

}  // namespace icebreaker
