#include "tests/support/fixtures.hpp"

#include "simulator/character_file.hpp"
#include "simulator/move_keys.hpp"

namespace icebreaker {

Character load_character(const fs::path& folder) {
  return parse_character(folder.filename(), read_file(folder / settings_file_name),
                         read_file(folder / motions_file_name))
      .character;
}

Character bundled(const std::string& name) { return load_character(resource("characters") / name); }

Matchup mirror(const std::string& name) { return {{bundled(name), bundled(name)}}; }

Character wild_character(std::uint64_t seed, int scale) {
  Random random(seed);
  Character character = bundled(random.pick(std::array{"FLOE", "SLEET", "BERG"}));
  character.sprite.pivot += random.between(-40, 40);
  const auto sometimes = [&](int one_in, int low, int high) {
    return random.below(one_in) == 0 ? random.between(low, high) : 0;
  };
  for (Motion& motion : character.motions) {
    motion.frames = random.between(1, 30);
    motion.body.left += random.between(-15, 5);
    motion.body.bottom += sometimes(4, -20, 20);
    motion.speed_x += scale * sometimes(6, -30, 30);
    motion.speed_y += scale * sometimes(12, -12, 12);
    motion.cancel_frame = random.between(-1, 12);
    motion.cancel_level = random.between(-1, 11);
    motion.lands = motion.lands != (random.below(20) == 0);
    AttackData& attack = motion.attack;
    if (attack.type == AttackType::none && random.below(12) != 0) continue;
    attack.box = {random.between(0, 200), random.between(200, 420), random.between(0, 200),
                  random.between(200, 330)};
    attack.type = static_cast<AttackType>(random.below(5));
    attack.start_up = random.between(0, 8);
    attack.active = random.between(0, 70);
    attack.speed_x = sometimes(4, -6, 9);
    attack.speed_y = sometimes(6, -4, 4);
    attack.hit_damage = scale * random.between(-1, 12);
    attack.start_energy = sometimes(3, -20, 5);
    attack.give_energy = random.between(-3, 20);
    attack.impact_x = scale * random.between(-15, 25);
    attack.impact_y = sometimes(2, -25, 10);
    attack.guard_stun = random.between(0, 20);
    attack.knocks_down = random.below(6) == 0;
  }
  return character;
}

Key KeyMasher::next() {
  if (queued_.empty() && random_.below(2) == 0) {
    const Command command = command_for(random_.pick(all_actions));
    const bool facing_right = random_.below(2) == 0;
    queued_ = {key_for(command.last(), command.button, facing_right),
               key_for(command.middle(), 0, facing_right),
               key_for(command.first(), 0, facing_right)};
  } else if (queued_.empty()) {
    const int held = random_.below(128) & (random_.below(3) == 0 ? key::all : ~key::buttons);
    queued_.assign(random_.below(6) == 0 ? random_.between(20, 31) : random_.between(1, 4),
                   random_.below(3) == 0 ? 0 : held);
  }
  const Key next = queued_.back();
  queued_.pop_back();
  return next;
}

fs::path source_path(std::string_view name) { return fs::path(ICEBREAKER_SOURCE) / name; }

fs::path reference_folder() {
  const char* given = std::getenv("ICEBREAKER_REFERENCE");
  if (given == nullptr || *given == '\0') return {};
  // A wrong folder must not skip the tests in silence.
  if (!fs::is_directory(fs::path(given) / "replays"))
    throw InputError("ICEBREAKER_REFERENCE is ", given, ", which has no replays/.");
  return fs::absolute(given);
}

fs::path official_game() {
  const char* home = std::getenv("FIGHTINGICE_HOME");
  return home != nullptr && *home != '\0' ? fs::absolute(home) : fs::path();
}

std::string test_name(std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
  return text;
}

std::size_t count_of(std::string_view text, std::string_view part) {
  std::size_t count = 0;
  for (std::size_t at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1))
    ++count;
  return count;
}

}  // namespace icebreaker
