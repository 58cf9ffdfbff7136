#include "harness/jobs/learning/training_workers.hpp"

#include <deque>

#include "harness/runs/runner/cluster.hpp"
#include "harness/runs/runner/code_fingerprint.hpp"
#include "harness/runs/runner/game_json.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

// In place of a policy's number, for that of a rank's own learner.
constexpr int learners_policy = -1;

// Games travel whole, so a rank needs none of our files but a .bot. Matchups, settings and steps go
// as they lie in memory, so it must run the same build.
template <class Plain>
Json memory_json(const Plain* first, std::size_t count = 1) {
  static_assert(std::is_trivially_copyable_v<Plain>);
  return binary_json({reinterpret_cast<const char*>(first), count * sizeof(Plain)});
}

template <class Plain>
std::vector<Plain> values_in(const Json& json) {
  const std::vector<std::uint8_t>& bytes = json.get_binary();
  std::vector<Plain> values(bytes.size() / sizeof(Plain));
  std::copy_n(bytes.begin(), values.size() * sizeof(Plain),
              reinterpret_cast<std::uint8_t*>(values.data()));
  return values;
}

Json matchup_json(const Matchup& matchup) {
  const auto& [characters, start_hp, knockouts, round_frames, rounds, rules, latency] = matchup;
  const auto character_json = [](const Character& character) {
    const auto& [name, sprite, motions] = character;
    return Json{binary_json(name), memory_json(&sprite), memory_json(&motions)};
  };
  return {character_json(characters.p1),
          character_json(characters.p2),
          start_hp.p1,
          start_hp.p2,
          knockouts,
          round_frames,
          rounds,
          rules,
          latency.p1,
          latency.p2};
}

Matchup matchup_from(const Json& json) {
  const auto character = [&](int at) {
    return Character{bytes_of(json[at][0]), values_in<Sprite>(json[at][1]).at(0),
                     values_in<decltype(Character::motions)>(json[at][2]).at(0)};
  };
  return {{character(0), character(1)},
          {json[2], json[3]},
          json[4],
          json[5],
          json[6],
          json[7],
          {json[8], json[9]}};
}

// Sends each of the other ranks its request, does this rank's own part, and returns their replies.
template <class Request, class Own>
std::vector<Json> with_other_ranks(const Workers& workers, Request request_for, Own own_part) {
  for (int rank = 1; rank < workers.ranks; ++rank) {
    Json request = request_for(rank);
    request.update(
        Json{{"code", code_fingerprint}, {"place", {workers.jobs, workers.ranks, rank}}});
    tell_rank(rank, std::move(request));
  }
  own_part();
  std::vector<Json> replies(workers.ranks);
  for (int rank = 1; rank < workers.ranks; ++rank) replies[rank] = reply_from(rank);
  return replies;
}

Json rounds_json(const Rounds& rounds, bool with_steps) {
  Json json = Json::array();
  for (const auto& [steps, observations, margin] : rounds) {
    json.push_back({memory_json(steps.data(), with_steps ? steps.size() : 0),
                    memory_json(observations.data(), with_steps ? observations.size() : 0),
                    margin});
  }
  return json;
}

Rounds rounds_from(const Json& json) {
  Rounds rounds;
  for (const Json& round : json)
    rounds.push_back({values_in<Trajectory::Step>(round[0]), values_in<float>(round[1]), round[2]});
  return rounds;
}

}  // namespace

void TrainingWorkers::share(const PpoLearner& learner) const {
  if (team_.workers().ranks == 1) return;
  Json request{{"learner", optimiser_json(learner.state())}};
  with_other_ranks(
      team_.workers(), [&](int /*rank*/) { return request; }, [] {});
}

PpoLearner::Update TrainingWorkers::update(PpoLearner& learner, std::span<const Rounds> played,
                                           const PpoLearner::Settings& settings) {
  PpoLearner::Update made;
  with_other_ranks(
      team_.workers(),
      [&](int /*rank*/) {
        return Json{{"update", memory_json(&settings)}};
      },
      [&] { made = learner.update(played, settings, team_); });
  return made;
}

// The games are dealt in turn and not on demand, since what a rank plays is what it learns from.
std::vector<Rounds> TrainingWorkers::play(std::span<const TrainingGame> orders,
                                          const Policy* present) {
  const Workers& workers = team_.workers();
  if (workers.ranks == 1) return play_on_threads(orders, team_);
  std::vector<std::vector<int>> dealt(workers.ranks);
  for (int turn = 0; const int order : longest_first(orders))
    dealt[std::max(0, turn++ % team_.size() - workers.jobs + 1)].push_back(order);

  const Json policies = policies_json(orders, present);
  std::vector<Rounds> results(orders.size());
  const auto request_for = [&](int rank) {
    Json request = games_json(orders, dealt[rank], present);
    request.update(Json{{"policies", policies}, {"keeps_steps", present != nullptr}});
    return request;
  };
  const std::vector<Json> replies = with_other_ranks(workers, request_for, [&] {
    std::vector<TrainingGame> own;
    for (const int order : dealt[0]) own.push_back(orders[order]);
    for (std::size_t i = 0; Rounds & rounds : play_on_threads(own, team_))
      results[dealt[0][i++]] = std::move(rounds);
  });
  for (int rank = 1; rank < workers.ranks; ++rank) {
    for (std::size_t i = 0; i < dealt[rank].size(); ++i)
      results[dealt[rank][i]] = rounds_from(replies[rank].at(i));
  }
  return results;
}

// All that the other ranks are to keep, with the weights of those that are new to them.
Json TrainingWorkers::policies_json(std::span<const TrainingGame> orders, const Policy* present) {
  std::erase_if(sent_policies_, [](const auto& sent) { return sent.first.expired(); });
  Json json = Json::array();
  for (const auto& [policy, number] : sent_policies_) json.push_back(Json::array({number}));
  for (const TrainingGame& order : orders) {
    for (const TrainingPlayer* player : {&order.first, &order.second}) {
      if (!player->policy || player->policy.get() == present) continue;
      if (sent_policies_.emplace(player->policy, policies_numbered_).second)
        json.push_back({policies_numbered_++, binary_json(weights_bytes(*player->weights))});
    }
  }
  return json;
}

Json TrainingWorkers::games_json(std::span<const TrainingGame> orders, std::span<const int> chosen,
                                 const Policy* present) const {
  Json games = Json::array();
  Json entrants = Json::array();
  std::map<std::pair<const Entrant*, std::string>, std::size_t> places;
  const auto player_json = [&](const TrainingPlayer& player, const std::string& character) {
    if (player.policy) {
      const int number = player.policy.get() == present
                             ? learners_policy
                             : sent_policies_.find(player.policy)->second;
      return Json{{"policy", number}, {"recorded", player.recorded}};
    }
    const auto [place, is_new] =
        places.emplace(std::pair(player.entrant, character), entrants.size());
    if (is_new) entrants.push_back(entrant_json(*player.entrant, character, false));
    return Json{{"entrant", place->second}};
  };
  for (const int number : chosen) {
    const TrainingGame& order = orders[number];
    const PerSide<Character>& characters = order.matchup.characters;
    games.push_back({player_json(order.first, characters.p1.name),
                     player_json(order.second, characters.p2.name), matchup_json(order.matchup),
                     order.seed, order.is_coached, order.coaching, memory_json(&order.style)});
  }
  const Weights& learners = *orders.front().first.weights;
  return {{"games", std::move(games)},
          {"entrants", std::move(entrants)},
          {"interface", Json::array({learners.observation, learners.actions})}};
}

Json TrainingHost::answer(const Json& request) {
  if (request.at("code") != code_fingerprint)
    throw InputError(
        "This rank runs a different build from rank 0. Start the same program on every rank.");
  const Json& place = request.at("place");
  Team team({place.at(0), place.at(1)}, place.at(2));
  if (request.contains("games")) return play(request, team);
  if (request.contains("learner")) {
    learner_ = std::make_unique<PpoLearner>(optimiser_from(request["learner"]));
  } else {
    learner_->update(std::exchange(played_, {}),
                     values_in<PpoLearner::Settings>(request.at("update")).at(0), team);
  }
  return Json::object();
}

Json TrainingHost::play(const Json& request, Team& team) {
  const bool keeps_steps = request.at("keeps_steps");
  const auto known = std::exchange(policies_, {});
  for (const Json& policy : request.at("policies")) {
    const auto make = keeps_steps ? TrainingPlayer::rounded : TrainingPlayer::of;
    policies_[policy.at(0)] =
        policy.size() == 1
            ? known.at(policy[0])
            : make(parse_weights({"A policy from rank 0", bytes_of(policy[1])}), false).policy;
  }
  if (keeps_steps) {
    const Json& interface = request.at("interface");
    policies_[learners_policy] =
        TrainingPlayer::rounded({interface.at(0), interface.at(1), learner_->policy()}, true)
            .policy;
  }
  std::deque<Entrant> entrants;
  for (const Json& entrant : request.at("entrants")) entrants.push_back(entrant_from(entrant));
  const auto player_from = [&](const Json& json) -> TrainingPlayer {
    if (json.contains("entrant")) return {.entrant = &entrants.at(json["entrant"])};
    return {policies_.at(json.at("policy")), json.at("recorded")};
  };
  std::vector<TrainingGame> orders;
  for (const Json& game : request.at("games"))
    orders.push_back({player_from(game[0]), player_from(game[1]), matchup_from(game[2]), game[3],
                      game[4], game[5], values_in<StyleReward>(game[6]).at(0)});
  played_ = play_on_threads(orders, team);
  Json reply = Json::array();
  for (const Rounds& rounds : played_) reply.push_back(rounds_json(rounds, !keeps_steps));
  return reply;
}

}  // namespace icebreaker
