// Keeps two versions of an entrant from being scored under one name.
#pragma once

#include <set>

#include "harness/runs/runner/journal.hpp"

namespace icebreaker {

// A change to the user's own files is an error. After an upgrade of Icebreaker or of a library, the
// journal still opens, and games are played again to see whether the run may go on.
class RunIdentity {
 public:
  using Folders = std::vector<fs::path>;

  explicit RunIdentity(Journal& journal) : journal_(journal), loaded_(journal.loaded()) {}

  // For each game of an earlier run of the command. Throws InputError if a file that one of its
  // players loaded has changed since.
  void recall(const GameOrder& order, const GameRecord& record, const Folders& replays);
  // After those: why the run cannot go on, with a sentence for each entrant. Empty if it can.
  [[nodiscard]] std::vector<std::string> changes(const Venue& venue);
  // For each new game, before it is journalled. Throws InputError if a player loaded another
  // version of a file than it did before.
  void admit(const GameOrder& order, const GameRecord& record);

 private:
  // A game that can show whether one side plays as it did.
  struct Sample {
    GameOrder order;
    GameRecord record;
    Side side = Side::p1;
    std::optional<fs::path> replay;

    [[nodiscard]] bool can_tell() const {
      return replay || order.entrants[other(side)].is_native();
    }
  };

  void check_files(const Entrant& entrant);
  [[noreturn]] void refuse(const Entrant& entrant, const std::string& file) const;
  // How its play has changed, to follow its name. Nothing if it has not.
  [[nodiscard]] std::optional<std::string> change_in(const Sample& sample,
                                                     const Venue& venue) const;
  [[nodiscard]] static GameRecord play_again(const Sample& sample, const Venue& venue);
  // One of these that the journal's games may not have been played with.
  [[nodiscard]] std::optional<std::string> doubtful_file(const Entrant& entrant,
                                                         const FileHashes& files) const;

  Journal& journal_;
  std::map<std::string, FileHashes> loaded_;  // By entrant, as are all of these.
  std::set<std::string> checked_;
  std::map<std::string, FileHashes> upgraded_;  // The libraries that have changed.
  // One for each character and league, since each may have a profile of its own.
  std::map<std::tuple<std::string, std::string, std::string>, Sample> samples_;
};

}  // namespace icebreaker
