#include "harness/learning/remote_sparring.hpp"

#include <deque>

#include "harness/games/code_fingerprint.hpp"
#include "harness/games/game_json.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

// These two take the same calls, so that one function describes each message.
class Packer {
 public:
  explicit Packer(messages::Bytes& bytes) : bytes_(bytes) {}

  template <class Plain>
  void value(const Plain& plain) {
    add(&plain, 1);
  }
  template <class List>
  void length(const List& items) {
    value(items.size());
  }
  template <class List>
  void list(const List& items) {
    length(items);
    add(items.data(), items.size());
  }

 private:
  template <class Plain>
  void add(const Plain* first, std::size_t count) {
    static_assert(std::is_trivially_copyable_v<Plain>);
    const auto* from = reinterpret_cast<const std::uint8_t*>(first);
    bytes_.insert(bytes_.end(), from, from + count * sizeof(Plain));
  }

  messages::Bytes& bytes_;
};

class Unpacker {
 public:
  explicit Unpacker(const messages::Bytes& bytes) : unread_(bytes) {}

  template <class Plain>
  void value(Plain& plain) {
    take(&plain, 1);
  }
  template <class List>
  void length(List& items) {
    std::size_t size = 0;
    value(size);
    items.resize(size);
  }
  template <class List>
  void list(List& items) {
    length(items);
    take(items.data(), items.size());
  }

 private:
  template <class Plain>
  void take(Plain* first, std::size_t count) {
    const std::size_t size = count * sizeof(Plain);
    if (size > unread_.size()) throw std::length_error("A message between ranks was cut short.");
    std::copy_n(unread_.begin(), size, reinterpret_cast<std::uint8_t*>(first));
    unread_ = unread_.subspan(size);
  }

  std::span<const std::uint8_t> unread_;
};

void carry_matchup(auto& carrier, auto& matchup) {
  auto& [characters, start_hp, knockouts, round_frames, rounds, rules] = matchup;
  for (const Side side : both_sides) {
    auto& [name, sprite, motions] = characters[side];
    carrier.list(name);
    carrier.value(sprite);
    carrier.value(motions);
  }
  carrier.value(start_hp);
  carrier.value(knockouts);
  carrier.value(round_frames);
  carrier.value(rounds);
  carrier.value(rules);
}

void carry_results(auto& carrier, auto& results) {
  carrier.length(results);
  for (auto& rounds : results) {
    carrier.length(rounds);
    for (auto& [steps, observations, margin] : rounds) {
      carrier.list(steps);
      carrier.list(observations);
      carrier.value(margin);
    }
  }
}

}  // namespace

std::vector<Rounds> RemoteSparring::operator()(std::span<const Bout> bouts) {
  Parcel request{{{"code", code_fingerprint}, {"known", sent_.size()}, {"bouts", Json::array()}}};
  Packer packer(request.bytes);
  const auto policy_json = [&](const Sparrer& sparrer) {
    const auto number = std::ranges::find(sent_, sparrer.weights) - sent_.begin();
    if (number == std::ssize(sent_)) {
      sent_.push_back(sparrer.weights);
      packer.list(weights_bytes(*sparrer.weights));
    }
    return Json{{"policy", number}, {"recorded", sparrer.recorded}};
  };
  for (const Bout& bout : bouts) {
    Json json{{"seed", bout.seed},
              {"coached", bout.is_coached},
              {"coaching", bout.coaching},
              {"first", policy_json(bout.first)}};
    json["second"] = bout.second.policy ? policy_json(bout.second)
                                        : entrant_json(*bout.second.entrant, bout.second_agent());
    carry_matchup(packer, bout.matchup);
    request.note["bouts"].push_back(std::move(json));
  }
  const Parcel reply = ask_rank(rank_, request);
  Unpacker unpacker(reply.bytes);
  std::vector<Rounds> results;
  carry_results(unpacker, results);
  return results;
}

Parcel SparringHost::operator()(const Parcel& request) {
  if (request.note.at("code") != code_fingerprint)
    throw InputError("This is another build than rank 0's. Start the same program on every rank.");
  policies_.resize(request.note.at("known"));
  Unpacker unpacker(request.bytes);
  std::deque<Entrant> entrants;
  const auto sparrer_from = [&](const Json& json) -> Sparrer {
    if (!json.contains("policy")) return {.entrant = &entrants.emplace_back(entrant_from(json))};
    if (json["policy"] == policies_.size()) {
      NamedText file{"A policy from rank 0", {}};
      unpacker.list(file.text);
      policies_.push_back(std::make_shared<const Policy>(file));
    }
    return {policies_.at(json["policy"]), json["recorded"]};
  };
  std::vector<Bout> bouts;
  for (const Json& json : request.note.at("bouts")) {
    bouts.push_back({sparrer_from(json["first"]),
                     sparrer_from(json["second"]),
                     {},
                     json["seed"],
                     json["coached"],
                     json["coaching"]});
    carry_matchup(unpacker, bouts.back().matchup);
  }
  const std::vector<Rounds> results = spar(bouts);
  Parcel reply{Json::object()};
  Packer packer(reply.bytes);
  carry_results(packer, results);
  return reply;
}

}  // namespace icebreaker
