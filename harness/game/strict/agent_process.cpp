#include "harness/game/strict/agent_process.hpp"

#include <unistd.h>

#include <boost/interprocess/file_mapping.hpp>
#include <boost/interprocess/mapped_region.hpp>

#include "harness/game/referee/native_seat.hpp"
#include "harness/game/sandbox/bot_process.hpp"
#include "harness/game/strict/agent_channel.hpp"
#include "harness/game/strict/watchdog.hpp"
#include "harness/lineup/catalogue/bot_file.hpp"
#include "native/profile_choice.hpp"
#include "native/wire.hpp"

namespace icebreaker {
namespace {

namespace ipc = boost::interprocess;

AgentChannel* shared_channel = nullptr;  // A signal handler can reach nothing else.

void set_text(std::string_view text) {
  auto& place = shared_channel->text;
  place[text.copy(place.data(), place.size() - 1)] = '\0';
}

[[noreturn]] void give_up(Rule rule, std::string_view cause) {
  shared_channel->rule = rule;
  set_text(cause);
  shared_channel->breached = true;
  _exit(1);
}

// As in the jar, with its deadline.
void answer_as_in_the_jar(AgentChannel& channel, Player& player, const PlayerSetup& setup) {
  switch (channel.request) {
    case AgentChannel::Request::open: player.open(setup); break;
    case AgentChannel::Request::act:
      channel.key = player.act(channel.frame, channel.in_control);
      channel.is_decision = player.has_decided();
      break;
    case AgentChannel::Request::hear: channel.key = player.hear(channel.heard); break;
    case AgentChannel::Request::round_end: player.round_end(channel.result); break;
    case AgentChannel::Request::close: player.close(); break;
  }
  if (const auto failure = player.failure()) give_up(Rule::runs, "threw: " + *failure);
}

// As in the referee's own process, so that the game goes the same way.
void answer_in_lock_step(AgentChannel& channel, NativeSeat& seat, const PlayerSetup& setup) {
  static State control;  // An announcement tells it only through the present.
  switch (channel.request) {
    case AgentChannel::Request::open:
      seat.begin_game(setup.game, setup.game.matchup, setup.side, setup.seed);
      break;
    case AgentChannel::Request::act:
      control.fighters[setup.side].control = channel.in_control;
      seat.announce({channel.frame, &control});
      channel.key = seat.answer().key;
      channel.is_decision = seat.answer().is_decision;
      set_text(seat.explain());
      break;
    case AgentChannel::Request::hear:
      break;  // Only our own agents listen, and they come here only to be strict.
    case AgentChannel::Request::round_end: seat.end_round(channel.result); break;
    case AgentChannel::Request::close: seat.end_game(); break;
  }
}

[[noreturn]] void answer_requests(AgentChannel& channel, const PlayerSetup& setup) {
  Player player;
  NativeSeat seat(
      [&](std::uint64_t seed) {
        std::string reports;
        return make_agent(choose_profile(setup, reports).agent, seed);
      },
      {}, NativeSeat::Timing::off);
  ProcessorTimer timer(CLOCK_PROCESS_CPUTIME_ID);
  const bool is_strict = channel.strict;
  for (Spinner spinner;; channel.answered.post()) {
    if (!spinner.spin_for(channel.asked)) channel.asked.wait();
    timer.start(ProcessorTimer::Clock::now());
    is_strict ? answer_as_in_the_jar(channel, player, setup)
              : answer_in_lock_step(channel, seat, setup);
    channel.thought = timer.stop(ProcessorTimer::Clock::now());
    if (channel.request == AgentChannel::Request::close) static_cast<void>(std::fflush(nullptr));
  }
}

[[noreturn]] void play(const std::string& shown_name, const std::string& agent,
                       const fs::path& copy) {
  static_cast<void>(std::setvbuf(stdout, nullptr, _IOLBF, 0));
  const ipc::mapped_region region(ipc::file_mapping("/proc/self/fd/5", ipc::read_write),
                                  ipc::read_write);
  AgentChannel& channel = *(shared_channel = static_cast<AgentChannel*>(region.get_address()));
  const std::string_view segment(static_cast<const char*>(region.get_address()), region.get_size());
  const PlayerSetup setup = wire::read_setup(segment.substr(sizeof channel));
  try {
    if (!copy.empty()) load_bot_from_copy(agent, copy);
    channel.unwatched = channel.strict;
    if (channel.strict)
      watch_this_process(fs::current_path() / "data/aiData" / shown_name, give_up);
    channel.unwatched = false;
    answer_requests(channel, setup);
  } catch (const std::exception& error) {
    give_up(Rule::runs, error.what());
  }
}

[[noreturn]] void describe(const std::string& agent, const fs::path& copy) {
  std::string reply;
  try {
    load_bot_from_copy(agent, copy);
    reply = "=" + bot_description(agent);
  } catch (const std::exception& error) {
    reply = concat("!", error.what());
  }
  _exit(Descriptor(4, "the replies").write_all(with_length(reply)) ? 0 : 1);
}

}  // namespace

void serve_as_agent_process(std::span<char*> arguments) {
  if (arguments.size() != 4) return;
  if (arguments[0] == play_flag) play(arguments[1], arguments[2], arguments[3]);
  if (arguments[0] == describe_flag) describe(arguments[2], arguments[3]);
}

}  // namespace icebreaker
