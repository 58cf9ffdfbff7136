// Somebody else's jar, in a JVM of its own that may last from game to game. Host.java is the other
// end.
#pragma once

#include "harness/game/jvm/jar_screen.hpp"
#include "harness/game/referee/hearing.hpp"
#include "harness/game/sandbox/bot_process.hpp"
#include "harness/lineup/entrants/installation.hpp"

namespace icebreaker {

// After a fault, the seat is spent.
class JarSeat : public ProcessSeat {
 public:
  // The JVM starts with the first game.
  JarSeat(Installation installation, fs::path jar, HostSetup setup);
  // For a py4j bot, whose Python has started the JVM and handed it the pipes.
  JarSeat(Installation installation, std::shared_ptr<BotProcess> python, HostSetup setup,
          bool listens);

  // What starts the host, in this folder of the sandbox. `links` is that folder as we can write it.
  static std::vector<std::string> host_command(const Installation& installation,
                                               const Sandbox& sandbox, const fs::path& links);

  void begin_game(const GameData& game, const Matchup& matchup, Side side,
                  std::uint64_t seed) override;
  void begin_round() override;
  void announce(const Announcement& announcement) override;
  Answer answer() override { return answer_; }
  void miss(const Announcement& announcement) override;
  void end_round(const RoundResult& result) override;
  void end_game() override;
  [[nodiscard]] std::vector<Warning> warnings() const override;

  [[nodiscard]] BotProcess* process() override { return process_.get(); }
  [[nodiscard]] std::set<fs::path> files_loaded() override;
  [[nodiscard]] bool can_play_again() override { return is_idle_ && process_->is_as_it_began(); }

 private:
  struct Reply {
    int value;
    std::uint32_t checksum;  // Of the engine's last frame.
    std::chrono::nanoseconds thought;
  };

  [[nodiscard]] std::shared_ptr<BotProcess> start_jvm(const fs::path& jar) const;
  void start_engine(const GameData& game);
  void load_bot();
  Reply call(BotProcess& process, const std::string& request, std::string_view during);
  BotProcess::Reply call_with_pictures(BotProcess& process, const std::string& request,
                                       std::string_view during);
  Reply play_frame(char request, const Announcement& announcement);
  [[nodiscard]] std::string screen_number() const;
  [[nodiscard]] bool engine_agrees_without_the_bot(const State& state);

  Installation installation_;
  fs::path jar_;  // Empty for a py4j bot.
  HostSetup setup_;
  std::shared_ptr<BotProcess> process_;
  std::string name_;
  Matchup matchup_;
  // Each is there only if the bot takes it.
  std::optional<JarScreen> screen_;
  std::optional<Hearing> hearing_;
  std::vector<std::string> engine_requests_;  // Those of this game, with every frame as missed.
  Answer answer_;
  Side side_ = Side::p1;
  bool may_listen_ = true;
  bool has_played_ = false;
  bool has_break_ = true;
  bool sees_the_present_ = false;
  bool is_idle_ = false;  // Its game is over, and it has left no thread running.
};

}  // namespace icebreaker
