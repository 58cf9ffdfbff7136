#include "harness/jobs/entry/script.hpp"

#include <boost/endian/conversion.hpp>

#include "harness/game/referee/native_seat.hpp"
#include "harness/game/referee/referee.hpp"
#include "native/wire.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

class RecordingSeat : public NativeSeat {
 public:
  RecordingSeat(Factory factory, RehearsalScript& script)
      : NativeSeat(std::move(factory)), script_(script) {}

  void begin_game(const GameData& game, const Matchup& matchup, Side side,
                  std::uint64_t seed) override {
    setup_ = {.game = game, .side = side};
    setup_.game.matchup.rules = RuleSet::v4_50;  // A jar is never told.
    add(wire::setup_message(setup_));
    NativeSeat::begin_game(game, matchup, side, seed);
  }
  void announce(const Announcement& announcement) override {
    add(wire::frame_message(announcement.shown, announcement.in_control(setup_.side),
                            setup_.game.matchup));
    NativeSeat::announce(announcement);
    script_.answers.push_back(answer().key);
  }
  void end_round(const RoundResult& result) override {
    add("");
    NativeSeat::end_round(result);
  }

 private:
  void add(const std::string& message) {
    std::array<unsigned char, 4> length{};
    boost::endian::store_little_u32(length.data(), static_cast<std::uint32_t>(message.size()));
    script_.bytes.append(length.begin(), length.end()).append(message);
  }

  RehearsalScript& script_;
  PlayerSetup setup_;
};

}  // namespace

RehearsalScript record_script(const AgentSpec& agent, const AgentSpec& opponent,
                              const Matchup& matchup, Side side, std::uint64_t seed) {
  RehearsalScript script;
  RecordingSeat ours([&](std::uint64_t) { return make_agent(agent, seed); }, script);
  NativeSeat theirs([&](std::uint64_t their_seed) { return make_agent(opponent, their_seed); });
  GameSetup setup{.matchup = matchup, .seed = seed};
  setup.agent_names[side] = find_agent(agent.name).shown_name;
  setup.agent_names[other(side)] = find_agent(opponent.name).shown_name;
  PerSide<Seat*> seats{&theirs, &theirs};
  seats[side] = &ours;
  if (const auto fault = play_game(setup, seats).fault)
    throw InputError(setup.agent_names[fault->side], " ", fault->cause);
  return script;
}

}  // namespace icebreaker
