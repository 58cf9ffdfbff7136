#include "tests/fuzz/parsers.hpp"

#include "agents/evolved/chain.hpp"
#include "agents/formats/sealed_file.hpp"
#include "agents/neural/policy.hpp"
#include "agents/portable_math.hpp"
#include "agents/prediction/habit_model.hpp"
#include "agents/profile.hpp"
#include "agents/scripted/utility.hpp"
#include "harness/game/pyftg/message_reader.hpp"
#include "harness/game/pyftg/packets.hpp"
#include "harness/jobs/characters/frame_data.hpp"
#include "harness/jobs/characters/warnings.hpp"
#include "harness/lineup/catalogue/catalogue.hpp"
#include "harness/runs/runner/game_json.hpp"
#include "simulator/batch/batch.hpp"
#include "simulator/error.hpp"
#include "simulator/step.hpp"
#include "simulator/verify.hpp"

namespace icebreaker {
namespace {

std::string source(const char* name) { return read_file(fs::path(ICEBREAKER_SOURCE) / name).text; }

const Matchup& floe() {
  static const CharacterFiles files(fs::path(ICEBREAKER_SOURCE) / "simulator/characters/FLOE");
  static const Character character =
      parse_character("FLOE", files.settings, files.motions).character;
  static const Matchup matchup{{character, character}};
  return matchup;
}

// Two files in one input.
std::pair<std::string, std::string> halves(const std::string& bytes, char mark) {
  const std::size_t at = std::min(bytes.find(mark), bytes.size());
  return {bytes.substr(0, at), bytes.substr(std::min(at + 1, bytes.size()))};
}

void read_character(const std::string& bytes) {
  const auto [first, second] = halves(bytes, '\f');
  const NamedText settings{"", first};
  const NamedText motions{"", second};
  const Character character = parse_character("", settings, motions).character;
  official_misreadings(character, settings, motions);
  doubtful_rows(character, "");
  facts_of(Action::stand_b, character);
  const BatchRules rules({{character, character}, {0, 0}, false});
  static const Habits habits = Habits::uniform();
  Batch batch(rules);
  batch.fill(opening_state(rules.matchup()), 1);
  batch.play({{.habits = &habits}, {.habits = &habits}}, 60);
}

void read_replay(const std::string& bytes) {
  const Replay replay = parse_replay({"", bytes});
  const Matchup matchup = matchup_for(replay, floe().characters);
  verify_in_batch(replay, matchup, verify(replay, matchup), best_instruction_set());
}

void read_profile(const std::string& bytes) {
  const auto [typed, file] = halves(bytes, '\f');
  parse_agent_spec(typed);
  parse_profile({"", file});
}

template <class Use>
void in_a_position(Use use) {
  const State state = opening_state(floe());
  const ActionList options = affordable_actions(floe().characters.p1, state.fighters.p1);
  use(Position(state, floe(), Side::p1, options));
}

void read_utility(const std::string& bytes) {
  in_a_position([&](const Position& position) {
    for (const Consideration& rule : parse_utility_rules({"", bytes}))
      static_cast<void>(rule.score(position, Action::stand_b));
  });
}

void read_chain(const std::string& bytes) {
  in_a_position([&](const Position& position) {
    run_chain(parse_chain({"", bytes}), position, 16);
  });
}

std::string sample_weights() {
  const auto layer = [](int inputs, int outputs, Layer::Grid grid = {}) {
    Layer made{inputs, outputs, Activation::tanh, grid};
    made.weights.resize(static_cast<std::size_t>(made.fan_in()) * outputs, 0.5);
    made.biases.resize(outputs);
    return made;
  };
  return weights_bytes(
      {"data-1", "frameskip", {layer(1, 1, {11, 13, 6}), layer(6, 1), layer(1, 56)}});
}

// Sealed again, or no mutation would get past the checksum.
void read_weights(const std::string& bytes) {
  const auto [line, payload] = halves(bytes, '\n');
  const Json header = parse_json({"", line});
  const Policy policy(
      {"", header.is_object() && !header.contains("as_is") ? sealed(header, payload) : bytes});
  ActionMask mask{};
  mask.fill(1);
  Network::Scratch scratch;
  const std::vector<float> observation(size_of(policy.interface().observation), 1);
  Random random(1);
  const Policy::Chances chances = policy.consider(observation, mask, 1, scratch).chances;
  static_cast<void>(mask.at(draw_weighted(chances, random)));
}

std::string sample_habits() {
  HabitModel model(floe(), Side::p1, {0.5, 4, 0.99});
  State state = opening_state(floe());
  PerSide<Pilot> pilots = seeded_pilots(1);
  const Habits habits = Habits::uniform();
  for (int frame = 0; frame < 60; ++frame) {
    const State before = state;
    play(state, pilots, floe(), {{.habits = &habits}, {}}, 1);
    model.observe(before, state, floe());
  }
  return habit_memory_text(model.tallies());
}

void read_habits(const std::string& bytes) {
  const HabitModel::Tallies tallies = parse_habit_memory(bytes);
  static HabitModel model(floe(), Side::p1, {0.5, 4, 0.99});
  model.restore(tallies);
  Random random(1);
  model.habits(random);
}

void read_journal_line(const std::string& bytes) {
  try {
    Json line = parse_json({"", bytes});
    formats::upgrade_journalled_game(line);
    record_json(record_from(line, {}));
  } catch (const Json::exception& error) {
    throw InputError(error.what());  // As Journal::read does.
  }
}

std::string sample_requests() {
  return pyftg::packet(encode(pyftg::GamesRequest{{"ZEN", "LUD"}, {"KickAI", "MctsAi23i"}, 3})) +
         pyftg::packet(encode(pyftg::PlayerRequest{Side::p1, "KickAI"})) +
         pyftg::packet(encode(pyftg::SpectatorRequest{true, true, true, true})) +
         pyftg::packet(pyftg::encode_key(key::all));
}

// One packet of each kind that a client sends, arriving a few bytes at a time.
void read_requests(const std::string& bytes) {
  pyftg::Inbox inbox(1 << 10);
  std::size_t arrived = 0;
  const auto next = [&] {
    for (; arrived < bytes.size(); arrived += 3) {
      if (const std::optional<std::string> body = inbox.take_packet()) return *body;
      inbox.add(std::string_view(bytes).substr(arrived, 3));
    }
    if (const std::optional<std::string> body = inbox.take_packet()) return *body;
    throw InputError("closed");
  };
  pyftg::read_games_request(next());
  pyftg::read_player_request(next());
  pyftg::read_spectator_request(next());
  pyftg::read_key(next());
}

// With a fireball in the air.
std::string sample_message() {
  State state = opening_state(floe());
  state.fighters.p1.energy = max_energy;
  AttackBook attacks(floe(), 1);
  while (state.projectiles.empty()) {
    const PerSide<Fighter> before = state.fighters;
    step_with_actions(state, floe(), {Action::stand_d_df_fa, Action::stand_b});
    attacks.observe(before, state);
  }
  constexpr std::size_t mark_and_length = 5;
  return pyftg::processing_message({true, pyftg::encode_frame(state, 1, floe(), attacks)})
      .substr(mark_and_length);
}

void read_server_message(const std::string& bytes) {
  std::optional<FrameData> frame = pyftg::read_frame(pyftg::read_message(bytes).frame, floe());
  if (!frame || frame->empty) return;
  Matchup matchup = floe();
  frame->correct(matchup);
  for (int later = 0; later < hidden_frames; ++later) step(frame->state, matchup, {key::b, key::a});
}

constexpr std::array parsers = std::to_array<Parser>({
    {"character",
     [] { return settings_text(floe().characters.p1) + "\f" + motions_text(floe().characters.p1); },
     read_character},
    {"replay", [] { return source("tests/simulator/replays/FLOE.dat").substr(0, 4000); },
     read_replay},
    {"profile", [] { return "rhea:depth=2,model=none\f" + source("aiData/minimax/ZEN-std.json"); },
     read_profile},
    {"utility", [] { return source("aiData/utility/rules.json"); }, read_utility},
    {"chain", [] { return source("aiData/chain/program.json"); }, read_chain},
    {"weights", sample_weights, read_weights},
    {"habits", sample_habits, read_habits},
    {"journal",
     [] {
       return json_text(record_json({3, {std::vector<RoundResult>(3), Fault{}}}));
     },
     read_journal_line},
    {"requests", sample_requests, read_requests},
    {"message", sample_message, read_server_message},
});

}  // namespace

std::span<const Parser> all_parsers() { return parsers; }

}  // namespace icebreaker
