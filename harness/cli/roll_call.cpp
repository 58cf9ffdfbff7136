#include "harness/cli/roll_call.hpp"

#include "harness/cli/console.hpp"
#include "harness/cli/run_setup.hpp"
#include "harness/games/worker.hpp"
#include "harness/lineup/installation.hpp"
#include "harness/lineup/submissions.hpp"
#include "harness/support/scratch_folder.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

Json settings_so_far(const EventOptions& options) {
  return options.out.empty() ? Json::object()
                             : journalled_settings(fs::path(options.out) / "journal.jsonl");
}

std::vector<std::string> agents_in(const Json& settings) {
  std::vector<std::string> agents;
  for (const Json& agent : settings.value("agents", Json::array())) {
    if (agent.is_string()) agents.push_back(agent);
  }
  return agents;
}

class Trials {
 public:
  Trials(const EventOptions& options, Catalogue& catalogue)
      : options_(options), catalogue_(catalogue) {}

  // Why it cannot play, if it cannot.
  std::optional<std::string> failure_of(const std::string& typed) {
    if (!admitted_) admitted_ = agents_in(settings_so_far(options_));
    if (std::ranges::count(*admitted_, as_journalled(typed)) > 0) return std::nullopt;
    // These are no fault of the entrant's.
    if (names_jar(typed)) Installation(options_.venue.ice).require_engine_for(options_.terms.rules);
    if (names_python_bot(typed)) find_interpreter(options_.venue.python);
    GameOrder order{.game = games_from(options_, catalogue_, 1).front()};
    order.game.rounds = 1;
    order.game.round_frames = trial_frames;
    try {
      order.entrants = {find_entrant(typed, options_.venue),
                        find_entrant("random", options_.venue)};
    } catch (const CannotConfine&) {
      throw;
    } catch (const InputError& error) {
      return error.what();
    }
    tell(concat("Trying ", typed, "."));
    if (!worker_) worker_.emplace(venue_for(options_, logs_.emplace().path()));
    const GameRecord trial = worker_->play(order);
    const std::optional<Fault>& fault = trial.result.fault;
    const bool finished_its_round = trial.forfeited() && !trial.forfeited(0);
    if (!fault || fault->rule != Rule::runs || finished_its_round) return std::nullopt;
    return concat("in a short trial it ", fault->cause, fault->cause.ends_with('.') ? "" : ".");
  }

  void require_to_play(const std::string& typed) {
    if (!names_jar_by_path(typed)) return;
    find_entrant(typed, options_.venue);
    if (const std::optional<std::string> failure = failure_of(typed))
      throw InputError(typed, " cannot play: ", *failure);
  }

 private:
  static constexpr int trial_frames = 3 * frames_per_second;

  const EventOptions& options_;
  Catalogue& catalogue_;
  std::optional<std::vector<std::string>> admitted_;
  std::optional<ScratchFolder> logs_;
  std::optional<LocalWorker> worker_;
};

// Another build may have found other bots in the folder. Its run goes on with those.
void keep_earlier_choices(const fs::path& folder, const EventOptions& options,
                          Latecomers latecomers, Submissions& found) {
  if (options.out.empty() || !has_games_of_another_build(fs::path(options.out) / "journal.jsonl"))
    return;
  const auto entry_of = [&](const std::string& agent) {
    const fs::path place = normal_path(agent);
    const fs::path collection = normal_path(as_journalled(folder));
    const bool is_path = agent.find('/') != std::string::npos || is_bot_by_name(agent);
    return is_path && is_inside(place, collection) ? *place.lexically_relative(collection).begin()
                                                   : fs::path();
  };
  std::map<fs::path, std::string> chosen;
  for (const std::string& agent : agents_in(settings_so_far(options))) {
    if (!entry_of(agent).empty()) chosen.emplace(entry_of(agent), agent);
  }
  std::map<fs::path, std::string> agents = chosen;
  for (const std::string& agent : found.agents) {
    const fs::path entry = entry_of(as_journalled(agent));
    const auto earlier = chosen.find(entry);
    if (earlier == chosen.end() ? latecomers == Latecomers::may_join
                                : earlier->second == as_journalled(agent)) {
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

Roll call_roll(const std::vector<std::string>& typed, const EventOptions& options,
               Catalogue& catalogue, Latecomers latecomers) {
  Trials trials(options, catalogue);
  Roll roll;
  for (const std::string& word : typed) {
    if (!names_submissions(word)) {
      trials.require_to_play(word);
      roll.agents.push_back(word);
      continue;
    }
    Submissions found = find_submissions(word);
    keep_earlier_choices(word, options, latecomers, found);
    if (roll.agents.size() + found.agents.size() > max_entrants)
      throw InputError(word, " makes over ", max_entrants,
                       " entrants, the most in a run. Split it.");
    const std::size_t before = roll.agents.size();
    for (const std::string& agent : found.agents) {
      if (const std::optional<std::string> failure = trials.failure_of(agent)) {
        found.warnings.push_back(concat(agent, " is left out: ", *failure));
      } else {
        roll.agents.push_back(agent);
      }
    }
    if (roll.agents.size() == before) {
      std::ranges::for_each(found.warnings, warn);
      throw InputError("No submission in ", word, " can play.");
    }
    std::ranges::move(found.warnings, std::back_inserter(roll.warnings));
  }
  return roll;
}

std::vector<std::string> tried_singly(const std::vector<std::string>& typed,
                                      const EventOptions& options, Catalogue& catalogue) {
  Trials trials(options, catalogue);
  for (const std::string& word : typed) trials.require_to_play(word);
  return typed;
}

std::vector<int> admit_latecomers(std::vector<std::string>& agents, const EventOptions& options,
                                  bool first_keeps_its_place) {
  const Json settings = settings_so_far(options);
  std::vector<std::string> order = agents_in(settings);
  std::vector<std::string> newcomers = agents;
  for (std::string& agent : order) {
    const auto found = std::ranges::find(newcomers, agent, as_journalled);
    if (found == newcomers.end()) return {};
    agent = *found;
    newcomers.erase(found);
  }
  if (order.size() < 2 || (first_keeps_its_place && order.front() != agents.front())) return {};
  std::vector<int> joined;
  for (const Json& count : settings.value("joined", Json::array())) {
    if (count.is_number_integer() && count > (joined.empty() ? 1 : joined.back()) &&
        count < order.size())
      joined.push_back(count);
  }
  if (!newcomers.empty()) joined.push_back(static_cast<int>(order.size()));
  if (joined.empty()) return {};
  order.insert(order.end(), newcomers.begin(), newcomers.end());
  agents = std::move(order);
  return joined;
}

}  // namespace icebreaker
