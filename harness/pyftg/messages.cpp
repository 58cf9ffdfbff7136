#include "harness/pyftg/messages.hpp"

#include "harness/pyftg/packets.hpp"
#include "harness/pyftg/proto3.hpp"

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
  return Writer()
      .number(1, box.left)
      .number(2, box.right)
      .number(3, box.top)
      .number(4, box.bottom)
      .bytes();
}

std::string encode_attack(const std::optional<NamedAttack>& named, bool is_live,
                          const Matchup& matchup) {
  static const std::string empty =
      Writer().message(1, "").message(4, "").number(5, -1).number(6, true).number(24, true).bytes();
  if (!named) return empty;
  const Attack& attack = named->attack;
  const AttackData& a = matchup.characters[attack.owner()][attack.action].attack;
  Writer writer;
  writer.message(1, encode_box(a.box)).number(2, a.speed_x).number(3, a.speed_y);
  writer.message(4, encode_box(attack.box(a)))
      .number(5, attack.age)
      .number(6, attack.owner() == Side::p1);
  writer.number(7, named->faces_left ? -a.speed_x : a.speed_x).number(8, a.speed_y);
  int field = 9;
  for (const int column :
       {a.start_up, a.active, a.hit_damage, a.guard_damage, a.start_energy, a.hit_energy,
        a.guard_energy, a.give_energy, a.impact_x, a.impact_y, a.guard_stun})
    writer.number(field++, column);
  writer.number(20, a.type)
      .number(21, a.knocks_down)
      .number(22, a.is_projectile())
      .number(23, is_live);
  return writer.text(25, named->identifier).bytes();
}

std::string encode_fighter(const Fighter& f, Side side, const Matchup& matchup,
                           const AttackBook& attacks) {
  const Character& character = matchup.characters[side];
  const Box body = f.body(character);
  Writer writer;
  writer.number(1, side == Side::p1).number(2, f.hp).number(3, f.energy);
  writer.number(4, body.centre_x()).number(5, (body.top + body.bottom) / 2);
  writer.number(6, body.left).number(7, body.right).number(8, body.top).number(9, body.bottom);
  writer.number(10, f.vx).number(11, f.vy).number(12, f.stance).number(13, f.action);
  writer.number(14, f.facing_right).number(15, f.control);
  writer.message(16, encode_attack(attacks.melee(side), false, matchup));
  writer.number(17, f.timer).number(18, f.confirmed);
  writer.number(19, character.sprite.width)
      .number(20, character.sprite.height)
      .number(21, character.sprite.pivot);
  writer.number(22, f.combo).number(23, f.last_hit_frame);
  for (const SoundSlot& slot : attacks.slots(side))
    writer.message(24, encode_attack(slot.copy, slot.copied_live, matchup));
  return writer.bytes();
}

Writer& add_facings(Writer& writer, const State& state) {
  return writer.numbers(
      6, {state.fighters.p1.facing_right ? 1 : 0, state.fighters.p2.facing_right ? 1 : 0});
}

// Two channels of 1,024 floats, their Fourier transforms, and a spectrogram.
std::string_view silent_audio_field() {
  static const std::string bytes = [] {
    const std::string channel(4096, '\0');
    const std::string transform = Writer().text(1, channel).text(2, channel).bytes();
    Writer audio;
    audio.text(1, channel + channel).message(2, transform).message(2, transform);
    audio.text(3, std::string(1920, '\0'));
    return Writer().message(6, audio.bytes()).bytes();
  }();
  return bytes;
}

}  // namespace

std::string encode_frame(const State& state, int round, const Matchup& matchup,
                         const AttackBook& attacks) {
  Writer writer;
  for (const Side side : both_sides)
    writer.message(1, encode_fighter(state.fighters[side], side, matchup, attacks));
  writer.number(2, state.frame - 1).number(3, round);
  for (const NamedAttack& projectile : attacks.projectiles())
    writer.message(4, encode_attack(projectile, true, matchup));
  return add_facings(writer, state).bytes();
}

std::string encode_blind_frame(const State& state) {
  return add_facings(Writer().number(2, state.frame - 1).number(3, -1), state).bytes();
}

std::string encode_empty_frame() {
  return Writer().number(2, -1).number(3, -1).number(5, true).numbers(6, {0, 0}).bytes();
}

std::string initialize_message(const GamesRequest& names, const Matchup& matchup) {
  const PerSide<int> hp =
      matchup.knockouts ? matchup.start_hp : PerSide<int>{competition_hp, competition_hp};
  Writer game;
  game.numbers(1, {hp.p1, hp.p2}).numbers(2, {max_energy, max_energy});
  game.message(3, names.characters.p1).message(3, names.characters.p2);
  game.message(4, names.players.p1).message(4, names.players.p2);
  return as_message(Writer().number(1, Flag::initialize).message(7, game.bytes()));
}

std::string processing_message(const Processing& parts) {
  Writer writer;
  writer.number(1, Flag::processing).number(2, parts.in_control);
  if (parts.frame) writer.message(3, *parts.frame);
  if (parts.undelayed_frame) writer.message(4, *parts.undelayed_frame);
  if (parts.screen) writer.message(5, "");
  return as_message(writer, parts.audio ? silent_audio_field() : "");
}

std::string result_message(const RoundResult& result, int round, const Matchup& matchup) {
  const std::string bytes = Writer()
                                .number(1, round)
                                .numbers(2, {result.hp.p1, result.hp.p2})
                                .number(3, result.frames)
                                .bytes();
  return as_message(Writer()
                        .number(1, round == matchup.rounds ? Flag::game_end : Flag::round_end)
                        .message(8, bytes));
}

std::string padded_message(std::string_view message, std::size_t padding) {
  constexpr int unused_field = 1000;
  const std::string_view body = message.substr(sizeof message_mark + packet_header(0).size());
  return message_mark + packet(std::string(body) +
                               Writer().message(unused_field, std::string(padding, 0)).bytes());
}

}  // namespace icebreaker::pyftg
