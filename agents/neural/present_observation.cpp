#include "agents/neural/present_observation.hpp"

#include <algorithm>
#include <cassert>

#include "agents/prediction/reach.hpp"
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

Doing doing(Action action) {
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

class Encoder {
 public:
  Encoder(const Forecast& forecast, const Matchup& matchup, Side side, std::span<float> values)
      : forecast_(forecast),
        state_(forecast.state),
        matchup_(matchup),
        side_(side),
        ahead_(state_.fighters[side].facing_right ? 1 : -1),
        values_(values) {}

  void encode() {
    the_round();
    for (const Side whose : {side_, other(side_)}) {
      const Reach reach(state_, matchup_, whose);
      fighter(whose);
      present_move(whose, reach);
      projectiles(whose, reach);
      options(whose, reach);
    }
    assert(written_ == present_observation_size);
  }

 private:
  void put(int value, int scale) {
    values_[written_++] =
        std::clamp(static_cast<float>(value) / static_cast<float>(scale), -1.0F, 1.0F);
  }
  void flag(bool value) { values_[written_++] = value ? 1 : 0; }
  void one_of(int value, int count) {
    for (int i = 0; i < count; ++i) flag(i == value);
  }
  // 1 at once, less the later, and 0 for never.
  void soon(std::optional<int> frames) {
    constexpr float half_after = 10;
    values_[written_++] = frames ? half_after / (half_after + static_cast<float>(*frames)) : 0;
  }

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
    one_of(static_cast<int>(doing(f.action)), doings);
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
  void options(Side whose, const Reach& reach) {
    const Fighter& f = state_.fighters[whose];
    std::optional<int> fastest;
    int hardest = 0;
    int landing = 0;
    for (const Action action : attack_actions) {
      const Motion& motion = matchup_.characters[whose][action];
      const bool usable =
          can_be_asked_for(action, f.stance == Stance::air) && motion.cost() <= f.energy;
      const std::optional<int> frames = usable ? reach.frames_to_hit(action) : std::nullopt;
      if (whose == side_) {
        soon(frames);
        put(frames ? motion.attack.hit_damage : 0, heavy_damage);
      }
      if (!frames) continue;
      fastest = std::min(*frames, fastest.value_or(*frames));
      hardest = std::max(hardest, motion.attack.hit_damage);
      ++landing;
    }
    soon(fastest);
    put(hardest, 2 * heavy_damage);
    put(landing, std::ssize(attack_actions) / 2);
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

void encode_present(const Forecast& forecast, const Matchup& matchup, Side side,
                    std::span<float> values) {
  Encoder(forecast, matchup, side, values).encode();
}

}  // namespace icebreaker
