#include "harness/jobs/ladder/run_replays.hpp"

#include "harness/jobs/ladder/run_warnings.hpp"
#include "harness/runs/runner/code_fingerprint.hpp"
#include "harness/runs/runner/notes.hpp"
#include "harness/runs/runner/replay_folder.hpp"
#include "simulator/text/text.hpp"

namespace icebreaker {

RunReplays::RunReplays(const fs::path& run_folder, const fs::path& asked_for, Venue venue,
                       Catalogue& catalogue, Highlights highlights)
    : run_folder_(run_folder),
      folder_(asked_for.empty() ? run_folder / "replays" : asked_for),
      asked_for_(!asked_for.empty()),
      venue_(std::move(venue)),
      catalogue_(catalogue),
      highlights_(std::move(highlights)) {
  make_folder(asked_for);
}

void RunReplays::add(const GameOrder& order, const GameRecord& record) {
  restore(order, record);
  for (const Highlights::Game& dropped : highlights_.add(order, record)) {
    // Another release may have kept it by its own ranking, and it may be past playing again.
    if (dropped.order.keep_replay || dropped.record.code != code_fingerprint) continue;
    if (const auto file = find_replay(highlights_folder(), dropped.order, dropped.record)) {
      fs::remove(notes_path(*file));
      fs::remove(*file);
    }
  }
}

void RunReplays::restore(const GameOrder& order, const GameRecord& record) {
  if (!asked_for_ || !record.journalled || record.result.fault ||
      find_replay(folder_, order, record))
    return;
  if (std::optional<GameRecord> again = recovered(order, record)) {
    keep_replay(folder_, order, *again);
  } else if (lost_++ == 0) {
    first_lost_ = file_stem(order);
  }
}

std::optional<GameRecord> RunReplays::recovered(const GameOrder& order, const GameRecord& record) {
  for (const fs::path& own : {run_folder_ / "replays", highlights_folder()}) {
    const std::optional<fs::path> kept = find_replay(own, order, record);
    if (!kept) continue;
    GameRecord copy = record;
    copy.replay = read_file(*kept, max_replay_bytes).text;
    if (fs::exists(notes_path(*kept)))
      copy.notes = read_file(notes_path(*kept), max_replay_bytes).text;
    return copy;
  }
  if (!order.entrants.p1.is_native() || !order.entrants.p2.is_native()) return std::nullopt;
  if (!worker_) worker_ = std::make_unique<Worker>(venue_);
  GameRecord again = worker_->play(order);
  const bool same = again.result.rounds == record.result.rounds &&
                    (record.result.digest == 0 || again.result.digest == record.result.digest);
  return same ? std::optional(std::move(again)) : std::nullopt;
}

void RunReplays::describe(const GameOrder& order, const GameRecord& record, bool show,
                          Json& entry) {
  for (const Side side : both_sides)
    entry["among_worst"].push_back(highlights_.is_among_worst(order, side));
  const fs::path home = order.keep_replay ? folder_ : highlights_folder();
  const std::optional<fs::path> file = find_replay(home, order, record);
  if (!file) {
    const fs::path usual = home / (file_stem(order) + ".dat");
    if (!asked_for_ && fs::exists(usual))
      warnings_.push_back(usual.string() + " is damaged, so the report cannot show that game.");
    return;
  }
  entry["file"] = fs::proximate(*file, run_folder_).string();
  entry["command"] = view_command(*file, order.game, folder_, venue_);
  if (!show) return;
  const OpenedReplay opened{*file, parse_replay(read_file(*file, max_replay_bytes)),
                            matchup_for(order.game, catalogue_)};
  if (!reviewer_) reviewer_.emplace();
  entry["fight"] =
      fight_json(opened, {{entry["names"][0], entry["names"][1]}, order.game.characters},
                 reviewer_->glance(opened),
                 [this](const std::string& warning) { warnings_.push_back(warning); });
}

std::vector<std::string> RunReplays::warnings() const {
  std::vector<std::string> all = warnings_;
  if (lost_ > 0) {
    all.push_back(concat(folder_.string(), " lacks the replays of ", games_text(lost_),
                         ", such as ", first_lost_,
                         ". They were played before, and would not go the same way again. To play "
                         "them afresh, choose another --out."));
  }
  return all;
}

}  // namespace icebreaker
