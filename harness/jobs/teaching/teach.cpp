#include "harness/jobs/teaching/teach.hpp"

#include <boost/algorithm/string/case_conv.hpp>
#include <fstream>

#include "agents/formats/prompt_json.hpp"
#include "agents/neural/prompt_policy.hpp"
#include "agents/portable_math.hpp"
#include "agents/style_reward.hpp"
#include "harness/base/support/interrupt.hpp"
#include "harness/base/support/scratch_folder.hpp"
#include "harness/base/support/thread_pool.hpp"
#include "harness/game/referee/controls_seat.hpp"
#include "harness/game/referee/referee.hpp"
#include "harness/jobs/ladder/summary.hpp"
#include "harness/runs/runner/run_setup.hpp"
#include "harness/runs/runner/seating.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

// Writes a row for each of its choices.
class TeachingSeat : public ControlsSeat {
 public:
  TeachingSeat(const SharedGame& shared, Side side, const AgentSpec& agent, std::string instruction)
      : ControlsSeat(shared, side, {Observation::prompt, Stepping::command_center}),
        matchup_(shared.matchup),
        side_(side),
        policy_(agent, shared.matchup, side),
        instruction_(std::move(instruction)) {}

  void begin_game(const GameData& /*game*/, const Matchup& /*matchup*/, Side /*side*/,
                  std::uint64_t seed) override {
    random_ = Random(seed);
  }

  void announce(const Announcement& announcement) override {
    constexpr int samples_indent = 4;
    ControlsSeat::announce(announcement);
    if (!waits()) return;
    const Prompt prompt = prompt_of(announcement.shown.state, matchup_, side_);
    const int action = draw_weighted(policy_.chances(prompt), random_);
    take(action);
    rows += json_text({{"instruction", instruction_},
                       {"input", json_text(prompt_json(prompt), samples_indent)},
                       {"output", name_of(gym_actions[action])}});
    rows += '\n';
  }

  std::string rows;

 private:
  const Matchup& matchup_;
  Side side_;
  PromptPolicy policy_;
  std::string instruction_;
  Random random_{0};
};

// It takes the place of `path` only once it is whole.
class GrowingFile {
 public:
  explicit GrowingFile(fs::path path)
      : path_(std::move(path)), part_(concat(path_.string(), ".", getpid(), ".part")) {
    if (fs::exists(path_) && !fs::is_regular_file(path_))
      throw InputError(path_.string(),
                       " is not a file. Give --out a file's name, such as rows.jsonl.");
    make_folder(fs::absolute(path_).parent_path());
    stream_.open(part_, std::ios::binary);
    add({});
  }
  GrowingFile(const GrowingFile&) = delete;
  GrowingFile& operator=(const GrowingFile&) = delete;
  ~GrowingFile() {
    std::error_code already_gone;
    fs::remove(part_, already_gone);
  }

  void add(std::string_view text) {
    if (!(stream_ << text << std::flush))
      throw InputError("Cannot write to ", path_.string(), ". Make room, or choose another --out.");
  }
  void finish(const Notify& notify) {
    if (fs::exists(path_)) set_aside(path_, notify);
    fs::rename(part_, path_);
  }

 private:
  fs::path path_;
  fs::path part_;
  std::ofstream stream_;
};

Archetype archetype_in(const AgentSpec& agent) {
  Parameters parameters(agent.name, agent.values);
  return read_archetype(parameters, {});
}

// The sample's own words for a style are these.
std::string usual_instruction(Archetype archetype) {
  std::string text = "You are the best in a 2D fighting game. Reply with only one move.";
  if (archetype == Archetype::none) return text;
  return concat(text, " Follow ", boost::to_upper_copy(to_text(name_of(archetype))),
                " fighting style.");
}

struct TaughtGame {
  GameOrder order;
  Side side = Side::p1;
  Matchup matchup;
  GameResult result;
  std::string rows;
};

void play_taught(TaughtGame& game, const std::string& instruction, Seating& seating) {
  const GameOrder& order = game.order;
  const PerSide<std::string> names{order.entrants.p1.shown_name, order.entrants.p2.shown_name};
  const SharedGame shared(game.matchup, names);
  TeachingSeat teacher(
      shared, game.side,
      order.entrants[game.side].profiles().agent_for(order.game.characters[game.side], false),
      instruction);
  const std::shared_ptr<Seat> opponent = seating.seat_for(order, other(game.side));
  PerSide<Seat*> seats{opponent.get(), opponent.get()};
  seats[game.side] = &teacher;
  game.result = play_game({game.matchup, names, order.seed}, seats);
  if (const std::optional<Fault>& fault = game.result.fault)
    throw InputError("In game ", order.number + 1, ", ", order.entrants[fault->side].name(), " ",
                     fault->cause, "\nMend it, or give --against another opponent.");
  game.rows = std::move(teacher.rows);
}

}  // namespace

Table run_teaching(TeachConfig config, const JobControl& control) {
  constexpr int games_in_hand = 4;  // For each thread.
  const StopScope stop(control.stop);
  Catalogue catalogue(config.venue, control.notify);
  const Entrant teacher = find_entrant(one_of_ours(config.agent), config.venue);
  const Archetype archetype = archetype_in(teacher.profiles().general.agent);
  for (const std::string& name : catalogue.names()) {
    if (config.characters.empty() && archetype != Archetype::none &&
        archetype_of(name) == archetype)
      config.characters = {name};
  }
  if (config.instruction.empty()) config.instruction = usual_instruction(archetype);
  const std::vector<GameSpec> games = games_from(config, catalogue, 1);
  const std::vector<Entrant> opponents = find_entrants(config.against, config.venue, {}, control);
  for (const std::string& warning : lineup_warnings(opponents, config, control))
    control.warn(warning);

  GrowingFile file(config.out);
  const ScratchFolder logs;
  const int threads = workers_for(config).jobs;
  ThreadPool pool(threads);
  Seating seating(venue_for(config, logs.path()));
  Score score;
  std::int64_t rows = 0;
  for (int number = 0; number < config.games;) {
    std::vector<TaughtGame> batch;
    // Sides alternate fastest, then characters, then opponents.
    for (; number < config.games && std::ssize(batch) < std::int64_t{games_in_hand} * threads;
         ++number) {
      const Side side = both_sides[number % 2];
      const GameSpec& game = games[number / 2 % games.size()];
      GameOrder order{.number = number,
                      .game = side == Side::p1 ? game : game.swapped(),
                      .seed = derive_seed(config.seed, number)};
      order.entrants[side] = teacher;
      order.entrants[other(side)] = opponents[number / 2 / games.size() % opponents.size()];
      batch.push_back({order, side, matchup_for(order.game, catalogue)});
    }
    std::atomic<std::size_t> next = 0;
    pool.run([&](int /*thread*/) {
      for (std::size_t i = next++; i < batch.size(); i = next++)
        play_taught(batch[i], config.instruction, seating);
    });
    for (const TaughtGame& game : batch) {
      file.add(game.rows);
      rows += std::ranges::count(game.rows, '\n');
      score.add(game.result.rounds, game.side, game.order.game);
    }
    control.on_progress({"Game", number, config.games, [&] { return concat(rows, " rows"); }});
  }
  file.finish(control.notify);
  std::string characters;
  for (const GameSpec& game : games) characters += (characters.empty() ? "" : ", ") + game.label();
  return {"Rows in " + config.out,
          {"teacher", "character", "games", "rows", "rounds won", "HP margin"},
          {{teacher.name(), characters, to_text(config.games), to_text(rows), win_rate_text(score),
            margin_text(score)}}};
}

}  // namespace icebreaker
