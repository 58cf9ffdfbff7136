#include "harness/pyftg/message_reader.hpp"

#include "harness/pyftg/proto3.hpp"
#include "native/shown_attack.hpp"

namespace icebreaker::pyftg {
namespace {

// Far past any real value, and small enough that the simulator's sums cannot overflow.
int bounded(Field& field) {
  constexpr int largest = 1 << 28;
  const int value = field.integer();
  if (value < -largest || value > largest)
    throw InputError("sent ", value, " in field ", field.number(), ", which is out of range");
  return value;
}

template <class T>
PerSide<T> pair_from(const std::vector<T>& values) {
  if (values.size() != 2)
    throw InputError("sent a list of ", values.size(), " for the two players");
  return {values[0], values[1]};
}

// Fields that follow each other from `first`.
void read_into(Field& field, int first, std::initializer_list<int*> targets) {
  const int at = field.number() - first;
  if (at >= 0 && at < std::ssize(targets)) *std::data(targets)[at] = bounded(field);
}

Box read_box(std::string_view bytes) {
  Box box;
  for_each_field(bytes, [&](Field& field) {
    read_into(field, 1, {&box.left, &box.right, &box.top, &box.bottom});
  });
  return box;
}

std::optional<Attack> read_attack(std::string_view bytes, const Matchup& matchup) {
  ShownAttack shown{.owner = Side::p2};
  AttackData& a = shown.data;
  Box now;
  bool is_empty = false;
  for_each_field(bytes, [&](Field& field) {
    read_into(field, 2, {&a.speed_x, &a.speed_y});
    read_into(
        field, 9,
        {&a.start_up, &a.active, &a.hit_damage, &a.guard_damage, &a.start_energy, &a.hit_energy,
         &a.guard_energy, &a.give_energy, &a.impact_x, &a.impact_y, &a.guard_stun});
    switch (field.number()) {
      case 1: a.box = read_box(field.bytes()); break;
      case 4: now = read_box(field.bytes()); break;
      case 5: shown.age = bounded(field); break;
      case 6: shown.owner = field.flag() ? Side::p1 : Side::p2; break;
      case 7: shown.vx = bounded(field); break;
      case 20: a.type = field.choice<AttackType>(5); break;
      case 21: a.knocks_down = field.flag(); break;
      case 24: is_empty = field.flag(); break;
      default: break;
    }
  });
  if (is_empty) return std::nullopt;
  shown.left = now.left;
  shown.top = now.top;
  return attack_from(shown, matchup);
}

void read_fighter(std::string_view bytes, const Matchup& matchup, Side side, FrameData& frame) {
  Fighter& f = frame.state.fighters[side];
  Sprite& sprite = frame.sprites[side];
  Box body;
  for_each_field(bytes, [&](Field& field) {
    read_into(field, 2, {&f.hp, &f.energy});
    read_into(field, 6, {&body.left, &body.right, &body.top, &body.bottom, &f.vx, &f.vy});
    read_into(field, 19,
              {&sprite.width, &sprite.height, &sprite.pivot, &f.combo, &f.last_hit_frame});
    switch (field.number()) {
      case 12: f.stance = field.choice<Stance>(4); break;
      case 13: f.action = field.choice<Action>(action_count); break;
      case 14: f.facing_right = field.flag(); break;
      case 15: f.control = field.flag(); break;
      case 16: f.attack = read_attack(field.bytes(), matchup); break;
      case 17: f.timer = bounded(field); break;
      case 18: f.confirmed = field.flag(); break;
      default: break;
    }
  });
  place_by_body(f, body, matchup.characters[side], sprite.width);
}

void read_game(std::string_view bytes, Message& message) {
  std::vector<std::string> characters;
  std::vector<std::string> players;
  for_each_field(bytes, [&](Field& field) {
    if (field.number() == 1) message.max_hp = pair_from(field.integers());
    if (field.number() == 3) characters.emplace_back(field.bytes());
    if (field.number() == 4) players.emplace_back(field.bytes());
  });
  message.characters = pair_from(characters);
  message.players = pair_from(players);
}

void read_result(std::string_view bytes, Message& message) {
  for_each_field(bytes, [&](Field& field) {
    if (field.number() == 1) message.round = bounded(field);
    if (field.number() == 2) message.result.hp = pair_from(field.integers());
    if (field.number() == 3) message.result.frames = bounded(field);
  });
}

}  // namespace

Message read_message(std::string_view body) {
  Message message;
  for_each_field(body, [&](Field& field) {
    switch (field.number()) {
      case 1: message.flag = field.choice<Flag>(6); break;
      case 2: message.in_control = field.flag(); break;
      case 3: message.frame = field.bytes(); break;
      case 7: read_game(field.bytes(), message); break;
      case 8: read_result(field.bytes(), message); break;
      default: break;
    }
  });
  return message;
}

std::optional<FrameData> read_frame(std::string_view bytes, const Matchup& matchup) {
  FrameData frame{.empty = false};
  int number = 0;
  std::size_t fighters = 0;
  for_each_field(bytes, [&](Field& field) {
    read_into(field, 2, {&number, &frame.round});
    if (field.number() == 1 && fighters < both_sides.size())
      read_fighter(field.bytes(), matchup, both_sides[fighters++], frame);
    if (field.number() == 5) frame.empty = field.flag();
    if (field.number() != 4) return;
    if (const auto projectile = read_attack(field.bytes(), matchup))
      frame.state.projectiles.add(*projectile);
  });
  if (frame.empty || number < 0) return FrameData();
  if (fighters < both_sides.size()) return std::nullopt;
  frame.state.frame = number + 1;
  require_all_projectiles(frame.state, matchup);
  return frame;
}

}  // namespace icebreaker::pyftg
