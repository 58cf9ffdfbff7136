#include "harness/cli/training_run.hpp"

#include "agents/former_names.hpp"
#include "harness/cli/console.hpp"
#include "simulator/text/text.hpp"

namespace icebreaker {

Course course_for(const RunOptions& options, const Schedule& schedule, Catalogue& catalogue) {
  Course course{.opponents = schedule.entrants, .seed = options.seed, .crew = crew_for(options)};
  for (const GameSpec& game : schedule.games)
    course.matchups.push_back(matchup_for(game, catalogue));
  return course;
}

Json course_settings(const Schedule& schedule, const Parameters& parameters, Catalogue& catalogue) {
  Json settings{{"seed", schedule.seed}, {"opponents", Json::array()}};
  for (const Entrant& opponent : schedule.entrants) settings["opponents"].push_back(opponent.typed);
  for (const Parameter& parameter : parameters.declared())
    settings[to_text(first_name(parameters.owner(), parameter.name))] = parameter.value;
  settings.update(contents_json(schedule, catalogue));
  return settings;
}

std::int64_t train_aloud(Trainer& trainer, TrainingRun run, const std::string& label) {
  Progress progress(run.steps == TrainingRun::endless ? std::nullopt : std::optional(run.steps),
                    "Step");
  run.notify = tell;
  run.on_progress = [&](std::int64_t steps, const Curves& curves,
                        std::optional<TrainingRun::Seconds> most_time_left) {
    if (progress.due())
      progress.show(steps,
                    concat(label, label.empty() ? "" : ", ", "% won against ",
                           curves.latest(rounds_won_curve)),
                    most_time_left);
  };
  return train(trainer, run);
}

std::optional<TrainingRun::Seconds> seconds_in(std::optional<double> minutes) {
  if (!minutes) return std::nullopt;
  return TrainingRun::Seconds(60 * *minutes);
}

}  // namespace icebreaker
