#include "harness/jobs/serve/client_player.hpp"

#include <sstream>

#include "harness/game/pybots/caller.hpp"
#include "harness/game/pybots/python_seat.hpp"
#include "harness/game/pyseats/hosted_policy.hpp"
#include "harness/game/pyseats/live_seat.hpp"
#include "harness/game/pyseats/socket_controls.hpp"
#include "harness/game/referee/delay_line.hpp"
#include "harness/game/sound/audio_data.hpp"
#include "native/character_data.hpp"
#include "native/profile_choice.hpp"

namespace icebreaker {
namespace {

class NativePlayer : public ClientPlayer {
 public:
  explicit NativePlayer(const Setup& given) : warn_(given.warn), side_(given.settings.side) {
    const Matchup& matchup = given.matchup;
    PlayerSetup setup{.game = game_data_for(matchup, given.initialize.players),
                      .side = side_,
                      .seed = given.seed,
                      .deadline_microseconds = given.settings.deadline_microseconds};
    const AgentSpec& agent = given.settings.entrant.profiles().agent_for(
        matchup.characters[side_].name, setup.game.is_speedrunning(side_));
    add_profile(setup.files, std::string(default_profile_name), {agent});
    has_blind_form_ = blind_form_of(agent).has_value();
    try {
      if (has_blind_form_) setup.sounds = find_design(matchup, given.settings.venue);
    } catch (const InputError& error) {
      if (listens(agent)) throw;
      design_fault_ =
          error.what();  // It matters only if the server turns out to hide the fighters.
    }
    for (const Side side : both_sides) add_sprite_file(setup.files, matchup.characters[side]);
    player_.open(setup);
    is_blind_ = player_.listens();
    pass_on_reports();
  }

  [[nodiscard]] bool needs_fighters() const override { return !is_blind_; }
  bool goes_blind() override {
    if (!design_fault_.empty()) throw InputError(design_fault_);
    return is_blind_ = has_blind_form_;
  }
  Key act(const FrameData& shown, const pyftg::Message& message,
          std::string_view /*packet*/) override {
    const Key key = is_blind_
                        ? player_.hear({BlindFrame::left_of(shown), message.in_control,
                                        SoundMaker::generator, block_in_raw(message.raw_audio)})
                        : player_.act(shown, message.in_control);
    pass_on_reports();
    return key;
  }
  void end_round(const RoundResult& result, std::string_view /*packet*/) override {
    player_.round_end(result);
    pass_on_reports();
  }
  void close() override {
    player_.close();
    pass_on_reports();
  }

 private:
  void pass_on_reports() {
    if (!player_.has_reports()) return;
    std::istringstream lines(player_.take_reports());
    for (std::string line; std::getline(lines, line);) {
      if (player_.failure() && lines.peek() == EOF) throw SeatFault({side_, Rule::runs, line});
      warn_(line);
    }
  }

  Notify warn_;
  Side side_;
  Player player_;
  bool has_blind_form_ = false;
  bool is_blind_ = false;
  std::string design_fault_;
};

class PolicyPlayer : public ClientPlayer {
 public:
  PolicyPlayer(const Setup& setup, PythonHost host)
      : warn_(setup.warn),
        seeds_(setup.seed),
        policy_(std::move(host)),
        controls_(setup.matchup, setup.settings.side, policy_.view(), setup.settings.venue) {}

  [[nodiscard]] bool needs_fighters() const override {
    return policy_.view().sense != Sense::sound;
  }
  Key act(const FrameData& shown, const pyftg::Message& message,
          std::string_view /*packet*/) override {
    if (!needs_fighters()) {
      controls_.listen(shown, message.in_control, message.raw_audio);
    } else if (const auto news =
                   controls_.observe(shown, message.in_control, undelayed_in(message))) {
      warn_(*news);
    }
    if (controls_.has_begun_a_round()) policy_.begin_round(seeds_.next());
    if (controls_.waits()) controls_.take(policy_.choose(controls_.sources()).action);
    return controls_.key();
  }
  void end_round(const RoundResult& result, std::string_view /*packet*/) override {
    controls_.end_round(result);
  }
  void close() override {}

 private:
  [[nodiscard]] std::optional<State> undelayed_in(const pyftg::Message& message) const {
    if (!policy_.view().is_picture()) return std::nullopt;
    const std::optional<FrameData> frame =
        pyftg::read_frame(message.undelayed_frame, controls_.matchup());
    return frame && !frame->empty ? std::optional(frame->state) : std::nullopt;
  }

  Notify warn_;
  Random seeds_;
  HostedPolicy policy_;
  SocketControls controls_;
};

// It is handed the server's own packets.
class PyftgPlayer : public ClientPlayer {
 public:
  PyftgPlayer(const Setup& setup, PythonHost host) : host_(std::move(host)) {
    host_.call({setup.packet, "initialize", true});
  }

  [[nodiscard]] bool needs_fighters() const override { return false; }
  Key act(const FrameData& /*shown*/, const pyftg::Message& /*message*/,
          std::string_view packet) override {
    return static_cast<Key>(host_.call({packet, "processing"}).body[0]) & key::all;
  }
  void end_round(const RoundResult& /*result*/, std::string_view packet) override {
    host_.call({packet, "round_end"});
  }
  void close() override { host_.call({"", "close"}); }

 private:
  PythonHost host_;
};

// The host keeps its Python running.
PythonHost start_python_player(const ClientPlayer::Setup& setup) {
  const ClientSettings& settings = setup.settings;
  if (const auto* live = settings.entrant.as<LiveBot>())
    return start_live_bot({Caller::find()->new_player(live->name, settings.side)}, setup.matchup,
                          settings.side, setup.seed);
  const auto python = std::make_shared<PythonSeat>(*settings.entrant.as<PythonBot>(),
                                                   host_setup_for(std::nullopt, settings.venue));
  PythonHost host = python->start(setup.matchup, settings.side, setup.seed);
  python->process()->echo_output();
  host.call = [python, call = host.call](const PythonHost::Request& request) {
    return call(request);
  };
  return host;
}

}  // namespace

std::unique_ptr<ClientPlayer> ClientPlayer::make(const Setup& setup) {
  if (setup.settings.entrant.is_native()) return std::make_unique<NativePlayer>(setup);
  PythonHost host = start_python_player(setup);
  const std::string kind = string_in(host.bot, "kind");
  if (kind == "py4j") throw InputError("It is a py4j bot, and 7.x has no py4j.");
  if (kind == "pyftg") return std::make_unique<PyftgPlayer>(setup, std::move(host));
  return std::make_unique<PolicyPlayer>(setup, std::move(host));
}

}  // namespace icebreaker
