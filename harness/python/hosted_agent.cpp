#include "harness/python/hosted_agent.hpp"

#include "agents/formats/formats.hpp"
#include "agents/formats/state_bytes.hpp"
#include "harness/lineup/catalogue/profiles.hpp"
#include "simulator/error.hpp"

namespace icebreaker::python {

HostedAgent::HostedAgent(Setup setup, const Matchup& matchup)
    : setup_(std::move(setup)), matchup_(matchup), dice_(setup_.seed), games_spec_(setup_.spec) {
  PerSide<std::string> names{"Python", "Python"};
  names[setup_.side] = find_agent(setup_.spec.name).shown_name;
  if (setup_.speedrunning) names[other(setup_.side)] = speedrunning_opponent;
  game_ = game_data_for(matchup_, names);
}

Json HostedAgent::snapshot() const {
  Json json = envelope(formats::hosted_agent);
  json.update(Json{{"agent", agent_json(games_spec_)},
                   {"strengths", strength_changes_},
                   {"side", static_cast<int>(setup_.side)},
                   {"seed", setup_.seed},
                   {"speedrunning", setup_.speedrunning},
                   {"dice", dice_.position()},
                   {"games_finished", games_finished_},
                   {"memory", binary_json(memory_)},
                   {"shown", shown_.json()},
                   {"keys_digest", keys_digest_}});
  if (last_move_)
    json["last_move"] = {{"state", binary_json(state_bytes(last_move_->state))},
                         {"seed", last_move_->seed}};
  return json;
}

std::unique_ptr<HostedAgent> HostedAgent::restored(Json snapshot, const Matchup& matchup,
                                                   const std::function<void()>& check) {
  upgrade(snapshot, formats::hosted_agent, "This pickle");
  auto agent = std::make_unique<HostedAgent>(
      Setup{agent_from(snapshot.at("agent")), snapshot.at("side") == 0 ? Side::p1 : Side::p2,
            snapshot.at("seed"), snapshot.at("speedrunning")},
      matchup);
  agent->dice_ = Random(snapshot.at("dice").get<std::uint64_t>());
  if (snapshot.contains("last_move")) {
    const Json& asked = snapshot["last_move"];
    agent->last_move_ = Question{state_from_bytes(bytes_of(asked.at("state"))), asked.at("seed")};
  }
  agent->games_finished_ = snapshot.at("games_finished");
  agent->memory_ = bytes_of(snapshot.at("memory"));
  const std::map<int, int> changes = snapshot.value("strengths", Json::array());
  const auto change_strength = [&] {
    if (const auto change = changes.find(agent->states_shown_); change != changes.end())
      agent->set_strength(change->second);
  };
  change_strength();
  StateLog::read(snapshot.at("shown"), matchup, [&](const State& state) {
    check();
    agent->key(state);
    change_strength();
  });
  agent->has_strayed_ = agent->keys_digest_ != snapshot.at("keys_digest").get<std::uint64_t>();
  return agent;
}

std::optional<Action> HostedAgent::move(const State& state) {
  const std::optional<AdvisedMove>& advised =
      answer(last_move_.emplace(Question{state, dice_.next()}));
  return advised ? std::optional(advised->move) : std::nullopt;
}

std::optional<MoveEstimates> HostedAgent::estimates(const State& state) {
  const std::uint64_t seed =
      last_move_ && last_move_->state == state ? last_move_->seed : Random(dice_).next();
  const std::optional<AdvisedMove>& advised = answer({state, seed});
  return advised ? advised->estimates : std::nullopt;
}

// The latest is kept, so that a move, its probabilities and its value take one search.
const std::optional<AdvisedMove>& HostedAgent::answer(const Question& question) {
  if (answered_ != question) {
    answer_ =
        ask_for_move(setup_.spec, game_, matchup_, question.state, setup_.side, question.seed);
    answered_ = question;
  }
  return answer_;
}

std::optional<int> HostedAgent::strength() const {
  return seat_ ? seat_->strength() : make_agent(setup_.spec, 0)->strength();
}

void HostedAgent::set_strength(int strength) {
  if (!this->strength())
    throw InputError(setup_.spec.name,
                     " has no strength to set. Only icebreaker and blind have one.");
  setup_.spec.set("strength", to_text(strength));
  answered_.reset();
  strength_changes_[states_shown_] = strength;
  if (seat_) seat_->set_strength(strength);
}

Key HostedAgent::key(const State& state) {
  if (state.frame == 0) {
    begin_round();
  } else if (round_ > 0 && state.frame == shown_.last().frame + 1) {
    seat_->announce({delay_.push(state, matchup_, round_), &state});
  } else {
    throw InputError("key() takes every state of a round in turn, from start(), so frame ",
                     state.frame, " is out of place. For a state alone, use move().");
  }
  shown_.add(state, matchup_);
  ++states_shown_;
  if (const std::optional<MoveEstimates> chosen = seat_->move_estimates())
    last_choice_ = Choice{state.frame, *chosen};
  const Key pressed = seat_->answer().key & key::all;
  keys_digest_ = derive_seed(keys_digest_, pressed);
  return pressed;
}

void HostedAgent::begin_game() {
  games_spec_ = setup_.spec;
  strength_changes_.clear();
  states_shown_ = 0;
  seat_ = std::make_unique<NativeSeat>(
      [this](std::uint64_t seed) { return make_agent(setup_.spec, seed); }, setup_.spec.name,
      NativeSeat::Timing::off);
  seat_->begin_game(game_, matchup_, setup_.side,
                    games_finished_ == 0 ? setup_.seed : derive_seed(setup_.seed, games_finished_));
  if (!memory_.empty()) seat_->recall(memory_);
}

void HostedAgent::begin_round() {
  if (round_ > 0) seat_->end_round(result_of(shown_.last(), matchup_));
  if (round_ == rounds_per_game) {
    memory_ = seat_->memory();
    ++games_finished_;
    round_ = 0;
    shown_ = {};
    keys_digest_ = 0;
    seat_->end_game();
  }
  if (round_ == 0) begin_game();
  ++round_;
  seat_->begin_round();
  last_choice_.reset();
  for (int frame = 0; frame < break_frames; ++frame) seat_->announce({DelayLine::nothing()});
}

}  // namespace icebreaker::python
