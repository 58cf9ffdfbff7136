#include "harness/game/strict/agent_process_seat.hpp"

#include <fcntl.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <boost/date_time/posix_time/posix_time_types.hpp>
#include <boost/interprocess/file_mapping.hpp>
#include <cstring>

#include "harness/base/support/interrupt.hpp"
#include "harness/base/support/test_clock.hpp"
#include "harness/game/strict/agent_process.hpp"
#include "harness/lineup/catalogue/bot_file.hpp"
#include "harness/lineup/catalogue/profiles.hpp"
#include "native/character_data.hpp"
#include "native/profile_choice.hpp"
#include "native/wire.hpp"

namespace icebreaker {
namespace {

using Request = AgentChannel::Request;

constexpr std::chrono::milliseconds inspection_interval{20};
// Starting the process and reading a network is not the agent's thinking.
constexpr std::chrono::seconds loading_allowance{20};

bool wait_briefly(boost::interprocess::interprocess_semaphore& semaphore) {
  try {
    return semaphore.timed_wait(boost::posix_time::microsec_clock::universal_time() +
                                boost::posix_time::milliseconds(inspection_interval.count()));
  } catch (const boost::interprocess::interprocess_exception&) {
    return false;  // A signal came, or the agent has written over the semaphore.
  }
}

// This program, and the libraries that it was linked with.
std::vector<fs::path> own_program() {
  std::vector<fs::path> files{fs::read_symlink("/proc/self/exe")};
  dl_iterate_phdr(
      [](dl_phdr_info* library, std::size_t /*size*/, void* list) {
        if (*library->dlpi_name == '/' && !is_bot_file(library->dlpi_name))
          static_cast<std::vector<fs::path>*>(list)->emplace_back(library->dlpi_name);
        return 0;
      },
      &files);
  return files;
}

std::pair<std::unique_ptr<Sandbox>, Launch> agent_launch(std::string_view flag,
                                                         const std::string& name,
                                                         const std::string& agent,
                                                         SandboxSetup files) {
  files.readable = own_program();
  // A new build may have replaced the file, so the process is started from what we are running.
  Launch launch{.command = {"/proc/self/fd/6", std::string(flag), name, agent, ""}};
  auto sandbox = std::make_unique<Sandbox>(std::move(files));
  launch.folder = sandbox->folder().place();
  if (is_bot_file(agent)) {
    launch.command.back() = sandbox->given() / fs::path(agent).filename();
    write_file(launch.command.back(), bot_file_contents(agent));
  }
  return {std::move(sandbox), std::move(launch)};
}

int running_program() {
  static const Descriptor program(open("/proc/self/exe", O_RDONLY | O_CLOEXEC),
                                  "Cannot read this program");
  return program.number();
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

AgentProcessSeat::AgentProcessSeat(AgentSpec agent, HostSetup setup, Limits limits)
    : agent_(std::move(agent)),
      setup_(std::move(setup)),
      is_strict_(limits == Limits::competition) {}

void AgentProcessSeat::begin_game(const GameData& game, const Matchup& matchup, Side side,
                                  std::uint64_t seed) {
  side_ = side;
  PlayerSetup setup{.game = game, .side = side, .seed = seed};
  add_profile(setup.files, std::string(default_profile_name), {agent_, ""});
  if (listens(agent_)) {
    setup.sounds = hearing_.emplace(matchup, setup_.venue).design();
    for (const Side each : both_sides) add_sprite_file(setup.files, matchup.characters[each]);
  }
  start_process(game.agent_names[side], wire::setup_message(setup));
  const Clock::time_point start = Clock::now();
  if (is_strict_ && !test_clock_step()) {
    ask(Request::open, "initialize", limit::initialize_time, Rule::initialize_time);
  } else {
    ask(Request::open, "initialize", setup_.patience + loading_allowance);
  }
  usage_.initialize_time = test_clock_step().value_or(Clock::now() - start);
  inspect("initialize");
}

// The segment has no name and is passed on as a descriptor, so nothing can be left behind.
void AgentProcessSeat::start_process(const std::string& name, const std::string& setup) {
  namespace ipc = boost::interprocess;
  const Descriptor segment(memfd_create("icebreaker", MFD_CLOEXEC | MFD_ALLOW_SEALING),
                           "Cannot share memory");
  // Sealed, since an agent that cut it short would crash us.
  if (ftruncate(segment.number(), static_cast<off_t>(sizeof(AgentChannel) + setup.size())) != 0 ||
      fcntl(segment.number(), F_ADD_SEALS, F_SEAL_SHRINK) != 0)
    throw std::system_error(errno, std::generic_category(), "Cannot share memory");
  region_ = ipc::mapped_region(
      ipc::file_mapping(concat("/proc/self/fd/", segment.number()).c_str(), ipc::read_write),
      ipc::read_write);
  channel_ = new (region_.get_address()) AgentChannel{.strict = is_strict_};
  std::memcpy(static_cast<char*>(region_.get_address()) + sizeof(AgentChannel), setup.data(),
              setup.size());
  SandboxSetup files = setup_.sandbox;
  const bool works_here = !is_strict_ && (files.submission || fs::current_path() != "/");
  if (works_here) files.share_in_place(fs::current_path());
  auto [sandbox, launch] = agent_launch(play_flag, name, agent_.name, std::move(files));
  launch.descriptors = {segment.number(), running_program()};
  if (is_strict_) make_folder(sandbox->folder().top() / "data/aiData" / safe_file_name(name));
#ifndef ICEBREAKER_SANITIZED  // A sanitizer's library must be the first to be loaded.
  if (!is_strict_) sandbox->log_files_of(launch);
#endif
  process_ = std::make_unique<BotProcess>(std::move(sandbox), launch, "its process", side_);
  if (!is_strict_ && !setup_.sandbox.submission) process_->echo_output();
}

void AgentProcessSeat::announce(const Announcement& announcement) {
  if (hearing_) {
    hearing_->write_blind_frame(announcement, side_, channel_->heard);
  } else {
    channel_->frame = announcement.shown;
    channel_->in_control = announcement.in_control(side_);
  }
  ask(hearing_ ? Request::hear : Request::act, "processing", setup_.patience);
  answer_ = {.key = channel_->key,
             .thought = std::max(channel_->thought, {}),
             .is_decision = channel_->is_decision};
}

void AgentProcessSeat::end_round(const RoundResult& result) {
  channel_->result = result;
  ask(Request::round_end, "round_end", setup_.patience);
}

void AgentProcessSeat::end_game() {
  ask(Request::close, "close", setup_.patience);
  inspect("close");
  process_->finish({});
  if (!is_strict_) return;
  for (const fs::path& own : list_folder(process_->sandbox().folder().top() / "data/aiData"))
    usage_.folder = folder_use(own);
}

void AgentProcessSeat::ask(Request request, std::string_view during,
                           std::chrono::milliseconds allowed, Rule rule) {
  channel_->request = request;
  channel_->asked.post();
  if (!spinner_.spin_for(channel_->answered)) {
    for (Timeout patience(allowed); !wait_briefly(channel_->answered);) {
      throw_if_interrupted();
      inspect(during);
      if (!patience.expired()) continue;
      process_->fail(concat(rule == Rule::runs ? "hung: " : "", "no answer in ",
                            std::chrono::duration<double>(allowed).count(), " s"),
                     rule);
    }
  }
  if (Clock::now() - inspected_at_ > inspection_interval) inspect(during);
}

void AgentProcessSeat::inspect(std::string_view during) {
  inspected_at_ = Clock::now();
  const auto require_no_breach = [&] {
    if (!channel_->breached) return;
    if (channel_->unwatched && !setup_.sandbox.submission)
      throw InputError("The strict referee cannot run here: ", text());
    process_->fail(text(), channel_->rule <= all_rules.back() ? channel_->rule : Rule::runs);
  };
  try {
    process_->inspect(during);
  } catch (const SeatFault&) {
    require_no_breach();  // That says why it ended.
    throw;
  }
  require_no_breach();
  if (!is_strict_) return;
  usage_.peak_bytes = std::max(usage_.peak_bytes, process_->peak_bytes());
  if (usage_.peak_bytes > limit::memory_bytes)
    process_->fail(concat("used ", usage_.peak_bytes / 1'000'000, " MB"), Rule::memory);
}

std::string AgentProcessSeat::text() const {
  return {channel_->text.data(), strnlen(channel_->text.data(), channel_->text.size())};
}

std::string describe_bot_in_a_process(const std::string& bot, HostSetup setup) {
  auto [sandbox, launch] = agent_launch(describe_flag, "", bot, std::move(setup.sandbox));
  launch.descriptors = {running_program(), running_program()};
  BotProcess process(std::move(sandbox), launch, "its process", Side::p1);
  try {
    return process.call("", "its loading", setup.patience).body;
  } catch (const SeatFault& stopped) {
    throw InputError(bot, " cannot be loaded: ", stopped.fault.cause);
  }
}

}  // namespace icebreaker
