// Seats for a bot in Python, wherever that Python runs. pybots/host/ is the other end.
#pragma once

#include <functional>
#include <memory>

#include "agents/formats/json_file.hpp"
#include "harness/game/referee/seat.hpp"
#include "harness/lineup/catalogue/venue.hpp"

namespace icebreaker {

// A Python that has a bot ready for one game.
struct PythonHost {
  struct Request {
    std::string_view body;
    std::string_view during;  // Names the bot's part in a fault.
    bool may_load = false;    // It then has time to spare, for importing PyTorch or a model.
  };
  struct Reply {
    std::string body;
    std::chrono::nanoseconds thought{};
  };

  using Call = std::function<Reply(const Request&)>;

  Call call;
  Json bot;  // What the host found: "kind", perhaps "warning", and what that kind's seat needs.
  bool blind = false;  // As under the server's --blind-player.
  Venue venue;
};

// A pyftg AIInterface, which is sent what the server of 7.x would send it.
std::unique_ptr<Seat> make_pyftg_seat(PythonHost host);
// A policy or a function, which turns an observation and a mask into an action.
std::unique_ptr<Seat> make_function_seat(PythonHost host);

// A seat that learns only when its game begins what kind of bot it has.
template <class Base>
class SeatByKind : public Base {
 public:
  void begin_round() override { kind_->begin_round(); }
  void announce(const Announcement& announcement) override { kind_->announce(announcement); }
  Answer answer() override { return kind_->answer(); }
  void miss(const Announcement& announcement) override { kind_->miss(announcement); }
  void end_round(const RoundResult& result) override { kind_->end_round(result); }
  void end_game() override { kind_->end_game(); }
  [[nodiscard]] std::vector<Warning> warnings() const override { return kind_->warnings(); }

 protected:
  std::unique_ptr<Seat> kind_;
};

}  // namespace icebreaker
