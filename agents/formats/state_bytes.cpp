#include "agents/formats/state_bytes.hpp"

#include <boost/endian/conversion.hpp>
#include <vector>

#include "agents/formats/formats.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

constexpr int whole_range = INT32_MAX / 2;

// The format is these, in this order, as little-endian 32-bit integers. `pass` takes a value and
// its range, and returns the value to keep: the same when writing, and the next when reading.
template <class Pass>
class StateFields {
 public:
  explicit StateFields(Pass pass) : pass_(pass) {}

  void of(State& state) {
    number(state.frame, 0, whole_range);
    for (const Side side : both_sides) of(state.fighters[side]);
    std::vector<Attack> projectiles(state.projectiles.begin(), state.projectiles.end());
    projectiles.resize(pass_(state.projectiles.size(), 0, Projectiles::capacity));
    state.projectiles.clear();
    for (Attack& projectile : projectiles) {
      of(projectile);
      state.projectiles.add(projectile);
    }
  }

 private:
  template <class T>
  void number(T& value, int low, int high) {
    value = static_cast<T>(pass_(static_cast<int>(value), low, high));
  }
  bool flag(bool value) { return pass_(value ? 1 : 0, 0, 1) == 1; }

  void of(Attack& attack) {
    for (int* value : {&attack.left, &attack.top}) number(*value, -whole_range, whole_range);
    number(attack.age, 0, UINT16_MAX);
    number(attack.action, 0, action_count - 1);
    attack.by_p2 = flag(attack.by_p2);
    attack.flies_left = flag(attack.flies_left);
  }

  void of(Fighter& f) {
    for (int* value :
         {&f.hp, &f.energy, &f.x, &f.y, &f.vx, &f.vy, &f.timer, &f.combo, &f.last_hit_frame})
      number(*value, -whole_range, whole_range);
    number(f.action, 0, action_count - 1);
    number(f.stance, 0, static_cast<int>(Stance::down));
    for (bool* value : {&f.facing_right, &f.control, &f.confirmed}) *value = flag(*value);
    if (flag(f.attack.has_value())) {
      Attack attack = f.attack.value_or(Attack{});
      of(attack);
      f.attack = attack;
    }
    for (int& frame : f.keys.held_on) number(frame, -whole_range, whole_range);
    number(f.keys.runs, 0, UINT16_MAX);
    number(f.keys.joined, 0, 7);
    number(f.keys.previous, 0, key::all);
  }

  Pass pass_;
};

}  // namespace

std::string state_bytes(const State& state) {
  std::string bytes;
  const auto write = [&](int value, int /*low*/, int /*high*/) {
    std::array<unsigned char, 4> stored{};
    boost::endian::store_little_s32(stored.data(), value);
    bytes.append(stored.begin(), stored.end());
    return value;
  };
  write(formats::state.version, 0, 0);
  State copy = state;
  StateFields(write).of(copy);
  return bytes;
}

State state_from_bytes(std::string_view bytes) {
  constexpr std::string_view damaged = "These bytes are no state. Give those of State.to_bytes().";
  const auto read = [&](int /*old*/, int low, int high) {
    if (bytes.size() < 4) throw InputError(damaged);
    const int value =
        boost::endian::load_little_s32(reinterpret_cast<const unsigned char*>(bytes.data()));
    if (value < low || value > high) throw InputError(damaged);
    bytes.remove_prefix(4);
    return value;
  };
  readable_version(read(0, 1, UINT8_MAX), formats::state, "This state");
  State state;
  StateFields(read).of(state);
  if (!bytes.empty()) throw InputError(damaged);
  return state;
}

}  // namespace icebreaker
