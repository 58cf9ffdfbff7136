#include "harness/runs/report/pages.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <fstream>

#include "harness/base/support/version.hpp"
#include "harness/game/analysis/statistics_report.hpp"
#include "harness/runs/report/figures.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

std::string asset(std::string_view name) { return read_file(resource("pages") / name).text; }

// With no '<' in it, nothing in the data can end its script element.
std::string page(const Json& data, std::initializer_list<std::string_view> scripts,
                 std::string_view more_allowed = "") {
  std::string code;
  for (const std::string_view script : scripts) code += asset(script);
  std::string html = asset("page.html");
  boost::replace_last(html, "/*SCRIPT*/", code);
  boost::replace_first(html, "/*VERSION*/", version_text());
  boost::replace_first(html, "/*ALLOWED*/", more_allowed);
  boost::replace_first(html, "/*STYLE*/", asset("page.css") + asset("fight.css"));
  boost::replace_first(html, "/*DATA*/", boost::replace_all_copy(json_text(data), "<", "\\u003c"));
  return html;
}

Json headline_json(const Headline& headline) {
  return {{"conclusion", headline.conclusion}, {"warnings", headline.warnings}};
}

}  // namespace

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

void require_room_for_page(const fs::path& path) {
  if (!fs::is_regular_file(path) || fs::is_empty(path)) return;
  constexpr std::streamsize head_bytes = 1000;
  std::string head(head_bytes, '\0');
  std::ifstream(path).read(head.data(), head_bytes);
  if (head.find("<title>Icebreaker</title>") == std::string::npos)
    throw InputError(
        path.string(),
        " is already there, and Icebreaker did not write it. Move it, or choose another --out.");
}

std::string viewer_page(const OpenedReplay& opened, const ReplayLabels& labels, const Notify& warn,
                        Deflate deflate) {
  const Verdict verdict = verify(opened.replay, opened.matchup);
  const PerSide<FightStatistics> statistics = statistics_of(opened, verdict);
  const std::array fighters{NamedStatistics{side_label(labels.names, Side::p1), statistics.p1},
                            NamedStatistics{side_label(labels.names, Side::p2), statistics.p2}};
  // A stand-in may match the first frames, but its moves are not the ones that were played.
  const bool is_analysed = verdict.matching_frames > 0 && labels.stand_in.empty();
  Json data = fight_json(
      opened, labels, is_analysed ? Reviewer().review(opened, verdict) : Review(), warn, deflate);
  data["tables"] = tables_json(is_analysed ? full_tables(fighters) : std::vector<Table>());
  return page(data, {"dom.js", "tables.js", "fight.js", "figure.js", "stage.js", "timeline.js",
                     "commentary.js", "viewer.js", "viewer_page.js"});
}

std::string report_page(const RunReport& report) {
  Json agents = Json::array();
  for (const RunReport::Agent& agent : report.agents) {
    agents.push_back({{"name", agent.name},
                      {"pairings", tables_json({agent.pairings})},
                      {"moves", tables_json(agent.moves)}});
  }
  const Json data{{"title", report.title},
                  {"command", report.command},
                  {"headline", headline_json(report.headline)},
                  {"tables", tables_json(report.tables)},
                  {"statistics", tables_json(report.statistics)},
                  {"standings", report.standings},
                  {"agents", std::move(agents)},
                  {"games", report.games},
                  {"game_count", report.game_count}};
  return page(data, {"dom.js", "tables.js", "fight.js", "figure.js", "stage.js", "timeline.js",
                     "commentary.js", "viewer.js", "charts.js", "report_page.js"});
}

std::string play_page(const Json& menu) {
  return page(menu,
              {"dom.js", "fight.js", "figure.js", "stage.js", "controller.js", "touch_pad.js",
               "media.js", "move_list.js", "play_menu.js", "play_page.js"},
              "; connect-src ws:");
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
               {"headline", headline_json(contents.headline)},
               {"tables", tables_json(contents.tables)},
               {"figures", std::move(figures)}},
              {"dom.js", "tables.js", "figures_page.js"});
}

}  // namespace icebreaker
