#include "agents/icebreaker/network/rollout_model.hpp"

#include <limits>
#include <utility>

#include "agents/portable_math.hpp"

namespace icebreaker {
namespace {

// Being wrong about the present counts as being wrong about this many earlier frames.
constexpr int present_weight = 8;
// A rollout ends here even if we have not had a choice again.
constexpr int longest_rollout = 180;

// Dice for one side on one frame, so that every move is tried with the same luck.
Random dice_for(std::uint64_t determinization, Side side, int frame) {
  return Random(derive_seed(determinization, 2 * frame + static_cast<int>(side)));
}

}  // namespace

RolloutModel::Settings::Settings(Parameters& p)
    : rollout_frames(p.count("rollout_frames", 48, {1, 120},
                             "frames in a rollout, which then runs on to the next decision")),
      mixture(OpponentMixture::read_settings(p)),
      discount(
          p.weight("discount", 0.9, {0.4, 1}, "the discount factor for each second of a rollout")),
      value_weight(p.weight("value_weight", 1, {0, 2},
                            "the weight of the network's value where a rollout ends")),
      own_hp_weight(p.weight("own_hp_weight", 1, {0, 2},
                             "the weight of its own HP against the opponent's, in a rollout")),
      win_bonus(
          p.weight("win_bonus", 60, {0, 200}, "HP that winning the round is worth in a rollout")),
      stall_penalty(
          p.weight("stall_penalty", 0, {0, 4},
                   "HP that 100 pixels cost for each second of a stand-off, unless we lead")),
      probe_seconds(p.count("probe_seconds", 0, {0, 60},
                            "seconds without a hit before it tries unlikely moves; 0 is never")),
      style(StyleReward::read(p)) {}

RolloutModel::RolloutModel(const Timeline& timeline, const SearchNetworks& networks,
                           HabitModel& their_habits, const Settings& settings)
    : timeline_(timeline),
      matchup_(timeline.matchup()),
      habit_model_(their_habits),
      settings_(settings),
      side_(timeline.side()),
      rules_(timeline),
      shown_(matchup_),
      cache_(networks.own, matchup_, width),
      stall_penalty_(matchup_, side_, settings.stall_penalty),
      mixture_(matchup_.characters[other(side_)], settings.mixture, networks.rival.has_value()),
      discount_per_frame_(exponential(natural_log(settings.discount) / frames_per_second)),
      pasts_(width, Rollout(matchup_)),
      futures_(pasts_) {
  if (networks.rival) rival_cache_.emplace(*networks.rival, matchup_, width);
  for (Rollout& past : pasts_) determinizations_.push_back(&past);
}

void RolloutModel::observe(Random& random) {
  const State& shown = timeline_.known();
  const int before = std::exchange(last_shown_, shown.frame);
  shown_.show(shown);
  stall_penalty_.observe(shown);
  habits_ = &habit_model_.habits(random);
  if (before < 0 || shown.frame != before + 1) return;
  const Side foe = other(side_);
  const std::optional<Action> chosen = choice_between(shown_.at(before), shown, foe);
  if (!chosen) return;
  shown_.forecast(foe, before, belief_);
  const Situation believed = situation_of(belief_.state, matchup_, foe);
  // Walks and guards are left out: they are also how specials are entered.
  if (!shown.fighters[foe].control) {
    mixture_.weigh(*chosen, cache_.of(belief_, foe).chances,
                   rival_cache_ ? &rival_cache_->of(belief_, foe).chances : nullptr,
                   habits_->decks[believed.index()]);
  }
  habit_model_.observe(shown_.at(before), shown, matchup_, believed);
}

void RolloutModel::set_choice(const ComingChoice::Keys& keys) {
  coming_keys_ = keys;
  for (Rollout& past : pasts_) past.disagreement = std::numeric_limits<int>::max();
}

// A search draws its seeds before it plays them, so those that agreed are often still here.
std::span<const Rollout* const> RolloutModel::determinize(std::span<const std::uint64_t> seeds) {
  for (std::size_t i = 0; i < seeds.size(); ++i) {
    const std::span<Rollout*> unused = std::span(determinizations_).subspan(i);
    auto found = std::ranges::find_if(unused, [&](const Rollout* past) {
      return past->seed == seeds[i] && past->disagreement == 0;
    });
    if (found == unused.end()) {
      found = std::ranges::max_element(unused, {}, &Rollout::disagreement);
      begin_determinization(**found, seeds[i]);
      wave_.push_back(*found);
    }
    std::iter_swap(unused.begin(), found);
  }
  run_wave_by_wave(Span::hidden);
  return {determinizations_.data(), seeds.size()};
}

void RolloutModel::begin_determinization(Rollout& rollout, std::uint64_t seed) const {
  const Fighter& foe = timeline_.known().fighters[other(side_)];
  rollout.seed = seed;
  rollout.frame = timeline_.known().frame;
  rollout.moves[other(side_)] =
      foe.control ? MoveEntry(foe.action, Random(seed).below(Habits::hold_frames)) : MoveEntry();
  rollout.disagreement = 0;
  rollout.history.branch_from(shown_, rollout.frame);
}

void RolloutModel::try_moves(std::span<const Rollout* const> determinizations,
                             std::span<const MoveEntry> moves, std::span<double> totals) {
  const std::size_t count = determinizations.size() * moves.size();
  for (std::size_t first = 0; first < count; first += futures_.size()) {
    const std::span<Rollout> rollouts =
        std::span(futures_).first(std::min(futures_.size(), count - first));
    for (std::size_t i = 0; i < rollouts.size(); ++i) {
      const Rollout& start = *determinizations[(first + i) / moves.size()];
      Rollout& rollout = rollouts[i];
      rollout.seed = start.seed;
      rollout.frame = start.frame;
      rollout.moves = start.moves;
      rollout.moves[side_] = moves[(first + i) % moves.size()];
      rollout.worth = 0;
      rollout.discount = 1;
      rollout.history.branch_from(start.history, start.frame);
      wave_.push_back(&rollout);
    }
    run_wave_by_wave(Span::future);
    for (std::size_t i = 0; i < rollouts.size(); ++i)
      totals[(first + i) % moves.size()] += rollouts[i].worth;
  }
}

// Takes those in the wave to their ends, and so empties it.
void RolloutModel::run_wave_by_wave(Span span) {
  for (Rollout* rollout : wave_) begin_frame(*rollout, span);
  while (true) {
    for (Rollout* rollout : wave_) play_to_choice(*rollout, span);
    std::erase_if(wave_, [](const Rollout* rollout) { return rollout->turn == Turn::none; });
    if (wave_.empty()) return;
    forecast_beliefs();
    cache_.begin_batch();
    if (rival_cache_) rival_cache_->begin_batch();
    for (Rollout* rollout : wave_) consult(*rollout);
    cache_.evaluate();
    if (rival_cache_) rival_cache_->evaluate();
    for (Rollout* rollout : wave_) choose(*rollout);
  }
}

void RolloutModel::play_to_choice(Rollout& rollout, Span span) {
  const auto has_choice = [&](Side side) {
    return rollout.moves[side].is_over() &&
           can_choose(rollout.history.at(rollout.frame).fighters[side], matchup_.characters[side]);
  };
  while (rollout.turn != Turn::none) {
    if (rollout.turn == Turn::ours && has_choice(side_)) return;
    if (rollout.turn != Turn::keys && has_choice(other(side_))) {
      rollout.turn = Turn::theirs;
      return;
    }
    span == Span::hidden ? play_hidden_frame(rollout) : play_future_frame(rollout);
    ++rollout.frame;
    begin_frame(rollout, span);
  }
}

void RolloutModel::begin_frame(Rollout& rollout, Span span) const {
  const State& state = rollout.history.at(rollout.frame);
  rollout.turn = Turn::none;
  if (span == Span::hidden) {
    if (rollout.frame < choice_frame()) {
      rollout.turn = Turn::theirs;
    } else if (round_over(state, matchup_)) {
      rollout.disagreement += present_weight;  // There would be nothing to choose.
    }
  } else if (rollout.frame < choice_frame() + longest_rollout) {
    if (!round_over(state, matchup_)) {
      rollout.turn = Turn::ours;
    } else if (const std::optional<Side> winner = result_of(state, matchup_).winner()) {
      rollout.worth += rollout.discount * (winner == side_ ? 1 : -1) * settings_.win_bonus;
    }
  }
}

void RolloutModel::play_hidden_frame(Rollout& rollout) const {
  const int frame = rollout.frame;
  const Side foe = other(side_);
  const bool is_past = frame < timeline_.next_frame();
  PerSide<Key> keys{};
  keys[side_] = is_past ? timeline_.own_key(frame) : coming_keys_[frame - timeline_.next_frame()];
  keys[foe] = rollout.moves[foe].key(rollout.history.at(frame).fighters[foe],
                                     matchup_.characters[foe], frame);
  rollout.history.simulate(frame, keys);
  if (is_past &&
      timeline_.control_after(frame) == !rollout.history.at(frame + 1).fighters[side_].control)
    rollout.disagreement += frame + 1 == timeline_.next_frame() ? present_weight : 1;
}

void RolloutModel::play_future_frame(Rollout& rollout) const {
  const int frame = rollout.frame;
  const State& state = rollout.history.at(frame);
  const auto key_of = [&](Side side) {
    return rollout.moves[side].key(state.fighters[side], matchup_.characters[side], frame);
  };
  rollout.history.simulate(frame, {key_of(Side::p1), key_of(Side::p2)});
  const State& next = rollout.history.at(frame + 1);
  double gain = weighted_lead(next) - weighted_lead(state);
  if (settings_.style.exists())
    gain += settings_.style.of_frame(state.fighters, next, matchup_, side_);
  rollout.worth += rollout.discount * gain;
  rollout.discount *= discount_per_frame_;
}

void RolloutModel::forecast_beliefs() {
  forecasts_.clear();
  for (Rollout* rollout : wave_) {
    const Side side = chooser(*rollout);
    forecasts_.push_back(
        rollout->history.begin_forecast(side, rollout->frame, rollout->belief,
                                        side == side_ ? settings_.own_delay : hidden_frames));
  }
  play_together(rules_.get(), forecasts_);
  for (std::size_t i = 0; i < wave_.size(); ++i)
    wave_[i]->history.finish_forecast(chooser(*wave_[i]), forecasts_[i], wave_[i]->belief);
}

// Asks for a network's opinion, if the choice needs it.
void RolloutModel::consult(Rollout& rollout) {
  const Side side = chooser(rollout);
  const Character& character = matchup_.characters[side];
  Forecast& belief = rollout.belief;
  const Fighter& self = belief.state.fighters[side];
  rollout.opinion = nullptr;
  const bool stopped_unseen = !self.control && character[self.action].control;
  if (stopped_unseen || !can_choose(self, character)) return;
  rollout.dice = dice_for(rollout.seed, side, rollout.frame);
  using Model = OpponentMixture::Model;
  Model model = Model::own_network;
  if (side != side_) model = is_probing() ? Model::habits : mixture_.draw_model(rollout.dice);
  if (model == Model::habits) {
    rollout.moves[side] = MoveEntry(habitual_choice(rollout), self, character);
    return;
  }
  // The network was trained on moments of choice alone, so only there is its value to be trusted.
  // It is shown the true state, or it would miss a blow that is on its way but unseen.
  if (is_at_leaf(rollout)) {
    copy_state(rollout.history.at(rollout.frame), belief.state);
    belief.surprising_frames = belief.their_free_frames = 0;
  }
  EvaluationCache& cache = model == Model::rival_network && rival_cache_ ? *rival_cache_ : cache_;
  rollout.opinion = &cache.ask(belief, side);
}

void RolloutModel::choose(Rollout& rollout) const {
  const Side side = chooser(rollout);
  const State& believed = rollout.belief.state;
  if (rollout.opinion != nullptr && is_at_leaf(rollout)) {
    rollout.worth += rollout.discount * (settings_.value_weight * rollout.opinion->value -
                                         stall_penalty_.cost_of_distance(believed));
    rollout.turn = Turn::none;
    return;
  }
  rollout.turn = side == side_ ? Turn::theirs : Turn::keys;
  if (rollout.opinion == nullptr) return;
  const Policy::Chances& chances = rollout.opinion->chances;
  const Action action = side == side_ ? gym_actions[draw_weighted(chances, rollout.dice)]
                                      : mixture_.draw(chances, rollout.dice);
  rollout.moves[side] = MoveEntry(action, believed.fighters[side], matchup_.characters[side]);
}

Action RolloutModel::habitual_choice(Rollout& rollout) const {
  const Side foe = other(side_);
  const State& believed = rollout.belief.state;
  Pilot pilot{.dice = static_cast<std::uint32_t>(rollout.dice.next())};
  pilot.choose({.habits = habits_}, matchup_.characters[foe],
               situation_of(believed, matchup_, foe).index(), believed.fighters[foe].energy);
  return pilot.move.action;
}

double RolloutModel::weighted_lead(const State& state) const {
  const auto hp = [&](Side side) {
    return matchup_.knockouts ? std::max(state.fighters[side].hp, 0) : state.fighters[side].hp;
  };
  return settings_.own_hp_weight * hp(side_) - hp(other(side_));
}

}  // namespace icebreaker
