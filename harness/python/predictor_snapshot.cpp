#include "harness/python/predictor_snapshot.hpp"

#include "agents/formats/formats.hpp"
#include "agents/formats/state_bytes.hpp"
#include "harness/lineup/catalogue/game_spec.hpp"
#include "simulator/error.hpp"

namespace icebreaker::python {
namespace {

Json saved_state(const State& state) { return binary_json(state_bytes(state)); }
State state_saved_in(const Json& json) { return state_from_bytes(bytes_of(json)); }

int saved_number(const Json& json, int low, int high) {
  if (json < low || json > high) throw InputError("This pickle of a predictor is damaged.");
  return json;
}

Key saved_key(const Json& json) { return static_cast<Key>(saved_number(json, 0, key::all)); }

Json corrections_json(const Matchup& matchup) {
  Json json{{"round_frames", matchup.round_frames},
            {"rules", name_of(matchup.rules)},
            {"knockouts", matchup.knockouts}};
  for (const Side side : both_sides) {
    json["hp"].push_back(matchup.start_hp[side]);
    json["start_offsets"].push_back(matchup.characters[side].sprite.start_offset[side]);
  }
  return json;
}

Matchup corrected_by(const Json& json, Matchup matchup) {
  matchup.round_frames = json.at("round_frames");
  matchup.rules = rules_named(string_in(json, "rules"));
  matchup.knockouts = json.at("knockouts");
  for (const Side side : both_sides) {
    const auto at = static_cast<std::size_t>(side);
    matchup.start_hp[side] = json.at("hp").at(at);
    matchup.characters[side].sprite.start_offset[side] = json.at("start_offsets").at(at);
  }
  return matchup;
}

Json timeline_json(const Timeline::Snapshot& timeline) {
  Json json{{"game", corrections_json(timeline.matchup)},
            {"revision", timeline.revision},
            {"known", saved_state(timeline.known)},
            {"next_frame", timeline.log.next_frame},
            {"in_control", timeline.in_control}};
  for (const auto& [key, control] : timeline.log.entries)
    json["log"].push_back(Json::array({key, control ? Json(*control) : Json()}));
  return json;
}

Timeline::Snapshot timeline_from(const Json& json, const Matchup& given) {
  Timeline::Snapshot timeline{.matchup = corrected_by(json.at("game"), given),
                              .revision = json.at("revision"),
                              .known = state_saved_in(json.at("known")),
                              .in_control = json.at("in_control")};
  const int shown = timeline.known.frame;
  timeline.log.next_frame = saved_number(json.at("next_frame"), shown, shown + hidden_frames);
  for (std::size_t i = 0; i < KeyLog::size; ++i) {
    const Json& entry = json.at("log").at(i);
    timeline.log.entries[i].key = saved_key(entry.at(0));
    if (!entry.at(1).is_null()) timeline.log.entries[i].control = entry.at(1).get<bool>();
  }
  return timeline;
}

Json runner_json(const MoveRunner::Snapshot& runner) {
  return {{"action", index_of(runner.pacer.entry.action())},
          {"frames_left", runner.pacer.entry.frames_left()},
          {"dozing_frames", runner.pacer.dozing_frames},
          {"wants_move", runner.pacer.wants_move},
          {"forecast", saved_state(runner.forecast.state)},
          {"surprising_frames", runner.forecast.surprising_frames},
          {"their_free_frames", runner.forecast.their_free_frames}};
}

MoveRunner::Snapshot runner_from(const Json& json) {
  const Action action = all_actions[saved_number(json.at("action"), 0, action_count - 1)];
  return {
      {MoveEntry(action, json.at("frames_left")), json.at("dozing_frames"), json.at("wants_move")},
      Forecast{state_saved_in(json.at("forecast")), json.at("surprising_frames"),
               json.at("their_free_frames")}};
}

Json watch_json(const RuleWatch::Snapshot& watch) {
  return {{"rules", name_of(watch.rules)},
          {"previous", watch.previous ? saved_state(*watch.previous) : Json()},
          {"contradictions", watch.contradictions}};
}

RuleWatch::Snapshot watch_from(const Json& json) {
  RuleWatch::Snapshot watch{.rules = rules_named(string_in(json, "rules")),
                            .contradictions = json.at("contradictions")};
  if (!json.at("previous").is_null()) watch.previous = state_saved_in(json.at("previous"));
  return watch;
}

}  // namespace

Json predictor_json(const PredictorSnapshot& snapshot) {
  Json json = envelope(formats::predictor);
  json.update(Json{{"timeline", timeline_json(snapshot.timeline)},
                   {"runner", runner_json(snapshot.runner)},
                   {"watch", watch_json(snapshot.watch)},
                   {"held", snapshot.held},
                   {"has_answered", snapshot.has_answered}});
  return json;
}

PredictorSnapshot predictor_snapshot_from(Json json, const Matchup& given) {
  upgrade(json, formats::predictor, "This pickle");
  return {timeline_from(json.at("timeline"), given), runner_from(json.at("runner")),
          watch_from(json.at("watch")), saved_key(json.at("held")), json.at("has_answered")};
}

}  // namespace icebreaker::python
