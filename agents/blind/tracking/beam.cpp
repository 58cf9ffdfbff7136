#include "agents/blind/tracking/beam.hpp"

#include <boost/container/static_vector.hpp>

#include "agents/blind/tracking/frame_match.hpp"
#include "agents/blind/tracking/sound_match.hpp"

namespace icebreaker {
namespace {

constexpr std::size_t beam_width = 12;
constexpr double beam_margin = 12;  // In nats, behind the best.
// So many of the best are repaired, after a frame on which the best cost this much.
constexpr std::size_t repaired_parents = 2;
constexpr double surprising_cost = 4;

}  // namespace

Hypothesis& Beam::add(const Hypothesis& hypothesis) {
  size_ == items_.size() ? items_.push_back(hypothesis) : items_[size_].assign(hypothesis);
  return items_[size_++];
}

const Hypothesis& Beam::best() const {
  const std::span<const Hypothesis> items = all();
  return *std::ranges::min_element(
      items, {}, [](const Hypothesis& each) { return each.record.cost + each.record.owed; });
}

void BeamSearch::advance(const Beam& parents, const Evidence& evidence, Beam& next) {
  children_.clear();
  ranking_.clear();
  const std::span<const Hypothesis> all = parents.all();
  for (std::size_t i = 0; i < all.size(); ++i) {
    add_choices(all[i], evidence, i < repaired_parents, branches_);
    play_branches(parents, i, evidence);
  }
  const auto total = [](const Child& child) { return child.cost + child.owed; };
  if (total(std::ranges::min(ranking_, {}, total)) > all.front().record.cost + surprising_cost) {
    for (std::size_t i = 0; i < std::min(all.size(), repaired_parents); ++i) {
      const Child likeliest = std::ranges::min(ranking_, {}, [&](const Child& child) {
        return std::pair(child.parent != i, total(child));
      });
      add_repairs(all[i], evidence, likeliest.theirs, branches_);
      play_branches(parents, i, evidence);
    }
  }
  keep_best(evidence.side, next);
}

void BeamSearch::play_branches(const Beam& parents, std::size_t parent, const Evidence& evidence) {
  for (const Branch& branch : branches_) {
    Hypothesis& child = children_.add(parents.all()[parent]);
    Hypothesis::Record& record = child.record;
    if (branch.repair == Branch::Repair::other_rules)
      record.matchup = &matchups_[1 - static_cast<int>(record.matchup->rules)];
    const PerSide<Key> keys = begin_branch(branch, evidence, child);
    const PerSide<Fighter> before = child.state.fighters;
    step(child.state, *record.matchup, keys, contacts_, events_);
    const SoundedFrame played{before, child.state, contacts_, events_};
    if (record.sound.apply(played)) {
      match_sounds(child, evidence);
      record.sound.voices().advance();
    }
    match_frame(child, evidence, played);
    ranking_.push_back({record.cost, record.owed, ranking_.size(), parent, branch.theirs});
  }
  branches_.clear();
}

// An onset that is owed may still be explained a frame late, so only part of it counts here.
void BeamSearch::keep_best(Side own, Beam& next) {
  const auto rank = [](const Child& child) {
    return std::pair(child.cost + child.owed / 4, child.place);
  };
  std::ranges::sort(ranking_, {}, rank);
  next.clear();
  boost::container::static_vector<std::uint64_t, beam_width> kept;
  for (const Child& child : ranking_) {
    if (kept.size() == beam_width || rank(child).first > rank(ranking_.front()).first + beam_margin)
      break;
    const Hypothesis& hypothesis = children_.all()[child.place];
    const std::uint64_t signature = hypothesis.signature(own);
    if (std::ranges::count(kept, signature) > 0) continue;
    kept.push_back(signature);
    next.add(hypothesis);
  }
}

}  // namespace icebreaker
