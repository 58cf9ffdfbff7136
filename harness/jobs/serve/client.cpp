#include "harness/jobs/serve/client.hpp"

#include "harness/base/support/crash.hpp"
#include "harness/game/pyftg/round_length.hpp"
#include "harness/game/referee/seat.hpp"
#include "harness/jobs/serve/client_player.hpp"
#include "harness/jobs/serve/sockets/network.hpp"

namespace icebreaker {
namespace {

// With a picture of the screen, a message can reach 2 MB.
constexpr std::size_t largest_message = 16 << 20;

class Client {
 public:
  Client(const ClientSettings& settings, const Notify& notify)
      : settings_(settings), notify_(notify), round_length_(settings.round_frames) {}

  ClientReport run() {
    const pyftg::Link asker = settings_.request ? ask_for(*settings_.request) : nullptr;
    const std::string& name = settings_.request ? settings_.request->players[settings_.side]
                                                : settings_.entrant.shown_name;
    const pyftg::Link link =
        open(pyftg::Role::player, encode(pyftg::PlayerRequest{settings_.side, name}));
    notify_(concat("Connected to ", link->peer(), " as ", name_of(settings_.side), "."));
    const auto has_news = [&] { return !link->inbox().is_empty() || !link->is_open(); };
    if (!settings_.request && settings_.waits_for_ever) network_.wait(has_news);
    if (settings_.request &&
        !network_.wait_for(std::min(settings_.time_to_start, settings_.patience), has_news))
      notify_(concat("No game yet. Unless the server has a jar named ",
                     in_quotes(settings_.request->players[other(settings_.side)]),
                     ", it is waiting for that player to connect."));
    try {
      while (receive<char>(link, &pyftg::Inbox::take_byte) == pyftg::message_mark)
        handle(receive<std::string>(link, &pyftg::Inbox::take_packet), *link);
    } catch (const InputError& error) {
      fail(concat("The server ", error.what(), "."));
    }
    end_game();
    if (report_.games == 0 && !report_.failed)
      fail("The server sent no game. Another player may have taken this side.");
    return std::move(report_);
  }

 private:
  pyftg::Link open(pyftg::Role role, const std::string& body) {
    pyftg::Link link = network_.connect(settings_.host, settings_.port, settings_.time_to_start);
    link->send(static_cast<char>(role) + pyftg::packet(body));
    return link;
  }

  template <class T>
  T receive(const pyftg::Link& link, std::optional<T> (pyftg::Inbox::*take)()) {
    std::optional<T> taken;
    network_.wait_for(settings_.patience, [&] {
      taken = (link->inbox().*take)();
      return taken || !link->is_open();
    });
    if (!taken && link->is_open())
      throw InputError("has sent nothing for ",
                       std::chrono::duration<double>(settings_.patience).count(),
                       " s. To wait longer, give --patience");
    if (!taken) throw InputError("closed the connection before the games were over");
    return *taken;
  }

  // The official server listens a moment before it is ready for a request.
  pyftg::Link ask_for(const pyftg::GamesRequest& request) {
    constexpr std::chrono::milliseconds pause{250};
    for (auto waited = pause;; waited += pause) {
      pyftg::Link link = open(pyftg::Role::run_games, encode(request));
      const std::optional<std::string> refusal = reply_on(link);
      if (!refusal) return link;
      link->drop();
      if (refusal->find("not ready") == std::string::npos || waited > settings_.time_to_start)
        throw InputError("The server refused the request: ", printable(*refusal));
      network_.wait_for(pause, [] { return false; });
    }
  }

  std::optional<std::string> reply_on(const pyftg::Link& link) {
    try {
      return pyftg::read_reply(receive<std::string>(link, &pyftg::Inbox::take_packet));
    } catch (const InputError& error) {
      throw InputError("The server ", error.what(),
                       ". Is it DareFightingICE 7, with --pyftg-mode?");
    }
  }

  void handle(const std::string& packet, pyftg::Connection& link) {
    const Suspect suspect(settings_.entrant.name());
    const pyftg::Message message = pyftg::read_message(packet);
    switch (message.flag) {
      case pyftg::Flag::initialize: begin_game(message, packet); break;
      case pyftg::Flag::processing:
        link.send(pyftg::packet(pyftg::encode_key(answer(message, packet))));
        break;
      case pyftg::Flag::round_end: end_round(message, packet); break;
      case pyftg::Flag::game_end:
        end_round(message, packet);
        is_unfinished_ = false;
        end_game();
        break;
      default: break;
    }
  }

  // After a fault the player is gone, and neutral is played for it.
  void guarded(const std::function<void()>& call) {
    try {
      call();
    } catch (const SeatFault& stopped) {
      fail(concat(settings_.entrant.name(), " ", stopped.what()));
      player_.reset();
    } catch (const InputError& error) {
      fail(concat(error.what(), " The bot plays neutral from here."));
      player_.reset();
    }
  }

  void begin_game(const pyftg::Message& message, std::string_view packet) {
    end_game();
    game_ = message;
    is_unfinished_ = true;
    last_shown_ = 0;
    ++report_.games;
    guarded([&] {
      Catalogue catalogue(settings_.venue);
      GameSpec game{
          .hp = message.max_hp, .round_frames = round_length_.frames(), .rules = settings_.rules};
      for (const Side side : both_sides)
        game.characters[side] =
            character_for_peer(message.characters[side], settings_.venue, catalogue);
      matchup_ = matchup_for(game, catalogue);
      player_ = ClientPlayer::make(
          {settings_, matchup_, message, packet, derive_seed(settings_.seed, report_.games),
           [this](const std::string& line) { warn(concat(settings_.entrant.name(), " ", line)); }});
    });
  }

  Key answer(const pyftg::Message& message, std::string_view packet) {
    Key key = key::none;
    if (player_) guarded([&] { key = player_->act(frame_in(message), message, packet); });
    return key;
  }

  FrameData frame_in(const pyftg::Message& message) {
    std::optional<FrameData> frame;
    try {
      frame = player_->needs_fighters() ? pyftg::read_frame(message.frame, matchup_)
                                        : pyftg::read_blind_frame(message.frame);
    } catch (const InputError& error) {
      throw InputError(error.what(), " Give the server's own character files with --characters.");
    }
    if (!frame && player_->goes_blind()) frame = pyftg::read_blind_frame(message.frame);
    if (!frame)
      throw InputError(
          "The bot cannot see the fighters. Start the server without --blind-player for this "
          "side.");
    ++report_.decisions;
    const int shown = frame->empty ? 0 : frame->state.frame;
    if (shown > last_shown_) report_.missed_frames += shown - last_shown_ - 1;
    last_shown_ = shown;
    round_length_.tell(*frame);
    return *frame;
  }

  void end_round(const pyftg::Message& message, std::string_view packet) {
    const RoundResult& result = message.result;
    round_length_.learn(result);
    last_shown_ = 0;
    if (player_) guarded([&] { player_->end_round(result, packet); });
    report_.rounds.push_back(
        {report_.games, message.round, game_.players, game_.characters, result});
    notify_(concat("Game ", report_.games, ", round ", message.round, ": HP ", result.hp.p1, "/",
                   result.hp.p2, " after ", result.frames, " frames"));
  }

  // In real time the official server may never send GAME_END.
  void end_game() {
    if (std::exchange(is_unfinished_, false))
      warn(concat("The end of game ", report_.games,
                  " was never sent, so its last round is not listed."));
    if (player_) guarded([&] { player_->close(); });
    player_.reset();
  }

  void fail(const std::string& cause) {
    warn(cause);
    report_.failed = true;
  }

  void warn(const std::string& line) {
    if (std::ranges::find(report_.warnings, printable(line)) != report_.warnings.end()) return;
    notify_("Warning: " + report_.warnings.emplace_back(printable(line)));
  }

  const ClientSettings& settings_;
  const Notify& notify_;
  pyftg::Network network_{largest_message};
  ClientReport report_;
  pyftg::Message game_;  // Its INITIALIZE.
  Matchup matchup_;
  std::unique_ptr<ClientPlayer> player_;
  pyftg::RoundLength round_length_;
  int last_shown_ = 0;
  bool is_unfinished_ = false;
};

}  // namespace

ClientReport play_as_client(const ClientSettings& settings, const Notify& notify) {
  return Client(settings, notify).run();
}

}  // namespace icebreaker
