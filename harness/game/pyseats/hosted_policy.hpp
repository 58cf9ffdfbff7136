#pragma once

#include <utility>

#include "harness/game/pyseats/python_host.hpp"
#include "harness/game/referee/view.hpp"
#include "simulator/text/text.hpp"

namespace icebreaker {

// The two calls of a policy, made through its host. Each may throw SeatFault.
class HostedPolicy {
 public:
  struct Choice {
    int action;
    std::chrono::nanoseconds thought;
  };

  // Throws InputError if its observation or stepping is unknown.
  explicit HostedPolicy(PythonHost host)
      : host_(std::move(host)),
        view_(View::named(string_in(host_.bot, "observation"), string_in(host_.bot, "stepping"))) {}

  [[nodiscard]] const View& view() const { return view_; }
  [[nodiscard]] const PythonHost& host() const { return host_; }

  void begin_round(std::uint64_t seed) const {
    host_.call({concat("r", round_seed(seed)), "begin_round", !has_chosen_});
  }

  Choice choose(const View::Sources& sources) {
    std::vector<float> observation(view_.observation_bytes() / sizeof(float));
    const ActionMask mask = view_.show(sources, observation.data());
    std::string request = "a";
    request.append(reinterpret_cast<const char*>(observation.data()), view_.observation_bytes());
    request.append(mask.begin(), mask.end());
    // A model may be loaded on first use.
    const PythonHost::Reply reply =
        host_.call({request, "its function", !std::exchange(has_chosen_, true)});
    return {static_cast<unsigned char>(reply.body[0]) % action_count, reply.thought};
  }

  // Every library takes a seed of this size.
  static std::int32_t round_seed(std::uint64_t seed) {
    return static_cast<std::int32_t>(seed >> 33);
  }

 private:
  PythonHost host_;
  View view_;
  bool has_chosen_ = false;
};

}  // namespace icebreaker
