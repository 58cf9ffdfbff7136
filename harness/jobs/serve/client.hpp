// One of our agents, or a Python bot, as a socket player, in the official 7.x server or in ours.
#pragma once

#include "harness/game/pyftg/requests.hpp"
#include "harness/jobs/serve/player_names.hpp"
#include "native/player.hpp"

namespace icebreaker {

struct ClientSettings {
  std::string host;
  int port = 0;
  std::chrono::milliseconds time_to_start{};  // For the server to come up.
  std::chrono::milliseconds patience{};  // For a word from it, once there is a request or a game.
  bool waits_for_ever = true;            // Until then.
  Side side = Side::p1;
  Entrant entrant;
  Venue venue;
  // The server says neither. These hold until its frames show otherwise.
  RuleSet rules = RuleSet::v4_50;
  int round_frames = competition_round_frames;
  std::uint64_t seed = 0;
  int deadline_microseconds = default_deadline_microseconds;
  // Without one, it waits for another client to start the games.
  std::optional<pyftg::GamesRequest> request;
};

struct ClientReport {
  struct Round {
    int game = 0;
    int number = 0;
    PerSide<std::string> players;
    PerSide<std::string> characters;
    RoundResult result;
  };

  std::vector<Round> rounds;  // Those whose end we were told.
  int games = 0;
  std::int64_t decisions = 0;
  std::int64_t missed_frames = 0;
  std::vector<std::string> warnings;
  bool failed = false;  // It could not play some game, or the server broke off.
};

// Plays until the server says that the games are over. An agent that cannot go on answers neutral,
// since the official server would hang without it. Throws InputError if it cannot connect, or its
// request is refused.
ClientReport play_as_client(const ClientSettings& settings, const Notify& notify);

}  // namespace icebreaker
