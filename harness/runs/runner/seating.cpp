#include "harness/runs/runner/seating.hpp"

#include "harness/game/referee/real_time_seat.hpp"
#include "harness/game/seats/seat_factory.hpp"
#include "harness/game/strict/agent_process_seat.hpp"
#include "harness/lineup/catalogue/bot_file.hpp"
#include "harness/lineup/entrants/installation.hpp"
#include "harness/runs/runner/bot_traces.hpp"

namespace icebreaker {
namespace {

// Each holds a few hundred megabytes.
constexpr std::size_t most_idle_jvms = 4;

std::shared_ptr<Seat> host_agent(const AgentSpec& agent, const Entrant& entrant,
                                 const Venue& venue) {
  const HostSetup setup =
      host_setup_for(is_bot_file(agent.name) ? entrant.submission : std::nullopt, venue);
  using Limits = AgentProcessSeat::Limits;
  return std::make_shared<AgentProcessSeat>(agent, setup,
                                            venue.strict ? Limits::competition : Limits::none);
}

}  // namespace

Seating::Place::Place(Seating& seating, const GameOrder& order, Side side)
    : seating_(seating),
      order_(order),
      side_(side),
      seat_(seating.warm_or_new_seat(order, side)),
      hosted_(std::dynamic_pointer_cast<ProcessSeat>(seat_)) {
  const int latency = order.game.latency_frames(side);
  if (seating.venue_.strict || seating.venue_.real_time || latency > 0)
    seat_ = std::make_shared<RealTimeSeat>(seat_, latency);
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
  if (const auto* live = entrant.as<LiveBot>())
    return FileHashes{{live_bot_key, live->fingerprint}};
  if (!hosted_ || hosted_->process() == nullptr || entrant.code_file().empty()) return hashes;
  const fs::path project = hosted_->process()->sandbox().setup().place;
  const fs::path run = seating_.venue_.run_folder();
  for (const fs::path& file : hosted_->files_loaded()) {
    if (is_inside(file, run) && !is_inside(entrant.code_file(), run)) continue;
    const HashedFile hashed = hash_file(file, began_);
    if (hashed.is_new) return std::nullopt;
    hashes[name_of_loaded(file, entrant, project)] = hashed.hash;
  }
  if (entrant.is_native() && is_bot_file(order_.agent(side_).name)) {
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
    seating_.keep_warm({order_.entrants[side_].code_file(), order_.entrants[side_].is_blind},
                       hosted);
  return warning;
}

std::shared_ptr<Seat> Seating::seat_for(const GameOrder& order, Side side) {
  const auto place = std::make_shared<Place>(*this, order, side);
  return {place, place->seat()};
}

std::shared_ptr<Seat> Seating::warm_or_new_seat(const GameOrder& order, Side side) {
  if (const auto* jar = order.entrants[side].as<JarBot>()) {
    const std::scoped_lock lock(mutex_);
    const auto idle =
        std::ranges::find(idle_jars_, JarKey{jar->file, order.entrants[side].is_blind},
                          [](const auto& each) { return each.first; });
    if (idle != idle_jars_.end()) {
      std::shared_ptr<Seat> warm = idle->second;
      idle_jars_.erase(idle);
      return warm;
    }
  }
  return make_seat({.entrant = order.entrants[side],
                    .side = side,
                    .character = order.game.characters[side],
                    .speedrunning = order.speedruns(side),
                    .timed = true,
                    .occasion = concat(", in game ", order.number + 1),
                    .host_agent = host_agent,
                    .require_py4j = require_py4j_game},
                   venue_);
}

void Seating::keep_warm(JarKey jar, std::shared_ptr<ProcessSeat> seat) {
  const std::scoped_lock lock(mutex_);
  idle_jars_.emplace_front(std::move(jar), std::move(seat));
  if (idle_jars_.size() > most_idle_jvms) idle_jars_.pop_back();
}

}  // namespace icebreaker
