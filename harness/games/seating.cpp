#include "harness/games/seating.hpp"

#include "harness/jvm/jar_seat.hpp"
#include "harness/pybots/python_seat.hpp"
#include "harness/referee/native_seat.hpp"
#include "harness/strict/strict_seat.hpp"
#include "simulator/text/text.hpp"

namespace icebreaker {
namespace {

// A jar that meets one of our agents keeps the first JVM on either side, warm.
int jvm_for(const GameOrder& order, Side side) {
  return side == Side::p2 && order.entrants.p1.is_jar() ? 1 : 0;
}

}  // namespace

fs::path Seating::log_for(const GameOrder& order, Side side) const {
  if (const std::optional<PythonBot>& bot = order.entrants[side].python)
    return fs::path(venue_.logs) /
           concat(label_, "-", safe_file_name(bot->name()), "-", name_of(side), ".log");
  const bool is_jar = order.entrants[side].is_jar();
  if (!is_jar && !venue_.strict) return {};
  const std::string kind = is_jar ? concat("jvm", jvm_for(order, side) + 1) : "strict";
  return fs::path(venue_.logs) / concat(label_, "-", kind, ".log");
}

std::shared_ptr<Seat> Seating::seat_for(const GameOrder& order, Side side) {
  const Entrant& entrant = order.entrants[side];
  const std::chrono::milliseconds patience(venue_.patience_ms);
  if (entrant.is_jar())
    return jvm(jvm_for(order, side), entrant.jar_file, log_for(order, side), patience);
  if (entrant.python)
    return std::make_shared<PythonSeat>(
        HostProcess::Setup{*entrant.python, log_for(order, side), patience}, venue_.ice);
  const AgentSpec& agent = order.agent(side);
  if (venue_.strict) return std::make_shared<StrictSeat>(agent, log_for(order, side), patience);
  return std::make_shared<NativeSeat>(
      [&agent](std::uint64_t seed) { return make_agent(agent, seed); },
      concat(entrant.name(), ", in game ", order.number + 1));
}

std::shared_ptr<Seat> Seating::jvm(int number, const fs::path& jar, const fs::path& log,
                                   std::chrono::milliseconds patience) {
  const Installation installation(venue_.ice);
  std::optional<ScratchFolder>& mirror = mirrors_[number];
  if (!mirror) installation.mirror_into(mirror.emplace().path());
  installation.hand_mirror_to(jar, mirror->path());
  if (!jvms_[number])
    jvms_[number] = std::make_shared<JarSeat>(installation, mirror->path(), log, patience);
  return jvms_[number];
}

}  // namespace icebreaker
