// Each method's own rules.
#include "agents/evolved/brain.hpp"
#include "agents/evolved/chain.hpp"
#include "agents/minimax/outcomes.hpp"
#include "agents/rhea/population.hpp"
#include "agents/rhea/softmax_model.hpp"
#include "agents/scripted/fsm.hpp"
#include "agents/scripted/utility.hpp"
#include "simulator/step.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/games.hpp"

namespace icebreaker {
namespace {

class Roster : public testing::Test {
 protected:
  // P1's choice, this far from a standing opponent.
  Position at(int distance) {
    state_ = standing(matchup_, distance);
    return now();
  }
  Position now() {
    options_ = affordable_actions(matchup_.characters.p1, state_.fighters.p1);
    return {state_, matchup_, Side::p1, options_};
  }
  Position under_attack(int distance) {
    state_ = standing(matchup_, distance);
    step_with_actions(state_, matchup_, {Action::stand, Action::stand_b});
    return now();
  }

  static Chain chain_of(const std::string& cells) {
    return parse_chain(
        {"c.json", R"({"format": "icebreaker-chain", "version": 1, "cells": [)" + cells + "]}"});
  }
  static std::vector<Consideration> rules_of(const std::string& list) {
    return parse_utility_rules(
        {"r.json",
         R"({"format": "icebreaker-utility", "version": 1, "considerations": [)" + list + "]}"});
  }

  Matchup matchup_ = mirror();
  State state_;
  ActionList options_;
};

TEST_F(Roster, MinimaxSeesTheWorstReplyAsWellAsTheIdleOne) {
  const BatchRules rules(matchup_);
  Batch batch(rules);
  const auto kick = [&](int distance) {
    return outcome_of(Action::stand_b, standing(matchup_, distance), matchup_, Side::p1, 50, batch);
  };
  const Outcome near = kick(80);
  EXPECT_EQ(near.unopposed, matchup_.characters.p1[Action::stand_b].attack.hit_damage);
  EXPECT_LT(near.worst, 0) << "a jab is faster";
  EXPECT_GT(near.mean, near.worst);
  EXPECT_GE(near.worst_when_damaging, near.worst);
  EXPECT_EQ(kick(800).worst_when_damaging, std::nullopt);
}

TEST_F(Roster, MinimaxHasAProfileForEachLeagueAndSearchesByUcbElsewhere) {
  EXPECT_EQ(list_folder(resource("aiData/minimax")).size(), 7U);
  EXPECT_EQ(agent_named("minimax").values.at("hitting"), "ucb");
}

TEST_F(Roster, RheaFindsTheBestPlanAndShiftsItEachDecision) {
  const ActionList moves{Action::stand_a, Action::stand_b, Action::dash};
  Genes wanted{Action::dash, Action::stand_a, Action::stand_b};
  std::vector<Genes> tried;
  const auto matches = [&](const Genes& genes) {
    tried.push_back(genes);
    return static_cast<double>((genes[0] == wanted[0]) + (genes[1] == wanted[1]) +
                               (genes[2] == wanted[2]));
  };
  Population population({.size = 4, .depth = 3, .generations = 60, .diversity = 0.5}, 1);
  EXPECT_EQ(population.advance({moves, moves, matches, {}}), Action::dash);
  EXPECT_EQ(tried.size(), 4U + 60 * 3) << "the elite is not played again";

  const std::vector<Population::Individual> before = population.individuals();
  tried.clear();
  population.advance({moves, moves, matches, {}});
  for (std::size_t i = 0; i < before.size(); ++i) {
    EXPECT_TRUE(std::equal(before[i].genes.begin() + 1, before[i].genes.end(), tried[i].begin()));
    EXPECT_GE(before[i].fitness, before[i].value / 2);
  }
  EXPECT_TRUE(std::ranges::any_of(before, [](const auto& i) { return i.fitness > i.value / 2; }));
}

TEST_F(Roster, RheasModelComesToExpectWhatPaysAndMasksTheRest) {
  const ActionList valid{Action::stand_a, Action::stand_b};
  const SoftmaxModel::Inputs inputs =
      SoftmaxModel::inputs_of(standing(matchup_, 100), matchup_, Side::p2);
  SoftmaxModel model(0.01);
  const auto chance = [&](Action action) { return model.chances(inputs, valid)[index_of(action)]; };
  EXPECT_NEAR(chance(Action::stand_a), 0.5, 1e-6);
  // Adam's first step is the learning rate, whatever the gradient's size.
  model.learn(inputs, valid, Action::stand_a, 1000);
  double size = 1;
  for (const float input : inputs) size += std::abs(input);
  EXPECT_NEAR(std::log(chance(Action::stand_a) / chance(Action::stand_b)), 2 * 0.01 * size, 1e-4);
  for (int i = 0; i < 200; ++i) model.learn(inputs, valid, Action::stand_a, -1000);
  EXPECT_LT(chance(Action::stand_a), 0.1);
  EXPECT_EQ(chance(Action::dash), 0);
}

TEST_F(Roster, AConsiderationIsAConditionAnInputAndACurve) {
  const Consideration rule = rules_of(R"({"Name": "Close in", "when": ["MOVE dash", "not airborne"],
      "input": "distance", "curve": [[100, 0], [300, 20]]})")[0];
  EXPECT_EQ(rule.score(at(200), Action::dash), 10);
  EXPECT_EQ(rule.score(at(600), Action::dash), 20);
  EXPECT_EQ(rule.score(at(80), Action::dash), 0);
  EXPECT_EQ(rule.score(at(200), Action::jump), std::nullopt);
  EXPECT_THAT(
      error_of([] { rules_of(R"({"name": "A", "input": "distence", "curve": 1})"); }),
      AllOf(HasSubstr("r.json, consideration 1 'A'"), HasSubstr("Did you mean 'distance'")));
  EXPECT_THAT(error_of([] { rules_of(R"({"name": "A", "curve": [[2, 0], [1, 0]]})"); }),
              HasSubstr("rising order"));
}

TEST_F(Roster, UtilityExplainsEachDecisionInPartsThatAddUp) {
  const std::vector<Note> notes =
      play_agents("utility:whim=0", "random", short_rounds(matchup_, 400), 1).result.notes;
  ASSERT_GT(notes.size(), 10U);
  for (const Note& note : notes) {
    double parts = 0;
    for (std::size_t at = 0; (at = note.text.find("\n  ", at + 1)) != std::string::npos;)
      parts += std::stod(note.text.substr(at));
    EXPECT_NEAR(parts, std::stod(note.text.substr(note.text.find("scores") + 6)), 0.5) << note.text;
  }
}

TEST_F(Roster, TheStateMachineHasItsTransitions) {
  const FsmSettings settings{.attack_frames = 15, .alarm_frames = 12, .safe_distance = 160};
  EXPECT_EQ(next_mode(Mode::attack, at(600), settings), Mode::approach);
  EXPECT_EQ(next_mode(Mode::approach, at(80), settings), Mode::attack);
  EXPECT_EQ(next_mode(Mode::attack, under_attack(80), settings), Mode::defend);
  state_ = standing(matchup_, 80);
  state_.fighters.p2.stance = Stance::down;
  EXPECT_EQ(next_mode(Mode::attack, now(), settings), Mode::retreat);
}

TEST_F(Roster, TraitsSteerTheDecisionTree) {
  Tactics tactics{.range = 120, .gait = Tactics::Gait::dash, .attack_frames = 15};
  EXPECT_EQ(follow_tactics(tactics, at(600)), Action::dash);
  const Action fastest = follow_tactics(tactics, at(80));
  tactics.attack = Preference::strongest;
  const Character& character = matchup_.characters.p1;
  EXPECT_GT(character[follow_tactics(tactics, at(80))].attack.hit_damage,
            character[fastest].attack.hit_damage);
  tactics.reflex = Tactics::Reflex::step_back;
  EXPECT_EQ(follow_tactics(tactics, under_attack(80)), Action::back_step);
}

TEST_F(Roster, AChainFallsThroughJumpsAndStops) {
  const Chain chain = chain_of(
      R"("do STAND_D_DF_FC", "if distance < 300 else 4", "hit STAND_A", "do JUMP", "do DASH")");
  EXPECT_EQ(run_chain(chain, at(80), 16), Action::stand_a) << "the first is unaffordable";
  EXPECT_EQ(run_chain(chain, at(280), 16), Action::jump);
  EXPECT_EQ(run_chain(chain, at(600), 16), Action::dash);
  EXPECT_EQ(run_chain(chain, at(280), 3), std::nullopt);
  EXPECT_EQ(run_chain(chain_of(R"("if airborne else 0")"), at(80), 16), std::nullopt);
  EXPECT_EQ(cell_text(chain[1]), "if distance < 300 else 4");
  EXPECT_TRUE(parse_chain({"", chain_text(chain)}) == chain);
  EXPECT_THAT(error_of([] { chain_of(R"("do DASH", "if airborne else 2")"); }),
              HasSubstr("c.json, cell 1: There is no cell '2'"));
}

TEST_F(Roster, ABrainHasFourConvolutionsAndSeesEitherSideAlike) {
  const Layers layers = blank_brain().layers;
  EXPECT_EQ(std::ranges::count_if(layers, &Layer::convolves), 4);
  EXPECT_EQ(layers.size(), 6U);
  const State state = standing(matchup_, 300);
  EXPECT_EQ(Grid(state, matchup_, Side::p1).cells, Grid(state, matchup_, Side::p2).cells);
  EXPECT_NE(Grid(state, matchup_, Side::p1).cells,
            Grid(standing(matchup_, 100), matchup_, Side::p1).cells);
  std::vector<float> outputs(layers.back().outputs);
  outputs[0] = 5;
  outputs[3] = 1;
  EXPECT_GE(tactics_from(outputs).range, 399);
  EXPECT_EQ(tactics_from(outputs).gait, Tactics::Gait::dash);
}

}  // namespace
}  // namespace icebreaker
