// After ReiwaThunder, the 2019 champion. Its seven controllers are profiles of this one agent.
#include "agents/agent_table.hpp"
#include "agents/minimax/outcomes.hpp"
#include "agents/prediction/current_rules.hpp"
#include "agents/prediction/move_agent.hpp"
#include "agents/prediction/position.hpp"
#include "agents/search/uct.hpp"

namespace icebreaker {
namespace {

enum class Judge : std::uint8_t { worst, worst_if_damage, mean, ucb };
enum class Guarding : std::uint8_t { first, when_threatened, never };

constexpr int corner_room = 100;
constexpr int close_distance = 200;
// Among equal worst cases, the better average wins.
constexpr double tie_break = 0.01;

bool is_yes(Parameters& p, const char* name, const char* help) {
  return p.choice(name, {"no", "yes"}, help) == 1;
}

Judge read_judge(Parameters& p, const char* name, const char* help) {
  return static_cast<Judge>(p.choice(name, {"worst", "worst-if-damage", "mean", "ucb"}, help));
}

struct Settings {
  explicit Settings(Parameters& p)
      : hitting(read_judge(p, "hitting", "how attacks are ranked")),
        moving(read_judge(p, "moving", "how ways of closing in are ranked")),
        guarding(static_cast<Guarding>(p.choice("guards", {"first", "when-threatened", "never"},
                                                "first guards when cornered or getting up"))),
        escapes(is_yes(p, "escapes", "whether it backs away when all else loses")),
        jumps(is_yes(p, "jumps", "whether it also jumps straight up, and attacks on the way in")),
        hurries(
            is_yes(p, "hurries", "whether it leaves out retreating moves and AIR_FA and AIR_FB")),
        frames(p.count("frames", 50, {10, 240}, "frames that a move is followed for")),
        risk(p.weight("risk", 10, {0, 60}, "HP that it accepts losing, to attack or close in")),
        thrift(p.weight("thrift", 0.4, {0, 1}, "HP that a point of energy is worth")) {}

  Judge hitting;
  Judge moving;
  Guarding guarding;
  bool escapes;
  bool jumps;
  bool hurries;
  int frames;
  double risk;
  double thrift;
};

struct Choice {
  Action move = Action::stand;
  double score = 0;
};

class Minimax : public MoveAgent, Playouts {
 public:
  explicit Minimax(Parameters& parameters) : settings_(parameters), uct_(parameters, 200) {}

  void initialize(const GameData& game, Side side) override {
    MoveAgent::initialize(game, side);
    rules_ = std::make_unique<CurrentRules>(timeline());
    batch_ = std::make_unique<Batch>(rules_->get());
  }

 private:
  struct Groups {
    ActionList hitting, moving, escaping;
  };

  Action choose(const State& now, const ActionList& options, const Deadline& deadline) override {
    rules_->get();
    now_ = &now;
    outcomes_ = {};
    const Position position(now, matchup(), side(), options);
    if (const std::optional<Action> guard = urgent_guard(position)) return *guard;
    const Groups groups = split(options, deadline);
    const std::optional<Choice> hit = best_of(groups.hitting, settings_.hitting, deadline);
    if (hit && hit->score >= -settings_.risk) return hit->move;
    const std::optional<Choice> move = best_of(groups.moving, settings_.moving, deadline);
    if (move && move->score >= -settings_.risk) return move->move;
    std::optional<Choice> least_bad = best_of(groups.escaping, Judge::worst, deadline);
    for (const std::optional<Choice>& choice : {move, hit}) {
      if (choice && (!least_bad || choice->score > least_bad->score)) least_bad = choice;
    }
    return least_bad ? least_bad->move : options.front();
  }

  [[nodiscard]] std::optional<Action> urgent_guard(const Position& position) const {
    const bool pressed =
        position.distance < close_distance && position.foe.stance != Stance::down &&
        (position.self.stance == Stance::down || (position.room < corner_room && position.threat));
    const bool wanted = settings_.guarding == Guarding::first
                            ? pressed
                            : settings_.guarding == Guarding::when_threatened && position.threat;
    if (!wanted || !position.can(position.guard())) return std::nullopt;
    return position.guard();
  }

  Groups split(const ActionList& options, const Deadline& deadline) {
    Groups groups;
    for (const Action move : options) {
      const Motion& motion = character()[move];
      const bool attacks = command_for(move).button != key::none;
      const bool retreats = !attacks && motion.speed_x < 0;
      if (settings_.hurries && (retreats || move == Action::air_fa || move == Action::air_fb))
        continue;
      if (attacks) {
        if (deadline.passed()) continue;
        if (outcome(move).worst_when_damaging && outcome(move).unopposed > 0) {
          groups.hitting.push_back(move);
        } else if (settings_.jumps && motion.speed_x > 0 && motion.cost() <= 0) {
          groups.moving.push_back(move);
        }
      } else if (motion.speed_x > 0 || move == Action::air ||
                 (settings_.jumps && move == Action::jump)) {
        groups.moving.push_back(move);
      } else if (retreats ? settings_.escapes
                          : move >= Action::stand_guard && settings_.guarding != Guarding::never) {
        groups.escaping.push_back(move);
      }
    }
    return groups;
  }

  const Outcome& outcome(Action move) {
    std::optional<Outcome>& known = outcomes_[index_of(move)];
    if (!known) known = outcome_of(move, *now_, matchup(), side(), settings_.frames, *batch_);
    return *known;
  }

  double score(Action move, Judge judge) {
    const Outcome& result = outcome(move);
    const double value = judge == Judge::worst ? result.worst
                         : judge == Judge::worst_if_damage
                             ? result.worst_when_damaging.value_or(result.worst)
                             : result.mean;
    const Motion& motion = character()[move];
    return value + tie_break * (result.mean + motion.speed_x) - settings_.thrift * motion.cost();
  }

  std::optional<Choice> best_of(const ActionList& moves, Judge judge, const Deadline& deadline) {
    if (moves.empty()) return std::nullopt;
    if (judge == Judge::ucb) {
      // Seeded by the frame, so that like the other judges it needs no seed of its own.
      random_ = Random(now_->frame);
      replies_ =
          affordable_actions(matchup().characters[other(side())], now_->fighters[other(side())]);
      const Action move = uct_.search(moves, *this, deadline, random_);
      return Choice{move, score(move, Judge::mean)};
    }
    std::optional<Choice> best;
    for (const Action move : moves) {
      const double value = score(move, judge);
      if (!best || value > best->score) best = {move, value};
    }
    return best;
  }

  int play(std::span<const Action> opening) override {
    boost::container::static_vector<Move, 2> ours;
    for (const Action action : opening) ours.push_back(brief_move(action, character()));
    const std::array theirs{
        brief_move(random_.pick(replies_), matchup().characters[other(side())])};
    PerSide<Strategy> strategies{{.plan = theirs}, {.plan = theirs}};
    strategies[side()].plan = {ours.data(), ours.size()};
    State state = *now_;
    PerSide<Pilot> pilots{};
    icebreaker::play(state, pilots, matchup(), strategies, settings_.frames);
    return hp_swing(*now_, state, side());
  }

  Settings settings_;
  Uct uct_;
  std::unique_ptr<CurrentRules> rules_;
  std::unique_ptr<Batch> batch_;
  const State* now_ = nullptr;
  std::array<std::optional<Outcome>, action_count> outcomes_;
  ActionList replies_;
  Random random_{0};
};

}  // namespace

std::unique_ptr<Agent> make_minimax(Parameters& parameters, std::uint64_t /*seed*/) {
  return std::make_unique<Minimax>(parameters);
}

}  // namespace icebreaker
