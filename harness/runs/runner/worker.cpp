#include "harness/runs/runner/worker.hpp"

#include "harness/game/pybots/python_generator.hpp"
#include "harness/runs/runner/code_fingerprint.hpp"
#include "harness/runs/runner/manifest.hpp"
#include "harness/runs/runner/replay_folder.hpp"

namespace icebreaker {

GameRecord Worker::play(const GameOrder& order, PerSide<Seat*> given) {
  constexpr int attempts = 3;
  for (int attempt = 0; attempt < attempts; ++attempt) {
    if (std::optional<GameRecord> record = play_once(order, given)) return std::move(*record);
  }
  throw InputError("A file that ", order.entrants.p1.name(), " or ", order.entrants.p2.name(),
                   " loads was saved again each time that they played. Rate a copy that nothing "
                   "writes to.");
}

// Nothing if it is not known which version of a file a bot had.
std::optional<GameRecord> Worker::play_once(const GameOrder& order, PerSide<Seat*> given) {
  GameSetup setup{matchup_for(order.game, catalogue_),
                  {order.entrants.p1.shown_name, order.entrants.p2.shown_name},
                  order.seed,
                  order.opening_seed};
  PerSide<std::unique_ptr<Seating::Place>> places;
  for (const Side side : both_sides) {
    if (given[side] != nullptr) continue;
    places[side] = std::make_unique<Seating::Place>(seating_, order, side);
    given[side] = places[side]->seat();
  }
  std::optional<PythonGenerator> generator;
  if (const Venue& venue = seating_.venue(); !venue.media.generator.empty())
    setup.generator = &generator.emplace(venue, setup.matchup, setup.agent_names, order.seed);
  Statistician statistician(setup.matchup);
  if (order.keep_statistics) setup.onlooker = &statistician;
  Replay replay = empty_replay(setup.matchup);
  replay.frames = std::move(spare_frames_);
  const bool may_keep = order.keep_replay || order.highlight_bars;
  GameRecord record{order.number, play_game(setup, given, may_keep ? &replay : nullptr)};
  if (order.keep_statistics && !record.result.rounds.empty())
    record.statistics = statistician.statistics();
  record.code = code_fingerprint;
  for (const Side side : both_sides) {
    record.characters[side] = hash_of_character(order.game.characters[side]);
    if (!places[side]) continue;
    for (Warning& warning : record.result.warnings) {
      if (warning.side == side) warning.log = places[side]->log().filename();
    }
    std::optional<FileHashes> loaded = places[side]->loaded();
    if (!loaded) return std::nullopt;
    record.loaded[side] = std::move(*loaded);
    if (std::optional<Warning> warning = places[side]->leave())
      record.result.warnings.push_back(std::move(*warning));
  }
  if (order.keep_replay ||
      (order.highlight_bars && Notability(record.result).passes(*order.highlight_bars)))
    attach_replay(record, replay);
  record.result.notes = {};
  record.result.beliefs = {};
  spare_frames_ = std::move(replay.frames);
  spare_frames_.clear();
  return record;
}

const std::string& Worker::hash_of_character(const std::string& name) {
  std::string& known = character_hashes_[name];
  if (known.empty()) known = hash_of(data_of(catalogue_.load(name)));
  return known;
}

}  // namespace icebreaker
