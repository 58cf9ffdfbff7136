// The 56 actions, in the order of Motion.csv and of the official enum.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace icebreaker {

enum class Action : std::uint8_t {
  neutral,
  stand,
  forward_walk,
  dash,
  back_step,
  crouch,
  jump,
  for_jump,
  back_jump,
  air,
  stand_guard,
  crouch_guard,
  air_guard,
  stand_guard_recov,
  crouch_guard_recov,
  air_guard_recov,
  stand_recov,
  crouch_recov,
  air_recov,
  change_down,
  down,
  rise,
  landing,
  throw_a,
  throw_b,
  throw_hit,
  throw_suffer,
  stand_a,
  stand_b,
  crouch_a,
  crouch_b,
  air_a,
  air_b,
  air_da,
  air_db,
  stand_fa,
  stand_fb,
  crouch_fa,
  crouch_fb,
  air_fa,
  air_fb,
  air_ua,
  air_ub,
  stand_d_df_fa,
  stand_d_df_fb,
  stand_f_d_dfa,
  stand_f_d_dfb,
  stand_d_db_ba,
  stand_d_db_bb,
  air_d_df_fa,
  air_d_df_fb,
  air_f_d_dfa,
  air_f_d_dfb,
  air_d_db_ba,
  air_d_db_bb,
  stand_d_df_fc,
};

inline constexpr int action_count = 56;

constexpr int index_of(Action action) { return static_cast<int>(action); }

constexpr Action operator+(Action action, int offset) {
  return static_cast<Action>(index_of(action) + offset);
}

inline constexpr std::array<Action, action_count> all_actions = [] {
  std::array<Action, action_count> actions{};
  for (int i = 0; i < action_count; ++i) actions[i] = static_cast<Action>(i);
  return actions;
}();

inline constexpr std::array<std::string_view, action_count> action_names{"NEUTRAL",
                                                                         "STAND",
                                                                         "FORWARD_WALK",
                                                                         "DASH",
                                                                         "BACK_STEP",
                                                                         "CROUCH",
                                                                         "JUMP",
                                                                         "FOR_JUMP",
                                                                         "BACK_JUMP",
                                                                         "AIR",
                                                                         "STAND_GUARD",
                                                                         "CROUCH_GUARD",
                                                                         "AIR_GUARD",
                                                                         "STAND_GUARD_RECOV",
                                                                         "CROUCH_GUARD_RECOV",
                                                                         "AIR_GUARD_RECOV",
                                                                         "STAND_RECOV",
                                                                         "CROUCH_RECOV",
                                                                         "AIR_RECOV",
                                                                         "CHANGE_DOWN",
                                                                         "DOWN",
                                                                         "RISE",
                                                                         "LANDING",
                                                                         "THROW_A",
                                                                         "THROW_B",
                                                                         "THROW_HIT",
                                                                         "THROW_SUFFER",
                                                                         "STAND_A",
                                                                         "STAND_B",
                                                                         "CROUCH_A",
                                                                         "CROUCH_B",
                                                                         "AIR_A",
                                                                         "AIR_B",
                                                                         "AIR_DA",
                                                                         "AIR_DB",
                                                                         "STAND_FA",
                                                                         "STAND_FB",
                                                                         "CROUCH_FA",
                                                                         "CROUCH_FB",
                                                                         "AIR_FA",
                                                                         "AIR_FB",
                                                                         "AIR_UA",
                                                                         "AIR_UB",
                                                                         "STAND_D_DF_FA",
                                                                         "STAND_D_DF_FB",
                                                                         "STAND_F_D_DFA",
                                                                         "STAND_F_D_DFB",
                                                                         "STAND_D_DB_BA",
                                                                         "STAND_D_DB_BB",
                                                                         "AIR_D_DF_FA",
                                                                         "AIR_D_DF_FB",
                                                                         "AIR_F_D_DFA",
                                                                         "AIR_F_D_DFB",
                                                                         "AIR_D_DB_BA",
                                                                         "AIR_D_DB_BB",
                                                                         "STAND_D_DF_FC"};

constexpr std::string_view name_of(Action action) { return action_names[index_of(action)]; }

}  // namespace icebreaker
