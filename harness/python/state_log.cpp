#include "harness/python/state_log.hpp"

#include "agents/formats/state_bytes.hpp"
#include "simulator/step.hpp"

namespace icebreaker::python {
namespace {

// In place of a key: the next of the whole states.
constexpr Key whole_state_mark = key::all + 1;

}  // namespace

void StateLog::add(const State& state, const Matchup& matchup) {
  PerSide<Key> keys{state.fighters.p1.keys.previous, state.fighters.p2.keys.previous};
  const bool may_follow = !keys_.empty() && state.frame > 0;
  if (may_follow) step(last_, matchup, keys);
  if (!may_follow || last_ != state) {
    keys.p1 = whole_state_mark;
    whole_states_.push_back(state_bytes(state));
    last_ = state;
  }
  keys_ += {static_cast<char>(keys.p1), static_cast<char>(keys.p2)};
}

Json StateLog::json() const {
  Json json{{"keys", binary_json(keys_)}, {"whole", Json::array()}};
  for (const std::string& bytes : whole_states_) json["whole"].push_back(binary_json(bytes));
  return json;
}

void StateLog::read(const Json& json, const Matchup& matchup,
                    const std::function<void(const State&)>& visit) {
  const std::vector<std::uint8_t>& keys = json.at("keys").get_binary();
  State state;
  for (std::size_t i = 0, whole = 0; i + 1 < keys.size(); i += 2) {
    if (keys[i] >= whole_state_mark) {
      state = state_from_bytes(bytes_of(json.at("whole").at(whole++)));
    } else {
      step(state, matchup, {keys[i], static_cast<Key>(keys[i + 1] & key::all)});
    }
    visit(state);
  }
}

}  // namespace icebreaker::python
