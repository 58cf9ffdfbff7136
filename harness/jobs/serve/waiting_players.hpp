// The socket players who have no seat yet, and which of them a request means.
//
// The protocol does not tie a player to a request, and its name is only a hint: pyftg sends the
// bot's name(), where the request has the name that the bot was registered by. What else can be
// known follows from pyftg's habits. It connects its players as soon as it has a reply, even a
// refusal, and keeps the request's connection open until they have been let go. A Gateway also
// connects a bot again on any side that the bot has had before.
#pragma once

#include <deque>
#include <map>

#include "harness/base/support/notify.hpp"
#include "harness/base/support/timeout.hpp"
#include "harness/game/pyftg/requests.hpp"
#include "harness/jobs/serve/sockets/network.hpp"

namespace icebreaker {

// Which socket players may have a seat.
enum class Eligibility : std::uint8_t {
  nobody,
  same_name,  // Otherwise it is our agent's.
  own_bot,    // The same, or a bot that came with the request.
  required,   // The same again, or any for Sandbox. Nobody here can play it, so one is awaited.
};

struct SocketPlayer {
  pyftg::Link link;
  std::string name;  // Its own.
};

class WaitingPlayers {
 public:
  static constexpr std::size_t most = 32;
  // How long pyftg takes to connect its players after a reply: as a rule; as long as others are
  // kept waiting for them; and at the very most.
  static constexpr std::chrono::milliseconds usual_time_to_follow{300};
  static constexpr std::chrono::seconds time_to_follow_a_reply{2};
  static constexpr std::chrono::seconds longest_time_to_follow{5};

  // With `any_name`, a stranger may have a seat that no better player claims.
  WaitingPlayers(bool any_name, Notify notify) : any_name_(any_name), notify_(std::move(notify)) {}
  WaitingPlayers(const WaitingPlayers&) = delete;
  WaitingPlayers& operator=(const WaitingPlayers&) = delete;
  ~WaitingPlayers();

  void add(pyftg::Link link, const pyftg::PlayerRequest& request);
  // Forgets those who have gone, and lets go of those whose time is up.
  void tend();

  // The asker is null for the command line's own request.
  void note_refusal(pyftg::Link asker, const PerSide<std::string>& names);
  void begin_request(pyftg::Link asker, const PerSide<std::string>& names);
  void begin_games();
  void end_request();
  // If so, the players of a request that was answered now could be taken for an earlier one's.
  [[nodiscard]] bool expects_arrivals() const;

  // These are about the present request. Whether there is a player, and no better one is likely.
  [[nodiscard]] bool has_player(Side side, Eligibility eligibility) const;
  [[nodiscard]] bool has_candidate(Side side) const {
    return best_for(side, Eligibility::required) != nullptr;
  }
  // Says once of each player on that side why it may not have the empty seat.
  void explain_empty_seat(Side side);
  // The best that there is. Its link is null if there is none.
  SocketPlayer take(Side side, Eligibility eligibility);

 private:
  struct Reply {
    enum class Stage : std::uint8_t { refused, gathering, playing, over };

    Stage stage;
    pyftg::Link asker;
    PerSide<std::string> names;
    PerSide<bool> has_come{};
    mutable Timeout age = Timeout();
  };
  struct Waiting {
    SocketPlayer player;
    Side side;
    bool came_with_request = false;
    bool came_just_before = false;
    bool is_explained = false;
    Timeout age = Timeout();
    std::optional<Timeout> dismissal;
  };

  Reply* sender_of(const pyftg::PlayerRequest& request);
  [[nodiscard]] const Waiting* best_for(Side side, Eligibility eligibility) const;
  [[nodiscard]] bool is_admitted(const Waiting& waiting, Eligibility eligibility) const;
  [[nodiscard]] bool answers_to(const Waiting& waiting, const std::string& name) const;
  template <class Predicate>
  void dismiss_if(Predicate predicate);

  bool any_name_;
  Notify notify_;
  std::deque<Waiting> waiting_;
  std::deque<Reply> replies_;  // The recent ones, and one whose players are still awaited.
  PerSide<std::string> names_;
  mutable Timeout since_acceptance_;
  // What the player who last had each name in a request called itself.
  std::map<std::string, std::string> own_names_;
  PerSide<std::string> last_seated_;
};

}  // namespace icebreaker
