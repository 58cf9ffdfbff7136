// An agent cannot be copied, so a snapshot holds each round's seed, keys and choices instead. With
// the keys forced, the fight comes out the same even against a jar, or in a later release.
#include "agents/formats/state_bytes.hpp"
#include "harness/jobs/gym/environments.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

struct History {
  std::vector<PerSide<Key>> keys;
  std::vector<Episode::Choice> choices;
};

Json history_json(const Episode& episode) {
  std::string keys;
  std::string choices;
  for (const auto [p1, p2] : episode.keys()) keys += {static_cast<char>(p1), static_cast<char>(p2)};
  for (const auto [side, action] : episode.choices())
    choices += {static_cast<char>(side), static_cast<char>(action)};
  Json changes = Json::array();
  for (const auto [frames, strength] : episode.strength_changes())
    changes.push_back({frames, strength});
  return {{"keys", binary_json(keys)}, {"choices", binary_json(choices)}, {"strengths", changes}};
}

History history_from(const Json& json) {
  History history;
  const std::vector<std::uint8_t>& keys = json.at("keys").get_binary();
  const std::vector<std::uint8_t>& choices = json.at("choices").get_binary();
  for (std::size_t i = 0; i + 1 < keys.size(); i += 2)
    history.keys.push_back(
        {static_cast<Key>(keys[i] & key::all), static_cast<Key>(keys[i + 1] & key::all)});
  for (std::size_t i = 0; i + 1 < choices.size(); i += 2)
    history.choices.push_back(
        {both_sides[choices[i] % 2], static_cast<std::uint8_t>(choices[i + 1] % action_count)});
  return history;
}

}  // namespace

Json Environments::snapshot() const {
  std::vector<const EpisodeOptions*> all_options{options_.get()};
  Json json = envelope(formats::environments);
  json["settings"] = settings_;
  for (const Slot& slot : slots_) {
    json["strengths"].push_back(slot.opponent_strength ? Json(*slot.opponent_strength) : Json());
    Json& saved = json["episodes"].emplace_back();
    if (!slot.episode) continue;
    const auto place = std::ranges::find(all_options, slot.options.get()) - all_options.begin();
    if (place == std::ssize(all_options)) all_options.push_back(slot.options.get());
    saved = history_json(*slot.episode);
    saved.update(Json{{"options", place}, {"seed", slot.seed}, {"is_new", slot.is_new}});
    if (const auto& start = slot.episode->setup().start)
      saved["start"] = binary_json(state_bytes(*start));
    for (const MaskUse& use : slot.mask_use)
      saved["mask_use"].push_back({use.choices, use.last_forbidden});
  }
  for (const EpisodeOptions* options : all_options) json["options"].push_back(options->json());
  return json;
}

std::unique_ptr<Environments> Environments::restored(Json snapshot, const Opponents& opponents,
                                                     const std::function<void()>& check) {
  upgrade(snapshot, formats::environments, "This pickle");
  std::unique_ptr<Environments> made(new Environments(Unconfigured(), snapshot.at("settings")));
  std::vector<std::shared_ptr<const EpisodeOptions>> all_options;
  for (const Json& saved : snapshot.at("options")) {
    const auto options = std::make_shared<EpisodeOptions>(saved, made->catalogue_, made->venue_);
    options->load_media(made->view_, made->venue_);
    all_options.push_back(options);
  }
  made->options_ = all_options.at(0);
  for (std::size_t index = 0; index < made->slots_.size(); ++index) {
    const Json& saved = snapshot.at("episodes").at(index);
    if (!saved.is_null())
      made->restore(made->slots_[index], saved, all_options.at(saved.at("options")), opponents,
                    check);
    if (snapshot.contains("strengths") && !snapshot["strengths"].at(index).is_null())
      made->slots_[index].opponent_strength = snapshot["strengths"][index].get<int>();
  }
  return made;
}

void Environments::restore(Slot& slot, const Json& saved,
                           std::shared_ptr<const EpisodeOptions> options,
                           const Opponents& opponents, const std::function<void()>& check) {
  const Lending lending(slot, opponents);
  const History history = history_from(saved);
  slot.random = Random(saved.at("seed").get<std::uint64_t>());
  std::shared_ptr<const State> start;
  if (saved.contains("start")) {
    const std::vector<std::uint8_t>& bytes = saved["start"].get_binary();
    start = std::make_shared<State>(state_from_bytes(std::string(bytes.begin(), bytes.end())));
  }
  begin_episode(slot, std::move(options), history.keys, start);
  Episode& running = *slot.episode;
  const Json changes = saved.value("strengths", Json::array());
  std::size_t changed = 0;
  const auto change_strength = [&] {
    for (; changed < changes.size() && changes[changed].at(0) <= running.keys().size(); ++changed)
      running.set_opponent_strength(changes[changed].at(1));
  };
  const auto play_to_choice = [&] {
    check();
    stepper_.own_worker().play(running);
    change_strength();
  };
  change_strength();
  play_to_choice();
  for (const auto [side, action] : history.choices) {
    running.take(side, action);
    play_to_choice();
  }
  if (running.frame() - running.first_state().frame != std::ssize(history.keys))
    throw InputError(
        "The environment's round cannot be played again. Have its characters' files changed?");
  for (std::size_t player = 0; player < slot.mask_use.size(); ++player) {
    const Json& counts = saved.at("mask_use").at(player);
    slot.mask_use[player] = {.choices = counts.at(0), .last_forbidden = counts.at(1)};
  }
  slot.is_new = saved.at("is_new");
  if (!slot.is_new) running.collect_reward();
}

}  // namespace icebreaker
