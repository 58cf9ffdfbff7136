#include "harness/learning/trainer.hpp"

#include "agents/sealed_file.hpp"
#include "harness/games/journal.hpp"
#include "harness/support/interrupt.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

using Clock = std::chrono::steady_clock;

constexpr FileFormat format{"icebreaker-checkpoint", 1};
constexpr std::size_t max_checkpoint_bytes = 1 << 30;
constexpr int curve_points = 100;

class Session {
 public:
  Session(Trainer& trainer, const TrainingRun& run)
      : trainer_(trainer),
        run_(run),
        path_(run.folder / "checkpoint"),
        lock_(open_alone(run.folder / "lock")) {
    if (fs::exists(path_)) resume();
  }

  std::int64_t run() {
    const auto started = Clock::now();
    auto saved = started;
    try {
      while (steps_ < run_.steps &&
             (!run_.time_limit || Clock::now() - started < *run_.time_limit)) {
        advance();
        if (Clock::now() - saved < run_.checkpoint_interval) continue;
        save();
        saved = Clock::now();
      }
    } catch (const Interrupted&) {
      save();
      throw;
    }
    save();
    return steps_;
  }

 private:
  void advance() {
    const std::uint64_t seed = derive_seed(run_.settings.at("seed"), lessons_);
    steps_ += trainer_.advance(seed, static_cast<double>(steps_) / static_cast<double>(run_.steps),
                               curves_);
    ++lessons_;
    if (steps_ >= run_.steps ||
        static_cast<double>(steps_) >=
            curves_.last_x() + static_cast<double>(run_.steps) / curve_points)
      curves_.close_point(static_cast<double>(steps_));
    run_.on_progress(steps_, curves_);
  }

  void resume() {
    const NamedText file = read_file(path_, max_checkpoint_bytes);
    const Unsealed contents = unseal(file, format);
    require_same_settings(contents.header, run_.settings, run_.folder);
    const Json state = Json::from_cbor(contents.payload);
    steps_ = state.at("steps");
    lessons_ = state.at("lessons");
    curves_ = Curves(state.at("curves"));
    trainer_.load(state.at("trainer"));
  }

  void save() const {
    Json header = envelope(format);
    header["settings"] = run_.settings;
    std::string state;
    Json::to_cbor({{"steps", steps_},
                   {"lessons", lessons_},
                   {"curves", curves_.json()},
                   {"trainer", trainer_.save()}},
                  state);
    write_file(path_, sealed(std::move(header), state));

    Weights weights = trainer_.weights();
    weights.made_by = run_.command;
    const std::string name = run_.kind + ".net";
    write_file(run_.folder / name, weights_bytes(weights));
    write_file(run_.folder / (run_.kind + ".json"),
               profile_text({{run_.kind, {{"weights", name}}}, run_.command}));
    write_file(run_.folder / "curve.html",
               figures_page({"Training " + run_.kind, run_.command, {}, curves_.figures("steps")}));
  }

  Trainer& trainer_;
  const TrainingRun& run_;
  fs::path path_;
  Descriptor lock_;
  Curves curves_;
  std::int64_t steps_ = 0;
  std::int64_t lessons_ = 0;
};

}  // namespace

std::int64_t train(Trainer& trainer, const TrainingRun& run) { return Session(trainer, run).run(); }

}  // namespace icebreaker
