// An agent cannot be copied, so a snapshot holds each round's seed, keys and choices instead. With
// the keys forced, the fight comes out the same even against a jar, or in a later release.
#include "harness/gym/environments.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

constexpr FileFormat snapshot_format{"icebreaker-environments", 1};

const Json& settings_in(const Json& snapshot) {
  if (snapshot.at("version") > snapshot_format.version)
    throw InputError("This environment was pickled by a later Icebreaker. Upgrade to open it.");
  return snapshot.at("settings");
}

Json history_json(const Episode::History& history) {
  std::string keys;
  std::string choices;
  for (const auto [p1, p2] : history.keys) keys += {static_cast<char>(p1), static_cast<char>(p2)};
  for (const auto [side, action] : history.choices)
    choices += {static_cast<char>(side), static_cast<char>(action)};
  return {{"keys", binary_json(keys)}, {"choices", binary_json(choices)}};
}

Episode::History history_from(const Json& json) {
  Episode::History history;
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
  Json json = envelope(snapshot_format);
  json["settings"] = settings_;
  for (const Slot& slot : slots_) {
    Json& saved = json["episodes"].emplace_back();
    if (!slot.episode) continue;
    const auto place = std::ranges::find(all_options, slot.options.get()) - all_options.begin();
    if (place == std::ssize(all_options)) all_options.push_back(slot.options.get());
    saved = history_json(slot.episode->history());
    saved.update(Json{{"options", place}, {"seed", slot.seed}, {"is_new", slot.is_new}});
  }
  for (const EpisodeOptions* options : all_options) json["options"].push_back(options->json());
  return json;
}

Environments::Environments(const Json& snapshot)
    : Environments(Unconfigured(), settings_in(snapshot)) {
  std::vector<std::shared_ptr<const EpisodeOptions>> all_options;
  for (const Json& saved : snapshot.at("options"))
    all_options.push_back(std::make_shared<EpisodeOptions>(saved, catalogue_, venue_));
  options_ = all_options.at(0);
  for (std::size_t index = 0; index < slots_.size(); ++index) {
    const Json& saved = snapshot.at("episodes").at(index);
    if (!saved.is_null()) restore(slots_[index], saved, all_options.at(saved.at("options")));
  }
}

void Environments::restore(Slot& slot, const Json& saved,
                           std::shared_ptr<const EpisodeOptions> options) {
  const Episode::History history = history_from(saved);
  slot.random = Random(saved.at("seed").get<std::uint64_t>());
  begin_episode(slot, std::move(options), history.keys);
  Episode& running = *slot.episode;
  ChoiceQueue& queue = desks_.front().queue;
  const auto play_to_choice = [&] {
    while (!running.play_on(queue)) queue.answer();
  };
  play_to_choice();
  for (const auto [side, action] : history.choices) {
    running.take(side, action);
    play_to_choice();
  }
  if (running.present().frame != std::ssize(history.keys))
    throw InputError(
        "The environment's round cannot be played again. Have its characters' files changed?");
  slot.is_new = saved.at("is_new");
  if (!slot.is_new) running.collect_reward();
}

}  // namespace icebreaker
