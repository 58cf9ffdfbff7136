#include <nanobind/stl/map.h>
#include <nanobind/stl/tuple.h>

#include "harness/game/analysis/frame_table.hpp"
#include "harness/game/analysis/reenactment.hpp"
#include "harness/game/analysis/review.hpp"
#include "harness/game/analysis/statistics_report.hpp"
#include "harness/python/media.hpp"
#include "harness/runs/report/pages.hpp"
#include "harness/runs/runner/replay_names.hpp"

namespace icebreaker::python {
namespace {

struct CheckedReplay {
  OpenedReplay opened;
  Verdict verdict;

  [[nodiscard]] Reenactment as_seen_by(std::string_view side) const {
    return {opened.replay, opened.matchup, verdict, side_from(side)};
  }
};

CheckedReplay check_replay(PathArgument path, std::string_view settings) {
  const Json json = json_from(settings);
  Catalogue catalogue(venue_from(json));
  ReplayHints hints{.characters = json.at("names"),
                    .likelier_rules = rules_of_game_in(string_in(json, "ice"))};
  if (!json.at("rules").is_null()) hints.rules = rules_named(string_in(json, "rules"));
  CheckedReplay replay{open_replay(path_from(path), catalogue, hints)};
  // With no frame to tell the characters by, any will do.
  if (replay.opened.replay.frames.empty()) {
    const std::string& name = catalogue.league_characters().front();
    replay.opened.matchup = matchup_for({.characters = {name, name}}, catalogue);
  }
  replay.verdict = verify(replay.opened.replay, replay.opened.matchup);
  return replay;
}

// For characters that are in no folder.
CheckedReplay check_against(const NamedText& file, const Matchup& known) {
  CheckedReplay replay{{file.name, parse_replay(file)}};
  replay.opened.matchup = matchup_for(replay.opened.replay, known.characters, known.rules);
  replay.verdict = verify(replay.opened.replay, replay.opened.matchup);
  return replay;
}

using Pickled = std::pair<nb::bytes, Matchup>;

Pickled pickled(const CheckedReplay& replay) {
  return {python_bytes(replay_bytes(replay.opened.replay)), replay.opened.matchup};
}

void unpickle(CheckedReplay& replay, const Pickled& saved) {
  new (&replay) CheckedReplay(check_against(
      {"The pickled replay", {saved.first.c_str(), saved.first.size()}}, saved.second));
}

std::map<std::string, Array<std::int32_t>> columns_of(const CheckedReplay& replay) {
  const Matchup& matchup = replay.opened.matchup;
  const std::span<const FighterColumn> columns = fighter_columns();
  std::vector<std::vector<std::int32_t>> values(columns.size());
  verify(replay.opened.replay, matchup, [&](const State& state) {
    for (std::size_t i = 0; i < columns.size(); ++i) {
      for (const Side side : both_sides)
        values[i].push_back(columns[i].of(state.fighters[side], matchup.characters[side]));
    }
  });
  std::map<std::string, Array<std::int32_t>> arrays;
  const std::size_t frames = replay.verdict.matching_frames;
  for (std::size_t i = 0; i < columns.size(); ++i)
    arrays.emplace(columns[i].name, array_of<std::int32_t>(std::move(values[i]), {frames, 2}));
  return arrays;
}

Array<float> rows_array(std::vector<float> rows, Observation observation) {
  const std::size_t width = size_of(observation);
  const std::size_t count = rows.size() / width;
  return array_of<float>(std::move(rows), {count, width});
}

// Observations, masks, and for each choice its frame, its action and whether that is exact.
auto choices_of(const CheckedReplay& replay, std::string_view side, std::string_view name) {
  std::vector<float> rows;
  const std::vector<Reenactment::Choice> choices =
      replay.as_seen_by(side).choices(observation_from(name), rows);
  std::vector<std::uint8_t> masks;
  std::vector<std::int32_t> labels;
  for (const Reenactment::Choice& choice : choices) {
    masks.insert(masks.end(), choice.mask.begin(), choice.mask.end());
    labels.insert(labels.end(),
                  {choice.frame, index_of(choice.label.action), choice.label.exact ? 1 : 0});
  }
  return std::tuple(rows_array(std::move(rows), observation_from(name)),
                    array_of<bool>(std::move(masks), {choices.size(), action_count}),
                    array_of<std::int32_t>(std::move(labels), {choices.size(), 3}));
}

std::string deflate_in_python(std::string_view text) {
  const nb::gil_scoped_acquire acquired;
  const auto stream =
      nb::cast<nb::bytes>(nb::module_::import_("zlib").attr("compress")(python_bytes(text)));
  return {stream.c_str(), stream.size()};
}

// With any warnings.
std::pair<std::string, std::vector<std::string>> viewer_of(const CheckedReplay& replay) {
  const OpenedReplay& opened = replay.opened;
  if (opened.replay.frames.empty())
    throw InputError("There is nothing to show: the replay ", verdict_text(opened, replay.verdict),
                     ".");
  const nb::gil_scoped_release released;
  const ReplayLabels labels{players_named_by(opened.name),
                            {opened.matchup.characters.p1.name, opened.matchup.characters.p2.name}};
  std::vector<std::string> warnings;
  const auto warn = [&](const std::string& line) { warnings.push_back(as_utf8(line)); };
  std::string page = viewer_page(opened, labels, warn, deflate_in_python);
  return {std::move(page), std::move(warnings)};
}

}  // namespace

void bind_replays(nb::module_& module) {
  nb::class_<CheckedReplay>(module, "Replay")
      .def_static("read", check_replay, "path"_a, "settings"_a)
      .def_static(
          "read_for",
          [](PathArgument path, const Game& game) {
            return check_against(read_file(path_from(path), max_replay_bytes), game.matchup());
          },
          "path"_a, "game"_a)
      .def("__getstate__", pickled)
      .def("__setstate__", unpickle)
      .def_prop_ro("matchup",
                   [](const CheckedReplay& r) -> const Matchup& { return r.opened.matchup; })
      .def_prop_ro("differs",
                   [](const CheckedReplay& r) { return r.verdict.difference.has_value(); })
      .def_prop_ro("verdict",
                   [](const CheckedReplay& r) { return verdict_text(r.opened, r.verdict); })
      .def_prop_ro("round_lengths",
                   [](const CheckedReplay& r) {
                     std::vector<int> lengths(r.verdict.rounds.size());
                     std::ranges::transform(r.verdict.rounds, lengths.begin(),
                                            &RoundResult::frames);
                     return lengths;
                   })
      .def("statistics",
           [](const CheckedReplay& r) {
             const PerSide<FightStatistics> sides = statistics_of(r.opened, r.verdict);
             return json_text(
                 {{"p1", statistics_json(sides.p1)}, {"p2", statistics_json(sides.p2)}});
           })
      .def("review",
           [](const CheckedReplay& r) {
             const nb::gil_scoped_release released;
             return json_text(review_json(Reviewer().review(r.opened, r.verdict)));
           })
      .def_prop_ro("is_empty",
                   [](const CheckedReplay& r) { return r.opened.replay.frames.empty(); })
      .def("viewer", viewer_of)
      .def(
          "screens",
          [](const CheckedReplay& r, const std::vector<int>& rows, std::string_view settings) {
            return screens_of(r.opened, rows, settings);
          },
          "rows"_a, "settings"_a)
      .def(
          "audio",
          [](const CheckedReplay& r, std::string_view settings) {
            return audio_of(r.opened, r.verdict.matching_frames, settings);
          },
          "settings"_a)
      .def("columns", columns_of)
      .def(
          "observations",
          [](const CheckedReplay& r, std::string_view side, std::string_view name) {
            return rows_array(r.as_seen_by(side).observations(observation_from(name)),
                              observation_from(name));
          },
          "side"_a, "observation"_a)
      .def("choices", choices_of, "side"_a, "observation"_a);
}

}  // namespace icebreaker::python
