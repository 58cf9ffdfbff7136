#include "harness/games/seating.hpp"

#include "harness/catalogue/bot_file.hpp"
#include "harness/games/bot_traces.hpp"
#include "harness/jvm/jar_seat.hpp"
#include "harness/pybots/python_seat.hpp"
#include "harness/referee/native_seat.hpp"
#include "harness/referee/real_time_seat.hpp"
#include "harness/referee/recorded_seat.hpp"
#include "harness/strict/agent_process_seat.hpp"

namespace icebreaker {
namespace {

// Each holds a few hundred megabytes.
constexpr std::size_t most_idle_jvms = 4;

}  // namespace

Seating::Place::Place(Seating& seating, const GameOrder& order, Side side)
    : seating_(seating),
      order_(order),
      side_(side),
      hosted_(seating.process_seat_for(order, side)) {
  const Entrant& entrant = order.entrants[side];
  if (hosted_) {
    seat_ = hosted_;
  } else if (order.blind[side]) {
    seat_ = std::make_shared<RecordedSeat>();  // Without frames, our jar stands still.
  } else {
    seat_ = std::make_shared<NativeSeat>(
        [&agent = order.agent(side)](std::uint64_t seed) { return make_agent(agent, seed); },
        concat(entrant.name(), ", in game ", order.number + 1));
  }
  if (seating.venue_.strict || seating.venue_.real_time)
    seat_ = std::make_shared<RealTimeSeat>(seat_);
}

Seating::Place::~Place() {
  try {
    leave();
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the game's result stands.
  }
}

fs::path Seating::Place::log() const {
  return hosted_ ? log_of(order_.entrants[side_], seating_.venue_) : fs::path();
}

std::optional<FileHashes> Seating::Place::loaded() const {
  FileHashes hashes;
  const Entrant& entrant = order_.entrants[side_];
  if (!hosted_ || hosted_->process() == nullptr || entrant.code_file().empty()) return hashes;
  const fs::path project = hosted_->process()->sandbox().setup().place;
  const fs::path run = seating_.venue_.run_folder();
  for (const fs::path& file : hosted_->files_loaded()) {
    if (is_inside(file, run) && !is_inside(entrant.code_file(), run)) continue;
    const HashedFile hashed = hash_file(file, began_);
    if (hashed.is_new) return std::nullopt;
    hashes[name_of_loaded(file, entrant, project)] = hashed.hash;
  }
  if (entrant.is_ours() && is_bot_file(order_.agent(side_).name)) {
    const std::string& bot = order_.agent(side_).name;
    hashes[name_of_loaded(bot, entrant, project)] = hash_of(bot_file_contents(bot));
  }
  return hashes;
}

std::optional<Warning> Seating::Place::leave() {
  const std::shared_ptr<ProcessSeat> hosted = std::move(hosted_);
  BotProcess* process = hosted ? hosted->process() : nullptr;
  if (process == nullptr) return std::nullopt;
  const bool plays_again = hosted->can_play_again();
  if (!plays_again) process->stop();
  std::optional<Warning> warning = keep_traces(*process, order_, side_, seating_.venue_);
  if (plays_again)
    seating_.keep_warm({order_.entrants[side_].code_file(), order_.blind[side_]}, hosted);
  return warning;
}

std::shared_ptr<Seat> Seating::seat_for(const GameOrder& order, Side side) {
  const auto place = std::make_shared<Place>(*this, order, side);
  return {place, place->seat()};
}

std::shared_ptr<ProcessSeat> Seating::process_seat_for(const GameOrder& order, Side side) {
  const Entrant& entrant = order.entrants[side];
  if (!entrant.absence.empty()) throw InputError(entrant.absence);
  HostSetup setup = host_setup_for(entrant.submission, venue_);
  setup.blind = order.blind[side];
  if (entrant.python) return std::make_shared<PythonSeat>(*entrant.python, setup, venue_.ice);
  if (entrant.is_jar()) {
    const std::scoped_lock lock(mutex_);
    const JarKey key{entrant.jar_file, setup.blind};
    const auto idle =
        std::ranges::find(idle_jars_, key, [](const auto& each) { return each.first; });
    if (idle == idle_jars_.end())
      return std::make_shared<JarSeat>(Installation(venue_.ice), entrant.jar_file, setup);
    std::shared_ptr<ProcessSeat> warm = idle->second;
    idle_jars_.erase(idle);
    return warm;
  }
  const AgentSpec& agent = order.agent(side);
  if (setup.blind || (!venue_.strict && !is_bot_file(agent.name))) return nullptr;
  if (!is_bot_file(agent.name)) setup.sandbox.submission.reset();  // The code is our own.
  return std::make_shared<AgentProcessSeat>(
      agent, setup,
      venue_.strict ? AgentProcessSeat::Limits::competition : AgentProcessSeat::Limits::none);
}

void Seating::keep_warm(JarKey jar, std::shared_ptr<ProcessSeat> seat) {
  const std::scoped_lock lock(mutex_);
  idle_jars_.emplace_front(std::move(jar), std::move(seat));
  if (idle_jars_.size() > most_idle_jvms) idle_jars_.pop_back();
}

}  // namespace icebreaker
