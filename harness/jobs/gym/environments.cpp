#include "harness/jobs/gym/environments.hpp"

#include <set>

#include "harness/game/pyseats/hosted_policy.hpp"
#include "harness/game/pyseats/live_seat.hpp"
#include "harness/game/referee/opening.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

constexpr int most_environments = 65'536;
constexpr int most_threads = 1024;
constexpr std::size_t most_processes = 64;

// Asking whether to stop reads the clock, which would slow the cheapest steps.
constexpr unsigned steps_between_checks = 8;
constexpr unsigned lane_steps_between_checks = 64;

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

std::shared_ptr<const State> ready_to_start(State state, const Matchup& matchup,
                                            const PoolMember& opponent) {
  if (opponent.has_a_process() || opponent.is_pyftg)
    throw InputError(
        "A jar, a pyftg bot or a .py file must see a round from its beginning. To start from a "
        "state, give one of our agents, a policy or a function as the opponent.");
  state.frame = std::max(state.frame, 1);  // Players would take frame 0 for the break.
  if (round_over(state, matchup))
    throw InputError("That state's round is over in this environment's game. Give an earlier one.");
  require_all_projectiles(state, matchup);
  return std::make_shared<State>(state);
}

}  // namespace

Environments::Environments(Unconfigured /*tag*/, const Json& settings)
    : settings_(settings),
      venue_{.ice = string_in(settings, "ice"),
             .characters = string_in(settings, "characters"),
             .python = string_in(settings, "python"),
             .media = {string_in(settings, "art"), string_in(settings, "sounds")}},
      catalogue_(venue_),
      view_(View::named(string_in(settings, "observation"), string_in(settings, "stepping"))),
      observation_size_(size_of(view_.interface.observation)),
      record_(settings.value("record", false)),
      players_(count_of("players", settings.value("players", Json(1)), 2)),
      slots_(count_of("environments", settings.at("count"), most_environments)),
      stepper_(std::min(static_cast<int>(slots_.size()),
                        count_of("threads", settings.value("threads", Json(1)), most_threads))) {}

Environments::Environments(const Json& settings, const Json& options)
    : Environments(Unconfigured(), settings) {
  options_ = std::make_shared<EpisodeOptions>(catalogue_, venue_);
  configure(options);
}

void Environments::configure(const Json& changes) {
  auto options = std::make_shared<EpisodeOptions>(options_->with(changes, catalogue_, venue_));
  for (const PoolMember& member : options->pool) {
    if (member.has_a_process() && slots_.size() > most_processes)
      throw InputError("Each environment runs ", member.name, " in a process of its own. Make ",
                       most_processes, " or fewer.");
  }
  options->load_media(view_, venue_);
  options_ = std::move(options);
  if (changes.contains("opponent")) {
    for (Slot& slot : slots_) slot.opponent_strength.reset();
  }
  stepper_.forget_policies();
}

Json Environments::description() const {
  Json actions = Json::array();
  for (const Action action : gym_actions) actions.push_back(name_of(action));
  Json styles = Json::array();
  for (const std::string_view character : listed_in_7_1) styles.push_back(style_names(character));
  styles.push_back(Json::array());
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
  bool has_styles = has_a_style(options_->pool.front().shared.p1->matchup);
  for (const Slot& slot : slots_)
    has_styles = has_styles || (slot.episode && has_a_style(slot.episode->matchup()));
  if (options_->sounds)
    std::ranges::move(notes_on(*options_->sounds, {characters.p1.name, characters.p2.name}),
                      std::back_inserter(warnings));
  return {{"shape", view_.shape()},
          {"observation", view_.observation_name()},
          {"stepping", view_.stepping_name()},
          {"media", {{"art", venue_.media.art}, {"sounds", venue_.media.sounds}}},
          {"has_styles", has_styles},
          {"styles", std::move(styles)},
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

void Environments::begin_episode(Slot& slot, std::shared_ptr<const EpisodeOptions> options,
                                 std::span<const PerSide<Key>> forced_keys,
                                 const std::shared_ptr<const State>& start) const {
  // Its jar's game must end before the next begins. A pyftg bot is only dropped, since a
  // destructor cannot pass on what that raises.
  const Opponents* opponents = std::exchange(slot.opponents, nullptr);
  slot.drop_episode();
  slot.opponents = opponents;
  slot.seed = slot.random.position();
  const Side side = options->side.value_or(slot.random.pick(both_sides));
  const PoolMember& member = options->draw_opponent(slot.random);
  std::shared_ptr<const SharedGame> shared = member.shared[side];
  const std::uint64_t variant = slot.random.next();
  if (options->rebalance)
    shared = std::make_shared<SharedGame>(rebalanced(shared->matchup, variant),
                                          shared->game.agent_names);
  Episode::Setup setup{
      .shared = std::move(shared),
      .side = side,
      .view = view_,
      .opponents_view = member.view.value_or(view_),
      .hidden = std::max(options->delay - 1, 0),
      .delayed_rewards =
          view_.sense == Sense::frame_data && is_of_shown_frame(view_.interface.observation),
      .record = record_,
      .may_use_lanes = std::ssize(slots_) >= stepper_.threads() * Stepper::fewest_for_lanes,
      .opponent_seed = slot.random.next(),
      .art = side == Side::p1 ? options->art : options->art.swapped(),
      .sounds = options->sounds};
  const Matchup& matchup = setup.shared->matchup;
  if (start) {
    setup.start =
        *start == opening_state(matchup) ? start : ready_to_start(*start, matchup, member);
  } else if (options->has_opening(member)) {
    setup.opening = opening_for(slot.seed, matchup);
  }
  for (const Side each : both_sides) {
    slot.style_kinds[each == side ? 0 : 1] = static_cast<std::int32_t>(
        std::ranges::find(listed_in_7_1, matchup.characters[each].name) - listed_in_7_1.begin());
  }
  slot.episode = std::make_unique<Episode>(
      setup, opponent_seat(slot, member, *setup.shared, other(side)), forced_keys);
  if (slot.opponent_strength) slot.episode->set_opponent_strength(*slot.opponent_strength);
  slot.is_new = true;
  slot.opponent_id = member.id;
  slot.has_pyftg_opponent = member.is_pyftg;
  slot.options = std::move(options);
}

std::shared_ptr<Seat> Environments::opponent_seat(Slot& slot, const PoolMember& member,
                                                  const SharedGame& game, Side side) const {
  if (member.is_pyftg) return pyftg_seat(slot, member.id);
  if (member.entrant.as<JarBot>() == nullptr) return member.seat(game, side, venue_);
  const fs::path jar = member.entrant.code_file();
  auto& jars = slot.jars;
  auto found = std::ranges::find(jars, jar, [](const auto& each) { return each.first; });
  if (found == jars.end()) {
    if (!jars.empty() && (jars.size() + 1) * slots_.size() > most_processes) jars.pop_back();
    found = jars.emplace(jars.end(), jar, member.seat(game, side, venue_));
  }
  std::rotate(jars.begin(), found, found + 1);
  return jars.front().second;
}

std::shared_ptr<Seat> Environments::pyftg_seat(Slot& slot, int id) const {
  const Opponents::Player player{index_of(slot), id};
  // Each copy of the call shares the flag.
  const auto call = [&slot, player,
                     is_first = std::make_shared<bool>(true)](const PythonHost::Request& request) {
    if (slot.opponents == nullptr) return PythonHost::Reply();
    return PythonHost::Reply{
        slot.opponents->answer(player, std::exchange(*is_first, false), request.body)};
  };
  return std::make_shared<LiveSeat>(PythonHost{.call = call, .venue = venue_});
}

// Returns false if it has joined the queue.
bool Environments::play_on(Slot& slot, StepQueue& queue, const Rows& rows) const {
  Episode& running = *slot.episode;
  const Side foe = other(running.side());
  while (running.play_on(queue)) {
    if (players_ == 2 || !running.waits(foe)) return true;
    std::vector<std::byte> observation(running.view(foe).observation_bytes());
    const ActionMask mask = running.show(foe, observation.data());
    const std::optional<std::int32_t> seed =
        running.has_chosen(foe)
            ? std::nullopt
            : std::optional(HostedPolicy::round_seed(running.setup().opponent_seed));
    running.take(
        foe, rows.opponents.choose({index_of(slot), slot.opponent_id}, seed, observation, mask));
  }
  return false;
}

bool Environments::finish_step(int index, StepQueue& queue, const Rows& rows) {
  Slot& slot = slots_[index];
  const Lending lending(slot, rows.opponents);
  slot.shortcut.round = nullptr;  // The round may leave the lanes.
  if (!play_on(slot, queue, rows)) return false;
  write(index, slot.is_new ? 0 : slot.episode->collect_reward(), rows);
  return true;
}

template <class Start>
void Environments::play(int first, int end, Stepper::Worker& worker, const Rows& rows,
                        Start start) {
  int current = first;
  const auto starts = [&](int index) {
    const unsigned begun = index - first;
    const bool asks =
        begun > 0 && begun % steps_between_checks == 0 &&
        (slots_[index].shortcut.round == nullptr || begun % lane_steps_between_checks == 0);
    if (asks && rows.should_stop && rows.should_stop()) return false;
    if (index + 2 < end) slots_[index + 2].episode->prefetch_step();
    start(current = index);
    return true;
  };
  const auto finishes = [&](int index, StepQueue& queue) {
    const Shortcut& shortcut = slots_[current = index].shortcut;
    if (shortcut.round != nullptr && shortcut.player->waits()) {
      write_by_shortcut(index, rows);
      return true;
    }
    if (shortcut.round == nullptr || !shortcut.round->can_go_on())
      return finish_step(index, queue, rows);
    queue.add(*shortcut.round);
    return false;
  };
  try {
    worker.play({first, end}, starts, finishes);
  } catch (const SeatFault&) {
    slots_[current].drop_episode();
    slots_[current].jars.clear();
    throw;
  } catch (...) {
    // A pyftg bot is called in the middle of a frame, which cannot be taken up again.
    Slot& slot = slots_[current];
    if (slot.episode && slot.has_pyftg_opponent) slot.drop_episode();
    throw;
  }
}

void Environments::reset(int index, std::uint64_t seed, const std::optional<State>& start,
                         const Rows& rows) {
  Slot& slot = slots_.at(index);
  slot.random = Random(seed);
  play(index, index + 1, stepper_.own_worker(), rows, [&](int /*index*/) {
    const Lending lending(slot, rows.opponents);
    begin_episode(slot, options_, {}, start ? std::make_shared<State>(*start) : nullptr);
  });
}

void Environments::begin_next(const Rows& rows) {
  for (int index = 0; index < std::ssize(slots_); ++index) {
    if (!episode(index).over()) continue;
    play(index, index + 1, stepper_.own_worker(), rows, [&](int /*index*/) {
      const Lending lending(slots_[index], rows.opponents);
      begin_episode(slots_[index], options_);
    });
  }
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
    if (const Shortcut& shortcut = slot.shortcut;
        shortcut.round != nullptr && shortcut.player->waits()) {
      const int action = static_cast<int>(actions[index]);
      slot.mask_use[0].add(action);
      slot.episode->note_choice(action);
      return shortcut.player->take(action, shortcut.round->past());
    }
    if (slot.episode->over()) {
      const Lending lending(slot, rows.opponents);
      return begin_episode(slot, options_);
    }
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
  stepper_.run([&](int share, Stepper::Worker& worker) {
    play(share * count / shares, (share + 1) * count / shares, worker, rows, start);
  });
}

void Environments::observe(const Rows& rows) {
  for (int index = 0; index < std::ssize(slots_); ++index) {
    if (slots_[index].episode) write(index, 0, rows);
  }
}

void Environments::set_opponent_strength(int index, int strength) {
  Slot& slot = slots_.at(index);
  const bool has_dial =
      (slot.episode && slot.episode->opponent_strength()) ||
      std::ranges::any_of(options_->pool, [](const PoolMember& member) {
        return member.entrant.is_native() && has_parameter(member.agent, "strength");
      });
  if (!has_dial)
    throw InputError(
        "No opponent here has a strength. Give opponent='icebreaker:strength=50', say.");
  slot.opponent_strength = strength;
  if (slot.episode) slot.episode->set_opponent_strength(strength);
}

std::vector<int> Environments::unready() const {
  std::vector<int> indices;
  for (int index = 0; index < std::ssize(slots_); ++index) {
    if (!slots_[index].episode) indices.push_back(index);
  }
  return indices;
}

Art Environments::art_of(int index) const {
  const bool is_swapped = episode(index).side() == Side::p2;
  const Art& art = slots_[index].options->art_to_render(venue_);
  return is_swapped ? art.swapped() : art;
}

const Episode& Environments::episode(int index) const {
  if (!slots_.at(index).episode) throw InputError("Call reset() first.");
  return *slots_[index].episode;
}

}  // namespace icebreaker
