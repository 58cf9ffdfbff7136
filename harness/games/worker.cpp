#include "harness/games/worker.hpp"

#include "harness/games/code_fingerprint.hpp"
#include "harness/games/notes.hpp"
#include "harness/jvm/jar_seat.hpp"
#include "harness/referee/native_seat.hpp"
#include "harness/strict/strict_seat.hpp"
#include "harness/support/scratch_folder.hpp"
#include "simulator/text/text.hpp"

namespace icebreaker {
namespace {

class LocalWorker : public Worker {
 public:
  LocalWorker(const Venue& venue, std::string label)
      : venue_(venue), catalogue_(venue), label_(std::move(label)) {}

  GameRecord play(const GameOrder& order) override {
    const GameSetup setup{matchup_for(order.game, catalogue_),
                          {order.entrants.p1.shown_name, order.entrants.p2.shown_name},
                          order.seed,
                          order.opening_seed};
    const PerSide<std::shared_ptr<Seat>> seats{seat_for(order, Side::p1),
                                               seat_for(order, Side::p2)};
    Replay replay = empty_replay(setup.matchup);
    GameRecord record{order.number, play_game(setup, {seats.p1.get(), seats.p2.get()},
                                              order.keep_replay ? &replay : nullptr)};
    record.code = code_fingerprint;
    for (Warning& warning : record.result.warnings)
      warning.log = log_for(order, warning.side).filename();
    if (order.keep_replay && !replay.frames.empty()) record.replay = replay_bytes(replay);
    if (!record.result.notes.empty())
      record.notes = notes_bytes(std::exchange(record.result.notes, {}));
    if (record.result.fault) {
      jvms_ = {};  // Either may have stopped in the middle of a game.
      const Side culprit = record.result.fault->side;
      record.result.rounds.clear();
      record.result.styles.clear();
      if (venue_.strict && !order.entrants[culprit].is_jar())
        record.result.rounds = forfeited_rounds(setup.matchup, culprit);
    }
    return record;
  }

 private:
  static std::vector<RoundResult> forfeited_rounds(const Matchup& matchup, Side loser) {
    RoundResult round{matchup.start_hp, matchup.round_frames};
    round.hp[loser] = matchup.knockouts ? 0 : -competition_hp;
    return {static_cast<std::size_t>(matchup.rounds), round};
  }

  // A jar that meets one of our agents keeps the first JVM on either side, warm.
  static int jvm_for(const GameOrder& order, Side side) {
    return side == Side::p2 && order.entrants.p1.is_jar() ? 1 : 0;
  }

  // Empty for an agent in our own process.
  [[nodiscard]] fs::path log_for(const GameOrder& order, Side side) const {
    const bool is_jar = order.entrants[side].is_jar();
    if (!is_jar && !venue_.strict) return {};
    const std::string kind = is_jar ? concat("jvm", jvm_for(order, side) + 1) : "strict";
    return fs::path(venue_.logs) / concat(label_, "-", kind, ".log");
  }

  std::shared_ptr<Seat> seat_for(const GameOrder& order, Side side) {
    const Entrant& entrant = order.entrants[side];
    const std::chrono::milliseconds patience(venue_.patience_ms);
    if (entrant.is_jar()) return jvm(jvm_for(order, side), log_for(order, side), patience);
    const AgentSpec& agent = order.agent(side);
    if (venue_.strict) return std::make_shared<StrictSeat>(agent, log_for(order, side), patience);
    return std::make_shared<NativeSeat>(
        [&agent](std::uint64_t seed) { return make_agent(agent, seed); },
        concat(entrant.name(), ", in game ", order.number + 1));
  }

  std::shared_ptr<Seat> jvm(int number, const fs::path& log, std::chrono::milliseconds patience) {
    if (jvms_[number]) return jvms_[number];
    const Installation installation(venue_.ice);
    if (!mirror_) installation.mirror_into(mirror_.emplace().path());
    return jvms_[number] = std::make_shared<JarSeat>(installation, mirror_->path(), log, patience);
  }

  Venue venue_;
  Catalogue catalogue_;
  std::string label_;
  std::optional<ScratchFolder> mirror_;
  std::array<std::shared_ptr<Seat>, 2> jvms_;
};

}  // namespace

std::unique_ptr<Worker> make_local_worker(const Venue& venue, const std::string& label) {
  return std::make_unique<LocalWorker>(venue, label);
}

}  // namespace icebreaker
