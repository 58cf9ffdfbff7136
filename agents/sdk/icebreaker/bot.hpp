// All that a bot of your own needs. docs/bots.md lists what later releases will keep.
#pragma once

#include "agents/agent_entry.hpp"
#include "agents/prediction/current_rules.hpp"
#include "agents/prediction/move_agent.hpp"
#include "agents/prediction/reach.hpp"
#include "simulator/error.hpp"
#include "simulator/rollout.hpp"
#include "simulator/step.hpp"

// Once in a bot, outside any namespace. The class is made from (Parameters&), or from
// (Parameters&, std::uint64_t seed) if it plays at random.
#define ICEBREAKER_BOT(Class, name, summary)                                              \
  extern "C" ICEBREAKER_VISIBLE const icebreaker::detail::BotStamp icebreaker_bot_stamp = \
      icebreaker::detail::bot_stamp();                                                    \
  extern "C" ICEBREAKER_VISIBLE const icebreaker::AgentEntry icebreaker_bot_entry =       \
      icebreaker::detail::entry_for<Class>(name, summary);                                \
  [[gnu::constructor]] static void icebreaker_add_bot() {                                 \
    icebreaker::add_agent(icebreaker_bot_entry);                                          \
  }

#ifdef _WIN32
#define ICEBREAKER_VISIBLE
#else
#define ICEBREAKER_VISIBLE [[gnu::visibility("default")]]
#endif

namespace icebreaker::detail {

// What a built bot and the program that loads it must agree on. Its own layout never changes.
struct BotStamp {
  // The build's hash of these headers and of the code behind them, the rules included.
  std::uint32_t source;
  // Catches flags that change the standard library's types.
  std::uint32_t sizes;
};

std::uint32_t source_fingerprint() noexcept;

inline BotStamp bot_stamp() noexcept {
  return {source_fingerprint(), sizeof(AgentEntry) + sizeof(Parameters) + sizeof(Parameter) +
                                    sizeof(GameData) + sizeof(FrameData) + sizeof(Deadline)};
}

template <class Bot>
constexpr AgentEntry entry_for(const char* name, const char* summary) noexcept {
  constexpr bool uses_seed = std::is_constructible_v<Bot, Parameters&, std::uint64_t>;
  const auto make = [](Parameters& parameters,
                       [[maybe_unused]] std::uint64_t seed) -> std::unique_ptr<Agent> {
    if constexpr (uses_seed) {
      return std::make_unique<Bot>(parameters, seed);
    } else {
      return std::make_unique<Bot>(parameters);
    }
  };
  return {name, name, summary, make, uses_seed};
}

}  // namespace icebreaker::detail
