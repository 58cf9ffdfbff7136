#include "harness/jobs/ladder/admission.hpp"

#include "harness/base/support/scratch_folder.hpp"
#include "harness/game/strict/agent_process_seat.hpp"
#include "harness/lineup/catalogue/bot_file.hpp"
#include "harness/lineup/entrants/installation.hpp"
#include "harness/lineup/submissions/submissions.hpp"
#include "harness/runs/runner/run_setup.hpp"
#include "harness/runs/runner/worker.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

std::vector<std::string> agents_so_far(const RatingConfig& config) {
  return journalled_manifest(config.out).value_or(Manifest()).agents;
}

class Trials {
 public:
  Trials(const RatingConfig& config, Catalogue& catalogue, const JobControl& control)
      : config_(config), catalogue_(catalogue), control_(control) {}

  // Why it cannot play, if it cannot.
  std::optional<std::string> failure_of(const std::string& typed) {
    if (!admitted_) admitted_ = agents_so_far(config_);
    if (std::ranges::count(*admitted_, as_utf8(typed)) > 0) return std::nullopt;
    // These are no fault of the entrant's.
    if (names_jar(typed)) Installation(config_.venue.ice).require_engine_for(config_.terms.rules);
    if (names_python_bot(typed)) find_interpreter(config_.venue.python);
    GameOrder order{.game = games_from(config_, catalogue_, 1).front()};
    order.game.rounds = 1;
    order.game.round_frames = trial_frames;
    try {
      order.entrants = {find_entrant(typed, config_.venue), find_entrant("random", config_.venue)};
    } catch (const CannotConfine&) {
      throw;
    } catch (const InputError& error) {
      return error.what();
    }
    control_.notify(concat("Trying ", typed, "."));
    if (!worker_) worker_.emplace(venue_for(config_, logs_.emplace().path()));
    const GameRecord trial = worker_->play(order);
    const std::optional<Fault>& fault = trial.result.fault;
    const bool finished_its_round = trial.forfeited() && !trial.forfeited(0);
    if (!fault || fault->rule != Rule::runs || finished_its_round) return std::nullopt;
    return concat("in a short trial it ", fault->cause, fault->cause.ends_with('.') ? "" : ".");
  }

  void require_to_play(const std::string& typed) {
    if (!names_jar_by_path(typed)) return;
    find_entrant(typed, config_.venue);
    if (const std::optional<std::string> failure = failure_of(typed))
      throw InputError(typed, " cannot play: ", *failure);
  }

 private:
  static constexpr int trial_frames = 3 * frames_per_second;

  const RatingConfig& config_;
  Catalogue& catalogue_;
  const JobControl& control_;
  std::optional<std::vector<std::string>> admitted_;
  std::optional<ScratchFolder> logs_;
  std::optional<Worker> worker_;
};

// Another build may have found other bots in the folder. Its run goes on with those.
void keep_earlier_choices(const fs::path& folder, const RatingConfig& config, Latecomers latecomers,
                          Submissions& found) {
  if (!has_games_of_another_build(config.out)) return;
  const auto entry_of = [&](const std::string& agent) {
    const fs::path place = normal_path(agent);
    const fs::path collection = normal_path(as_utf8(folder));
    const bool is_path = agent.find('/') != std::string::npos || is_bot_by_name(agent);
    return is_path && is_inside(place, collection) ? *place.lexically_relative(collection).begin()
                                                   : fs::path();
  };
  std::map<fs::path, std::string> chosen;
  for (const std::string& agent : agents_so_far(config)) {
    if (!entry_of(agent).empty()) chosen.emplace(entry_of(agent), agent);
  }
  std::map<fs::path, std::string> agents = chosen;
  for (const std::string& agent : found.agents) {
    const fs::path entry = entry_of(as_utf8(agent));
    const auto earlier = chosen.find(entry);
    if (earlier == chosen.end() ? latecomers == Latecomers::may_join
                                : earlier->second == as_utf8(agent)) {
      agents[entry] = agent;
    } else {
      found.warnings.push_back(concat(agent,
                                      " is left out: an earlier release began this run without "
                                      "it. To enter it, choose another --out."));
    }
  }
  found.agents.clear();
  for (const auto& [entry, agent] : agents) found.agents.push_back(agent);
}

}  // namespace

void confine(RatingConfig& config, const std::vector<std::string>& words) {
  for (const std::string& word : words) {
    if (!config.unconfined && names_submissions(word))
      config.venue.submissions[normal_path(word)] = find_submissions(word).files_used;
  }
  describe_bots_with([venue = config.venue](const fs::path& path, const std::string& bot) {
    const std::optional<Submission> submission = submission_at(path, venue);
    if (submission && !submission->holds(path))
      throw InputError(path.string(), " links to ", bot, ", which is not part of it.");
    return submission
               ? std::optional(describe_bot_in_a_process(bot, host_setup_for(submission, venue)))
               : std::nullopt;
  });
}

Admission admit(const std::vector<std::string>& typed, const RatingConfig& config,
                Catalogue& catalogue, const JobControl& control, Latecomers latecomers) {
  Trials trials(config, catalogue, control);
  Admission admission;
  for (const std::string& word : typed) {
    if (!names_submissions(word)) {
      trials.require_to_play(word);
      admission.agents.push_back(word);
      continue;
    }
    Submissions found = find_submissions(word);
    keep_earlier_choices(word, config, latecomers, found);
    if (admission.agents.size() + found.agents.size() > max_entrants)
      throw InputError(word, " makes over ", max_entrants,
                       " entrants, the most in a run. Split it.");
    const std::size_t before = admission.agents.size();
    for (const std::string& agent : found.agents) {
      if (const std::optional<std::string> failure = trials.failure_of(agent)) {
        found.warnings.push_back(concat(agent, " is left out: ", *failure));
      } else {
        admission.agents.push_back(agent);
      }
    }
    if (admission.agents.size() == before) {
      for (const std::string& warning : found.warnings) control.warn(warning);
      throw InputError(
          "No submission in ", word,
          " can play. If that is one student's folder, give the folder that holds them all.");
    }
    std::ranges::move(found.warnings, std::back_inserter(admission.warnings));
  }
  return admission;
}

std::vector<std::string> tried_singly(const std::vector<std::string>& typed,
                                      const RatingConfig& config, Catalogue& catalogue,
                                      const JobControl& control) {
  Trials trials(config, catalogue, control);
  for (const std::string& word : typed) trials.require_to_play(word);
  return typed;
}

std::vector<int> admit_latecomers(std::vector<std::string>& agents, const RatingConfig& config,
                                  bool first_keeps_its_place) {
  const Manifest stored = journalled_manifest(config.out).value_or(Manifest());
  std::vector<std::string> order = stored.agents;
  std::vector<std::string> newcomers = agents;
  for (std::string& agent : order) {
    const auto found = std::ranges::find(newcomers, agent, as_utf8);
    if (found == newcomers.end()) return {};
    agent = *found;
    newcomers.erase(found);
  }
  if (order.size() < 2 || (first_keeps_its_place && order.front() != agents.front())) return {};
  std::vector<int> joined;
  const Manifest::Rating rating = stored.rating.value_or(Manifest::Rating());
  for (const int count : rating.joined) {
    if (count > (joined.empty() ? 1 : joined.back()) && count < std::ssize(order))
      joined.push_back(count);
  }
  if (!newcomers.empty()) joined.push_back(static_cast<int>(order.size()));
  if (joined.empty()) return {};
  order.insert(order.end(), newcomers.begin(), newcomers.end());
  agents = std::move(order);
  return joined;
}

}  // namespace icebreaker
