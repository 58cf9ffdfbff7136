#include "harness/runs/runner/run_identity.hpp"

#include "harness/game/referee/recorded_seat.hpp"
#include "harness/runs/runner/code_fingerprint.hpp"
#include "harness/runs/runner/replay_folder.hpp"
#include "harness/runs/runner/worker.hpp"
#include "simulator/rollout.hpp"

namespace icebreaker {
namespace {

// A journal of version 1 has no digests.
bool is_the_same_game(const GameResult& before, const GameResult& now) {
  return before.rounds == now.rounds && (before.digest == 0 || before.digest == now.digest);
}

// In journals before version 4, a function pressed a key of its own on each round's first frame,
// where nobody has control: nothing, or with the stepping of moves its resting guard.
bool differ_only_in_first_keys(const GameOrder& order, const GameResult& before,
                               const GameRecord& now) {
  if (before.rounds != now.result.rounds || now.replay.empty()) return false;
  const auto first_keys = [&](Side side) -> std::vector<std::optional<Key>> {
    if (order.entrants[side].as<PythonBot>() == nullptr) return {std::nullopt};
    return {std::nullopt, key::none, key_for(resting_lever, key::none, side == Side::p1)};
  };
  const Replay played = parse_replay({"The game", now.replay});
  for (const std::optional<Key> p1 : first_keys(Side::p1)) {
    for (const std::optional<Key> p2 : first_keys(Side::p2)) {
      Replay replay = played;
      std::size_t first = 0;
      for (const RoundResult& round : before.rounds) {
        if (first >= replay.frames.size()) break;  // The rest were forfeited.
        FrameRecord& frame = replay.frames[std::exchange(first, first + round.frames)];
        frame.p1.key = p1.value_or(frame.p1.key);
        frame.p2.key = p2.value_or(frame.p2.key);
      }
      if (digest_of(replay) == before.digest) return true;
    }
  }
  return false;
}

std::vector<Key> keys_in(const fs::path& replay, Side side) {
  std::vector<Key> keys;
  for (const FrameRecord& frame : parse_replay(read_file(replay, max_replay_bytes)).frames)
    keys.push_back(frame[side].key);
  return keys;
}

std::string shown_path(const fs::path& path) {
  const fs::path here = fs::current_path();
  return path != here && is_inside(path, here) ? path.lexically_relative(here) : path;
}

}  // namespace

void RunIdentity::recall(const GameOrder& order, const GameRecord& record, const Folders& replays) {
  for (const Side side : both_sides) {
    const Entrant& entrant = order.entrants[side];
    if (checked_.insert(entrant.name()).second) check_files(entrant);
    // A live bot may read files that its fingerprint knows nothing of.
    const bool is_live = entrant.as<LiveBot>() != nullptr;
    const bool has_changed = upgraded_.contains(entrant.name());
    const bool is_in_doubt = record.code != code_fingerprint || has_changed || is_live;
    if (!is_in_doubt || record.result.rounds.empty()) continue;
    // One of our agents has a profile for each league. A live bot may have changed in any way.
    const std::string situation = is_live && has_changed ? order.entrants[other(side)].name()
                                                         : to_text(order.speedruns(side));
    const std::tuple key{entrant.name(), order.game.characters[side], situation};
    const auto known = samples_.find(key);
    const auto worth = [](const Sample& sample) {
      return (sample.record.result.fault ? 0 : 4) + (sample.can_tell() ? 2 : 0);
    };
    constexpr int most_worth = 6;
    if (known != samples_.end() && worth(known->second) == most_worth) continue;
    Sample sample{order, record, side};
    for (const fs::path& folder : replays) {
      if (!sample.replay) sample.replay = find_replay(folder, order, record);
    }
    if (known == samples_.end() || worth(sample) > worth(known->second))
      samples_.insert_or_assign(key, std::move(sample));
  }
}

void RunIdentity::check_files(const Entrant& entrant) {
  if (entrant.as<MissingBot>() != nullptr) return;
  for (const auto& [file, hash] : loaded_[as_utf8(entrant.name())]) {
    const auto* live = entrant.as<LiveBot>();
    const std::string now =
        live != nullptr ? live->fingerprint : hash_file(path_of_loaded(file, entrant)).hash;
    if (now == hash) continue;
    // An object also changes by playing, as when it counts its calls.
    if (live == nullptr && !is_library(file)) refuse(entrant, file);
    upgraded_[entrant.name()][file] = now;
  }
}

std::vector<std::string> RunIdentity::changes(const Venue& venue) {
  if (samples_.empty()) return journal_.changed_by_upgrade();
  std::map<std::string, std::string> reasons;
  const ScratchFolder scratch;
  Venue aside = venue;
  aside.logs = scratch.path() / "logs";
  for (const auto& [key, sample] : samples_) {
    const Entrant& entrant = sample.order.entrants[sample.side];
    if (reasons.contains(entrant.name())) continue;
    const bool has_opponent =
        sample.replay || sample.order.entrants[other(sample.side)].as<MissingBot>() == nullptr;
    if (const auto* missing = entrant.as<MissingBot>()) {
      reasons[entrant.name()] =
          concat(entrant.name(), " can no longer be loaded: ", missing->reason);
    } else if (const auto change = has_opponent ? change_in(sample, aside) : std::nullopt) {
      reasons[entrant.name()] = concat(entrant.name(), " ", *change);
    }
  }
  std::vector<std::string> all = journal_.changed_by_upgrade();
  for (const auto& [name, reason] : reasons) all.push_back(reason);
  for (const auto& [name, files] : upgraded_) {
    for (const auto& [file, hash] : files) loaded_[as_utf8(name)][file] = hash;
  }
  return all;
}

std::optional<std::string> RunIdentity::change_in(const Sample& sample, const Venue& venue) const {
  const Entrant& entrant = sample.order.entrants[sample.side];
  const GameRecord again = play_again(sample, venue);
  if (is_the_same_game(sample.record.result, again.result)) return std::nullopt;
  if (differ_only_in_first_keys(sample.order, sample.record.result, again)) return std::nullopt;
  const auto repeats = [&] {
    return is_the_same_game(again.result, play_again(sample, venue).result);
  };
  if (entrant.as<LiveBot>() != nullptr) {
    if (upgraded_.contains(entrant.name()) || repeats()) refuse(entrant, live_bot_key);
    return std::nullopt;
  }
  if (entrant.is_native() || repeats()) {
    return concat(sample.can_tell() ? "no longer plays as it did" : "may not play as it did",
                  ": game ", sample.order.number + 1, " now goes another way.");
  }
  // A bot with dice of its own never repeats a game, so only its files can tell.
  const std::optional<std::string> file = doubtful_file(entrant, again.loaded[sample.side]);
  if (!file) return std::nullopt;
  return concat("may not play as it did: its games never repeat, and ",
                shown_path(path_of_loaded(*file, entrant)), " has changed.");
}

// The opponent's keys come from the replay where there is one, so that only this side is tried.
GameRecord RunIdentity::play_again(const Sample& sample, const Venue& venue) {
  const Side opponent = other(sample.side);
  GameOrder order = sample.order;
  order.keep_replay = true;
  order.keep_statistics = false;
  order.highlight_bars.reset();
  const std::optional<Fault>& fault = sample.record.result.fault;
  RecordedSeat recorded(sample.replay ? keys_in(*sample.replay, opponent) : std::vector<Key>());
  PerSide<Seat*> given{};
  if (sample.replay && !(fault && fault->side == opponent)) given[opponent] = &recorded;
  return Worker(venue).play(order, given);
}

std::optional<std::string> RunIdentity::doubtful_file(const Entrant& entrant,
                                                      const FileHashes& files) const {
  if (const auto upgraded = upgraded_.find(entrant.name()); upgraded != upgraded_.end())
    return upgraded->second.begin()->first;
  if (!loaded_.at(as_utf8(entrant.name())).empty()) return std::nullopt;
  // A journal before version 3 knows only the bot's own file, so the others go by their times.
  for (const auto& [file, hash] : files) {
    const fs::path path = path_of_loaded(file, entrant);
    if (path != entrant.code_file() && fs::is_regular_file(path) &&
        fs::last_write_time(path) > journal_.written_at())
      return file;
  }
  return std::nullopt;
}

void RunIdentity::admit(const GameOrder& order, const GameRecord& record) {
  for (const Side side : both_sides) {
    const Entrant& entrant = order.entrants[side];
    const std::string& character = order.game.characters[side];
    const auto& characters = journal_.manifest().character_data;
    if (const auto data = characters.find(as_utf8(character));
        data != characters.end() && data->second.xxh3 != record.characters[side])
      throw InputError("The files of ", character,
                       " have changed since this run began. Put them back and repeat the command, "
                       "or choose another --out.");
    if (record.loaded[side].empty()) continue;
    FileHashes& known = loaded_[as_utf8(entrant.name())];
    FileHashes added;
    for (const auto& [file, hash] : record.loaded[side]) {
      const auto [entry, is_new] = known.emplace(file, hash);
      if (entry->second != hash) refuse(entrant, file);
      if (is_new) added.insert(*entry);
    }
    if (const auto upgraded = upgraded_.extract(entrant.name())) added.merge(upgraded.mapped());
    journal_.append_loaded(entrant.name(), added);
  }
}

void RunIdentity::refuse(const Entrant& entrant, const std::string& file) const {
  if (entrant.as<LiveBot>() != nullptr)
    throw InputError(entrant.name(), " has changed since it played in ",
                     journal_.path().parent_path().string(),
                     ", and a run holds one version of a bot. Choose another --out.");
  const fs::path path = path_of_loaded(file, entrant);
  const bool is_new = loaded_.at(as_utf8(entrant.name())).at(file).empty();
  const std::string change = is_new ? " has appeared"
                             : fs::is_directory(path) || is_a_pattern(path)
                                 ? " has gained or lost a file"
                             : fs::exists(path) ? " has changed"
                                                : " has gone";
  throw InputError(shown_path(path), change, " since ", entrant.name(), " played in ",
                   journal_.path().parent_path().string(),
                   ", and a run holds one version of a bot. Put it back as it was and repeat the "
                   "command, or choose another --out.");
}

}  // namespace icebreaker
