// What lies between a policy and the game: frames become observations, and numbered actions become
// keys. The Gymnasium environment and every trained agent use this one class.
#pragma once

#include <memory>

#include "agents/neural/data_observation.hpp"
#include "agents/neural/key_queue.hpp"
#include "agents/neural/move_tables.hpp"
#include "agents/prediction/move_runner.hpp"

namespace icebreaker {

// On each frame call observe(), then take() if wants_action(), then key().
class Controls {
 public:
  // How far it has come in turning actions into keys.
  struct Progress {
    KeyQueue keys;
    MovePacer pacer;
    Fighter self;  // As it was last forecast for the pacer.
  };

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

  // For a referee that takes over from it for some frames. Call these just before key().
  [[nodiscard]] Progress progress() const;
  void resume(const Progress& progress);
  [[nodiscard]] Interface interface() const { return interface_; }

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

  Interface interface_;
  Side side_;
  bool wants_action_ = false;
  KeyQueue keys_;
  const FrameData* frame_ = nullptr;
  const Forecast* forecast_ = nullptr;
  const MoveTables& tables_;
  // One or the other. There is a predictor only if the interface needs it, since it takes time.
  std::unique_ptr<Predictor> predictor_;
  const Matchup* matchup_;
  std::unique_ptr<Matchup> own_matchup_;  // If none is shared.
};

}  // namespace icebreaker
