#include <mutex>
#include <numeric>

#include "harness/lineup/catalogue/profiles.hpp"
#include "harness/lineup/entrants/entrant.hpp"
#include "harness/python/bindings.hpp"
#include "harness/python/hosted_agent.hpp"
#include "harness/python/long_call.hpp"

namespace icebreaker::python {
namespace {

// Other threads run while it thinks, so it takes copies of states, and their calls wait their turn.
class BoundAgent {
 public:
  using Pickled = std::pair<Matchup, nb::bytes>;

  BoundAgent(std::string_view name, const Game& game, std::string_view side_name,
             std::uint64_t seed, bool speedrunning) {
    const Side side = side_from(side_name);
    if (names_jar(name))
      throw InputError(
          in_quotes(name),
          " is a jar, which only an environment or a ladder can seat. Give one of our agents.");
    const ProfileSet profiles = find_profiles(name);
    const AgentSpec& spec = profiles.agent_for(game.matchup().characters[side].name, speedrunning);
    agent_ = std::make_unique<HostedAgent>(HostedAgent::Setup{spec, side, seed, speedrunning},
                                           game.matchup());
  }

  explicit BoundAgent(const Pickled& saved) {
    Json snapshot = unpacked(saved.second);
    {
      LongCall call;
      agent_ = HostedAgent::restored(std::move(snapshot), saved.first, [&call] { call.check(); });
    }
    constexpr const char* strayed =
        "The agent's copy chose other keys than the original when it was shown the same game, so "
        "it will not go on as that would have. Open the pickle with the Icebreaker and the bot "
        "that "
        "wrote it.";
    if (agent_->has_strayed() && PyErr_WarnEx(PyExc_UserWarning, strayed, 1) != 0)
      throw nb::python_error();
  }

  Pickled pickled() {
    return {agent_->matchup(), packed(in_turn([&] { return agent_->snapshot(); }))};
  }

  std::optional<Action> move(State state) {
    return in_turn([&] { return agent_->move(state); });
  }

  Key key(State state) {
    return in_turn([&] { return agent_->key(state); });
  }

  std::optional<Array<double>> probabilities(const std::optional<State>& state) {
    const std::optional<MoveEstimates> found = estimates(state);
    if (!found) return std::nullopt;
    // A network's are floats, whose sum NumPy's choice() would not take for 1.
    const auto& shares = found->probabilities;
    const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
    std::vector<double> in_gym_order;
    in_gym_order.reserve(action_count);
    for (const Action action : gym_actions)
      in_gym_order.push_back(shares[index_of(action)] / total);
    return array_of<double>(std::move(in_gym_order), {action_count});
  }

  std::optional<double> value(const std::optional<State>& state) {
    const std::optional<MoveEstimates> found = estimates(state);
    return found ? found->value : std::nullopt;
  }

  std::optional<int> strength() {
    return in_turn([&] { return agent_->strength(); });
  }
  void set_strength(double strength) {
    in_turn([&] { agent_->set_strength(strength_from(strength)); });
  }

  std::optional<int> decision_frame() {
    const std::optional<HostedAgent::Choice> choice = last_choice();
    return choice ? std::optional(choice->frame) : std::nullopt;
  }

 private:
  template <class Call>
  std::invoke_result_t<Call> in_turn(Call call) {
    const nb::gil_scoped_release released;
    const std::scoped_lock lock(mutex_);
    return call();
  }

  std::optional<HostedAgent::Choice> last_choice() {
    return in_turn([&] { return agent_->last_choice(); });
  }

  std::optional<MoveEstimates> estimates(const std::optional<State>& state) {
    if (state) return in_turn([&] { return agent_->estimates(*state); });
    const std::optional<HostedAgent::Choice> choice = last_choice();
    return choice ? std::optional(choice->estimates) : std::nullopt;
  }

  std::mutex mutex_;
  std::unique_ptr<HostedAgent> agent_;
};

}  // namespace

void bind_agents(nb::module_& module) {
  nb::class_<BoundAgent>(module, "Agent",
                         "One of Icebreaker's agents, named as on the command line.\n\nIt copies "
                         "and pickles at any point, with its weights.")
      .def(nb::init<std::string_view, const Game&, std::string_view, std::uint64_t, bool>(),
           "name"_a, "game"_a, "side"_a, nb::kw_only(), "seed"_a = 0, "speedrunning"_a = false)
      .def("__getstate__", &BoundAgent::pickled)
      .def("__setstate__", [](BoundAgent& agent,
                              const BoundAgent::Pickled& saved) { new (&agent) BoundAgent(saved); })
      .def("move", &BoundAgent::move, "state"_a,
           "Its move in any state, which it sees with no delay and no past. None if it has no "
           "choice.")
      .def("key", &BoundAgent::key, "state"_a,
           "Its key for the next frame, under the competition's delay.\n\nGive it every state of "
           "each round in turn, from Game.start().")
      .def("probabilities", &BoundAgent::probabilities, "state"_a.none() = nb::none(),
           "Of the 56 actions, in the environments' order. None if it has none, or no choice.\n\n"
           "They are those behind move(state), or without a state behind its last decision of the "
           "round under key().")
      .def("value", &BoundAgent::value, "state"_a.none() = nb::none(),
           "The HP that it expects to deal from here on, less what it expects to lose.\n\nIt is "
           "for the same decision as probabilities(). None if it has no such number.")
      .def_prop_rw("strength", &BoundAgent::strength, &BoundAgent::set_strength,
                   "From 0 to 100, or None if it has no such dial. It may be set in mid-round.")
      .def_prop_ro("decision_frame", &BoundAgent::decision_frame,
                   "The frame of the state at which key() made the decision that probabilities() "
                   "describes, if there is one.");
  module.def(
      "agent_names",
      [] {
        std::vector<std::string_view> names;
        for (const AgentEntry& entry : agent_table()) names.push_back(entry.name);
        return names;
      },
      "The names that Agent and the environments take.");
}

}  // namespace icebreaker::python
