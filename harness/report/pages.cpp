#include "harness/report/pages.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <fstream>

#include "harness/games/notes.hpp"
#include "harness/report/figures.hpp"
#include "simulator/error.hpp"
#include "simulator/motion_columns.hpp"

namespace icebreaker {
namespace {

std::string deflated_base64(const std::string& text) {
  uLongf size = compressBound(text.size());
  std::string packed(size, '\0');
  if (compress2(reinterpret_cast<Bytef*>(packed.data()), &size,
                reinterpret_cast<const Bytef*>(text.data()), text.size(), Z_BEST_SPEED) != Z_OK) {
    throw std::bad_alloc();
  }
  packed.resize(size);
  // Unpadded, which browsers accept.
  using Base64 = boost::archive::iterators::base64_from_binary<
      boost::archive::iterators::transform_width<std::string::const_iterator, 6, 8>>;
  return {Base64(packed.cbegin()), Base64(packed.cend())};
}

// Adds "[n,n,...]," in the layout that unpackFrame in viewer.js reads.
void write_frame(std::string& text, const State& state, const Matchup& matchup) {
  const auto write = [&](std::initializer_list<int> numbers, const Box& box) {
    for (const auto& part : {numbers, {box.left, box.right, box.top, box.bottom}}) {
      for (const int number : part) {
        const fmt::format_int digits(number);
        text.append(digits.data(), digits.size()) += ',';
      }
    }
  };
  const auto write_attack = [&](const Attack& attack) {
    const AttackData& data = matchup.characters[attack.owner()][attack.action].attack;
    // The one-point box of a row that is no attack would only be noise.
    if (data.type == AttackType::none && !data.is_projectile()) return;
    write({static_cast<int>(attack.owner()), data.is_projectile() ? 1 : 0}, attack.box(data));
  };
  text += '[';
  for (const Side side : both_sides) {
    const Fighter& f = state.fighters[side];
    write({f.hp, f.energy, index_of(f.action), f.keys.previous, f.facing_right ? 1 : 0, f.combo},
          f.body(matchup.characters[side]));
  }
  for (const Side side : both_sides) {
    if (const std::optional<Attack>& attack = state.fighters[side].attack) write_attack(*attack);
  }
  for (const Attack& projectile : state.projectiles) write_attack(projectile);
  text.back() = ']';
  text += ',';
}

// As much of a state as the file itself holds.
State recorded_state(const FrameRecord& record, int frames_played) {
  State state{.frame = frames_played};
  for (const Side side : both_sides) {
    const FighterRecord& r = record[side];
    const auto on_stage = [](int position) {
      return std::clamp(position, -max_character_value, max_character_value);
    };
    state.fighters[side] = {.hp = r.hp,
                            .energy = r.energy,
                            .x = on_stage(r.x),
                            .y = on_stage(r.y),
                            .action = all_actions[r.action % action_count],
                            .facing_right = r.facing_right != 0,
                            .keys = {.previous = r.key}};
  }
  return state;
}

std::string asset(std::string_view name) { return read_file(resource("pages") / name).text; }

// With no '<' in it, nothing in the data can end its script element.
std::string page(const Json& data, std::initializer_list<std::string_view> scripts) {
  std::string code;
  for (const std::string_view script : scripts) code += asset(script);
  std::string html = asset("page.html");
  boost::replace_last(html, "/*SCRIPT*/", code);
  boost::replace_first(html, "/*STYLE*/", asset("page.css"));
  boost::replace_first(html, "/*DATA*/", boost::replace_all_copy(json_text(data), "<", "\\u003c"));
  return html;
}

Json tables_json(const std::vector<Table>& tables) {
  Json json = Json::array();
  for (const Table& table : tables) {
    if (!table.rows.empty())
      json.push_back({{"title", table.title},
                      {"header", table.header},
                      {"rows", table.rows},
                      {"note", table.note}});
  }
  return json;
}

}  // namespace

Json fight_json(const OpenedReplay& opened, const PerSide<std::string>& names, const Notify& warn) {
  const Matchup& matchup = opened.matchup;
  std::string frames;
  std::vector<int> rounds;
  State last = opening_state(matchup);
  const auto add_frame = [&](const State& state) {
    if (state.frame == 1) rounds.push_back(0);
    ++rounds.back();
    write_frame(frames, state, matchup);
    last = state;
  };
  const Verdict verdict = verify(opened.replay, matchup, add_frame);
  for (const FrameRecord& record :
       std::span(opened.replay.frames).subspan(verdict.matching_frames)) {
    add_frame(recorded_state(record, round_over(last, matchup) ? 1 : last.frame + 1));
  }
  if (!frames.empty()) frames.pop_back();
  return {{"title", fs::path(opened.name).filename().string()},
          {"verdict", verdict_text(opened, verdict) +
                          (verdict.difference ? concat(" ", unsimulated_note) : "")},
          {"names", Json::array({names.p1, names.p2})},
          {"characters", Json::array({matchup.characters.p1.name, matchup.characters.p2.name})},
          {"start_hp", Json::array({matchup.start_hp.p1, matchup.start_hp.p2})},
          {"actions", action_names},
          {"rounds", rounds},
          {"notes", deflated_base64(json_text(notes_beside(opened.name, warn)))},
          {"frames", deflated_base64("[" + frames + "]")}};
}

void require_room_for_page(const fs::path& path) {
  if (!fs::is_regular_file(path) || fs::is_empty(path)) return;
  constexpr std::streamsize head_bytes = 1000;
  std::string head(head_bytes, '\0');
  std::ifstream(path).read(head.data(), head_bytes);
  if (head.find("<title>Icebreaker</title>") == std::string::npos)
    throw InputError(
        path.string(),
        " is already there, and is no page of ours. Move it, or choose another --out.");
}

std::string viewer_page(const Json& fight) {
  return page(fight, {"dom.js", "stage.js", "viewer.js", "viewer_page.js"});
}

std::string report_page(const Report& report) {
  const Json data{{"title", report.title},
                  {"command", report.command},
                  {"tables", tables_json(report.tables)},
                  {"standings", report.standings},
                  {"games", report.games},
                  {"game_count", report.game_count}};
  return page(data, {"dom.js", "stage.js", "viewer.js", "charts.js", "report_page.js"});
}

std::string figures_page(const FiguresPage& contents) {
  constexpr std::array kinds{"lines", "dots", "steps"};
  Json figures = Json::array();
  for (const Figure& figure : contents.figures) {
    Json series = Json::array();
    for (const Figure::Series& each : figure.series) {
      if (!each.points.empty()) series.push_back({{"name", each.name}, {"points", each.points}});
    }
    if (series.empty()) continue;
    figures.push_back({{"title", figure.title},
                       {"kind", kinds[static_cast<int>(figure.kind)]},
                       {"x_label", figure.x_label},
                       {"series", std::move(series)},
                       {"note", figure.note}});
  }
  return page({{"title", contents.title},
               {"command", contents.command},
               {"tables", tables_json(contents.tables)},
               {"figures", std::move(figures)}},
              {"dom.js", "figures_page.js"});
}

}  // namespace icebreaker
