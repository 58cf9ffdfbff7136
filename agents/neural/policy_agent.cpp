#include "agents/neural/policy_agent.hpp"

#include "agents/portable_math.hpp"

namespace icebreaker {
namespace {

class PolicyAgent : public Agent {
 public:
  PolicyAgent(PolicyPlay play, std::uint64_t seed) : play_(std::move(play)), random_(seed) {}

  void initialize(const GameData& game, Side side) override {
    const Interface interface = play_.policy->interface();
    controls_ = std::make_unique<Controls>(game, side, interface);
    observation_.resize(size_of(interface.observation));
  }

  void get_information(const FrameData& frame, bool in_control) override {
    controls_->observe(frame, in_control);
  }

  void processing(const Deadline& /*deadline*/) override {
    if (controls_->wants_action()) controls_->take(choose());
    answer_ = controls_->key();
  }

  Key input() override { return answer_; }
  void round_end(const RoundResult& /*result*/) override { ++round_; }

 private:
  int choose() {
    controls_->encode(observation_);
    ActionMask mask{};
    if (play_.masked.value_or(play_.policy->is_masked())) {
      mask = controls_->mask();
    } else {
      mask.fill(1);
    }
    const Policy::Opinion opinion =
        play_.policy->consider(observation_, mask, play_.temperature, scratch_);
    const int action = draw_weighted(opinion.chances, random_);
    if (play_.listener) {
      play_.listener({round_, controls_->next_frame(), observation_, mask, action,
                      opinion.chances[action], opinion.value});
    }
    return action;
  }

  PolicyPlay play_;
  Random random_;
  std::unique_ptr<Controls> controls_;
  std::vector<float> observation_;
  Network::Scratch scratch_;
  Key answer_ = key::none;
  int round_ = 0;
};

std::unique_ptr<Agent> make_from(Parameters& parameters, const char* shipped, double temperature,
                                 std::uint64_t seed) {
  const NamedText* file = parameters.file("weights", shipped, "any policy's .net file");
  PolicyPlay play{file != nullptr ? std::make_shared<Policy>(*file) : nullptr,
                  parameters.weight("temperature", temperature, {0, 2},
                                    "0 takes the likeliest action, and 1 draws as in training")};
  const int mask = parameters.choice("mask", {"auto", "on", "off"},
                                     "whether the action mask applies; auto goes by the weights");
  if (mask > 0) play.masked = mask == 1;
  return make_policy_agent(std::move(play), seed);
}

}  // namespace

std::unique_ptr<Agent> make_policy_agent(PolicyPlay play, std::uint64_t seed) {
  return std::make_unique<PolicyAgent>(std::move(play), seed);
}

std::unique_ptr<Agent> make_sac(Parameters& parameters, std::uint64_t seed) {
  return make_from(parameters, "sac/sac.net", 0, seed);
}

std::unique_ptr<Agent> make_ppo(Parameters& parameters, std::uint64_t seed) {
  return make_from(parameters, "ppo/ppo.net", 1, seed);
}

}  // namespace icebreaker
