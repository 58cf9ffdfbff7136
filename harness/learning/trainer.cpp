#include "harness/learning/trainer.hpp"

#include "agents/sealed_file.hpp"
#include "harness/games/journal.hpp"
#include "harness/report/pages.hpp"
#include "harness/support/interrupt.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = TrainingRun::Seconds;

constexpr FileFormat format{"icebreaker-checkpoint", 1};
constexpr std::size_t max_checkpoint_bytes = 1 << 30;
constexpr int curve_points = 100;

class Session {
 public:
  Session(Trainer& trainer, const TrainingRun& run)
      : trainer_(trainer),
        run_(run),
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
  [[nodiscard]] double share_done() const {
    const double of_steps = static_cast<double>(steps_) / static_cast<double>(run_.steps);
    return run_.time_budget ? std::max(of_steps, spent_ / *run_.time_budget) : of_steps;
  }

  [[nodiscard]] std::optional<Seconds> time_left() const {
    if (run_.time_budget) return *run_.time_budget - spent_;
    if (run_.time_limit) return *run_.time_limit - (Clock::now() - started_);
    return std::nullopt;
  }

  void advance() {
    const auto began = Clock::now();
    steps_ += trainer_.advance(
        {derive_seed(run_.settings.at("seed"), lessons_), share_done(), run_.steps - steps_},
        curves_);
    ++lessons_;
    spent_ += Clock::now() - began;
    const auto steps = static_cast<double>(steps_);
    const double planned = run_.time_budget ? steps / share_done() : double(run_.steps);
    if (share_done() >= 1 || steps >= curves_.last_x() + planned / curve_points)
      curves_.close_point(steps);
    run_.on_progress(steps_, curves_, time_left());
  }

  void resume() {
    const NamedText file = read_file(path_, max_checkpoint_bytes);
    const Unsealed contents = unseal(file, format);
    require_same_settings(contents.header, run_.settings, run_.folder);
    const Json state = Json::from_cbor(contents.payload);
    steps_ = state.at("steps");
    lessons_ = state.at("lessons");
    spent_ = Seconds(state.value("seconds", 0.0));
    curves_ = Curves(state.at("curves"));
    trainer_.load(state.at("trainer"));
    if (fs::exists(weights_path_) && !holds_our_weights()) set_aside(weights_path_, run_.notify);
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
    Json header = envelope(format);
    header["settings"] = run_.settings;
    Json progress{{"steps", steps_},
                  {"lessons", lessons_},
                  {"curves", curves_.json()},
                  {"trainer", trainer_.save()}};
    // Any other checkpoint is the same on every machine.
    if (run_.time_budget) progress["seconds"] = spent_.count();
    std::string state;
    Json::to_cbor(progress, state);
    write_file(path_, sealed(std::move(header), state));

    Weights weights = trainer_.weights();
    weights.made_by = run_.command;
    write_file(weights_path_, weights_bytes(weights));
    // Written once, since the user may edit it.
    if (!fs::exists(profile_path_))
      write_file(profile_path_, profile_text({{run_.kind, {{"weights", weights_path_.filename()}}},
                                              run_.command}));
    write_file(run_.folder / "curve.html",
               figures_page({"Training " + run_.kind, run_.command, {}, curves_.figures("steps")}));
  }

  Trainer& trainer_;
  const TrainingRun& run_;
  fs::path path_;
  fs::path weights_path_;
  fs::path profile_path_;
  Descriptor lock_;
  Curves curves_;
  std::int64_t steps_ = 0;
  std::int64_t lessons_ = 0;
  Clock::time_point started_ = Clock::now();
  Seconds spent_{};
};

}  // namespace

Json checkpoint_settings(const fs::path& folder) {
  if (!fs::exists(folder / "checkpoint")) return Json::object();
  const NamedText file = read_file(folder / "checkpoint", max_checkpoint_bytes);
  return unseal(file, format).header.value("settings", Json::object());
}

std::int64_t train(Trainer& trainer, const TrainingRun& run) { return Session(trainer, run).run(); }

}  // namespace icebreaker
