#include "agents/blind/tracking/frame_match.hpp"

#include "agents/portable_math.hpp"
#include "simulator/step.hpp"

namespace icebreaker {
namespace {

// Costs, in nats.
constexpr double wrong_control = 8;
constexpr double wrong_facing = 2;
constexpr double wrong_knock_out = 2;

constexpr int most_landings = 3;
constexpr double guard_retention = 0.95;
// A fighter that should have been knocked out gets this, and twice as much each further time. So
// in time mode, of which a blind player is not told, it soon stops expecting the round to end.
constexpr int least_spare_hp = 15;

void match_control(Hypothesis& hypothesis, Side side, bool control) {
  Fighter& self = hypothesis.state.fighters[side];
  if (self.control == control) return;
  hypothesis.record.cost += wrong_control;
  const bool is_aloft = self.body(hypothesis.character(side)).bottom < floor_y;
  begin_action(hypothesis.state, *hypothesis.record.matchup, side,
               control ? (is_aloft ? Action::air : Action::stand)
                       : (is_aloft ? Action::air_recov : Action::stand_recov));
}

// If we have faced the wrong way ever since, and nothing has been heard of the opponent, it must be
// on our other side.
void match_facings(Hypothesis& hypothesis, const Evidence& evidence,
                   const Evidence::Facings& facings) {
  Hypothesis::Record& record = hypothesis.record;
  const auto is_wrong = [&](Side side) {
    return ((record.faced_right[side] >> facings.frames_ago & 1) != 0) !=
           facings.facing_right[side];
  };
  for (const Side side : both_sides) record.cost += is_wrong(side) ? wrong_facing : 0;
  const Side own = evidence.side;
  const Side foe = other(own);
  PerSide<Fighter>& fighters = hypothesis.state.fighters;
  if (!is_wrong(own) || !fighters[own].control ||
      fighters[own].facing_right == facings.facing_right[own] ||
      record.placed_on[foe] >= evidence.frame - facings.frames_ago)
    return;
  const auto centre = [&](Side side) {
    return fighters[side].body(hypothesis.character(side)).centre_x();
  };
  const int gap = centre(foe) - centre(own);
  fighters[foe].x -= gap;
  fighters[own].x += gap;
  record.faced_right[own] = facings.facing_right[own] ? ~0U : 0;
  record.faced_right[foe] = ~record.faced_right[own];
}

void match_guarding(Hypothesis& hypothesis, const Contact& contact) {
  const AttackType type = hypothesis.character(contact.attacker)[contact.move].attack.type;
  if (!contact.victim.control || type == AttackType::grab) return;
  Hypothesis::Guarding& guarding = hypothesis.record.guarding;
  const bool guarded = contact.outcome == Contact::Outcome::guarded;
  hypothesis.record.cost -=
      natural_log(guarded ? guarding.probability() : 1 - guarding.probability());
  guarding = {guard_retention * guarding.guards + (guarded ? 1 : 0),
              guard_retention * guarding.hits + (guarded ? 0 : 1)};
}

}  // namespace

void match_frame(Hypothesis& hypothesis, const Evidence& evidence, const SoundedFrame& played) {
  Hypothesis::Record& record = hypothesis.record;
  for (const Contact& contact : played.contacts) {
    if (contact.attacker == evidence.side) match_guarding(hypothesis, contact);
  }
  for (const Side side : both_sides) {
    Fighter& fighter = hypothesis.state.fighters[side];
    record.faced_right[side] = record.faced_right[side] << 1 | (fighter.facing_right ? 1 : 0);
    if (fighter.hp > 0 || !record.matchup->knockouts) continue;
    record.cost += wrong_knock_out;
    fighter.hp = record.spare_hp[side] =
        std::clamp(2 * record.spare_hp[side], least_spare_hp, competition_hp);
  }
  const Fighter& self = played.present.fighters[evidence.side];
  if (played.before[evidence.side].stance == Stance::air && self.stance == Stance::stand &&
      played.contacts.empty() && evidence.control)
    record.landings = std::clamp(record.landings + (self.control == *evidence.control ? 1 : -1), 0,
                                 most_landings);
  if (evidence.control) match_control(hypothesis, evidence.side, *evidence.control);
  if (evidence.facings) match_facings(hypothesis, evidence, *evidence.facings);
}

}  // namespace icebreaker
