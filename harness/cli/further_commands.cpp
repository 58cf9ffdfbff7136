#include "harness/cli/commands.hpp"
#include "harness/jobs/learning/training_workers.hpp"
#include "harness/jobs/official/official_match.hpp"

namespace icebreaker {

std::string add_further_commands(CommandList& list) {
  add_play_command(list);
  add_socket_commands(list);
  add_tune_command(list);
  add_train_commands(list);
  add_entry_commands(list);
  add_character_commands(list);
  add_sound_commands(list);
  add_bench_command(list);
  return {};
}

RatingResult official_match(const RatingConfig& config, const JobControl& control) {
  return run_official_match(config, control);
}

std::function<Json(const Json&)> further_work() {
  return [host = std::make_shared<TrainingHost>()](const Json& request) {
    return host->answer(request);
  };
}

}  // namespace icebreaker
