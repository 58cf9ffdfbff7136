#include "harness/runs/runner/game_json.hpp"

#include "simulator/error.hpp"

namespace icebreaker {
namespace {

Json seed_json(const std::optional<std::uint64_t>& seed) { return seed ? Json(*seed) : Json(); }

std::optional<std::uint64_t> seed_from(const Json& json) {
  return json.is_null() ? std::nullopt : std::optional(json.get<std::uint64_t>());
}

// Thinking times are pairs of a bucket and its count, side by side in one list.
Json effort_json(const Effort& effort) {
  Json buckets = Json::array();
  for (int bucket = 0; bucket < Durations::bucket_count; ++bucket) {
    if (effort.thinking.counts[bucket] == 0) continue;
    buckets.push_back(bucket);
    buckets.push_back(effort.thinking.counts[bucket]);
  }
  return {{"missed", effort.missed_frames},
          {"late", effort.late_answers},
          {"thinking", std::move(buckets)}};
}

std::int64_t number_from(const Json& json, std::int64_t low, std::int64_t high) {
  if (!json.is_number_integer() || json < low || json > high) {
    throw InputError("found ", in_quotes(json_text(json)), " for a whole number from ", low, " to ",
                     high);
  }
  return json;
}

Side side_from(const Json& json) { return static_cast<Side>(number_from(json, 0, 1)); }

Effort effort_from(const Json& json) {
  Effort effort{.missed_frames = number_from(json.at("missed"), 0, INT32_MAX)};
  const Json& buckets = json.at("thinking");
  for (std::size_t i = 0; i < buckets.size(); i += 2) {
    effort.thinking.counts[number_from(buckets.at(i), 0, Durations::bucket_count - 1)] =
        number_from(buckets.at(i + 1), 0, INT32_MAX);
  }
  effort.late_answers = number_from(json.at("late"), 0, INT32_MAX);
  return effort;
}

}  // namespace

Json entrant_json(const Entrant& entrant, std::string_view character, bool speedrunning) {
  const Json kind = std::visit(
      Cases{[&](const ProfileSet& profiles) {
              return Json{{"agent", agent_json(profiles.agent_for(character, speedrunning))}};
            },
            [](const JarBot& jar) {
              return Json{{"jar", jar.file}};
            },
            [](const PythonBot& bot) {
              return Json{{"python", {bot.file, bot.interpreter, bot.member, bot.values}}};
            },
            [](const LiveBot&) -> Json { throw std::logic_error("It cannot travel."); },
            [](const OutsidePlayer&) -> Json { throw std::logic_error("It cannot travel."); },
            [](const MissingBot& bot) -> Json { throw InputError(bot.reason); }},
      entrant.kind);
  const std::optional<Submission>& own = entrant.submission;
  return {entrant.name(), entrant.shown_name, kind,
          own ? Json{own->collection, own->folder, own->parts} : Json(), entrant.is_blind};
}

Entrant entrant_from(const Json& json) {
  const Json& kind = json.at(2);
  const Json& own = json.at(3);
  Entrant entrant{json.at(0), json.at(1)};
  entrant.is_blind = json.at(4);
  if (!own.is_null()) entrant.submission = {own.at(0), own.at(1), own.at(2)};
  if (kind.contains("agent")) {
    entrant.kind = ProfileSet{{agent_from(kind["agent"], own.is_null())}};
  } else if (kind.contains("jar")) {
    entrant.kind = JarBot{kind["jar"]};
  } else {
    const Json& bot = kind.at("python");
    entrant.kind = PythonBot{bot.at(0), bot.at(1), bot.at(2), bot.at(3)};
  }
  return entrant;
}

Json venue_json(const Venue& venue) {
  const MediaSettings& media = venue.media;
  return {venue.ice,
          venue.characters,
          venue.logs,
          venue.strict,
          venue.patience_ms,
          venue.character_folders,
          venue.memory_bytes,
          venue.real_time,
          venue.python,
          Json{media.art, media.sounds, media.generator, media.inverted_player, media.background}};
}

Venue venue_from(const Json& json) {
  const Json& media = json.at(9);
  return {.ice = json.at(0),
          .characters = json.at(1),
          .logs = json.at(2),
          .strict = json.at(3),
          .patience_ms = json.at(4),
          .character_folders = json.at(5),
          .python = json.at(8),
          .memory_bytes = json.at(6),
          .real_time = json.at(7),
          .media = {media.at(0), media.at(1), media.at(2), media.at(3), media.at(4)}};
}

Json order_json(const GameOrder& order) {
  return {order.number,
          entrant_json(order.entrants.p1, order.game.characters.p1, order.speedruns(Side::p1)),
          entrant_json(order.entrants.p2, order.game.characters.p2, order.speedruns(Side::p2)),
          spec_json(order.game),
          order.seed,
          seed_json(order.opening_seed),
          order.keep_replay,
          order.keep_statistics,
          order.highlight_bars ? Json(*order.highlight_bars) : Json()};
}

GameOrder order_from(const Json& json) {
  return {.number = json.at(0),
          .entrants = {entrant_from(json.at(1)), entrant_from(json.at(2))},
          .game = spec_from(json.at(3)),
          .seed = json.at(4),
          .opening_seed = seed_from(json.at(5)),
          .keep_replay = json.at(6),
          .keep_statistics = json.at(7),
          .highlight_bars =
              json.at(8).is_null() ? std::nullopt : std::optional(json[8].get<Notability::Bars>())};
}

Json record_json(const GameRecord& record) {
  const GameResult& result = record.result;
  Json json{{"game", record.number}, {"rounds", Json::array()}};
  for (const RoundResult& round : result.rounds)
    json["rounds"].push_back({round.hp.p1, round.hp.p2, round.frames});
  if (result.fault) {
    json["fault"] = {{"side", result.fault->side},
                     {"rule", result.fault->rule},
                     {"cause", result.fault->cause},
                     {"rounds", result.forfeited_rounds}};
  }
  for (const Warning& warning : result.warnings) {
    json["warnings"].push_back({{"side", warning.side},
                                {"deed", warning.deed},
                                {"detail", warning.detail},
                                {"log", warning.log}});
  }
  for (const auto& [p1, p2] : result.styles) json["styles"].push_back({p1, p2});
  if (record.statistics)
    json["statistics"] =
        Json::array({packed(record.statistics->p1), packed(record.statistics->p2)});
  json["digest"] = result.digest;
  json["code"] = record.code;
  json["effort"] = Json::array({effort_json(result.effort.p1), effort_json(result.effort.p2)});
  return json;
}

GameRecord record_from(const Json& json, const GameSpec& game) {
  GameRecord record{.number = number_from(json.at("game"), 0, INT64_MAX)};
  GameResult& result = record.result;
  for (const Json& round : json.at("rounds")) {
    const auto hp = [&](int at) {
      return static_cast<int>(
          number_from(round.at(at), game.time_mode ? -INT32_MAX : 0, max_start_hp));
    };
    result.rounds.push_back(
        {{hp(0), hp(1)}, static_cast<int>(number_from(round.at(2), 0, game.round_frames))});
  }
  if (json.contains("fault")) {
    const Json& fault = json["fault"];
    result.fault = {side_from(fault.at("side")),
                    all_rules[number_from(fault.at("rule"), 0, all_rules.size() - 1)],
                    fault.at("cause"), result.rounds.empty()};
    result.forfeited_rounds =
        static_cast<int>(number_from(fault.at("rounds"), 0, std::ssize(result.rounds)));
  }
  for (const Json& warning : json.value("warnings", Json::array())) {
    result.warnings.push_back({side_from(warning.at("side")), warning.at("deed"),
                               warning.at("detail"), warning.at("log")});
  }
  for (const Json& round : json.value("styles", Json::array()))
    result.styles.push_back({round.at(0), round.at(1)});
  if (json.contains("statistics")) {
    record.statistics = {unpacked_statistics(json["statistics"].at(0)),
                         unpacked_statistics(json["statistics"].at(1))};
  }
  if (!json.at("digest").is_number_unsigned()) throw InputError("its digest is no whole number");
  result.digest = json["digest"];
  record.code = json.at("code");
  if (std::ssize(result.rounds) != game.rounds && !(result.fault && result.rounds.empty())) {
    throw InputError("a game has ", game.rounds, " rounds, not ", result.rounds.size());
  }
  result.effort = {effort_from(json.at("effort").at(0)), effort_from(json.at("effort").at(1))};
  return record;
}

}  // namespace icebreaker
