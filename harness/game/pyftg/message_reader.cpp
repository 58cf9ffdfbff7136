#include "harness/game/pyftg/message_reader.hpp"

#include "harness/game/pyftg/proto3.hpp"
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

template <FieldName Name>
void read_into(Field& field, std::initializer_list<std::pair<Name, int*>> targets) {
  for (const auto& [name, target] : targets) {
    if (field.name<Name>() == name) *target = bounded(field);
  }
}

Box read_box(std::string_view bytes) {
  using Is = HitAreaField;
  Box box;
  for_each_field(bytes, [&](Field& field) {
    read_into<Is>(field, {{Is::left, &box.left},
                          {Is::right, &box.right},
                          {Is::top, &box.top},
                          {Is::bottom, &box.bottom}});
  });
  return box;
}

std::optional<Attack> read_attack(std::string_view bytes, const Matchup& matchup) {
  using Is = AttackField;
  ShownAttack shown{.owner = Side::p2};
  AttackData& a = shown.data;
  Box now;
  bool is_empty = false;
  for_each_field(bytes, [&](Field& field) {
    for (const auto& [name, column] : attack_columns) read_into<Is>(field, {{name, &(a.*column)}});
    switch (field.name<Is>()) {
      case Is::setting_hit_area: a.box = read_box(field.bytes()); break;
      case Is::setting_speed_x: a.speed_x = bounded(field); break;
      case Is::setting_speed_y: a.speed_y = bounded(field); break;
      case Is::current_hit_area: now = read_box(field.bytes()); break;
      case Is::current_frame: shown.age = bounded(field); break;
      case Is::player_number: shown.owner = field.flag() ? Side::p1 : Side::p2; break;
      case Is::speed_x: shown.vx = bounded(field); break;
      case Is::attack_type: a.type = field.choice<AttackType>(5); break;
      case Is::down_prop: a.knocks_down = field.flag(); break;
      case Is::empty_flag: is_empty = field.flag(); break;
      default: break;
    }
  });
  if (is_empty) return std::nullopt;
  shown.left = now.left;
  shown.top = now.top;
  return attack_from(shown, matchup);
}

void read_fighter(std::string_view bytes, const Matchup& matchup, Side side, FrameData& frame) {
  using Is = CharacterField;
  Fighter& f = frame.state.fighters[side];
  Sprite& sprite = frame.sprites[side];
  Box body;
  for_each_field(bytes, [&](Field& field) {
    read_into<Is>(field, {{Is::hp, &f.hp},
                          {Is::energy, &f.energy},
                          {Is::left, &body.left},
                          {Is::right, &body.right},
                          {Is::top, &body.top},
                          {Is::bottom, &body.bottom},
                          {Is::speed_x, &f.vx},
                          {Is::speed_y, &f.vy},
                          {Is::graphic_size_x, &sprite.width},
                          {Is::graphic_size_y, &sprite.height},
                          {Is::graphic_adjust_x, &sprite.pivot},
                          {Is::hit_count, &f.combo},
                          {Is::last_hit_frame, &f.last_hit_frame}});
    switch (field.name<Is>()) {
      case Is::state: f.stance = field.choice<Stance>(4); break;
      case Is::action: f.action = field.choice<Action>(action_count); break;
      case Is::front: f.facing_right = field.flag(); break;
      case Is::control: f.control = field.flag(); break;
      case Is::attack_data: f.attack = read_attack(field.bytes(), matchup); break;
      case Is::remaining_frame: f.timer = bounded(field); break;
      case Is::hit_confirm: f.confirmed = field.flag(); break;
      default: break;
    }
  });
  place_by_body(f, body, matchup.characters[side], sprite.width);
}

void read_game(std::string_view bytes, Message& message) {
  using Is = GameField;
  std::vector<std::string> characters;
  std::vector<std::string> players;
  for_each_field(bytes, [&](Field& field) {
    if (field.name<Is>() == Is::max_hps) message.max_hp = pair_from(field.integers());
    if (field.name<Is>() == Is::character_names) characters.emplace_back(field.bytes());
    if (field.name<Is>() == Is::ai_names) players.emplace_back(field.bytes());
  });
  message.characters = pair_from(characters);
  message.players = pair_from(players);
}

void read_result(std::string_view bytes, Message& message) {
  using Is = RoundResultField;
  for_each_field(bytes, [&](Field& field) {
    if (field.name<Is>() == Is::current_round) message.round = bounded(field);
    if (field.name<Is>() == Is::remaining_hps) message.result.hp = pair_from(field.integers());
    if (field.name<Is>() == Is::elapsed_frame) message.result.frames = bounded(field);
  });
}

}  // namespace

Message read_message(std::string_view body) {
  using Is = GameStateField;
  Message message;
  for_each_field(body, [&](Field& field) {
    switch (field.name<Is>()) {
      case Is::state_flag: message.flag = field.choice<Flag>(6); break;
      case Is::is_control: message.in_control = field.flag(); break;
      case Is::frame_data: message.frame = field.bytes(); break;
      case Is::non_delay_frame_data: message.undelayed_frame = field.bytes(); break;
      case Is::audio_data:
        for_each_field(field.bytes(), [&](Field& part) {
          if (part.name<AudioField>() == AudioField::raw_data) message.raw_audio = part.bytes();
        });
        break;
      case Is::game_data: read_game(field.bytes(), message); break;
      case Is::round_result: read_result(field.bytes(), message); break;
      default: break;
    }
  });
  return message;
}

std::optional<FrameData> read_frame(std::string_view bytes, const Matchup& matchup) {
  using Is = FrameField;
  FrameData frame{.empty = false};
  int number = 0;
  std::size_t fighters = 0;
  for_each_field(bytes, [&](Field& field) {
    read_into<Is>(field, {{Is::current_frame_number, &number}, {Is::current_round, &frame.round}});
    if (field.name<Is>() == Is::character_data && fighters < both_sides.size())
      read_fighter(field.bytes(), matchup, both_sides[fighters++], frame);
    if (field.name<Is>() == Is::empty_flag) frame.empty = field.flag();
    if (field.name<Is>() != Is::projectile_data) return;
    if (const auto projectile = read_attack(field.bytes(), matchup))
      frame.state.projectiles.add(*projectile);
  });
  if (frame.empty || number < 0) return FrameData();
  if (fighters < both_sides.size()) return std::nullopt;
  frame.state.frame = number + 1;
  require_all_projectiles(frame.state, matchup);
  return frame;
}

FrameData read_blind_frame(std::string_view bytes) {
  using Is = FrameField;
  int number = 0;
  PerSide<int> front{};
  for_each_field(bytes, [&](Field& field) {
    read_into<Is>(field, {{Is::current_frame_number, &number}});
    if (field.name<Is>() == Is::front) front = pair_from(field.integers());
  });
  return blind_frame(number, {front.p1 != 0, front.p2 != 0});
}

}  // namespace icebreaker::pyftg
