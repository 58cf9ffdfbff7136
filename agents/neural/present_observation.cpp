#include "agents/neural/present_observation.hpp"

#include <algorithm>
#include <cassert>

#include "agents/agent.hpp"
#include "simulator/rollout.hpp"

namespace icebreaker {
namespace {

// What counts as 1.
constexpr int long_wait = 60;     // Frames.
constexpr int heavy_damage = 50;  // HP.
constexpr int high_speed = 20;    // Pixels a frame.
constexpr int long_way = 400;     // Pixels.

enum class Doing : std::uint8_t {
  waiting,
  advancing,
  guarding,
  leaping,
  blocked,
  hurt,
  attacking,
  throwing
};
constexpr int doings = 8;

constexpr Doing doing(Action action) {
  if (action == Action::forward_walk || action == Action::dash) return Doing::advancing;
  if (action == Action::back_step || (action >= Action::jump && action <= Action::back_jump) ||
      action == Action::landing)
    return Doing::leaping;
  if (action <= Action::air) return Doing::waiting;
  if (action <= Action::air_guard) return Doing::guarding;
  if (action <= Action::air_guard_recov) return Doing::blocked;
  if (action <= Action::rise || action == Action::throw_suffer) return Doing::hurt;
  return action <= Action::throw_hit ? Doing::throwing : Doing::attacking;
}

constexpr auto doing_by_action = [] {
  std::array<Doing, action_count> table{};
  std::ranges::transform(all_actions, table.begin(), doing);
  return table;
}();

float share_of(int value, int scale) {
  return static_cast<float>(std::min(std::max(value, -scale), scale)) / static_cast<float>(scale);
}

// 1 at once, less the later, and 0 for never.
float soonness(int frames) {
  constexpr int half_after = 10;
  return static_cast<float>(frames != AttackTable::never ? half_after : 0) /
         static_cast<float>(half_after + frames);
}

class Encoder {
 public:
  Encoder(const Forecast& forecast, const Matchup& matchup, Side side, std::span<float> values)
      : forecast_(forecast),
        state_(forecast.state),
        matchup_(matchup),
        side_(side),
        ahead_(state_.fighters[side].facing_right ? 1 : -1),
        values_(values) {}

  void encode(const PerSide<AttackTable>& attacks, const PerSide<AttackTable::Column>& frames) {
    std::ranges::fill(values_, 0.0F);
    the_round();
    for (const Side whose : {side_, other(side_)}) {
      const Reach reach(state_, matchup_, whose);
      fighter(whose);
      present_move(whose, reach);
      projectiles(whose, reach);
      options(whose, attacks[whose], frames[whose]);
    }
    if (values_.size() == present_2_observation_size) {
      flag(matchup_.rules == RuleSet::v7_1);
      links(frames[side_]);
      for (const Side whose : {side_, other(side_)}) build(matchup_.characters[whose]);
    }
    assert(written_ == std::ssize(values_));
  }

 private:
  void put(int value, int scale) { values_[written_++] = share_of(value, scale); }
  void flag(bool value) { values_[written_++] = static_cast<float>(value); }
  // None of them, for a value below 0.
  void one_of(int value, int count) {
    values_[written_ + std::max(value, 0)] = static_cast<float>(value >= 0);
    written_ += count;
  }
  void soon(int frames) { values_[written_++] = soonness(frames); }
  void soon(std::optional<int> frames) { soon(frames.value_or(AttackTable::never)); }

  [[nodiscard]] Box body(Side whose) const {
    return state_.fighters[whose].body(matchup_.characters[whose]);
  }
  [[nodiscard]] int wait(Side whose) const {
    return frames_until_free(state_.fighters[whose], matchup_.characters[whose]);
  }

  void the_round() {
    const Side foe = other(side_);
    const int frames_left = matchup_.round_frames - state_.frame;
    put(frames_left, competition_round_frames);
    put(std::max(0, 5 * frames_per_second - frames_left), 5 * frames_per_second);
    put(state_.fighters[side_].hp - state_.fighters[foe].hp, 2 * heavy_damage);
    const int distance = ahead_ * (body(foe).centre_x() - body(side_).centre_x());
    put(distance, stage_width);
    put(distance, long_way / 2);
    put(body(side_).bottom - body(foe).bottom, long_way / 2);
    one_of(situation_of(state_, matchup_, side_).range, Situation::ranges);
    put(wait(foe) - wait(side_), long_wait / 3);
    put(forecast_.surprising_frames, hidden_frames);
    put(forecast_.their_free_frames, hidden_frames);
    flag(state_.fighters[side_].facing_right != state_.fighters[foe].facing_right);
  }

  void fighter(Side whose) {
    const Fighter& f = state_.fighters[whose];
    const Character& character = matchup_.characters[whose];
    const Box box = body(whose);
    const int hp = health(state_, matchup_, whose);
    put(hp, competition_hp);
    put(std::max(0, heavy_damage - hp), heavy_damage);
    put(f.energy, max_energy);
    put(f.energy, max_energy / 5);
    put(f.energy, std::max(1, character[Action::stand_d_df_fc].cost()));
    flag(f.energy >= character[Action::stand_d_df_fc].cost());
    const int room = room_behind(state_, matchup_, whose);
    put(room, stage_width);
    put(std::max(0, long_way / 2 - room), long_way / 2);
    put(floor_y - box.bottom, long_way);
    put(box.bottom - box.top, long_way);
    put(box.right - box.left, long_way / 2);
    put(ahead_ * f.vx, high_speed);
    put(f.vy, high_speed);
    one_of(static_cast<int>(f.stance), 4);
    one_of(static_cast<int>(doing_by_action[index_of(f.action)]), doings);
    flag(f.control);
    put(wait(whose), long_wait);
    put(wait(whose), long_wait / 6);
    put(f.combo, 4);
  }

  void present_move(Side whose, const Reach& reach) {
    const Fighter& f = state_.fighters[whose];
    const Motion& motion = matchup_.characters[whose][f.action];
    const AttackData& attack = motion.attack;
    const bool attacks = attack.type != AttackType::none;
    const int to_start = attack.start_up - (motion.frames - f.timer);
    soon(attacks && to_start + attack.active >= 0 ? std::optional(std::max(0, to_start))
                                                  : std::nullopt);
    soon(reach.frames_to_present_hit());
    put(attack.hit_damage, heavy_damage);
    one_of(static_cast<int>(attack.type) - 1, 4);
    flag(attack.knocks_down);
    flag(attack.is_projectile());
    flag(f.confirmed);
  }

  // The one that will hit first, or else the newest.
  void projectiles(Side whose, const Reach& reach) {
    const Attack* chosen = nullptr;
    std::optional<int> arrival;
    for (const Attack& projectile : state_.projectiles) {
      if (projectile.owner() != whose) continue;
      const std::optional<int> frames = reach.frames_to_hit(projectile);
      if (arrival && (!frames || *frames >= *arrival)) continue;
      chosen = &projectile;
      arrival = frames;
    }
    const Box target = body(other(whose));
    const AttackData data =
        chosen != nullptr ? matchup_.characters[whose][chosen->action].attack : AttackData{};
    const Box box = chosen != nullptr ? chosen->box(data) : target;
    flag(chosen != nullptr);
    soon(arrival);
    put(data.hit_damage, 2 * heavy_damage);
    put(ahead_ * (box.centre_x() - target.centre_x()), long_way);
    put(box.bottom - target.bottom, long_way);
  }

  // Each of our attacks that would land, and a summary of theirs.
  void options(Side whose, const AttackTable& attacks, const AttackTable::Column& frames) {
    AttackTable::Column damage;
    int fastest = AttackTable::never;
    int hardest = 0;
    int landing = 0;
    for (std::size_t i = 0; i < frames.size(); ++i) {
      const int lands = frames[i] != AttackTable::never ? 1 : 0;
      damage[i] = attacks.damage[i] & -lands;
      fastest = std::min(fastest, frames[i]);
      hardest = std::max(hardest, damage[i]);
      landing += lands;
    }
    if (whose == side_) each_attack(frames, damage);
    soon(fastest);
    put(hardest, 2 * heavy_damage);
    put(landing, std::ssize(attack_actions) / 2);
  }

  // The divisions are apart from the writing, so that they go four at a time.
  void each_attack(const AttackTable::Column& frames, const AttackTable::Column& damage) {
    using Floats = std::array<float, AttackTable::width>;
    Floats soons;
    Floats shares;
    for (std::size_t i = 0; i < frames.size(); ++i) {
      soons[i] = soonness(frames[i]);
      shares[i] = share_of(damage[i], heavy_damage);
    }
    for (const int lane : AttackTable::lanes) {
      values_[written_++] = soons[lane];
      values_[written_++] = shares[lane];
    }
  }

  // For each of our attacks that would land: whether they are still helpless then, and how long we
  // are busy after.
  void links(const AttackTable::Column& frames) {
    const int helpless = wait(other(side_));
    for (std::size_t i = 0; i < attack_actions.size(); ++i) {
      const int to_hit = frames[AttackTable::lanes[i]];
      if (to_hit == AttackTable::never) {
        written_ += 2;
        continue;
      }
      flag(to_hit < helpless);
      put(matchup_.characters[side_][attack_actions[i]].frames - to_hit, long_wait / 2);
    }
  }

  void build(const Character& character) {
    put(character[Action::forward_walk].speed_x, high_speed / 2);
    put(character[Action::jump].speed_y, 2 * high_speed);
    put(character[Action::stand_recov].frames, long_wait);
    put(character[Action::stand_d_df_fc].attack.hit_damage, 4 * heavy_damage);
  }

  const Forecast& forecast_;
  const State& state_;
  const Matchup& matchup_;
  Side side_;
  int ahead_;
  std::span<float> values_;
  int written_ = 0;
};

}  // namespace

[[gnu::flatten]] void encode_present(const Forecast& forecast, const Matchup& matchup,
                                     const MoveTables& tables, Side side, std::span<float> values,
                                     const NeuralKernels& kernels) {
  PerSide<AttackTable::Column> frames;
  for (const Side whose : both_sides)
    kernels.reach(tables.attacks[whose], {forecast.state, matchup, whose}, frames[whose]);
  Encoder(forecast, matchup, side, values).encode(tables.attacks, frames);
}

}  // namespace icebreaker
