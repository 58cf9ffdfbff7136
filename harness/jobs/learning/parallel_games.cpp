#include "harness/jobs/learning/parallel_games.hpp"

#include <deque>
#include <mutex>
#include <numeric>

#include "harness/base/support/thread_pool.hpp"
#include "harness/runs/runner/cluster.hpp"
#include "harness/runs/runner/code_fingerprint.hpp"
#include "harness/runs/runner/game_json.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

// More would make the network no faster, and would not stay in the processor's cache.
constexpr int most_side_by_side = 12;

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
  const auto& [characters, start_hp, knockouts, round_frames, rounds, rules] = matchup;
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
          rules};
}

Matchup matchup_from(const Json& json) {
  const auto character = [&](int at) {
    return Character{bytes_of(json[at][0]), values_in<Sprite>(json[at][1]).at(0),
                     values_in<decltype(Character::motions)>(json[at][2]).at(0)};
  };
  return {{character(0), character(1)}, {json[2], json[3]}, json[4], json[5], json[6], json[7]};
}

// Plays games on another rank. They travel whole, so that rank needs none of our files but a .bot.
// Matchups and steps go as they lie in memory, so it must run the same build.
class RemoteGames {
 public:
  explicit RemoteGames(int rank) : rank_(rank) {}

  std::vector<Rounds> operator()(std::span<const TrainingGame> orders) {
    Json request{{"code", code_fingerprint}, {"known", sent_.size()}, {"games", Json::array()}};
    const auto policy_json = [&](const TrainingPlayer& player) {
      const auto number = std::ranges::find(sent_, player.weights) - sent_.begin();
      Json json{{"policy", number}, {"recorded", player.recorded}};
      if (number == std::ssize(sent_)) {
        sent_.push_back(player.weights);
        json["weights"] = binary_json(weights_bytes(*player.weights));
      }
      return json;
    };
    for (const TrainingGame& order : orders) {
      request["games"].push_back(
          {policy_json(order.first),
           order.second.policy
               ? policy_json(order.second)
               : entrant_json(*order.second.entrant, order.matchup.characters.p2.name, false),
           matchup_json(order.matchup), order.seed, order.is_coached, order.coaching});
    }
    std::vector<Rounds> results;
    for (const Json& game : ask_rank(rank_, std::move(request))) {
      Rounds& rounds = results.emplace_back();
      for (const Json& round : game)
        rounds.push_back(
            {values_in<Trajectory::Step>(round[0]), values_in<float>(round[1]), round[2]});
    }
    return results;
  }

 private:
  int rank_;
  std::vector<std::shared_ptr<const Weights>> sent_;  // Each policy is sent only once.
};

// Hands out fewer games at a time as fewer are left, so that the workers finish together. Those
// against an entrant go first, and in smaller lots, since a search may be very slow.
class GameQueue {
 public:
  GameQueue(std::span<const TrainingGame> orders, int workers)
      : orders_(orders), workers_(workers), sequence_(orders.size()), results_(orders.size()) {
    std::iota(sequence_.begin(), sequence_.end(), 0);
    const auto quick = std::ranges::stable_partition(
        sequence_, [&](int order) { return !orders[order].second.policy; });
    slow_count_ = static_cast<int>(sequence_.size() - quick.size());
  }

  template <class Play>
  void work(Play play, const std::function<void()>& first = {}) {
    try {
      if (first) first();
      for (std::span<const int> lot = claim(); !lot.empty(); lot = claim()) {
        std::vector<TrainingGame> chosen;
        for (const int order : lot) chosen.push_back(orders_[order]);
        std::vector<Rounds> played = play(chosen);
        for (std::size_t i = 0; i < lot.size(); ++i) results_[lot[i]] = std::move(played[i]);
      }
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      dealt_ = static_cast<int>(sequence_.size());
      throw;
    }
  }

  std::vector<Rounds>& results() { return results_; }

 private:
  std::span<const int> claim() {
    const std::scoped_lock lock(mutex_);
    const bool slow = dealt_ < slow_count_;
    const int left = (slow ? slow_count_ : static_cast<int>(sequence_.size())) - dealt_;
    const int lots = slow ? 2 * workers_ - 1 : workers_;
    const int count = std::min((left + lots - 1) / lots, most_side_by_side);
    dealt_ += count;
    return std::span(sequence_).subspan(dealt_ - count, count);
  }

  std::span<const TrainingGame> orders_;
  int workers_;
  std::vector<int> sequence_;
  std::vector<Rounds> results_;
  int slow_count_ = 0;
  int dealt_ = 0;
  std::mutex mutex_;
};

}  // namespace

std::vector<Rounds> play_training_games(std::span<const TrainingGame> orders,
                                        const Workers& workers,
                                        const std::function<void()>& meanwhile) {
  GameQueue queue(orders, workers.jobs + workers.ranks - 1);
  const int local = static_cast<int>(std::min<std::int64_t>(workers.jobs, std::ssize(orders) + 1));
  ThreadPool(local + workers.ranks - 1).run([&](int thread) {
    if (thread >= local) return queue.work(RemoteGames(thread - local + 1));
    queue.work([](std::span<const TrainingGame> lot) { return play_training_games(lot); },
               thread == 0 ? meanwhile : nullptr);
  });
  return std::move(queue.results());
}

Json TrainingGameHost::operator()(const Json& request) {
  if (request.at("code") != code_fingerprint)
    throw InputError("This is another build than rank 0's. Start the same program on every rank.");
  policies_.resize(request.at("known"));
  std::deque<Entrant> entrants;
  const auto player_from = [&](const Json& json) -> TrainingPlayer {
    if (!json.contains("policy")) return {.entrant = &entrants.emplace_back(entrant_from(json))};
    if (json.contains("weights"))
      policies_.push_back(std::make_shared<const Policy>(
          NamedText{"A policy from rank 0", bytes_of(json["weights"])}));
    return {policies_.at(json["policy"]), json["recorded"]};
  };
  std::vector<TrainingGame> orders;
  for (const Json& game : request.at("games"))
    orders.push_back({player_from(game[0]), player_from(game[1]), matchup_from(game[2]), game[3],
                      game[4], game[5]});
  Json reply = Json::array();
  for (const Rounds& rounds : play_training_games(orders)) {
    Json& game = reply.emplace_back(Json::array());
    for (const auto& [steps, observations, margin] : rounds)
      game.push_back({memory_json(steps.data(), steps.size()),
                      memory_json(observations.data(), observations.size()), margin});
  }
  return reply;
}

}  // namespace icebreaker
