#include "harness/jobs/learning/trainer.hpp"

#include "agents/formats/sealed_file.hpp"
#include "harness/base/support/interrupt.hpp"
#include "harness/lineup/catalogue/game_spec.hpp"
#include "harness/runs/report/pages.hpp"
#include "harness/runs/runner/journal.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = TrainingRun::Seconds;

constexpr std::size_t max_checkpoint_bytes = 1 << 30;
constexpr int curve_points = 100;

class TrainingLoop {
 public:
  TrainingLoop(Trainer& trainer, const TrainingRun& run, const JobControl& control)
      : trainer_(trainer),
        run_(run),
        control_(control),
        path_(run.folder / "checkpoint"),
        weights_path_(run.folder / (run.kind + ".net")),
        profile_path_(run.folder / (run.kind + ".json")),
        lock_(open_alone(run.folder / "lock")) {
    require_room_for_page(run.folder / "curve.html");
    for (const fs::path& output : {weights_path_, profile_path_}) {
      require_not_an_input(output, run.inputs);
      if (fs::exists(output) && !fs::exists(path_))
        throw InputError(output.string(),
                         " is already there, with no checkpoint to resume. Choose another --out.");
    }
    if (fs::exists(path_)) resume();
  }

  std::int64_t run() {
    auto saved = started_;
    try {
      while (share_done() < 1 && time_left().value_or(Seconds(1)) > Seconds()) {
        advance();
        throw_if_interrupted();
        if (run_.now() - saved < run_.checkpoint_interval) continue;
        save();
        saved = run_.now();
      }
    } catch (const Interrupted&) {
      save();
      throw;
    }
    save();
    return steps_;
  }

 private:
  [[nodiscard]] double share_done() const {
    const double of_steps = static_cast<double>(steps_) / static_cast<double>(run_.steps);
    return run_.time_budget ? std::max(of_steps, spent_ / *run_.time_budget) : of_steps;
  }

  [[nodiscard]] std::optional<Seconds> time_left() const {
    if (run_.time_budget) return *run_.time_budget - spent_;
    if (run_.time_limit) return *run_.time_limit - (run_.now() - started_);
    return std::nullopt;
  }

  void advance() {
    const auto began = run_.now();
    steps_ +=
        trainer_.advance({derive_seed(run_.manifest.seed, iterations_), share_done()}, curves_);
    ++iterations_;
    spent_ += run_.now() - began;
    const auto steps = static_cast<double>(steps_);
    const double planned = run_.time_budget ? steps / share_done() : double(run_.steps);
    if (share_done() >= 1 || steps >= curves_.last_x() + planned / curve_points)
      curves_.close_point(steps);
    const auto status = [&] {
      return concat(run_.label, run_.label.empty() ? "" : ", ", "% won against ",
                    curves_.latest(rounds_won_curve));
    };
    control_.on_progress(
        {"Step", steps_,
         run_.steps == TrainingRun::endless ? std::nullopt : std::optional(run_.steps), status,
         time_left()});
  }

  void resume() {
    const NamedText file = read_file(path_, max_checkpoint_bytes);
    const Unsealed contents = unseal(file, formats::checkpoint);
    require_same_run(manifest_in(contents.header, path_), run_.manifest, run_.folder);
    const Json state = from_cbor(contents.payload);
    steps_ = state.at("steps");
    iterations_ = state.at("lessons");
    spent_ = Seconds(state.value("seconds", 0.0));
    curves_ = Curves(state.at("curves"));
    trainer_.load(state.at("trainer"));
    if (fs::exists(weights_path_) && !holds_our_weights())
      set_aside(weights_path_, control_.notify);
  }

  [[nodiscard]] bool holds_our_weights() const {
    try {
      return parse_weights(read_file(weights_path_, max_data_file_bytes)).layers ==
             trainer_.weights().layers;
    } catch (const InputError&) {
      return false;
    }
  }

  void save() const {
    Json progress{{"steps", steps_},
                  {"lessons", iterations_},
                  {"curves", curves_.json()},
                  {"trainer", trainer_.save()}};
    // Any other checkpoint is the same on every machine.
    if (run_.time_budget) progress["seconds"] = spent_.count();
    write_file(path_, sealed(header_with(run_.manifest, formats::checkpoint), cbor_of(progress)));

    Weights weights = trainer_.weights();
    weights.made_by = run_.command;
    // A finished run may be resumed in other words, and journals know the file by its hash.
    if (!holds_our_weights()) write_file(weights_path_, weights_bytes(weights));
    // Written once, since the user may edit it.
    if (!fs::exists(profile_path_))
      write_file(profile_path_, profile_text({{run_.kind, {{"weights", weights_path_.filename()}}},
                                              run_.command}));
    write_file(run_.folder / "curve.html",
               figures_page({"Training " + run_.kind, run_.command, {}, curves_.figures("steps")}));
  }

  Trainer& trainer_;
  const TrainingRun& run_;
  const JobControl& control_;
  fs::path path_;
  fs::path weights_path_;
  fs::path profile_path_;
  Descriptor lock_;
  Curves curves_;
  std::int64_t steps_ = 0;
  std::int64_t iterations_ = 0;
  Clock::time_point started_ = run_.now();
  Seconds spent_{};
};

}  // namespace

// What is not varied takes no random number, so that older runs resume with the same games.
Matchup draw_matchup(const std::vector<Matchup>& matchups, const Variety& variety, Random& random) {
  const auto happens = [&](double share) { return share > 0 && random.fraction() < share; };
  Matchup matchup = random.pick(matchups);
  if (happens(variety.unlike_share)) {
    std::vector<const Character*> others;
    for (const Matchup& another : matchups) {
      if (another.characters.p2.name != matchup.characters.p1.name)
        others.push_back(&another.characters.p2);
    }
    if (!others.empty()) matchup.characters.p2 = *random.pick(others);
  }
  if (happens(variety.other_rules_share))
    matchup.rules = matchup.rules == RuleSet::v4_50 ? RuleSet::v7_1 : RuleSet::v4_50;
  if (happens(variety.uneven_hp_share) && matchup.knockouts) {
    for (const Side side : both_sides) {
      int& hp = matchup.start_hp[side];
      hp = random.between((hp + 3) / 4, 2 * hp);
    }
  }
  if (happens(variety.short_round_share))
    matchup.round_frames =
        random.between((matchup.round_frames + 11) / 12, (matchup.round_frames + 1) / 2);
  if (random.fraction() >= variety.rebalanced_share) return matchup;
  const int spread = variety.widest_spread_percent > usual_spread_percent
                         ? random.between(usual_spread_percent, variety.widest_spread_percent)
                         : variety.widest_spread_percent;
  return rebalanced(std::move(matchup), random.next(), spread);
}

TrainingSetup training_setup(std::vector<Entrant> opponents, const std::vector<GameSpec>& games,
                             Catalogue& catalogue, std::uint64_t seed, const Workers& workers) {
  TrainingSetup setup{.opponents = std::move(opponents), .seed = seed, .workers = workers};
  for (const GameSpec& game : games) setup.matchups.push_back(matchup_for(game, catalogue));
  return setup;
}

std::optional<Manifest> checkpoint_manifest(const fs::path& folder) {
  const fs::path path = folder / "checkpoint";
  if (folder.empty() || !fs::exists(path)) return std::nullopt;
  const NamedText file = read_file(path, max_checkpoint_bytes);
  return manifest_in(unseal(file, formats::checkpoint).header, path);
}

ParameterValues resumed_settings(ParameterValues given, const std::optional<Manifest>& stored,
                                 std::string_view command) {
  return stored && stored->training && stored->command == command
             ? with_defaults(std::move(given), stored->training->settings)
             : given;
}

std::int64_t train(Trainer& trainer, const TrainingRun& run, const JobControl& control) {
  return TrainingLoop(trainer, run, control).run();
}

}  // namespace icebreaker
