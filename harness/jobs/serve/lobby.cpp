#include "harness/jobs/serve/lobby.hpp"

#include <utility>

#include "simulator/error.hpp"

namespace icebreaker {

using pyftg::dismiss;
using pyftg::Link;
using pyftg::Role;

Lobby::Lobby(pyftg::Network& network, const std::string& host, int port, bool any_name,
             Notify notify)
    : network_(network),
      notify_(std::move(notify)),
      players_(any_name, notify_),
      spectators_(network, notify_),
      generator_(network, notify_) {
  port_ = network.listen(
      host, port, [this](Link link) { welcome(std::move(link)); }, [this] { tend(); });
}

Lobby::~Lobby() {
  if (present_) dismiss(present_->link);
  if (next_) dismiss(next_->link);
  for (const Request& request : unanswered_) dismiss(request.link);
}

std::optional<pyftg::GamesRequest> Lobby::next_request() {
  network_.wait([this] { return next_ || (closing_ && unanswered_.empty()); });
  present_ = std::exchange(next_, std::nullopt);
  if (!present_) return std::nullopt;
  return present_->games;
}

void Lobby::refuse_request(const std::string& reason) {
  if (present_) refuse(*present_, reason);
  present_.reset();
}

void Lobby::accept_request() {
  if (!present_) return;
  if (present_->link) present_->link->send(pyftg::packet(pyftg::encode_reply({})));
  players_.begin_request(present_->link, present_->games.players);
  spectators_.begin_request();
}

// A script may stop watching as soon as its request returns, so the asker is told last.
void Lobby::end_request() {
  spectators_.end_request();
  generator_.end_request();
  players_.end_request();
  if (present_) dismiss(present_->link);
  present_.reset();
}

bool Lobby::asker_has_left() const {
  return present_ && present_->link && !present_->link->is_open();
}

void Lobby::await_arrivals(const PerSide<Eligibility>& seats) {
  constexpr std::chrono::milliseconds time_for_spectators{100};
  constexpr std::chrono::seconds time_to_speak{1};
  const auto is_filled = [&](Side side) {
    return seats[side] == Eligibility::nobody || players_.has_player(side, seats[side]);
  };
  // Otherwise the players' own coming leaves time enough.
  if (seats.p1 == Eligibility::nobody && seats.p2 == Eligibility::nobody)
    network_.wait_until(Clock::now() + time_for_spectators, [] { return false; });
  network_.wait_until(Clock::now() + WaitingPlayers::usual_time_to_follow,
                      [&] { return std::ranges::all_of(both_sides, is_filled); });
  network_.poll();
  if (!newcomers_.empty())
    network_.wait_until(newcomers_.back().came + time_to_speak,
                        [this] { return newcomers_.empty(); });
}

std::optional<PerSide<SocketPlayer>> Lobby::take_players(const PerSide<Eligibility>& seats) {
  const auto are_here = [&] {
    return std::ranges::all_of(both_sides, [&](Side side) {
      return seats[side] != Eligibility::required || players_.has_player(side, seats[side]);
    });
  };
  awaiting_players_ = true;
  network_.wait([&] {
    for (const Side side : both_sides) {
      if (seats[side] == Eligibility::required) players_.explain_empty_seat(side);
    }
    return are_here() || next_ || (closing_ && asker_has_left());
  });
  awaiting_players_ = false;
  if (next_ || !are_here()) return std::nullopt;
  players_.begin_games();
  return PerSide<SocketPlayer>{players_.take(Side::p1, seats.p1),
                               players_.take(Side::p2, seats.p2)};
}

void Lobby::welcome(Link link) {
  if (newcomers_.size() >= most_newcomers) tend();
  if (newcomers_.size() >= most_newcomers) {
    const Link& oldest = newcomers_.front().link;
    notify_(concat("Dropped ", oldest->peer(), ": over ", most_newcomers,
                   " connections have not said what they want."));
    oldest->drop();
    newcomers_.pop_front();
  }
  newcomers_.push_back({std::move(link), Clock::now()});
}

void Lobby::tend() {
  players_.tend();
  spectators_.tend();
  for (auto newcomer = newcomers_.begin(); newcomer != newcomers_.end();)
    newcomer = is_settled(*newcomer) ? newcomers_.erase(newcomer) : std::next(newcomer);
  answer_requests();
}

// Returns whether it has been given its place, or dropped.
bool Lobby::is_settled(Newcomer& newcomer) {
  try {
    if (introduce(newcomer)) return true;
    if (!newcomer.link->is_open()) throw InputError("closed before it said what it wants");
    if (Clock::now() - newcomer.came > time_to_introduce)
      throw InputError("did not say what it wants in ", time_to_introduce.count(), " s");
    return false;
  } catch (const InputError& error) {
    notify_(concat("Dropped ", newcomer.link->peer(), ": it ", error.what(), "."));
    newcomer.link->drop();
    return true;
  }
}

bool Lobby::introduce(Newcomer& newcomer) {
  const Link& link = newcomer.link;
  if (!newcomer.role) {
    const std::optional<char> first = link->inbox().take_byte();
    if (!first) return false;
    const int number = static_cast<unsigned char>(*first);
    if (number < static_cast<int>(Role::player) || number > static_cast<int>(Role::shut_down))
      throw InputError("sent ", number,
                       " for its role, which is from 1 to 5. Is it a client of pyftg 2.3?");
    newcomer.role = static_cast<Role>(number);
  }
  const Role role = *newcomer.role;
  if (role == Role::shut_down) {
    link->finish();
    closing_ = true;
    return true;
  }
  const std::optional<std::string> body = link->inbox().take_packet();
  if (!body) return false;
  if (role == Role::player) players_.add(link, pyftg::read_player_request(*body));
  if (role == Role::run_games)
    unanswered_.push_back({link, pyftg::read_games_request(*body), Clock::now()});
  if (role == Role::spectator) spectators_.add(link, pyftg::read_spectator_request(*body));
  if (role == Role::sound) {
    if (!generator_refusal_.empty()) throw InputError("is a sound generator, ", generator_refusal_);
    generator_.add(link, pyftg::read_spectator_request(*body).keep_alive);
  }
  return true;
}

// One at a time, with each one's players in between, since nothing else says whose they are.
void Lobby::answer_requests() {
  while (!unanswered_.empty()) {
    const bool may_wait =
        unanswered_.size() <= most_newcomers &&
        Clock::now() - unanswered_.front().came < WaitingPlayers::time_to_follow_a_reply;
    if (may_wait && (next_ || players_.expects_arrivals())) return;
    Request request = std::move(unanswered_.front());
    unanswered_.pop_front();
    const bool is_abandoned = awaiting_players_ && asker_has_left();
    if (next_ || (present_ && !is_abandoned)) {
      refuse(request,
             "The server is busy with another request. Wait for it, or start a server on "
             "another --port.");
    } else {
      next_ = std::move(request);
    }
  }
}

void Lobby::refuse(const Request& request, const std::string& reason) {
  notify_("Refused a request: " + reason);
  if (request.link) request.link->send(pyftg::packet(pyftg::encode_reply(reason)));
  dismiss(request.link);
  players_.note_refusal(request.link, request.games.players);
}

}  // namespace icebreaker
