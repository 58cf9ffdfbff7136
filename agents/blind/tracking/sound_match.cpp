#include "agents/blind/tracking/sound_match.hpp"

#include <boost/container/static_vector.hpp>
#include <cmath>

namespace icebreaker {
namespace {

using Role = FighterVoices::Role;

// Costs, in nats.
constexpr double unexplained_onset = 20;
constexpr double mistimed_onset = 5;
constexpr double unheard_onset = 8;
constexpr double unheard_own_move = 2;  // Our keys and our control flag are better witnesses.
constexpr double unmatched_loop = 2;
constexpr double misplaced_fighter = 3;
constexpr double misplaced_pixel = 0.02;
constexpr double misplaced_projectile = 0.5;
constexpr double wrong_gains = 12;

// Gains are never trusted to less than this share, which is about a pixel.
constexpr double least_gain_error = 0.002;
// In squared standard deviations.
constexpr double tolerated_misfit = 8;

// The hypothesis's voices that are taken for one that was heard. Two that begin together with one
// sound are heard as one.
struct Match {
  const HeardVoice* heard = nullptr;
  int count = 0;
  int voice = 0;
  MidSide<double> gains{};
};
using Matches = boost::container::static_vector<Match, 32>;

double misfit_of(const MidSide<double>& gains, const HeardVoice& heard) {
  if (!heard.has_place) return 0;
  double misfit = 0;
  for (const int channel : both_channels) {
    const double error = heard.error[channel] + least_gain_error * std::abs(heard.gains[0]);
    const double deviations = (gains[channel] - heard.gains[channel]) / error;
    misfit += deviations * deviations;
  }
  return misfit;
}

class SoundMatcher {
 public:
  SoundMatcher(Hypothesis& hypothesis, const Evidence& evidence)
      : hypothesis_(hypothesis),
        record_(hypothesis.record),
        voices_(record_.sound.voices()),
        evidence_(evidence),
        log_(*evidence.log) {}

  void match_onsets() {
    Matches matches;
    for (const Onset* onset : evidence_.onsets) {
      if (matches.size() < Matches::capacity())
        matches.push_back({(record_.explained & bit_of(*onset)) == 0 ? &onset->voice : nullptr});
    }
    voices_.for_each([&](int number) {
      if (number == music_voice || voices_[number].block > 0 || assign(number, matches)) return;
      const bool is_own_move = FighterVoices::owner_of(number) == evidence_.side &&
                               FighterVoices::role_of(number) <= Role::walk;
      record_.cost += (is_own_move ? unheard_own_move : unheard_onset) * trust_in(number);
    });
    record_.owed = 0;
    for (std::size_t i = 0; i < matches.size(); ++i) settle(*evidence_.onsets[i], matches[i]);
  }

  void match_loops(const SoundLog::Loops& loops) {
    Matches matches;
    for (const HeardVoice& loop : loops) matches.push_back({&loop});
    voices_.for_each([&](int number) {
      const Voices::Voice& voice = voices_[number];
      if (number != music_voice && voice.block > 0 && is_looped(voice.cue) &&
          !assign(number, matches))
        record_.cost += unmatched_loop * trust_in(number);
    });
    for (const Match& match : matches)
      record_.cost += match.count == 0 ? unmatched_loop * match.heard->certainty
                                       : std::min(place(match), 2 * unmatched_loop);
  }

 private:
  static std::uint64_t bit_of(const Onset& onset) { return std::uint64_t{1} << onset.number % 64; }

  [[nodiscard]] double trust_in(int number) const {
    return log_[evidence_.frame].trust * log_.audibility[static_cast<int>(voices_[number].cue)];
  }

  [[nodiscard]] MidSide<double> gains_of(Cue cue, Bearing bearing, const HeardVoice& heard) const {
    return mid_and_side(gains_at(bearing, heard.scales[static_cast<int>(cue)], log_.version));
  }

  // Returns whether any that was heard may be this voice.
  bool assign(int number, Matches& matches) const {
    const Voices::Voice& voice = voices_[number];
    Match* best = nullptr;
    MidSide<double> best_gains{};
    for (Match& match : matches) {
      if (match.heard == nullptr || !match.heard->may_be(voice.cue)) continue;
      const MidSide<double> gains = gains_of(voice.cue, voice.bearing, *match.heard);
      if (best == nullptr || misfit_of(gains, *match.heard) < misfit_of(best_gains, *best->heard))
        std::tie(best, best_gains) = std::pair(&match, gains);
    }
    if (best == nullptr) return false;
    ++best->count;
    best->voice = number;
    for (const int channel : both_channels) best->gains[channel] += best_gains[channel];
    return true;
  }

  void settle(const Onset& onset, const Match& match) {
    const int frame = evidence_.frame;
    const double certainty = onset.voice.certainty;
    if (match.count > 0) {
      record_.explained |= bit_of(onset);
      record_.cost += place(match);
      if (frame < onset.frames.first || frame > onset.frames.last) record_.cost += mistimed_onset;
    }
    const bool is_explained = (record_.explained & bit_of(onset)) != 0;
    if (frame == onset.frames.last + Evidence::leeway) {
      record_.cost += is_explained ? 0 : unexplained_onset * certainty;
      record_.explained &= ~bit_of(onset);
    } else if (frame >= onset.frames.last && !is_explained) {
      record_.owed += unexplained_onset * certainty;
    }
  }

  // Returns the cost.
  double place(const Match& match) {
    const double misfit = misfit_of(match.gains, *match.heard);
    const Side owner = FighterVoices::owner_of(match.voice);
    const Role role = FighterVoices::role_of(match.voice);
    if (role == Role::projectile)
      return std::min(misfit / 2,
                      voices_[match.voice].block == 0 ? misplaced_fighter : misplaced_projectile);
    if (role > Role::impact || match.count > 1) return std::min(misfit / 2, wrong_gains);
    if (!match.heard->has_place) return 0;
    const bool was_placed =
        std::exchange(record_.placed_on[owner], evidence_.frame) == evidence_.frame;
    if (misfit <= tolerated_misfit) return misfit / 2 * misplaced_fighter / (tolerated_misfit / 2);
    if (was_placed) return misplaced_fighter;

    const Voices::Voice& voice = voices_[match.voice];
    Fighter& fighter = hypothesis_.state.fighters[owner];
    const int height = floor_y - fighter.body(hypothesis_.character(owner)).bottom;
    auto [shift, left_over] = locate(voice, *match.heard, 0, 0);
    constexpr int highest = floor_y / 2;
    if (left_over > tolerated_misfit && height > 0 && log_.version != OpenAl::v1_17_2)
      std::tie(shift, left_over) = locate(voice, *match.heard, height - highest, height - 1);
    if (left_over > misfit / 2) return wrong_gains;
    fighter.x += shift.right;
    fighter.y += shift.behind;
    const int pixels = std::abs(shift.right) + std::abs(shift.behind);
    return std::min(wrong_gains, misplaced_fighter + misplaced_pixel * pixels +
                                     (left_over > tolerated_misfit ? misplaced_fighter : 0));
  }

  // The shift that best fits what was heard, with its misfit. A coarse grid is searched, and then
  // ever finer ones around the best point.
  [[nodiscard]] std::pair<Bearing, double> locate(const Voices::Voice& voice,
                                                  const HeardVoice& heard, int up, int down) const {
    constexpr int coarse = 48;
    constexpr double usual_shift = 100;
    std::pair<Bearing, double> best{{}, HUGE_VAL};
    const auto consider = [&](int right, int behind) {
      const Bearing bearing{voice.bearing.right + right, voice.bearing.behind + behind};
      const double misfit = misfit_of(gains_of(voice.cue, bearing, heard), heard) +
                            right * right / (usual_shift * usual_shift * tolerated_misfit);
      if (misfit < best.second && behind >= up && behind <= down) best = {{right, behind}, misfit};
    };
    constexpr int farthest = 2 * stage_width / 3;
    for (int behind = down; behind >= up; behind -= coarse) {
      for (int right = -farthest; right <= farthest; right += coarse)
        consider(right - voice.bearing.right, behind);
    }
    for (int step = 2 * coarse / 3; step > 0; step = 2 * step / 3) {
      const Bearing centre = best.first;
      for (const int right : {-step, 0, step}) {
        consider(centre.right + right, centre.behind);
        if (up == down) continue;
        consider(centre.right + right, centre.behind - step);
        consider(centre.right + right, centre.behind + step);
      }
    }
    return best;
  }

  Hypothesis& hypothesis_;
  Hypothesis::Record& record_;
  const Voices& voices_;
  const Evidence& evidence_;
  const SoundLog& log_;
};

}  // namespace

void match_sounds(Hypothesis& hypothesis, const Evidence& evidence) {
  SoundMatcher matcher(hypothesis, evidence);
  matcher.match_onsets();
  if (const auto& loops = (*evidence.log)[evidence.frame].loops) matcher.match_loops(*loops);
}

}  // namespace icebreaker
