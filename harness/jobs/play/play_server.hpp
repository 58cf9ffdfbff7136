// Games between a person and a bot, one after another, each kept as a replay.
#pragma once

#include "harness/jobs/play/page_connection.hpp"
#include "harness/runs/report/pages.hpp"
#include "harness/runs/runner/seating.hpp"

namespace icebreaker {

// What is typed for the champion at this strength.
std::string champion_at(int strength);

class PlayServer {
 public:
  struct Level {
    std::string name;
    Entrant bot;
    std::optional<int> strength;  // If it is a point on the champion's dial.
  };
  struct Config {
    std::vector<Level> levels;
    std::size_t first_level = 0;
    std::vector<GameSpec> games;  // In each, the person has P1's part.
    Side side = Side::p1;         // The person's.
    std::uint64_t seed = 0;
    fs::path folder;
    Venue venue;
  };

  // The catalogue must outlive this. Throws InputError if the port is taken, or if art or a sound
  // is damaged.
  PlayServer(Config config, Catalogue& catalogue, int port, Notify notify);

  [[nodiscard]] std::string address() const { return page_.address(); }
  // It ends only by throwing, as on Ctrl-C. The game in hand is kept even then, and its
  // finished rounds even if the program is killed.
  [[noreturn]] void run();

 private:
  struct KeptGame {
    fs::path file;
    GameOrder order;
  };

  [[nodiscard]] std::optional<std::string> page_at(std::string_view path);
  [[nodiscard]] Json menu() const;
  [[nodiscard]] GameOrder order_for(const PageConnection::Choice& choice);
  void play(const GameOrder& order);
  void keep(const GameOrder& order, GameRecord& record, const Replay& replay);
  std::optional<fs::path> save(const GameOrder& order, GameRecord& record, const Replay& replay);

  Config config_;
  Catalogue& catalogue_;
  Notify notify_;
  Seating seating_;
  PageConnection page_;
  std::int64_t games_begun_ = 0;
  std::vector<KeptGame> kept_;
  Json history_ = Json::array();            // Every game so far, as the page lists it.
  std::optional<fs::path> growing_replay_;  // Of the game in hand, once a round has been saved.
};

}  // namespace icebreaker
