#include "harness/pybots/host_process.hpp"

#include <boost/endian/conversion.hpp>
#include <csignal>
#include <fstream>

#include "agents/neural/data_observation.hpp"
#include "harness/lineup/installation.hpp"
#include "harness/pyftg/packets.hpp"
#include "simulator/text/text.hpp"

namespace icebreaker {
namespace {

using namespace std::chrono_literals;

// Importing PyTorch is not the bot's time.
constexpr auto loading_allowance = 30s;
constexpr std::size_t longest_reply = 1 << 16;
// A reply's first byte, where a cause follows.
constexpr char fault_mark = '!';

}  // namespace

HostProcess::HostProcess(const Setup& setup, const Matchup& matchup, Side side, std::uint64_t seed)
    : setup_(setup),
      side_(side),
      log_start_(fs::exists(setup.log) ? static_cast<std::streamoff>(fs::file_size(setup.log)) : 0),
      process_(launch(matchup)) {
  // With the host's ends closed here, its death shows as the end of the pipe.
  requests_.reader = {};
  replies_.writer = {};
  Json order{{"member", setup.bot.member},
             {"values", setup.bot.values},
             {"is_p1", side == Side::p1},
             {"seed", seed}};
  for (const Action action : gym_actions) order["actions"].push_back(name_of(action));
  bot_ = parse_json({"The Python host's reply", call_to_start(json_text(order), "its import")});
}

// The variables tell the icebreaker package which game this is, should the bot use it.
Launch HostProcess::launch(const Matchup& matchup) {
  const fs::path characters = scratch() / "data/characters";
  for (const Side side : both_sides) write_character(characters, matchup.characters[side]);
  return {.command = {setup_.bot.interpreter, "-B", "-u", resource("python_host"), setup_.bot.file},
          .folder = fs::current_path(),
          .log = setup_.log,
          .descriptors = {requests_.reader.number(), replies_.writer.number()},
          .environment = {{"ICEBREAKER_CHARACTERS", characters},
                          {"ICEBREAKER_RULES", to_text(name_of(matchup.rules))},
                          {"PYTHONHASHSEED", "0"}}};
}

std::string HostProcess::call(std::string_view request, std::string_view during) {
  return exchange(request, during, setup_.patience);
}

std::string HostProcess::call_to_start(std::string_view request, std::string_view during) {
  return exchange(request, during, setup_.patience + loading_allowance);
}

std::string HostProcess::exchange(std::string_view request, std::string_view during,
                                  std::chrono::milliseconds allowed) {
  // If the host is gone, the read that follows finds out why.
  static_cast<void>(requests_.writer.write_all(pyftg::packet(request)));
  return reply(during, allowed);
}

std::string HostProcess::reply(std::string_view during, std::chrono::milliseconds allowed) {
  const std::string header = receive(4, during, allowed);
  const std::size_t size =
      boost::endian::load_little_u32(reinterpret_cast<const unsigned char*>(header.data()));
  if (size == 0 || size > longest_reply) fail(concat("wrote to the referee's pipe in ", during));
  const std::string body = receive(size, during, allowed);
  if (body.front() == fault_mark) fail(body.substr(1));
  return body.substr(1);
}

std::string HostProcess::receive(std::size_t count, std::string_view during,
                                 std::chrono::milliseconds allowed) {
  const std::optional<std::string> bytes = replies_.reader.read(count, allowed);
  if (!bytes) {
    log_its_stack();
    fail(concat("hung: no answer from ", during, " in ",
                std::chrono::duration<double>(allowed).count(), " s"));
  }
  if (bytes->size() == count) return *bytes;
  fail(concat("its Python ", process_.wait(setup_.patience) ? process_.ending() : "closed its pipe",
              " in ", during));
}

void HostProcess::explain_loss() {
  if (replies_.reader.is_readable(100ms)) reply("a call from Java", setup_.patience);
  log_its_stack();
}

void HostProcess::finish() {
  requests_.writer = {};
  process_.wait(setup_.patience);
}

// The host prints it on this signal, and then ends.
void HostProcess::log_its_stack() {
  kill(process_.id(), SIGUSR1);
  process_.wait(2s);
}

void HostProcess::fail(const std::string& cause) const {
  throw SeatFault({side_, Rule::runs, cause});
}

std::vector<Warning> HostProcess::warnings() const {
  constexpr std::size_t longest_detail = 300;
  std::vector<Warning> warnings;
  if (bot_.contains("warning")) warnings.push_back({side_, bot_["warning"]});
  std::ifstream log(setup_.log);
  log.seekg(log_start_);
  bool in_traceback = false;
  for (std::string line; std::getline(log, line);) {
    if (in_traceback && !line.starts_with(' ')) {
      warnings.push_back({side_, "printed an exception", line.substr(0, longest_detail)});
      break;
    }
    in_traceback = in_traceback || line.starts_with("Traceback (most recent call last)");
  }
  return warnings;
}

}  // namespace icebreaker
