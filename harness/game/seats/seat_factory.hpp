// The one place where an entrant becomes a seat, for ladders, servers, environments and training.
#pragma once

#include "harness/game/referee/policy_seat.hpp"
#include "harness/game/sandbox/bot_process.hpp"
#include "harness/lineup/entrants/entrant.hpp"

namespace icebreaker {

// The entrant, and any shared game, must outlive the seat's game.
struct SeatRequest {
  const Entrant& entrant;
  Side side;
  const std::string& character;
  bool speedrunning = false;
  bool blind = false;  // As under the server's --blind-player.
  bool timed = false;
  std::string occasion;  // Such as ", in game 3", for the message if it crashes.
  // With both, the agent's network waits in a ChoiceQueue, to be evaluated in a batch with others.
  const SharedGame* shared = nullptr;
  std::optional<PolicyPlay> network;
};

// These need the program itself, which the Python package does not have. Without them, native
// agents play in the caller's process, and a Python bot is refused.
struct ProcessHosts {
  std::shared_ptr<Seat> (*python_bot)(const PythonBot&, const HostSetup&, const Venue&) = nullptr;
  std::shared_ptr<Seat> (*agent)(const AgentSpec&, const HostSetup&, const Venue&) = nullptr;
};

// Null for an outside player. Throws InputError if the entrant cannot be seated.
std::shared_ptr<Seat> make_seat(const SeatRequest& request, const Venue& venue,
                                const ProcessHosts& hosts = {});

}  // namespace icebreaker
