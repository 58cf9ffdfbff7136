// The fields of pyftg's messages, by the names that its .proto files give them.
#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "simulator/character.hpp"

namespace icebreaker::pyftg {

// clang-format off
enum class HitAreaField : std::uint8_t { left = 1, right, top, bottom };
enum class AttackField : std::uint8_t { setting_hit_area = 1, setting_speed_x, setting_speed_y,
  current_hit_area, current_frame, player_number, speed_x, speed_y, start_up, active, hit_damage,
  guard_damage, start_add_energy, hit_add_energy, guard_add_energy, give_energy, impact_x, impact_y,
  give_guard_recov, attack_type, down_prop, is_projectile, is_live, empty_flag, identifier };
enum class CharacterField : std::uint8_t { player_number = 1, hp, energy, x, y, left, right, top,
  bottom, speed_x, speed_y, state, action, front, control, attack_data, remaining_frame,
  hit_confirm, graphic_size_x, graphic_size_y, graphic_adjust_x, hit_count, last_hit_frame,
  projectile_attack };
enum class FrameField : std::uint8_t { character_data = 1, current_frame_number, current_round,
  projectile_data, empty_flag, front };
enum class FftField : std::uint8_t { real_data = 1, imaginary_data };
enum class AudioField : std::uint8_t { raw_data = 1, fft_data, spectrogram_data };
enum class ScreenField : std::uint8_t { display_bytes = 1 };
enum class GameField : std::uint8_t { max_hps = 1, max_energies, character_names, ai_names };
enum class RoundResultField : std::uint8_t { current_round = 1, remaining_hps, elapsed_frame };
enum class KeyField : std::uint8_t { a = 1, b, c, up, right, down, left };
enum class GameStateField : std::uint8_t { state_flag = 1, is_control, frame_data,
  non_delay_frame_data, screen_data, audio_data, game_data, round_result };
enum class InitializeField : std::uint8_t { player_number = 1, player_name };
enum class RunGameField : std::uint8_t { character_1 = 1, character_2, player_1, player_2,
  game_number };
enum class ResponseField : std::uint8_t { status_code = 1, response_message };
enum class SpectateField : std::uint8_t { interval = 1, frame_data_flag, screen_data_flag,
  audio_data_flag, keep_alive };
// clang-format on

// Those that are columns of Motion.csv as they stand, in order of number.
inline constexpr std::array attack_columns{
    std::pair{AttackField::start_up, &AttackData::start_up},
    std::pair{AttackField::active, &AttackData::active},
    std::pair{AttackField::hit_damage, &AttackData::hit_damage},
    std::pair{AttackField::guard_damage, &AttackData::guard_damage},
    std::pair{AttackField::start_add_energy, &AttackData::start_energy},
    std::pair{AttackField::hit_add_energy, &AttackData::hit_energy},
    std::pair{AttackField::guard_add_energy, &AttackData::guard_energy},
    std::pair{AttackField::give_energy, &AttackData::give_energy},
    std::pair{AttackField::impact_x, &AttackData::impact_x},
    std::pair{AttackField::impact_y, &AttackData::impact_y},
    std::pair{AttackField::give_guard_recov, &AttackData::guard_stun}};

}  // namespace icebreaker::pyftg
