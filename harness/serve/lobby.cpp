#include "harness/serve/lobby.hpp"

#include <utility>

#include "simulator/error.hpp"

namespace icebreaker {

using pyftg::Link;
using pyftg::Role;

void dismiss(const Link& link) {
  if (!link) return;
  link->send({&pyftg::finished_mark, 1});
  link->finish();
}

Lobby::Lobby(pyftg::Network& network, const std::string& host, int port, Notify notify)
    : network_(network), notify_(std::move(notify)) {
  port_ = network.listen(
      host, port, [this](Link link) { welcome(std::move(link)); }, [this] { tend(); });
}

Lobby::~Lobby() {
  dismiss(asker_.value_or(nullptr));
  if (next_) dismiss(next_->link);
  for (const Side side : both_sides) dismiss(players_[side].link);
  for (const pyftg::Spectator& spectator : spectators_) dismiss(spectator.link);
}

std::optional<pyftg::GamesRequest> Lobby::next_request() {
  network_.wait([this] { return next_ || closing_; });
  if (!next_) return std::nullopt;
  Request request = std::move(*next_);
  next_.reset();
  asker_ = request.link;
  return request.games;
}

void Lobby::refuse_request(const std::string& reason) {
  refuse(std::exchange(asker_, {}).value_or(nullptr), reason);
  for (const Side side : both_sides) let_go_if_it_came_with(refused_at_, side);
}

void Lobby::accept_request() {
  if (asker_ && *asker_) (*asker_)->send(pyftg::packet(pyftg::encode_reply({})));
  refused_at_ = {};
  accepted_at_ = Clock::now();
  for (const Side side : both_sides) players_[side].dismissal.reset();
}

void Lobby::end_request() {
  dismiss(std::exchange(asker_, {}).value_or(nullptr));
  for (const Side side : both_sides) {
    if (let_go_if_it_came_with(accepted_at_, side))
      notify_(concat("Note: the player who connected as ", name_of(side),
                     " did not play. Is its name an agent's, a jar's or Keyboard?"));
  }
  std::erase_if(spectators_, [](const pyftg::Spectator& spectator) {
    if (!spectator.wants.keep_alive) dismiss(spectator.link);
    return !spectator.wants.keep_alive;
  });
}

bool Lobby::asker_has_left() const { return asker_ && *asker_ && !(*asker_)->is_open(); }

bool Lobby::has_player_within(Side side, std::chrono::milliseconds time) {
  return network_.wait_until(Clock::now() + time, [&] { return players_[side].link != nullptr; });
}

bool Lobby::await_players(PerSide<bool> wanted) {
  const auto are_here = [&] {
    return (!wanted.p1 || players_.p1.link) && (!wanted.p2 || players_.p2.link);
  };
  awaiting_players_ = true;
  network_.wait([&] { return are_here() || next_ || (closing_ && asker_has_left()); });
  awaiting_players_ = false;
  return are_here() && !next_;
}

Link Lobby::take_player(Side side) { return std::exchange(players_[side], {}).link; }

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
  for (const Side side : both_sides) {
    Waiting& player = players_[side];
    if (player.link &&
        (!player.link->is_open() || (player.dismissal && Clock::now() > *player.dismissal)))
      dismiss(take_player(side));
  }
  std::erase_if(spectators_, [](const pyftg::Spectator& spectator) {
    // Only a sound generator answers, and its samples go unheard.
    while (spectator.link->inbox().take_byte()) {
    }
    constexpr std::size_t hopeless_backlog = 1 << 20;
    const bool is_gone = !spectator.link->is_open() || spectator.link->unsent() > hopeless_backlog;
    if (is_gone) spectator.link->drop();
    return is_gone;
  });
  for (auto newcomer = newcomers_.begin(); newcomer != newcomers_.end();)
    newcomer = is_settled(*newcomer) ? newcomers_.erase(newcomer) : std::next(newcomer);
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
  if (role == Role::player) add_player(link, pyftg::read_player_request(*body));
  if (role == Role::run_games) add_request({link, pyftg::read_games_request(*body)});
  if (role == Role::spectator) add_spectator(link, pyftg::read_spectator_request(*body));
  if (role == Role::sound) {
    add_spectator(link,
                  {.frames = true, .keep_alive = pyftg::read_spectator_request(*body).keep_alive});
    notify_("Note: a sound generator is shown the frames, but players hear only silence here.");
  }
  return true;
}

void Lobby::add_player(const Link& link, const pyftg::PlayerRequest& request) {
  dismiss(take_player(request.side));
  players_[request.side] = {link, Clock::now()};
  if (!awaiting_players_) let_go_if_it_came_with(refused_at_, request.side);
}

// pyftg sends its players with a request, and waits for them even if it is refused or has no place
// for them. So one that came close to that time is dismissed, unless another request soon wants it.
bool Lobby::let_go_if_it_came_with(Clock::time_point request, Side side) {
  constexpr std::chrono::seconds time_to_follow_a_request{2};
  constexpr std::chrono::seconds time_to_ask_again{3};
  Waiting& player = players_[side];
  if (!player.link || std::chrono::abs(player.came - request) > time_to_follow_a_request)
    return false;
  player.dismissal = Clock::now() + time_to_ask_again;
  return true;
}

void Lobby::add_request(Request request) {
  const bool is_abandoned = awaiting_players_ && asker_has_left();
  if (next_ || (asker_ && !is_abandoned))
    return refuse(request.link,
                  "The server is busy with another request. Wait for it, or start a server on "
                  "another --port.");
  next_ = std::move(request);
}

void Lobby::add_spectator(const Link& link, const pyftg::SpectatorRequest& wants) {
  if (spectators_.size() >= most_spectators)
    throw InputError("is one spectator past the limit of ", most_spectators);
  spectators_.push_back({link, wants});
}

void Lobby::refuse(const Link& link, const std::string& reason) {
  notify_("Refused a request: " + reason);
  refused_at_ = Clock::now();
  if (link) link->send(pyftg::packet(pyftg::encode_reply(reason)));
  dismiss(link);
}

}  // namespace icebreaker
