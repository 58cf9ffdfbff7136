// Before version 4 of the journal and 2 of the checkpoint, a run's settings were one flat object.
// It had parameters under their first names, and knew contents by CRC-32.
#include "agents/formats/first_parameters.hpp"
#include "agents/formats/formats.hpp"
#include "simulator/text/text.hpp"

namespace icebreaker::formats {
namespace {

constexpr std::string_view first_ppo_defaults =
    "optimiser=adam, observation=present-1, widest_spread=30, unlike_share=0, other_rules_share=0, "
    "weight_decay=0, exploiter_every=0, exploiter_updates=40, coached_share=0, coaching=loops";

Json take(Json& flat, const std::string& key, Json otherwise) {
  if (flat.contains(key)) otherwise = flat[key];
  flat.erase(key);
  return otherwise;
}

// Those whose keys begin so, by the rest of the key.
Json take_all(Json& flat, std::string_view prefix) {
  Json taken = Json::object();
  for (const auto& [key, value] : flat.items()) {
    if (key.starts_with(prefix)) taken[key.substr(prefix.size())] = value;
  }
  for (const auto& [name, value] : taken.items()) flat.erase(concat(prefix, name));
  return taken;
}

Json crc(const Json& digits) {
  const std::string text = digits;
  return text.empty() ? "" : "crc32:" + text;
}

Json each_crc(Json object) {
  for (Json& digits : object) digits = crc(digits);
  return object;
}

// What the user types now for the champion, or for a profile of it, to get this agent.
std::string upgraded_command_word(const std::string& typed, const std::string& agent) {
  const std::size_t colon = typed.rfind(':', typed.find('='));
  if (colon == typed.npos || typed.find('=') == typed.npos) return typed;
  std::string word = is_agent_name(typed.substr(0, colon)) ? agent : typed.substr(0, colon);
  const char* separator = ":";
  for (std::size_t start = colon + 1, end = 0; start < typed.size(); start = end + 1) {
    end = std::min(typed.find(',', start), typed.size());
    const std::size_t equals = std::min(typed.find('=', start), end);
    const std::string name = upgraded_name(typed.substr(start, equals - start), agent);
    if (!name.empty())
      word += concat(std::exchange(separator, ","), name, typed.substr(equals, end - equals));
  }
  return word;
}

// The hashes of league profiles cannot be carried over, so only their games can tell of a change.
Json upgraded_contents(const Json& old) {
  if (old.is_string()) return {{"program", crc(old)}};
  AgentSpec agent = upgraded_agent({old.at("agent"), old.at("parameters")}, false);
  Json files = each_crc(old.value("files", Json::object()));
  Json json{{"program", is_agent_name(agent.name) ? Json("") : crc(agent.name)}};
  if (agent.name == "plans") files.clear();
  if (is_agent_name(agent.name)) {
    json["agent"] = agent.name;
    for (const Parameter& parameter : parameters_of(agent))
      agent.set(parameter.name, parameter.value);
  }
  for (const auto& [parameter, hash] : files.items()) agent.values.erase(parameter);
  json.update(Json{{"parameters", agent.values}, {"files", files}});
  return json;
}

bool is_no_agents(const std::string& parameter) {
  return std::ranges::none_of(agent_table(), [&](const AgentEntry& entry) {
    return std::ranges::count(parameters_of({to_text(entry.name)}), parameter, &Parameter::name) >
           0;
  });
}

Json upgraded_tuning(Json& flat) {
  Json tuning{{"agent", take(flat, "agent", "")},
              {"variants", take(flat, "variants", "auto")},
              {"tuned", take(flat, "tuned", Json::array())},
              {"trial", take(flat, "trial", Json::object())},
              {"trial_files", each_crc(take_all(flat, "contents of the trial's "))},
              {"bot", crc(take(flat, "contents of the bot", {{"agent", ""}}).at("agent"))},
              {"network_steps", take(flat, "network steps", 0)}};
  const std::string typed = tuning["agent"];
  const std::string head = typed.substr(0, typed.find(':'));
  // The journal does not say whose a profile is, but only the champion's names have changed.
  const bool is_profile = !is_agent_name(head) && string_in(tuning, "bot").empty();
  bool has_former_names = false;
  for (const Json& name : tuning["tuned"]) has_former_names |= is_no_agents(name);
  for (const auto& [name, value] : tuning["trial"].items()) has_former_names |= is_no_agents(name);
  if (!same_ignoring_case(head, "icebreaker") && !(is_profile && has_former_names)) return tuning;
  const bool plans = lower_case(typed).find("search=plans") != typed.npos ||
                     std::ranges::any_of(tuning["tuned"], [](const Json& name) {
                       return upgraded_name(name.get<std::string>(), "icebreaker").empty();
                     });
  const std::string agent = plans ? "plans" : "icebreaker";
  tuning["agent"] = upgraded_command_word(typed, agent);
  for (Json& name : tuning["tuned"]) name = upgraded_name(name.get<std::string>(), agent);
  const Json trial = std::exchange(tuning["trial"], Json::object());
  for (const auto& [name, value] : trial.items()) {
    if (const std::string now = upgraded_name(name, agent); !now.empty())
      tuning["trial"][now] = value;
  }
  return tuning;
}

Json upgraded_training(Json& flat, bool is_ppo) {
  Json training{{"self_play", take(flat, "against", {""}).empty()},
                {"from", crc(take(flat, "from", ""))},
                {"steps", take(flat, "steps", 0)},
                {"minutes", take(flat, "minutes", 0)}};
  if (!is_ppo) return training;
  for (const auto& [first, now] :
       parse_values("care=own_hp_weight, victory=win_bonus, trace=gae_lambda"))
    flat[now] = take(flat, first, {});
  for (const auto& [name, value] : parse_values(first_ppo_defaults)) flat.emplace(name, value);
  return training;
}

}  // namespace

void upgrade_run(Json& header, int /*from_version*/) {
  Json flat = header.at("settings");
  const bool is_rating = flat.contains("agents");
  Json run{{"command", take(flat, "command", "")},
           {"seed", take(flat, "seed", 0)},
           {"agents", take(flat, is_rating ? "agents" : "opponents", Json::array())},
           {"contents", Json::object()}};
  // The first release played only the competition's games, and did not record their terms.
  for (const char* term : {"characters", "versus", "rebalance", "hp", "time_mode", "rounds",
                           "round_frames", "rules"}) {
    if (flat.contains(term)) run[term] = take(flat, term, {});
  }
  const char* part = is_rating ? "rating" : run["command"] == "tune" ? "tuning" : "training";
  if (!is_rating)
    run[part] = run["command"] == "tune" ? upgraded_tuning(flat)
                                         : upgraded_training(flat, run["command"] != "train sac");
  run["data"] = each_crc(take_all(flat, "data of "));
  const Json contents = take_all(flat, "contents of ");
  for (const auto& [typed, old] : contents.items()) {
    const Json now = upgraded_contents(old);
    const std::string word = string_in(old, "agent") == "icebreaker"
                                 ? upgraded_command_word(typed, now.at("agent"))
                                 : typed;
    run["contents"][word] = now;
    std::ranges::replace(run["agents"], Json(typed), Json(word));
  }
  if (flat.contains("error-rate")) flat["error_rate"] = take(flat, "error-rate", {});
  (is_rating ? run[part] : run[part]["settings"]) = flat;
  header["settings"] = run;
}

void upgrade_checkpoint(Json& header, int from_version) {
  if (from_version < 2) upgrade_run(header, from_version);
}

void upgrade_journalled_game(Json& line) {
  // Version 1 has neither.
  line.emplace("digest", std::uint64_t{0});
  line.emplace("code", "");
  // Before version 3 a forfeit was of the whole game, and only the histogram tells of late answers.
  if (line.contains("fault")) line["fault"].emplace("rounds", line.at("rounds").size());
  constexpr int first_late_bucket = 335;
  for (Json& effort : line.at("effort")) {
    if (effort.contains("late")) continue;
    const std::vector<std::uint32_t> buckets = effort.at("thinking");
    std::int64_t late = 0;
    for (std::size_t i = 1; i < buckets.size(); i += 2)
      late += buckets[i - 1] >= first_late_bucket ? buckets[i] : 0;
    effort["late"] = late;
  }
}

}  // namespace icebreaker::formats
