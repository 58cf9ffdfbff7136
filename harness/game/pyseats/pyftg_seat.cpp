#include "harness/game/pyftg/frame_feed.hpp"
#include "harness/game/pyftg/packets.hpp"
#include "harness/game/pyseats/python_host.hpp"

namespace icebreaker {
namespace {

// As on the server, nothing is sent in the break, so the last key is held into the next round.
class PyftgSeat : public Seat {
 public:
  explicit PyftgSeat(PythonHost host)
      : host_(std::move(host)),
        sees_the_present_(host_.undelayed || string_in(host_.bot, "undelayed") == "true") {}

  void begin_game(const GameData& game, const Matchup& matchup, Side side,
                  std::uint64_t seed) override {
    side_ = side;
    feed_ = std::make_unique<pyftg::FrameFeed>(matchup, seed, host_.blind);
    const pyftg::GamesRequest names{{matchup.characters.p1.name, matchup.characters.p2.name},
                                    game.agent_names};
    host_.call({body_of(pyftg::initialize_message(names, matchup)), "initialize", true});
  }

  void begin_round() override { feed_->begin_round(); }

  void announce(const Announcement& announcement) override {
    answer_.thought.reset();
    if (announcement.present == nullptr) return;
    feed_->see(*announcement.present);
    const std::string& shown = host_.blind ? feed_->delayed().blind : feed_->delayed().whole;
    const std::string message = pyftg::processing_message(
        {.in_control = announcement.in_control(side_),
         .frame = shown,
         .undelayed_frame = sees_the_present_ ? feed_->latest().whole : shown,
         .audio = true});
    const PythonHost::Reply reply = host_.call({body_of(message), "processing"});
    answer_ = {static_cast<Key>(reply.body[0]), reply.thought};
  }

  Answer answer() override { return answer_; }
  void miss(const Announcement& announcement) override {
    if (announcement.present != nullptr) feed_->see(*announcement.present);
  }
  void end_round(const RoundResult& result) override {
    host_.call({body_of(feed_->result(result)), "round_end"});
  }
  void end_game() override { host_.call({"", "close"}); }
  [[nodiscard]] std::vector<Warning> warnings() const override {
    if (!sees_the_present_) return {};
    return {{side_, undelayed_deed}};
  }

 private:
  static std::string_view body_of(std::string_view message) {
    return message.substr(sizeof pyftg::message_mark + pyftg::packet_header(0).size());
  }

  PythonHost host_;
  bool sees_the_present_;
  Side side_ = Side::p1;
  std::unique_ptr<pyftg::FrameFeed> feed_;
  Answer answer_;
};

}  // namespace

std::unique_ptr<Seat> make_pyftg_seat(PythonHost host) {
  return std::make_unique<PyftgSeat>(std::move(host));
}

}  // namespace icebreaker
