#include "harness/jobs/serve/waiting_players.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "simulator/text/text.hpp"

namespace icebreaker {

template <class Predicate>
void WaitingPlayers::dismiss_if(Predicate predicate) {
  for (Waiting& waiting : waiting_) {
    if (predicate(waiting)) pyftg::dismiss(std::exchange(waiting.player.link, {}));
  }
  std::erase_if(waiting_, [](const Waiting& waiting) { return !waiting.player.link; });
}

WaitingPlayers::~WaitingPlayers() {
  for (const Waiting& waiting : waiting_) pyftg::dismiss(waiting.player.link);
}

void WaitingPlayers::add(pyftg::Link link, const pyftg::PlayerRequest& request) {
  Waiting newcomer{{std::move(link), request.name}, request.side};
  if (Reply* sender = sender_of(request)) {
    sender->has_come[request.side] = true;
    if (sender->stage == Reply::Stage::refused) {
      notify_(concat("Let go of ", in_quotes(request.name), ", whose request was refused."));
      return pyftg::dismiss(newcomer.player.link);
    }
    // A client other than pyftg may be sending it ahead of its next request.
    if (sender->stage == Reply::Stage::over) newcomer.dismissal.emplace(time_to_follow_a_reply);
    newcomer.came_with_request =
        sender->stage != Reply::Stage::over && (sender->age.elapsed() < longest_time_to_follow ||
                                                sender->names[request.side] == request.name);
  }
  dismiss_if([&](const Waiting& earlier) {
    return (earlier.side == request.side && earlier.player.name == request.name) ||
           (waiting_.size() >= most && &earlier == &waiting_.front());
  });
  waiting_.push_back(std::move(newcomer));
}

// The latest request that can have sent it, unless another has its name for that side.
WaitingPlayers::Reply* WaitingPlayers::sender_of(const pyftg::PlayerRequest& request) {
  Reply* best = nullptr;
  std::pair best_fit{false, false};
  for (Reply& reply : replies_) {
    if (reply.has_come[request.side] && reply.stage != Reply::Stage::gathering) continue;
    const bool is_waiting =
        reply.stage == Reply::Stage::gathering || (reply.asker && reply.asker->is_open());
    const std::pair fit{!request.name.empty() && reply.names[request.side] == request.name,
                        is_waiting};
    if (!(fit.first || fit.second) || fit < best_fit) continue;
    best = &reply;
    best_fit = fit;
  }
  return best;
}

void WaitingPlayers::tend() {
  std::erase_if(replies_, [&](const Reply& reply) {
    return reply.age.elapsed() > longest_time_to_follow && reply.stage != Reply::Stage::gathering;
  });
  dismiss_if([](Waiting& waiting) {
    waiting.age.elapsed();
    return !waiting.player.link->is_open() || (waiting.dismissal && waiting.dismissal->expired());
  });
}

void WaitingPlayers::note_refusal(pyftg::Link asker, const PerSide<std::string>& names) {
  replies_.push_back({Reply::Stage::refused, std::move(asker), names});
}

void WaitingPlayers::begin_request(pyftg::Link asker, const PerSide<std::string>& names) {
  replies_.push_back({Reply::Stage::gathering, std::move(asker), names});
  // pyftg sends that name as the empty one, but other clients do not.
  for (const Side side : both_sides) names_[side] = names[side] == "Sandbox" ? "" : names[side];
  since_acceptance_ = Timeout();
  for (Waiting& waiting : waiting_) {
    waiting.dismissal.reset();
    waiting.is_explained = false;
    waiting.came_just_before = waiting.age.elapsed() < time_to_follow_a_reply;
  }
}

void WaitingPlayers::begin_games() {
  for (Reply& reply : replies_) {
    if (reply.stage == Reply::Stage::gathering) reply.stage = Reply::Stage::playing;
  }
}

// No sooner, since pyftg closes a bot that is let go, and that bot may be playing the other side.
void WaitingPlayers::end_request() {
  for (Reply& reply : replies_) {
    if (reply.stage != Reply::Stage::refused) reply.stage = Reply::Stage::over;
  }
  dismiss_if([this](Waiting& waiting) {
    if (waiting.came_just_before) waiting.dismissal.emplace(time_to_follow_a_reply);
    if (waiting.came_just_before || waiting.came_with_request)
      notify_(concat("Note: the player ", in_quotes(waiting.player.name), " who connected as ",
                     name_of(waiting.side), " did not play, since the request named ",
                     in_quotes(names_[waiting.side]), " for that side."));
    return waiting.came_with_request;
  });
}

bool WaitingPlayers::expects_arrivals() const {
  return std::ranges::any_of(replies_, [](const Reply& reply) {
    const auto may_come = [&](Side side) {
      const std::string& name = reply.names[side];
      return !reply.has_come[side] && !name.empty() && !same_ignoring_case(name, "Keyboard");
    };
    return (reply.stage == Reply::Stage::refused || reply.stage == Reply::Stage::gathering) &&
           reply.asker && reply.asker->is_open() && reply.age.elapsed() < time_to_follow_a_reply &&
           std::ranges::any_of(both_sides, may_come);
  });
}

bool WaitingPlayers::has_player(Side side, Eligibility eligibility) const {
  const auto waited = since_acceptance_.elapsed();
  const Waiting* best = best_for(side, eligibility);
  if (best == nullptr) return false;
  const bool has_another_name =
      !best->player.name.empty() && !names_[side].empty() && !answers_to(*best, names_[side]);
  if (has_another_name && !any_name_) return waited >= time_to_follow_a_reply;
  return best->came_with_request || waited >= usual_time_to_follow;
}

void WaitingPlayers::explain_empty_seat(Side side) {
  if (has_candidate(side)) return;
  for (Waiting& waiting : waiting_) {
    if (waiting.side != side || std::exchange(waiting.is_explained, true)) continue;
    notify_(concat("Note: ", in_quotes(waiting.player.name), " has connected as ", name_of(side),
                   ", but the request named ", in_quotes(names_[side]),
                   ". To seat it, ask for it by its own name or as Sandbox",
                   any_name_ ? "." : ", or start the server with --any-name."));
  }
}

SocketPlayer WaitingPlayers::take(Side side, Eligibility eligibility) {
  constexpr std::size_t most_names = 1000;
  const Waiting* best = best_for(side, eligibility);
  if (best == nullptr) return {};
  SocketPlayer player = best->player;
  std::erase_if(waiting_, [&](const Waiting& each) { return each.player.link == player.link; });
  if (own_names_.size() >= most_names) own_names_.clear();
  own_names_[names_[side]] = last_seated_[side] = player.name;
  return player;
}

const WaitingPlayers::Waiting* WaitingPlayers::best_for(Side side, Eligibility eligibility) const {
  const auto fit = [&](const Waiting& waiting) {
    return std::tuple(waiting.player.name == names_[side], answers_to(waiting, names_[side]),
                      waiting.came_with_request);
  };
  const Waiting* best = nullptr;
  for (const Waiting& waiting : waiting_) {
    if (waiting.side != side || !is_admitted(waiting, eligibility)) continue;
    if (best == nullptr || fit(waiting) >= fit(*best)) best = &waiting;
  }
  return best;
}

bool WaitingPlayers::is_admitted(const Waiting& waiting, Eligibility eligibility) const {
  const std::string& own = waiting.player.name;
  const std::string& wanted = names_[waiting.side];
  const std::string& opponent = names_[other(waiting.side)];
  if (eligibility == Eligibility::nobody) return false;
  if (eligibility == Eligibility::same_name) return own == wanted;
  if (own.empty() || answers_to(waiting, wanted)) return true;
  const bool sat_here_last = own == last_seated_[waiting.side];
  if (eligibility == Eligibility::own_bot)
    return waiting.came_with_request && !sat_here_last && own != opponent;
  if (!waiting.came_with_request && !wanted.empty() && !any_name_) return false;
  // Two bots of one class share a name(), so that alone does not show that they are one bot.
  const bool is_the_opponent =
      own == opponent || (own_names_.contains(wanted) && answers_to(waiting, opponent));
  return !(sat_here_last && is_the_opponent);
}

bool WaitingPlayers::answers_to(const Waiting& waiting, const std::string& name) const {
  const auto known = own_names_.find(name);
  return waiting.player.name == name ||
         (known != own_names_.end() && known->second == waiting.player.name);
}

}  // namespace icebreaker
