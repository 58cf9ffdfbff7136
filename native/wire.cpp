#include "native/wire.hpp"

#include <boost/endian/buffers.hpp>
#include <cstring>

#include "native/shown_attack.hpp"
#include "simulator/error.hpp"
#include "simulator/motion_columns.hpp"

namespace icebreaker::wire {
namespace {

using Int32 = boost::endian::little_int32_buf_t;

// Writer and Reader have the same calls, so that each layout below is written once.
struct Writer {
  std::string bytes;

  template <class T>
  void operator()(const T& value) {
    const Int32 stored(static_cast<std::int32_t>(value));
    bytes.append(reinterpret_cast<const char*>(&stored), sizeof stored);
  }
  void operator()(const std::string& text) {
    (*this)(text.size());
    bytes += text;
  }
};

struct Reader {
  std::string_view bytes;

  std::string_view take(std::size_t count) {
    if (count > bytes.size()) throw InputError("A message to the library is cut short.");
    const std::string_view taken = bytes.substr(0, count);
    bytes.remove_prefix(count);
    return taken;
  }
  int number() {
    Int32 stored;
    std::memcpy(&stored, take(sizeof stored).data(), sizeof stored);
    return stored.value();
  }
  int below(int limit, std::string_view what) {
    const int value = number();
    if (value < 0 || value >= limit) throw InputError("There is no ", what, " ", value, ".");
    return value;
  }

  void operator()(int& value) { value = number(); }
  void operator()(bool& value) { value = number() != 0; }
  void operator()(Side& side) { side = static_cast<Side>(below(2, "side")); }
  void operator()(Action& action) { action = static_cast<Action>(below(action_count, "action")); }
  void operator()(Stance& stance) { stance = static_cast<Stance>(below(4, "state")); }
  void operator()(AttackType& type) { type = static_cast<AttackType>(below(5, "attack type")); }
  void operator()(std::string& text) { text = take(static_cast<std::uint32_t>(number())); }
};

void each(auto& io, auto&... fields) { (io(fields), ...); }

void transfer_setup(auto& io, auto& setup) {
  each(io, setup.side, setup.deadline_microseconds, setup.built_in_profile, setup.memory_name);
  for (const Side side : both_sides) {
    auto& character = setup.game.matchup.characters[side];
    each(io, setup.game.agent_names[side], character.name, setup.game.matchup.start_hp[side]);
    for (auto& motion : character.motions) {
      for_each_column(motion, [&](std::string_view /*name*/, auto& field) { io(field); });
    }
  }
}

void transfer_fighter(auto& io, auto& f, auto& sprite) {
  each(io, f.hp, f.energy, f.x, f.y, f.vx, f.vy, f.timer, f.combo, f.last_hit_frame, f.action,
       f.stance, f.facing_right, f.control, f.confirmed, sprite.width, sprite.height, sprite.pivot);
}

void transfer_attack(auto& io, auto& shown) {
  auto& a = shown.data;
  each(io, a.box.left, a.box.right, a.box.top, a.box.bottom, a.speed_x, a.speed_y, a.start_up,
       a.active, a.hit_damage, a.guard_damage, a.start_energy, a.hit_energy, a.guard_energy,
       a.give_energy, a.impact_x, a.impact_y, a.guard_stun, a.type, a.knocks_down, shown.left,
       shown.top, shown.age, shown.vx, shown.owner);
}

void write_attack(Writer& writer, const std::optional<Attack>& attack, const Matchup& matchup) {
  const ShownAttack shown = attack ? shown_attack(*attack, matchup) : ShownAttack();
  transfer_attack(writer, shown);
}

std::optional<Attack> read_attack(Reader& reader, const Matchup& matchup) {
  ShownAttack shown;
  transfer_attack(reader, shown);
  if (shown.data == AttackData{} && shown.left == 0 && shown.top == 0) return std::nullopt;
  return attack_from(shown, matchup);
}

}  // namespace

std::string setup_message(const PlayerSetup& setup) {
  Writer writer;
  writer(version);
  writer(setup.seed);
  writer(setup.seed >> 32);
  transfer_setup(writer, setup);
  writer(setup.files.size());
  for (const auto& [name, contents] : setup.files) each(writer, name, contents);
  if (setup.game.matchup.rules != RuleSet::v4_50) writer(setup.game.matchup.rules);
  return std::move(writer.bytes);
}

PlayerSetup read_setup(std::string_view message) {
  Reader reader{message};
  if (const int theirs = reader.number(); theirs != version) {
    throw InputError("The library reads messages of version ", version, ", not ", theirs,
                     ". Package the bot again.");
  }
  PlayerSetup setup;
  setup.seed = static_cast<std::uint32_t>(reader.number());
  setup.seed |= static_cast<std::uint64_t>(reader.number()) << 32;
  transfer_setup(reader, setup);
  setup.game.matchup.knockouts = setup.game.matchup.start_hp.p1 > 0;
  for (int count = reader.number(); count > 0; --count) {
    std::string name;
    reader(name);
    reader(setup.files[name]);
  }
  // Only our own referee knows the rules beforehand.
  if (!reader.bytes.empty())
    setup.game.matchup.rules = all_rule_sets[reader.below(all_rule_sets.size(), "rule set")];
  return setup;
}

std::string frame_message(const FrameData& frame, bool in_control, const Matchup& matchup) {
  Writer writer;
  each(writer, in_control, frame.empty);
  if (frame.empty) return std::move(writer.bytes);
  each(writer, frame.round, frame.round_frames, frame.state.frame);
  for (const Side side : both_sides) {
    transfer_fighter(writer, frame.state.fighters[side], frame.sprites[side]);
    write_attack(writer, frame.state.fighters[side].attack, matchup);
  }
  writer(frame.state.projectiles.size());
  for (const Attack& projectile : frame.state.projectiles)
    write_attack(writer, projectile, matchup);
  return std::move(writer.bytes);
}

bool read_frame(std::string_view message, const Matchup& matchup, FrameData& frame) {
  Reader reader{message};
  bool in_control = false;
  each(reader, in_control, frame.empty);
  if (frame.empty) return in_control;
  each(reader, frame.round, frame.round_frames);
  frame.state = {.frame = reader.below(INT32_MAX / 2, "frame")};
  for (const Side side : both_sides) {
    transfer_fighter(reader, frame.state.fighters[side], frame.sprites[side]);
    frame.state.fighters[side].attack = read_attack(reader, matchup);
  }
  for (int count = reader.number(); count > 0; --count) {
    if (const auto projectile = read_attack(reader, matchup))
      frame.state.projectiles.add(*projectile);
    require_all_projectiles(frame.state, matchup);
  }
  return in_control;
}

}  // namespace icebreaker::wire
