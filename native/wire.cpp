#include "native/wire.hpp"

#include <boost/endian/buffers.hpp>
#include <cmath>
#include <cstring>

#include "native/character_data.hpp"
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

// A character that comes without motions is read from the files.
void transfer_setup(auto& io, auto& setup, PerSide<bool>& has_motions) {
  each(io, setup.side, setup.deadline_microseconds, setup.built_in_profile, setup.memory_name);
  for (const Side side : both_sides) {
    auto& character = setup.game.matchup.characters[side];
    each(io, setup.game.agent_names[side], character.name, setup.game.matchup.start_hp[side],
         has_motions[side]);
    if (!has_motions[side]) continue;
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

using Int16 = boost::endian::little_int16_buf_t;
constexpr float sample_steps = 32'768;

// Each is a file's name, its rate, its number of channels, and a text of 16-bit samples with the
// channels in turn.
void write_sounds(Writer& writer, const Sounds& sounds) {
  std::vector<Cue> cues = played_cues();
  std::erase_if(cues, [&](Cue cue) { return sounds[cue].empty(); });
  writer(cues.size());
  for (const Cue cue : cues) {
    const Sound& sound = sounds[cue];
    std::string bytes;
    for (std::size_t i = 0; i < sound.front().samples().size(); ++i) {
      for (const Clip& channel : sound) {
        const Int16 stored(static_cast<std::int16_t>(std::clamp(
            std::round(channel.samples()[i] * sample_steps), -sample_steps, sample_steps - 1)));
        bytes.append(reinterpret_cast<const char*>(&stored), sizeof stored);
      }
    }
    writer(file_name_of(cue));
    writer(sound.front().rate());
    writer(sound.size());
    writer(bytes);
  }
}

// Files that are no cue's are left out. Of two for one cue, the one with its exact name is taken.
std::shared_ptr<const Sounds> read_sounds(Reader& reader) {
  auto sounds = std::make_shared<Sounds>();
  for (int count = reader.number(); count > 0; --count) {
    std::string name;
    reader(name);
    const int rate = reader.number();
    const int channels = reader.number();
    const std::string_view bytes = reader.take(static_cast<std::uint32_t>(reader.number()));
    const std::optional<Cue> cue = cue_of_file_name(name);
    if (!cue || (!(*sounds)[*cue].empty() && name != file_name_of(*cue)) || channels < 1 ||
        channels > 2 || rate < lowest_sample_rate || rate > highest_sample_rate)
      continue;
    Sound& sound = (*sounds)[*cue] = Sound();
    const std::size_t length = bytes.size() / sizeof(Int16) / channels;
    for (int channel = 0; channel < channels && length > 0; ++channel) {
      std::vector<float> samples(length);
      for (std::size_t i = 0; i < length; ++i) {
        Int16 stored;
        std::memcpy(&stored, &bytes[(i * channels + channel) * sizeof stored], sizeof stored);
        samples[i] = static_cast<float>(stored.value()) / sample_steps;
      }
      sound.emplace_back(std::move(samples), rate);
    }
  }
  return sounds;
}

// Where the nth value of the server's two raw channels belongs in a block.
constexpr int place_in_block(int value, SoundMaker maker) {
  return maker == SoundMaker::generator ? value
                                        : 2 * (value % block_samples) + value / block_samples;
}

}  // namespace

void read_blind_frame(std::string_view message, BlindFrame& frame) {
  Reader reader{message};
  reader(frame.in_control);
  frame.maker = static_cast<SoundMaker>(reader.below(2, "maker of sound"));
  BlindFrame::Delayed delayed;
  each(reader, delayed.number, delayed.facing_right.p1, delayed.facing_right.p2);
  if (delayed.number >= INT32_MAX / 2) throw InputError("There is no frame ", delayed.number, ".");
  frame.delayed = delayed.number < 0 ? std::nullopt : std::optional(delayed);
  for (int i = 0; i < std::ssize(frame.sound); ++i)
    frame.sound[place_in_block(i, frame.maker)] = std::bit_cast<float>(reader.number());
}

std::string setup_message(const PlayerSetup& setup) {
  Writer writer;
  writer(version);
  writer(setup.seed);
  writer(setup.seed >> 32);
  PerSide<bool> has_motions{true, true};
  transfer_setup(writer, setup, has_motions);
  writer(setup.files.size());
  for (const auto& [name, contents] : setup.files) each(writer, name, contents);
  write_sounds(writer, *setup.sounds);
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
  PerSide<bool> has_motions{};
  transfer_setup(reader, setup, has_motions);
  setup.game.matchup.knockouts = setup.game.matchup.start_hp.p1 > 0;
  for (int count = reader.number(); count > 0; --count) {
    std::string name;
    reader(name);
    reader(setup.files[name]);
  }
  for (const Side side : both_sides) {
    Character& character = setup.game.matchup.characters[side];
    if (!has_motions[side]) character = character_in(setup.files, character.name);
  }
  setup.sounds = read_sounds(reader);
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
