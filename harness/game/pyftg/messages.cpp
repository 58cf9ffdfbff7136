#include "harness/game/pyftg/messages.hpp"

#include "harness/game/pyftg/packets.hpp"
#include "harness/game/pyftg/proto3.hpp"

namespace icebreaker::pyftg {
namespace {

// `more` is further fields. They can be most of it, so they are copied only once.
std::string as_message(const Writer& writer, std::string_view more = {}) {
  const std::size_t size = writer.bytes().size() + more.size();
  std::string message = message_mark + packet_header(size);
  message.reserve(message.size() + size);
  message.append(writer.bytes()).append(more);
  return message;
}

std::string encode_box(const Box& box) {
  using Is = HitAreaField;
  return Writer()
      .number(Is::left, box.left)
      .number(Is::right, box.right)
      .number(Is::top, box.top)
      .number(Is::bottom, box.bottom)
      .bytes();
}

std::string encode_attack(const std::optional<NamedAttack>& named, bool is_live,
                          const Matchup& matchup) {
  using Is = AttackField;
  static const std::string empty = Writer()
                                       .message(Is::setting_hit_area, "")
                                       .message(Is::current_hit_area, "")
                                       .number(Is::current_frame, -1)
                                       .number(Is::player_number, true)
                                       .number(Is::empty_flag, true)
                                       .bytes();
  if (!named) return empty;
  const Attack& attack = named->attack;
  const AttackData& a = matchup.characters[attack.owner()][attack.action].attack;
  Writer writer;
  writer.message(Is::setting_hit_area, encode_box(a.box))
      .number(Is::setting_speed_x, a.speed_x)
      .number(Is::setting_speed_y, a.speed_y);
  writer.message(Is::current_hit_area, encode_box(attack.box(a)))
      .number(Is::current_frame, attack.age)
      .number(Is::player_number, attack.owner() == Side::p1);
  writer.number(Is::speed_x, named->faces_left ? -a.speed_x : a.speed_x)
      .number(Is::speed_y, a.speed_y);
  for (const auto& [field, column] : attack_columns) writer.number(field, a.*column);
  writer.number(Is::attack_type, a.type)
      .number(Is::down_prop, a.knocks_down)
      .number(Is::is_projectile, a.is_projectile())
      .number(Is::is_live, is_live);
  return writer.text(Is::identifier, named->identifier.text()).bytes();
}

std::string encode_fighter(const Fighter& f, Side side, const Matchup& matchup,
                           const AttackBook& attacks) {
  using Is = CharacterField;
  const Character& character = matchup.characters[side];
  const Box body = f.body(character);
  Writer writer;
  writer.number(Is::player_number, side == Side::p1)
      .number(Is::hp, f.hp)
      .number(Is::energy, f.energy);
  writer.number(Is::x, body.centre_x()).number(Is::y, (body.top + body.bottom) / 2);
  writer.number(Is::left, body.left)
      .number(Is::right, body.right)
      .number(Is::top, body.top)
      .number(Is::bottom, body.bottom);
  writer.number(Is::speed_x, f.vx)
      .number(Is::speed_y, f.vy)
      .number(Is::state, f.stance)
      .number(Is::action, f.action);
  writer.number(Is::front, f.facing_right).number(Is::control, f.control);
  writer.message(Is::attack_data, encode_attack(attacks.melee(side), false, matchup));
  writer.number(Is::remaining_frame, f.timer).number(Is::hit_confirm, f.confirmed);
  writer.number(Is::graphic_size_x, character.sprite.width)
      .number(Is::graphic_size_y, character.sprite.height)
      .number(Is::graphic_adjust_x, character.sprite.pivot);
  writer.number(Is::hit_count, f.combo).number(Is::last_hit_frame, f.last_hit_frame);
  for (const SoundSlot& slot : attacks.slots(side))
    writer.message(Is::projectile_attack, encode_attack(slot.copy, slot.copied_live, matchup));
  return writer.bytes();
}

Writer& add_facings(Writer& writer, const State& state) {
  return writer.numbers(FrameField::front, {state.fighters.p1.facing_right ? 1 : 0,
                                            state.fighters.p2.facing_right ? 1 : 0});
}

}  // namespace

std::string encode_frame(const State& state, int round, const Matchup& matchup,
                         const AttackBook& attacks) {
  using Is = FrameField;
  Writer writer;
  for (const Side side : both_sides)
    writer.message(Is::character_data,
                   encode_fighter(state.fighters[side], side, matchup, attacks));
  writer.number(Is::current_frame_number, state.frame - 1).number(Is::current_round, round);
  for (const NamedAttack& projectile : attacks.projectiles())
    writer.message(Is::projectile_data, encode_attack(projectile, true, matchup));
  return add_facings(writer, state).bytes();
}

std::string encode_blind_frame(const State& state) {
  return add_facings(Writer()
                         .number(FrameField::current_frame_number, state.frame - 1)
                         .number(FrameField::current_round, -1),
                     state)
      .bytes();
}

std::string encode_empty_frame() {
  using Is = FrameField;
  return Writer()
      .number(Is::current_frame_number, -1)
      .number(Is::current_round, -1)
      .number(Is::empty_flag, true)
      .numbers(Is::front, {0, 0})
      .bytes();
}

std::string initialize_message(const GamesRequest& names, const Matchup& matchup) {
  using Is = GameField;
  const PerSide<int> hp =
      matchup.knockouts ? matchup.start_hp : PerSide<int>{competition_hp, competition_hp};
  Writer game;
  game.numbers(Is::max_hps, {hp.p1, hp.p2}).numbers(Is::max_energies, {max_energy, max_energy});
  game.message(Is::character_names, names.characters.p1)
      .message(Is::character_names, names.characters.p2);
  game.message(Is::ai_names, names.players.p1).message(Is::ai_names, names.players.p2);
  return as_message(Writer()
                        .number(GameStateField::state_flag, Flag::initialize)
                        .message(GameStateField::game_data, game.bytes()));
}

std::string processing_message(const Processing& parts) {
  using Is = GameStateField;
  Writer writer;
  writer.number(Is::state_flag, Flag::processing).number(Is::is_control, parts.in_control);
  if (parts.frame) writer.message(Is::frame_data, *parts.frame);
  if (parts.undelayed_frame) writer.message(Is::non_delay_frame_data, *parts.undelayed_frame);
  if (parts.screen)
    writer.message(Is::screen_data,
                   Writer().text(ScreenField::display_bytes, *parts.screen).bytes());
  return as_message(writer, parts.audio);
}

std::string result_message(const RoundResult& result, int round, const Matchup& matchup) {
  const std::string bytes =
      Writer()
          .number(RoundResultField::current_round, round)
          .numbers(RoundResultField::remaining_hps, {result.hp.p1, result.hp.p2})
          .number(RoundResultField::elapsed_frame, result.frames)
          .bytes();
  return as_message(Writer()
                        .number(GameStateField::state_flag,
                                round == matchup.rounds ? Flag::game_end : Flag::round_end)
                        .message(GameStateField::round_result, bytes));
}

std::string_view body_of(std::string_view message) {
  return message.substr(sizeof message_mark + packet_header(0).size());
}

std::string padded_message(std::string_view message, std::size_t padding) {
  enum class Unknown : std::uint16_t { field = 1000 };
  return message_mark + packet(std::string(body_of(message)) +
                               Writer().message(Unknown::field, std::string(padding, 0)).bytes());
}

}  // namespace icebreaker::pyftg
