// A game's latest frames, each encoded once for all who are sent it.
#pragma once

#include "agents/agent.hpp"
#include "harness/game/pyftg/messages.hpp"

namespace icebreaker::pyftg {

class FrameFeed {
 public:
  struct Encoded {
    std::string whole;
    std::string blind;
  };

  // The matchup must outlive it. The seed gives attacks their identifiers.
  FrameFeed(const Matchup& matchup, std::uint64_t seed, bool has_blind_players)
      : matchup_(matchup), random_(seed), has_blind_players_(has_blind_players) {}

  void begin_round() {
    ++round_;
    attacks_.emplace(matchup_, random_.next());
    fighters_ = opening_state(matchup_).fighters;
  }

  // Takes the state after each frame.
  void see(const State& present) {
    if (!attacks_) return;
    frame_ = present.frame;
    attacks_->observe(fighters_, present);
    fighters_ = present.fighters;
    Encoded& encoded = frames_[frame_ % frames_.size()];
    encoded.whole = encode_frame(present, round_, matchup_, *attacks_);
    if (has_blind_players_) encoded.blind = encode_blind_frame(present);
  }

  [[nodiscard]] int frames_played() const { return frame_; }
  [[nodiscard]] const Encoded& latest() const { return frames_[frame_ % frames_.size()]; }
  [[nodiscard]] const Encoded& delayed() const {
    return frame_ > hidden_frames ? frames_[(frame_ - hidden_frames) % frames_.size()] : nothing_;
  }
  [[nodiscard]] std::string result(const RoundResult& result) const {
    return result_message(result, round_, matchup_);
  }

 private:
  const Matchup& matchup_;
  Random random_;
  bool has_blind_players_;
  std::optional<AttackBook> attacks_;
  PerSide<Fighter> fighters_;
  std::array<Encoded, hidden_frames + 1> frames_;
  Encoded nothing_{encode_empty_frame(), encode_empty_frame()};
  int round_ = 0;
  int frame_ = 0;
};

}  // namespace icebreaker::pyftg
