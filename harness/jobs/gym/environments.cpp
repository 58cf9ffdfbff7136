#include "harness/jobs/gym/environments.hpp"

#include <set>

#include "harness/game/referee/opening.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

constexpr int most_environments = 65'536;
constexpr int most_threads = 1024;
constexpr std::size_t most_jvms = 64;

// Asking whether to stop reads the clock, which would slow the cheapest steps.
constexpr int steps_between_checks = 8;

int count_of(const char* things, const Json& count, int most) {
  if (!count.is_number_integer() || count < 1 || count > most)
    throw InputError("Give from 1 to ", most, " ", things, ", not ", json_text(count), ".");
  return count;
}

// A very short round keeps half of its frames for the players.
std::vector<PerSide<Key>> opening_for(std::uint64_t episode_seed, const Matchup& matchup) {
  std::vector<PerSide<Key>> keys = random_opening(derive_seed(episode_seed, 1));
  keys.resize(std::min<std::size_t>(keys.size(), matchup.round_frames / 2));
  return keys;
}

}  // namespace

Environments::Environments(Unconfigured /*tag*/, const Json& settings)
    : settings_(settings),
      venue_{.ice = string_in(settings, "ice"), .characters = string_in(settings, "characters")},
      catalogue_(venue_),
      record_(settings.value("record", false)),
      players_(count_of("players", settings.value("players", Json(1)), 2)),
      slots_(count_of("environments", settings.at("count"), most_environments)),
      stepper_(std::min(static_cast<int>(slots_.size()),
                        count_of("threads", settings.value("threads", Json(1)), most_threads))) {
  // Those of Observation, in its order, and then the picture.
  constexpr std::array<std::string_view, 4> observations{"data", "present", "present-2", "display"};
  const auto chosen = position_of(string_in(settings, "observation"), observations, "observation");
  display_ = observations[chosen] == "display";
  interface_ = {display_ ? Observation::data : static_cast<Observation>(chosen),
                static_cast<Stepping>(
                    position_of(string_in(settings, "stepping"), stepping_names, "stepping"))};
}

Environments::Environments(const Json& settings, const Json& options)
    : Environments(Unconfigured(), settings) {
  options_ = std::make_shared<EpisodeOptions>(catalogue_, venue_);
  configure(options);
}

void Environments::configure(const Json& changes) {
  auto options = std::make_shared<EpisodeOptions>(options_->with(changes, catalogue_, venue_));
  for (const PoolMember& member : options->pool) {
    if (member.entrant.as<JarBot>() != nullptr && slots_.size() > most_jvms)
      throw InputError("Each environment runs ", member.name, " in a JVM of its own. Make ",
                       most_jvms, " or fewer.");
  }
  options_ = std::move(options);
  stepper_.forget_policies();
}

Json Environments::description() const {
  Json actions = Json::array();
  for (const Action action : gym_actions) actions.push_back(name_of(action));
  std::vector<std::string> warnings;
  std::set<int> opponents;
  for (const PoolMember& member : options_->pool) {
    opponents.insert(member.id);
    if (member.entrant.is_native())
      std::ranges::move(stale_bots_in(member.entrant.profiles()), std::back_inserter(warnings));
  }
  for (const Slot& slot : slots_) {
    if (slot.episode) opponents.insert(slot.opponent_id);
  }
  const PerSide<Character>& characters = options_->pool.front().shared.p1->matchup.characters;
  return {
      {"shape", display_ ? Json{display_shape.height, display_shape.width, display_shape.channels}
                         : Json::array({size_of(interface_.observation)})},
      {"observation",
       display_ ? "display-1" : observation_names[static_cast<int>(interface_.observation)]},
      {"stepping", stepping_names[static_cast<int>(interface_.stepping)]},
      {"character", characters.p1.name},
      {"opponent_character", characters.p2.name},
      {"character_sources", {options_->game.characters.p1, options_->game.characters.p2}},
      {"folders", {{"ice", venue_.ice}, {"characters", venue_.characters}}},
      {"rules", name_of(options_->game.rules)},
      {"delay", options_->delay},
      {"openings", opening_names[static_cast<int>(options_->openings)]},
      {"threads", stepper_.threads()},
      {"keeps_to_mask", mask_verdicts()},
      {"actions", std::move(actions)},
      {"opponent_ids", opponents},
      {"warnings", warnings}};
}

// For each player, over all the environments: true, false, or null if it has played too little.
Json Environments::mask_verdicts() const {
  Json verdicts = Json::array();
  for (int player = 0; player < players_; ++player) {
    std::int64_t choices = 0;
    bool strays = false;
    for (const Slot& slot : slots_) {
      choices += slot.mask_use[player].choices;
      strays = strays || slot.mask_use[player].lately_forbidden();
    }
    verdicts.push_back(strays || choices >= MaskUse::convincing_choices ? Json(!strays) : Json());
  }
  return verdicts;
}

std::size_t Environments::observation_bytes() const {
  return display_ ? display_shape.size() : size_of(interface_.observation) * sizeof(float);
}

void Environments::begin_episode(Slot& slot, std::shared_ptr<const EpisodeOptions> options,
                                 std::span<const PerSide<Key>> forced_keys) const {
  slot.episode.reset();  // Its jar's game must end before the next begins.
  slot.seed = slot.random.position();
  const Side side = options->side.value_or(slot.random.pick(both_sides));
  const PoolMember& member = options->draw_opponent(slot.random);
  std::shared_ptr<const SharedGame> shared = member.shared[side];
  const std::uint64_t variant = slot.random.next();
  if (options->rebalance)
    shared = std::make_shared<SharedGame>(rebalanced(shared->matchup, variant),
                                          shared->game.agent_names);
  Episode::Setup setup{.shared = std::move(shared),
                       .side = side,
                       .interface = interface_,
                       .hidden = std::max(options->delay - 1, 0),
                       .delayed_rewards = !display_ && interface_.observation == Observation::data,
                       .record = record_,
                       .opponent_seed = slot.random.next()};
  if (options->has_opening(member)) setup.opening = opening_for(slot.seed, setup.shared->matchup);
  slot.episode = std::make_unique<Episode>(
      setup, opponent_seat(slot, member, *setup.shared, other(side)), forced_keys);
  slot.is_new = true;
  slot.opponent_id = member.id;
  slot.options = std::move(options);
}

std::shared_ptr<Seat> Environments::opponent_seat(Slot& slot, const PoolMember& member,
                                                  const SharedGame& game, Side side) const {
  if (member.entrant.as<JarBot>() == nullptr) return member.seat(game, side, venue_);
  const fs::path jar = member.entrant.code_file();
  auto& jars = slot.jars;
  auto found = std::ranges::find(jars, jar, [](const auto& each) { return each.first; });
  if (found == jars.end()) {
    if (!jars.empty() && (jars.size() + 1) * slots_.size() > most_jvms) jars.pop_back();
    found = jars.emplace(jars.end(), jar, member.seat(game, side, venue_));
  }
  std::rotate(jars.begin(), found, found + 1);
  return jars.front().second;
}

// Returns false if its opponent has joined the queue.
bool Environments::play_on(Slot& slot, ChoiceQueue& queue, const Rows& rows) const {
  Episode& running = *slot.episode;
  const Side foe = other(running.side());
  while (running.play_on(queue)) {
    if (players_ == 2 || !running.waits(foe)) return true;
    std::vector<std::byte> observation(observation_bytes());
    const ActionMask mask = show(running, foe, observation.data());
    running.take(foe, rows.choose(slot.opponent_id, observation, mask));
  }
  return false;
}

template <class Start>
void Environments::play(int first, int end, Stepper::Lane& lane, const Rows& rows, Start start) {
  int current = first;
  const auto starts = [&](int index) {
    const bool asks = index > first && (index - first) % steps_between_checks == 0;
    if (asks && rows.should_stop && rows.should_stop()) return false;
    if (index + 2 < end) slots_[index + 2].episode->prefetch_step();
    start(current = index);
    return true;
  };
  const auto finishes = [&](int index, ChoiceQueue& queue) {
    Slot& slot = slots_[current = index];
    if (!play_on(slot, queue, rows)) return false;
    write(index, slot.is_new ? 0 : slot.episode->collect_reward(), rows);
    return true;
  };
  try {
    lane.play(first, end, starts, finishes);
  } catch (const SeatFault&) {
    slots_[current].episode.reset();
    slots_[current].jars.clear();
    throw;
  }
}

void Environments::reset(int index, std::uint64_t seed, const Rows& rows) {
  Slot& slot = slots_.at(index);
  slot.random = Random(seed);
  play(index, index + 1, stepper_.own_lane(), rows,
       [&](int /*index*/) { begin_episode(slot, options_); });
}

void Environments::step(const std::int64_t* actions, const Rows& rows) {
  if (!std::ranges::all_of(slots_, [](const Slot& slot) { return slot.episode != nullptr; }))
    throw InputError("Call reset() before step().");
  for (const std::int64_t action : std::span(actions, row_count())) {
    if (action < 0 || action >= action_count)
      throw InputError("There is no action ", action, ". Give one from 0 to ", action_count - 1,
                       ".");
  }
  const auto start = [&](int index) {
    Slot& slot = slots_[index];
    if (slot.episode->over()) return begin_episode(slot, options_);
    slot.is_new = false;
    for (int player = 0; player < players_; ++player) {
      const Side side = player == 0 ? slot.episode->side() : other(slot.episode->side());
      if (!slot.episode->waits(side)) continue;
      const int action = static_cast<int>(actions[std::ptrdiff_t{index} * players_ + player]);
      slot.mask_use[player].add(action);
      slot.episode->take(side, action);
    }
  };
  const int count = static_cast<int>(slots_.size());
  const int shares = stepper_.threads();
  stepper_.run([&](int share, Stepper::Lane& lane) {
    play(share * count / shares, (share + 1) * count / shares, lane, rows, start);
  });
}

void Environments::observe(const Rows& rows) {
  for (int index = 0; index < std::ssize(slots_); ++index) {
    if (slots_[index].episode) write(index, 0, rows);
  }
}

std::vector<int> Environments::unready() const {
  std::vector<int> indices;
  for (int index = 0; index < std::ssize(slots_); ++index) {
    if (!slots_[index].episode) indices.push_back(index);
  }
  return indices;
}

const Episode& Environments::episode(int index) const {
  if (!slots_.at(index).episode) throw InputError("Call reset() first.");
  return *slots_[index].episode;
}

// A player who has no choice to make is left one action, so that nothing is learned from it.
ActionMask Environments::show(const Episode& episode, Side side, void* observation) const {
  if (display_) {
    draw_fight(episode.present(), episode.matchup(), side, display_shape,
               std::span(static_cast<std::uint8_t*>(observation), display_shape.size()));
  } else {
    episode.encode(side,
                   std::span(static_cast<float*>(observation), size_of(interface_.observation)));
  }
  if (!episode.waits(side) && !episode.over()) return mask_of({Action::neutral});
  return display_ ? episode.present_mask(side) : episode.mask(side);
}

void Environments::write(int index, int reward, const Rows& rows) {
  const Episode& episode = *slots_[index].episode;
  const RoundResult seen = result_of(episode.rewarded(), episode.matchup());
  const bool knocked_out = episode.matchup().knockouts && std::min(seen.hp.p1, seen.hp.p2) == 0;
  const Termination ending = !episode.over() ? Termination::none
                             : knocked_out   ? Termination::knockout
                                             : Termination::time;
  for (int player = 0; player < players_; ++player) {
    const std::size_t row = static_cast<std::size_t>(index) * players_ + player;
    const Side side = player == 0 ? episode.side() : other(episode.side());
    ActionMask& mask = slots_[index].mask_use[player].offered;
    mask =
        show(episode, side, static_cast<std::byte*>(rows.observations) + row * observation_bytes());
    std::ranges::copy(mask, rows.masks + row * action_count);
    rows.facts[row] = {.reward = player == 0 ? reward : -reward,
                       .ending = ending,
                       .hp = seen.hp[side],
                       .opponent_hp = seen.hp[other(side)],
                       .frame = episode.present().frame,
                       .side = static_cast<int>(side),
                       .opponent_id = slots_[index].opponent_id,
                       .acts = episode.waits(side) ? 1 : 0};
  }
}

}  // namespace icebreaker
