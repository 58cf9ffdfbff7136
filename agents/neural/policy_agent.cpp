#include "agents/neural/policy_agent.hpp"

#include "agents/portable_math.hpp"
#include "agents/style_reward.hpp"
#include "simulator/text/text.hpp"

namespace icebreaker {
namespace {

class PolicyAgent : public Agent {
 public:
  PolicyAgent(PolicyPlay play, std::uint64_t seed) : play_(std::move(play)), random_(seed) {}

  void initialize(const GameData& game, Side side) override {
    const Interface interface = play_.policy->interface();
    tables_ = std::make_unique<MoveTables>(game.matchup);
    controls_ = std::make_unique<Controls>(play_.policy->with_known_sprites(game), *tables_, side,
                                           interface);
    observation_.resize(size_of(interface.observation));
  }

  void get_information(const FrameData& frame, bool in_control) override {
    controls_->observe(frame, in_control);
  }

  void processing(const Deadline& /*deadline*/) override {
    opinion_.reset();
    if (controls_->wants_action()) controls_->take(choose());
    answer_ = controls_->key();
  }

  Key input() override { return answer_; }
  [[nodiscard]] bool has_decided() const override { return opinion_.has_value(); }

  [[nodiscard]] std::optional<MoveEstimates> move_estimates() const override {
    if (!opinion_) return std::nullopt;
    MoveEstimates estimates;
    for (int i = 0; i < action_count; ++i)
      estimates.probabilities[index_of(gym_actions[i])] = opinion_->chances[i];
    if (play_.policy->has_value()) estimates.value = hp_per_value * opinion_->value;
    return estimates;
  }

  [[nodiscard]] const PolicyPlay& play() const { return play_; }

 private:
  int choose() {
    controls_->encode(observation_);
    opinion_ = play_.policy->consider(observation_, play_.mask(controls_->mask()),
                                      play_.temperature, scratch_);
    return draw_weighted(opinion_->chances, random_);
  }

  PolicyPlay play_;
  Random random_;
  std::unique_ptr<MoveTables> tables_;
  std::unique_ptr<Controls> controls_;
  std::vector<float> observation_;
  Network::Scratch scratch_;
  std::optional<Policy::Opinion> opinion_;  // If it chose on this frame.
  Key answer_ = key::none;
};

std::unique_ptr<Agent> make_from(Parameters& parameters, const std::string& shipped,
                                 double temperature, std::uint64_t seed) {
  const NamedText* file =
      parameters.file("weights", shipped, "any policy's .net file, or a shipped network's name");
  PolicyPlay play{file != nullptr ? std::make_shared<Policy>(*file) : nullptr,
                  parameters.weight("temperature", temperature, {0, 2},
                                    "0 takes the likeliest action, and 1 draws as in training")};
  const int mask = parameters.choice("mask", {"auto", "on", "off"},
                                     "whether the action mask applies; auto goes by the weights");
  if (mask > 0) play.masked = mask == 1;
  return std::make_unique<PolicyAgent>(std::move(play), seed);
}

}  // namespace

ActionMask PolicyPlay::mask(const ActionMask& offered) const {
  if (masked.value_or(policy->is_masked())) return offered;
  ActionMask every{};
  every.fill(1);
  return every;
}

std::optional<PolicyPlay> policy_play_of(const AgentSpec& agent) {
  const auto make = find_agent(agent.name).make;
  if (make != make_sac && make != make_ppo && make != make_teacher) return std::nullopt;
  return static_cast<const PolicyAgent&>(*make_agent(agent, 0)).play();
}

std::unique_ptr<Agent> make_sac(Parameters& parameters, std::uint64_t seed) {
  return make_from(parameters, "sac", 0, seed);
}

std::unique_ptr<Agent> make_teacher(Parameters& parameters, std::uint64_t seed) {
  const Archetype archetype = read_archetype(parameters, "which of the shipped teachers it is");
  return make_from(
      parameters, archetype == Archetype::none ? "teacher" : concat("teacher-", name_of(archetype)),
      1, seed);
}

std::unique_ptr<Agent> make_ppo(Parameters& parameters, std::uint64_t seed) {
  return make_from(parameters, "ppo", 1, seed);
}

}  // namespace icebreaker
