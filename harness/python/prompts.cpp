// icebreaker/_teacher.py is built on these.
#include "agents/formats/prompt_json.hpp"
#include "agents/neural/prompt_policy.hpp"
#include "harness/lineup/catalogue/profiles.hpp"
#include "harness/python/bindings.hpp"

namespace icebreaker::python {

void bind_prompts(nb::module_& module) {
  module.def(
      "prompt_text",
      [](const Game& game, const State& state, std::string_view side) {
        return json_text(prompt_json(prompt_of(state, game.matchup(), side_from(side))));
      },
      "game"_a, "state"_a, "side"_a);
  nb::class_<PromptPolicy>(module, "PromptPolicy")
      .def(
          "__init__",
          [](PromptPolicy* made, std::string_view name, const Game& game,
             std::string_view side_name) {
            const Side side = side_from(side_name);
            const ProfileSet profiles = find_profiles(name);
            new (made) PromptPolicy(profiles.agent_for(game.matchup().characters[side].name, false),
                                    game.matchup(), side);
          },
          "name"_a, "game"_a, "side"_a)
      .def(
          "chances",
          [](const PromptPolicy& policy, std::string text) {
            const Policy::Chances chances =
                policy.chances(prompt_from(parse_json({"The prompt", std::move(text)})));
            return std::vector<double>(chances.begin(), chances.end());
          },
          "prompt"_a);
}

}  // namespace icebreaker::python
