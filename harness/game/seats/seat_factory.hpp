// The one place where an entrant becomes a seat, for ladders, servers, environments and training.
#pragma once

#include "harness/game/referee/policy_seat.hpp"
#include "harness/lineup/entrants/entrant.hpp"

namespace icebreaker {

// The entrant, and any shared game, must outlive the seat's game.
struct SeatRequest {
  const Entrant& entrant;
  Side side;
  const std::string& character;
  bool speedrunning = false;
  bool timed = false;
  std::string occasion;  // Such as ", in game 3", for the message if it crashes.
  // For a SteppedRound. With both, the agent's network is evaluated in a batch with others.
  const SharedGame* shared = nullptr;
  std::optional<PolicyPlay> network;
  // Gives a .bot file or a strict agent a process of its own. That takes the program itself, so
  // without this they play in the caller's process.
  std::shared_ptr<Seat> (*host_agent)(const AgentSpec&, const Entrant&, const Venue&) = nullptr;
  // It reads zip files, which the Python package cannot. Without it a py4j bot is refused.
  void (*require_py4j)(const fs::path& ice, RuleSet rules) = nullptr;
};

// Null for an outside player. Throws InputError if the entrant cannot be seated.
std::shared_ptr<Seat> make_seat(const SeatRequest& request, const Venue& venue);

}  // namespace icebreaker
