// A listener on a line with the faults of real ones, which counts how often it is right.
#pragma once

#include <deque>

#include "agents/blind/listening_agent.hpp"
#include "harness/game/referee/seat.hpp"
#include "harness/game/sound/mixer.hpp"
#include "simulator/random.hpp"

namespace icebreaker {

struct Line {
  std::shared_ptr<const Sounds> played;
  std::shared_ptr<const Sounds> known = played;
  SoundMaker maker = SoundMaker::generator;
  OpenAl version = maker == SoundMaker::engine ? OpenAl::v1_17_2 : OpenAl::v1_23_1;
  double late_blocks = 0;    // The share of frames on which the generator falls behind.
  double missed_frames = 0;  // The share on which the listener does.
  std::pair<int, int> deaf;  // It hears nothing between these frames of each round.
  std::optional<RuleSet> guessed_rules;
  int missed_at_first = 0;  // Frames after each round's first, which have no number to show it.
};

class ListeningSeat : public Seat {
 public:
  struct Verdict {
    int frame;
    bool knows_places;  // Of both fighters, to 10 pixels.
    bool knows_actions;
  };

  ListeningSeat(std::unique_ptr<Agent> agent, Line line)
      : owned_(std::move(agent)),
        agent_(*ListeningAgent::of(owned_.get())),
        line_(std::move(line)),
        lengths_(line_.played->lengths(line_.version)),
        mixer_(*line_.played, line_.version) {}

  void begin_game(const GameData& game, const Matchup& matchup, Side side,
                  std::uint64_t seed) override {
    matchup_ = matchup;
    side_ = side;
    dice_ = Random(seed);
    GameData told{matchup, game.agent_names};
    told.matchup.rules = line_.guessed_rules.value_or(matchup.rules);
    agent_.learn(line_.known);
    agent_.initialize(told, side);
  }

  void begin_round() override {
    truth_.assign(1, opening_state(matchup_));
    rules_ = std::make_unique<SoundRules>(line_.maker, matchup_, truth_.back(), lengths_);
    frame_.sound.fill(0);
    rendered_.fill(0);
    is_generator_late_ = is_late_ = false;
  }

  void announce(const Announcement& announcement) override {
    if (announcement.present != nullptr) play_sound(*announcement.present);
    const int now = truth_.back().frame;
    if (now > 1 && now <= 1 + line_.missed_at_first) return;
    if (std::exchange(is_late_, false)) {
      held_ = agent_.input();
      return;
    }
    BlindFrame frame{BlindFrame::left_of(announcement.shown), announcement.in_control(side_),
                     line_.maker, frame_.sound};
    if (now > line_.deaf.first && now < line_.deaf.second) frame.sound.fill(0);
    agent_.hear(frame);
    agent_.processing({});
    is_late_ = now > hidden_frames && dice_.fraction() < line_.missed_frames;
    if (!is_late_) held_ = agent_.input();
    if (now > 1) judge(agent_.belief());
  }
  Answer answer() override { return {held_}; }

  [[nodiscard]] const ListeningAgent& agent() const { return agent_; }
  [[nodiscard]] const State& truth(int frame) const { return truth_.at(frame); }
  // Of the frames from this one on, in every round.
  [[nodiscard]] double share(bool Verdict::*knows, int first_frame = 0) const {
    double right = 0;
    double all = 0;
    for (const Verdict& verdict : verdicts) {
      all += verdict.frame >= first_frame ? 1 : 0;
      right += verdict.frame >= first_frame && verdict.*knows ? 1 : 0;
    }
    return right / all;
  }

  std::vector<Verdict> verdicts;

 private:
  // A late generator's last block is given again, and it plays no block for the frame it misses.
  void play_sound(const State& present) {
    State replayed = truth_.back();
    step(replayed, matchup_, last_keys(present), contacts_, events_);
    const bool has_block = rules_->apply({truth_.back().fighters, present, contacts_, events_});
    truth_.push_back(present);
    if (!has_block || std::exchange(is_generator_late_, false)) return;
    frame_.sound = rendered_;
    BlockPlan plan;
    mixer_.advance(rules_->voices(), plan);
    plan.mix(line_.version, rendered_);
    if (line_.maker == SoundMaker::engine) frame_.sound = rendered_;
    is_generator_late_ = dice_.fraction() < line_.late_blocks;
  }

  void judge(const State& belief) {
    Verdict verdict{belief.frame, true, true};
    for (const Side side : both_sides) {
      const Character& character = matchup_.characters[side];
      const auto is_waiting = [](const Fighter& fighter) {
        return fighter.control && sounding_of(fighter.action) == Sounding::silent;
      };
      const Fighter& believed = belief.fighters[side];
      const Fighter& real = truth(belief.frame).fighters[side];
      const Box a = believed.body(character);
      const Box b = real.body(character);
      verdict.knows_places &=
          std::abs(a.left - b.left) <= 10 && std::abs(a.bottom - b.bottom) <= 10;
      verdict.knows_actions &=
          believed.action == real.action || (is_waiting(believed) && is_waiting(real));
    }
    verdicts.push_back(verdict);
  }

  std::unique_ptr<Agent> owned_;
  ListeningAgent& agent_;
  Line line_;
  SoundLengths lengths_;
  Mixer mixer_;
  Matchup matchup_;
  Side side_ = Side::p1;
  Random dice_{0};
  std::unique_ptr<SoundRules> rules_;
  std::deque<State> truth_;
  std::vector<Contact> contacts_;
  std::vector<FighterEvent> events_;
  SoundBlock rendered_{};
  BlindFrame frame_;
  bool is_generator_late_ = false;
  bool is_late_ = false;
  Key held_ = key::none;
};

}  // namespace icebreaker
