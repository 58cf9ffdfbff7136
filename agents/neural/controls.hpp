// What lies between a policy and the game: frames become observations, and numbered actions become
// keys. The Gymnasium environment and every trained agent use this one class.
#pragma once

#include <memory>

#include "agents/neural/data_observation.hpp"
#include "agents/neural/move_tables.hpp"
#include "agents/official_keys.hpp"
#include "agents/prediction/move_runner.hpp"

namespace icebreaker {

enum class Observation : std::uint8_t { data, present, present_2 };
inline constexpr std::array<std::string_view, 3> observation_names{"data-1", "present-1",
                                                                   "present-2"};
int size_of(Observation observation);

enum class Stepping : std::uint8_t {
  every_frame,  // Gym-FightingICE's NoFrameskip.
  frameskip,    // Its Frameskip.
  long_guards,  // Frameskip, with ButcherPudge's 49-frame guards.
  moves,        // MoveRunner's.
};
inline constexpr std::array<std::string_view, 4> stepping_names{"every-frame", "frameskip",
                                                                "long-guards", "moves"};

struct Interface {
  Observation observation = Observation::data;
  Stepping stepping = Stepping::frameskip;
};

// From the names above. Throws InputError for any other.
Interface interface_named(std::string_view observation, std::string_view stepping);

// On each frame call observe(), then take() if wants_action(), then key().
class Controls {
 public:
  // The tables are those of the game's matchup, and `shared` is as for Timeline. They must outlive
  // this.
  Controls(const GameData& game, const MoveTables& tables, Side side, Interface interface,
           const Matchup* shared = nullptr);

  // The frame must last until key().
  void observe(const FrameData& frame, bool in_control);
  [[nodiscard]] bool wants_action() const { return wants_action_; }
  [[nodiscard]] const FrameData& shown() const { return *frame_; }

  // For when an action is wanted, and only with the stepping of moves.
  [[nodiscard]] const Forecast& forecast() const { return *forecast_; }

  void encode(std::span<float> values) const;
  // For when an action is wanted.
  [[nodiscard]] ActionMask mask() const;

  void take(int action);
  Key key();
  // Before the next observe(), if the frame was played with another key than key() gave.
  void replace_key(Key played);

 private:
  struct Predictor {
    Predictor(const GameData& game, Side side, const Matchup* shared)
        : timeline(game, side, shared), runner(timeline) {}
    Timeline timeline;
    MoveRunner runner;
  };

  [[nodiscard]] const Matchup& matchup() const {
    return predictor_ ? predictor_->timeline.matchup() : *matchup_;
  }
  [[nodiscard]] const Fighter& seen_self() const;
  [[nodiscard]] bool has_keys() const { return !queued_.empty() || guard_frames_ > 0; }
  Key queued_key();

  Interface interface_;
  Side side_;
  bool wants_action_ = false;
  Key held_ = key::none;
  OfficialKeys queued_;
  int guard_frames_ = 0;
  const FrameData* frame_ = nullptr;
  const Forecast* forecast_ = nullptr;
  const MoveTables& tables_;
  // One or the other. There is a predictor only if the interface needs it, since it takes time.
  std::unique_ptr<Predictor> predictor_;
  const Matchup* matchup_;
  std::unique_ptr<Matchup> own_matchup_;  // If none is shared.
};

}  // namespace icebreaker
