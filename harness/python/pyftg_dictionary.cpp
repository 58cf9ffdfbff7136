// A frame as the server encodes it, read into the dictionaries of pyftg's to_dict().
#include "harness/game/pyftg/messages.hpp"
#include "harness/game/pyftg/proto3.hpp"
#include "harness/python/bindings.hpp"

namespace icebreaker::python {
namespace {

enum class WireKind : std::uint8_t { number, flag, flags, text, message, messages };

// A message's fields are listed in order of number, from 1.
struct WireField {
  const char* name;
  WireKind kind = WireKind::number;
  const WireField* parts = nullptr;
  std::size_t part_count = 0;
};

constexpr WireField nested(const char* name, WireKind kind, std::span<const WireField> parts) {
  return {name, kind, parts.data(), parts.size()};
}

// clang-format off
constexpr auto area_fields = std::to_array<WireField>({{"left"}, {"right"}, {"top"}, {"bottom"}});
constexpr auto attack_fields = std::to_array<WireField>({
    nested("setting_hit_area", WireKind::message, area_fields), {"setting_speed_x"},
    {"setting_speed_y"}, nested("current_hit_area", WireKind::message, area_fields),
    {"current_frame"}, {"player_number", WireKind::flag}, {"speed_x"}, {"speed_y"}, {"start_up"},
    {"active"}, {"hit_damage"}, {"guard_damage"}, {"start_add_energy"}, {"hit_add_energy"},
    {"guard_add_energy"}, {"give_energy"}, {"impact_x"}, {"impact_y"}, {"give_guard_recov"},
    {"attack_type"}, {"down_prop", WireKind::flag}, {"is_projectile", WireKind::flag},
    {"is_live", WireKind::flag}, {"empty_flag", WireKind::flag}, {"identifier", WireKind::text}});
constexpr auto fighter_fields = std::to_array<WireField>({
    {"player_number", WireKind::flag}, {"hp"}, {"energy"}, {"x"}, {"y"}, {"left"}, {"right"},
    {"top"}, {"bottom"}, {"speed_x"}, {"speed_y"}, {"state"}, {"action"}, {"front", WireKind::flag},
    {"control", WireKind::flag}, nested("attack_data", WireKind::message, attack_fields),
    {"remaining_frame"}, {"hit_confirm", WireKind::flag}, {"graphic_size_x"}, {"graphic_size_y"},
    {"graphic_adjust_x"}, {"hit_count"}, {"last_hit_frame"},
    nested("projectile_attack", WireKind::messages, attack_fields)});
constexpr auto frame_fields = std::to_array<WireField>({
    nested("character_data", WireKind::messages, fighter_fields), {"current_frame_number"},
    {"current_round"}, nested("projectile_data", WireKind::messages, attack_fields),
    {"empty_flag", WireKind::flag}, {"front", WireKind::flags}});
// clang-format on

static_assert(area_fields.size() == static_cast<int>(pyftg::HitAreaField::bottom));
static_assert(attack_fields.size() == static_cast<int>(pyftg::AttackField::identifier));
static_assert(fighter_fields.size() == static_cast<int>(pyftg::CharacterField::projectile_attack));
static_assert(frame_fields.size() == static_cast<int>(pyftg::FrameField::front));

nb::object value_if_left_out(WireKind kind) {
  if (kind == WireKind::number) return nb::int_(0);
  if (kind == WireKind::flag) return nb::bool_(false);
  if (kind == WireKind::text) return nb::str("");
  if (kind == WireKind::message) return nb::none();
  return nb::list();
}

nb::dict dictionary_of(std::string_view message, std::span<const WireField> fields) {
  nb::dict values;
  for (const WireField& field : fields) values[field.name] = value_if_left_out(field.kind);
  pyftg::for_each_field(message, [&](pyftg::Field& read) {
    const WireField& field = fields[read.number() - 1];
    const auto parts = [&] { return dictionary_of(read.bytes(), {field.parts, field.part_count}); };
    const auto append = [&](auto item) { nb::cast<nb::list>(values[field.name]).append(item); };
    switch (field.kind) {
      case WireKind::number: values[field.name] = read.integer(); break;
      case WireKind::flag: values[field.name] = read.flag(); break;
      case WireKind::text: values[field.name] = read.bytes(); break;
      case WireKind::message: values[field.name] = parts(); break;
      case WireKind::messages: append(parts()); break;
      case WireKind::flags:
        for (const int flag : read.integers()) append(flag != 0);
        break;
    }
  });
  return values;
}

}  // namespace

FrameDictionary pyftg_dictionary(const std::optional<State>& state, int round,
                                 const Matchup& matchup) {
  if (round < 1) throw InputError("round is counted from 1, so it cannot be ", round, ".");
  if (!state) {
    nb::dict empty = dictionary_of(pyftg::encode_empty_frame(), frame_fields);
    empty["character_data"] = nb::list(nb::make_tuple(nb::none(), nb::none()));
    return empty;
  }
  const auto attacks = AttackBook::of_lone_state(*state, matchup);
  return dictionary_of(pyftg::encode_frame(*state, round, matchup, attacks), frame_fields);
}

}  // namespace icebreaker::python
