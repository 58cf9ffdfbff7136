#include "harness/strict/strict_child.hpp"

#include <unistd.h>

#include <boost/interprocess/file_mapping.hpp>
#include <boost/interprocess/mapped_region.hpp>

#include "harness/catalogue/bot_file.hpp"
#include "harness/strict/strict_channel.hpp"
#include "harness/strict/watchdog.hpp"
#include "native/wire.hpp"

namespace icebreaker {
namespace {

namespace ipc = boost::interprocess;

StrictChannel* shared_channel = nullptr;  // A signal handler can reach nothing else.

[[noreturn]] void give_up(Rule rule, std::string_view cause) {
  shared_channel->rule = rule;
  cause.copy(shared_channel->cause.data(), shared_channel->cause.size());
  shared_channel->breached = true;
  _exit(1);
}

void serve(StrictChannel& channel, Player& player, const PlayerSetup& setup) {
  switch (channel.request) {
    case StrictChannel::Request::open: player.open(setup); break;
    case StrictChannel::Request::act:
      channel.key = player.act(channel.frame, channel.in_control);
      break;
    case StrictChannel::Request::round_end: player.round_end(channel.result); break;
    case StrictChannel::Request::close: player.close(); break;
  }
  if (const auto failure = player.failure()) give_up(Rule::runs, "threw: " + *failure);
}

}  // namespace

void serve_strict_seat(const std::string& name, const std::string& agent) {
  if (is_bot_file(agent)) load_bot(agent);
  const ipc::mapped_region region(ipc::file_mapping("/proc/self/fd/3", ipc::read_write),
                                  ipc::read_write);
  StrictChannel& channel = *(shared_channel = static_cast<StrictChannel*>(region.get_address()));
  const std::string_view segment(static_cast<const char*>(region.get_address()), region.get_size());
  const PlayerSetup setup = wire::read_setup(segment.substr(sizeof channel));
  watch_this_process(std::filesystem::current_path() / "data/aiData" / name, give_up);
  channel.watched = true;
  Player player;
  while (true) {
    if (!spin_for(channel.asked)) channel.asked.wait();
    serve(channel, player, setup);
    channel.answered_at = Deadline::Clock::now();
    channel.answered.post();
  }
}

}  // namespace icebreaker
