// A seat for each kind of Python bot, for one game. host/ is the other end.
#pragma once

#include "agents/formats/json_file.hpp"
#include "harness/game/sandbox/bot_process.hpp"

namespace icebreaker {

// A Python that has imported its bot.
struct PythonHost {
  std::shared_ptr<BotProcess> process;
  HostSetup setup;
  Json bot;  // What the host found: "kind", perhaps "warning", and what that kind's seat needs.

  // `during` names the bot's part in a fault.
  [[nodiscard]] BotProcess::Reply call(std::string_view request, std::string_view during) const {
    return process->call(request, during, setup.patience);
  }
  // The same, with time to spare for importing PyTorch or loading a model.
  [[nodiscard]] BotProcess::Reply call_to_start(std::string_view request,
                                                std::string_view during) const {
    return process->call(request, during, setup.patience + std::chrono::seconds(30));
  }
};

inline std::chrono::nanoseconds thinking_time_of(const BotProcess::Reply& reply) {
  return reply.at_most_waited(reply.own_time + reply.childrens_time);
}

// The host must outlive the seat.

// A pyftg AIInterface, which is sent what the server of 7.x would send it.
std::unique_ptr<Seat> make_pyftg_seat(const PythonHost& host);
// A bot of 4.50, which the official engine calls through py4j. `ice` is the game's folder.
std::unique_ptr<Seat> make_py4j_seat(const PythonHost& host, const std::string& ice, RuleSet rules);
// A function from observation and mask to action, as in the environments.
std::unique_ptr<Seat> make_function_seat(const PythonHost& host);

}  // namespace icebreaker
