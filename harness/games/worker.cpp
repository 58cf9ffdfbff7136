#include "harness/games/worker.hpp"

#include "harness/games/code_fingerprint.hpp"
#include "harness/games/replay_folder.hpp"
#include "harness/games/seating.hpp"
#include "simulator/text/text.hpp"

namespace icebreaker {
namespace {

class LocalWorker : public Worker {
 public:
  LocalWorker(const Venue& venue, std::string label)
      : strict_(venue.strict), catalogue_(venue), seating_(venue, std::move(label)) {}

  GameRecord play(const GameOrder& order) override {
    GameSetup setup{matchup_for(order.game, catalogue_),
                    {order.entrants.p1.shown_name, order.entrants.p2.shown_name},
                    order.seed,
                    order.opening_seed};
    const PerSide<std::shared_ptr<Seat>> seats{seating_.seat_for(order, Side::p1),
                                               seating_.seat_for(order, Side::p2)};
    Statistician statistician(setup.matchup);
    if (order.keep_statistics) setup.onlooker = &statistician;
    Replay replay = empty_replay(setup.matchup);
    replay.frames = std::move(spare_frames_);
    const bool may_keep = order.keep_replay || order.highlight_bars;
    GameRecord record{order.number, play_game(setup, {seats.p1.get(), seats.p2.get()},
                                              may_keep ? &replay : nullptr)};
    if (order.keep_statistics && !record.result.fault)
      record.statistics = statistician.statistics();
    record.code = code_fingerprint;
    for (Warning& warning : record.result.warnings)
      warning.log = seating_.log_for(order, warning.side).filename();
    if (order.keep_replay ||
        (order.highlight_bars && Ending(record.result).passes(*order.highlight_bars)))
      attach_replay(record, replay);
    record.result.notes = {};
    spare_frames_ = std::move(replay.frames);
    spare_frames_.clear();
    if (record.result.fault) {
      seating_.discard_jvms();
      const Side culprit = record.result.fault->side;
      record.result.rounds.clear();
      record.result.styles.clear();
      if (strict_ && order.entrants[culprit].is_ours())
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

  bool strict_;
  Catalogue catalogue_;
  Seating seating_;
  std::vector<FrameRecord> spare_frames_;  // Fresh memory would slow the cheapest games.
};

}  // namespace

std::unique_ptr<Worker> make_local_worker(const Venue& venue, const std::string& label) {
  return std::make_unique<LocalWorker>(venue, label);
}

}  // namespace icebreaker
