#include "harness/strict/strict_seat.hpp"

#include <unistd.h>

#include <boost/date_time/posix_time/posix_time_types.hpp>
#include <boost/interprocess/shared_memory_object.hpp>
#include <csignal>
#include <cstring>

#include "harness/catalogue/profiles.hpp"
#include "harness/support/interrupt.hpp"
#include "native/profile_choice.hpp"
#include "native/wire.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

namespace ipc = boost::interprocess;
using Request = StrictChannel::Request;

constexpr std::chrono::milliseconds inspection_interval{20};

double seconds(std::chrono::duration<double> time) { return time.count(); }

bool wait_until(ipc::interprocess_semaphore& semaphore, Deadline::Clock::time_point until) {
  const auto left =
      std::chrono::duration_cast<std::chrono::microseconds>(until - Deadline::Clock::now());
  try {
    return semaphore.timed_wait(boost::posix_time::microsec_clock::universal_time() +
                                boost::posix_time::microseconds(left.count()));
  } catch (const ipc::interprocess_exception& error) {
    if (error.get_native_error() != EINTR) throw;
    throw_if_interrupted();
    return semaphore.try_wait();
  }
}

}  // namespace

FolderUse folder_use(const fs::path& folder) {
  FolderUse use;
  std::error_code gone;
  for (const auto& entry : fs::recursive_directory_iterator(folder, gone)) {
    const std::string name = entry.path().filename();
    if (name.size() > use.longest_name.size()) use.longest_name = name;
    if (entry.is_regular_file())
      use.largest_file = std::max(use.largest_file, static_cast<std::int64_t>(entry.file_size()));
  }
  return use;
}

StrictSeat::StrictSeat(AgentSpec agent, fs::path log, std::chrono::milliseconds patience)
    : agent_(std::move(agent)), log_(std::move(log)), patience_(patience) {}

void StrictSeat::begin_game(const GameData& game, const Matchup& /*matchup*/, Side side,
                            std::uint64_t seed) {
  side_ = side;
  const std::string& name = game.agent_names[side];
  own_folder_ = scratch_.path() / "data/aiData" / name;
  make_folder(own_folder_);
  // The limit on file size covers the log too, which earlier games have added to.
  if (fs::exists(log_) && fs::file_size(log_) > limit::file_bytes / 10)
    fs::rename(log_, fs::path(log_) += ".old");
  PlayerSetup setup{.game = game, .side = side, .seed = seed};
  add_profile(setup.files, std::string(default_profile_name), {agent_, ""});
  start_process(name, wire::setup_message(setup));
  ask(Request::open);
  finish_call(limit::initialize_time, Rule::initialize_time);
  usage_.initialize_time = waited_.elapsed();
  inspect();
}

// The segment loses its name at once and is passed on as a descriptor, so nothing can be left
// behind.
void StrictSeat::start_process(const std::string& name, const std::string& setup) {
  const std::string segment_name = concat(scratch_.path().filename().string(), "-", getpid());
  ipc::shared_memory_object segment(ipc::create_only, segment_name.c_str(), ipc::read_write,
                                    ipc::permissions(0600));
  ipc::shared_memory_object::remove(segment_name.c_str());
  segment.truncate(static_cast<ipc::offset_t>(sizeof(StrictChannel) + setup.size()));
  region_ = ipc::mapped_region(segment, ipc::read_write);
  channel_ = new (region_.get_address()) StrictChannel;
  std::memcpy(static_cast<char*>(region_.get_address()) + sizeof(StrictChannel), setup.data(),
              setup.size());
  process_ = std::make_unique<Process>(
      Launch{.command = {"/proc/self/exe", std::string(strict_child_flag), name, agent_.name},
             .folder = scratch_.path(),
             .log = log_,
             .descriptors = {segment.get_mapping_handle().handle}});
}

void StrictSeat::announce(const Announcement& announcement) {
  frame_began_ = Clock::now();
  missed_ = busy_;
  if (missed_) return;
  channel_->frame = announcement.shown;
  channel_->in_control = announcement.in_control(side_);
  ask(Request::act);
}

Answer StrictSeat::answer() {
  const Clock::time_point frame_end = frame_began_ + limit::frame_time;
  if (!await_answer(frame_end)) {
    if (waited_.elapsed() > patience_)
      forfeit(Rule::runs, concat("hung: no answer in ", seconds(patience_), " s"));
    return {key_, std::nullopt, missed_};
  }
  // The other seat may have kept us past the frame's end. A late answer still waits for the next.
  if (channel_->answered_at > frame_end) {
    channel_->answered.post();
    busy_ = true;
    return {key_, std::nullopt, missed_};
  }
  key_ = channel_->key;
  return {key_, channel_->answered_at - asked_at_, missed_};
}

void StrictSeat::end_round(const RoundResult& result) {
  finish_call(patience_, Rule::runs);
  channel_->result = result;
  ask(Request::round_end);
  finish_call(patience_, Rule::runs);
}

void StrictSeat::end_game() {
  ask(Request::close);
  finish_call(patience_, Rule::runs);
  inspect();
  process_.reset();
  usage_.folder = folder_use(own_folder_);
}

void StrictSeat::ask(Request request) {
  channel_->request = request;
  busy_ = true;
  asked_at_ = Clock::now();
  waited_ = Timeout();
  channel_->asked.post();
}

bool StrictSeat::await_answer(Clock::time_point until) {
  busy_ = busy_ && !spin_for(channel_->answered);
  busy_ = busy_ && !wait_until(channel_->answered, until);
  if (busy_ || Clock::now() - inspected_at_ > inspection_interval) inspect();
  return !busy_;
}

void StrictSeat::finish_call(std::chrono::milliseconds allowed, Rule rule) {
  while (busy_ && !await_answer(Clock::now() + inspection_interval)) {
    throw_if_interrupted();
    if (waited_.elapsed() > allowed) {
      forfeit(rule,
              concat(rule == Rule::runs ? "hung: " : "", "no answer in ", seconds(allowed), " s"));
    }
  }
}

void StrictSeat::inspect() {
  inspected_at_ = Clock::now();
  const bool ended = process_->wait({});
  if (ended && !channel_->watched) {
    throw InputError("The strict referee cannot run here. Its process said:\n", log_ending(log_));
  }
  if (channel_->breached) {
    const auto& cause = channel_->cause;
    forfeit(channel_->rule <= all_rules.back() ? channel_->rule : Rule::runs,
            {cause.data(), strnlen(cause.data(), cause.size())});
  }
  if (ended && process_->was_killed_by(SIGSYS))
    forfeit(Rule::threads, "started a thread or a process");
  if (ended) forfeit(Rule::runs, "crashed: its process " + process_->ending());
  usage_.peak_bytes = std::max(usage_.peak_bytes, process_->peak_bytes());
  if (usage_.peak_bytes > limit::memory_bytes)
    forfeit(Rule::memory, concat("used ", usage_.peak_bytes / 1'000'000, " MB"));
}

void StrictSeat::forfeit(Rule rule, const std::string& cause) {
  process_.reset();
  throw SeatFault({side_, rule, cause});
}

}  // namespace icebreaker
