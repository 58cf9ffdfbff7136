#include "harness/game/pyftg/audio_field.hpp"
#include "harness/game/pyftg/frame_feed.hpp"
#include "harness/game/pyseats/python_host.hpp"
#include "harness/game/referee/hearing.hpp"

namespace icebreaker {
namespace {

// As on the server, nothing is sent in the break, so the last key is held into the next round.
class PyftgSeat : public Seat {
 public:
  explicit PyftgSeat(PythonHost host)
      : host_(std::move(host)),
        sees_the_present_(host_.venue.undelayed ||
                          (!host_.blind && string_in(host_.bot, "undelayed") == "true")) {}

  void begin_game(const GameData& game, const Matchup& matchup, Side side,
                  std::uint64_t seed) override {
    side_ = side;
    feed_ = std::make_unique<pyftg::FrameFeed>(matchup, seed, host_.blind);
    if (string_in(host_.bot, "listens") == "true") hearing_.emplace(matchup, host_.venue);
    const pyftg::GamesRequest names{{matchup.characters.p1.name, matchup.characters.p2.name},
                                    game.agent_names};
    host_.call({pyftg::body_of(pyftg::initialize_message(names, matchup)), "initialize", true});
  }

  void begin_round() override {
    feed_->begin_round();
    if (hearing_) hearing_->begin_round();
  }

  void announce(const Announcement& announcement) override {
    answer_.thought.reset();
    if (announcement.present == nullptr) return;
    follow(announcement);
    const std::string audio = hearing_ ? pyftg::encode_raw_audio(hearing_->heard()) : "";
    const std::string& shown = host_.blind ? feed_->delayed().blind : feed_->delayed().whole;
    const std::string message = pyftg::processing_message(
        {.in_control = announcement.in_control(side_),
         .frame = shown,
         .undelayed_frame = sees_the_present_ ? feed_->latest().whole : shown,
         .audio = hearing_ ? audio : pyftg::silent_audio()});
    const PythonHost::Reply reply = host_.call({pyftg::body_of(message), "processing"});
    answer_ = {.key = static_cast<Key>(reply.body[0]),
               .thought = reply.thought,
               .is_decision = !reply.body.ends_with("queued")};
  }

  Answer answer() override { return answer_; }
  void miss(const Announcement& announcement) override { follow(announcement); }
  void end_round(const RoundResult& result) override {
    host_.call({pyftg::body_of(feed_->result(result)), "round_end"});
  }
  void end_game() override { host_.call({"", "close"}); }
  [[nodiscard]] std::vector<Warning> warnings() const override {
    if (!sees_the_present_) return {};
    return {{side_, undelayed_deed}};
  }

 private:
  void follow(const Announcement& announcement) {
    if (announcement.present != nullptr) feed_->see(*announcement.present);
    if (hearing_) hearing_->see(announcement);
  }

  PythonHost host_;
  bool sees_the_present_;
  Side side_ = Side::p1;
  std::unique_ptr<pyftg::FrameFeed> feed_;
  std::optional<Hearing> hearing_;  // Unless it ignores sound.
  Answer answer_;
};

}  // namespace

std::unique_ptr<Seat> make_pyftg_seat(PythonHost host) {
  return std::make_unique<PyftgSeat>(std::move(host));
}

}  // namespace icebreaker
