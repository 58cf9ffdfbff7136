#include <mutex>

#include "harness/game/analysis/advice.hpp"
#include "harness/game/referee/delay_line.hpp"
#include "harness/game/referee/native_seat.hpp"
#include "harness/lineup/catalogue/profiles.hpp"
#include "harness/lineup/entrants/entrant.hpp"
#include "harness/python/bindings.hpp"

namespace icebreaker::python {
namespace {

// One of our agents, in a game whose states Python steps. Other threads run while it thinks, so it
// takes a copy of the state, and their calls wait their turn.
class HostedAgent {
 public:
  HostedAgent(std::string_view name, const Game& game, std::string_view side, std::uint64_t seed,
              bool speedrunning)
      : matchup_(game.matchup()), side_(side_from(side)), seed_(seed), dice_(seed) {
    if (names_jar(name))
      throw InputError(
          in_quotes(name),
          " is a jar, which only an environment or a ladder can seat. Give one of our agents.");
    const ProfileSet profiles = find_profiles(name);
    spec_ = profiles.agent_for(matchup_.characters[side_].name, speedrunning);
    PerSide<std::string> names{"Python", "Python"};
    names[side_] = find_agent(spec_.name).shown_name;
    if (speedrunning) names[other(side_)] = speedrunning_opponent;
    game_ = game_data_for(matchup_, names);
  }

  std::optional<Action> move(const State& given) {
    const State state = given;
    const nb::gil_scoped_release released;
    const std::scoped_lock lock(mutex_);
    return ask_for_move(spec_, game_, matchup_, state, side_, dice_.next());
  }

  Key key(const State& given) {
    const State state = given;
    const nb::gil_scoped_release released;
    const std::scoped_lock lock(mutex_);
    if (state.frame == 0) {
      begin_round();
    } else if (seat_ && state.frame == last_.frame + 1) {
      seat_->announce({delay_.push(state, matchup_, round_), &state});
    } else {
      throw InputError("key() takes every state of a round in turn, from start(), so frame ",
                       state.frame, " is out of place. For a state alone, use move().");
    }
    last_ = state;
    return seat_->answer().key & key::all;
  }

 private:
  void begin_round() {
    if (seat_) {
      seat_->end_round(result_of(last_, matchup_));
    } else {
      seat_ = std::make_unique<NativeSeat>(
          [this](std::uint64_t seed) { return make_agent(spec_, seed); }, spec_.name,
          NativeSeat::Timing::off);
      seat_->begin_game(game_, matchup_, side_, seed_);
    }
    ++round_;
    for (int frame = 0; frame < break_frames; ++frame) seat_->announce({DelayLine::nothing()});
  }

  std::mutex mutex_;
  Matchup matchup_;
  Side side_;
  std::uint64_t seed_;
  Random dice_;
  AgentSpec spec_;
  GameData game_;
  std::unique_ptr<NativeSeat> seat_;
  DelayLine delay_;
  State last_;
  int round_ = 0;
};

}  // namespace

void bind_agents(nb::module_& module) {
  nb::class_<HostedAgent>(module, "Agent",
                          "One of Icebreaker's agents, named as on the command line.")
      .def(nb::init<std::string_view, const Game&, std::string_view, std::uint64_t, bool>(),
           "name"_a, "game"_a, "side"_a, nb::kw_only(), "seed"_a = 0, "speedrunning"_a = false)
      .def("move", &HostedAgent::move, "state"_a,
           "Its move in any state, which it sees with no delay and no past. None if it has no "
           "choice.")
      .def("key", &HostedAgent::key, "state"_a,
           "Its key for the next frame, under the competition's delay.\n\nGive it every state of "
           "each round in turn, from Game.start().");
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
