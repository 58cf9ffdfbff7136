#include "harness/runs/runner/manifest.hpp"

#include <fmt/core.h>

#include "agents/formats/sealed_file.hpp"
#include "harness/base/support/content_hash.hpp"
#include "harness/lineup/catalogue/bot_file.hpp"

namespace icebreaker {

constexpr std::string_view crc_prefix = "crc32:";

// The JSON library finds these two by their names.
void to_json(Json& json, const ContentHash& hash) {  // NOLINT(misc-use-internal-linkage)
  json = hash.xxh3.empty() && !hash.crc32.empty() ? concat(crc_prefix, hash.crc32) : hash.xxh3;
}

void from_json(const Json& json, ContentHash& hash) {  // NOLINT(misc-use-internal-linkage)
  const std::string text = json;
  hash = text.starts_with(crc_prefix) ? ContentHash{"", text.substr(crc_prefix.size())}
                                      : ContentHash{text};
}

namespace {

constexpr std::size_t largest_program = 1 << 30;

// Each part lists its fields once, for writing, reading and comparing.
template <class Part, class Visit>
void for_each_field(Part& p, Visit visit) {
  using Kind = std::remove_const_t<Part>;
  if constexpr (std::is_same_v<Kind, Manifest::Rating>) {
    visit("games", p.games);
    visit("openings", p.openings);
    visit("strict", p.strict);
    visit("patience", p.patience);
    visit("gauntlet", p.gauntlet);
    visit("joined", p.joined);
    visit("elo0", p.elo0);
    visit("elo1", p.elo1);
    visit("error_rate", p.error_rate);
    visit("style_league", p.has_style_league);
    visit("blind", p.blind);
    visit("inverted_player", p.inverted_player);
    visit("background", p.background);
    visit("generator", p.generator);
    visit("generator_files", p.generator_files);
    visit("sounds", p.sounds);
    visit("art", p.art);
  } else if constexpr (std::is_same_v<Kind, Manifest::Tuning>) {
    visit("agent", p.agent);
    visit("bot", p.bot);
    visit("variants", p.variants);
    visit("tuned", p.tuned);
    visit("trial", p.trial);
    visit("trial_files", p.trial_files);
    visit("settings", p.settings);
    visit("network_steps", p.network_steps);
  } else if constexpr (std::is_same_v<Kind, Manifest::Training>) {
    visit("self_play", p.self_play);
    visit("from", p.from);
    visit("settings", p.settings);
    visit("steps", p.steps);
    visit("minutes", p.minutes);
    visit("points", p.points);
    visit("stand_in", p.stand_in);
  } else {
    visit("agent", p.agent);
    visit("program", p.program);
    visit("parameters", p.parameters);
    visit("files", p.files);
  }
}

template <class Part>
Json part_json(const Part& part) {
  Json json;
  for_each_field(part, [&](const char* key, const auto& value) { json[key] = value; });
  return json;
}

template <class Part>
std::optional<Part> part_in(const Json& json, const std::string& name) {
  if (!json.contains(name)) return std::nullopt;
  Part part;
  for_each_field(part, [&, &stored = json[name]](const char* key, auto& value) {
    if (stored.contains(key)) stored[key].get_to(value);
  });
  return part;
}

// However a number or a choice was spelled.
std::string plain_value(const std::string& text) {
  const std::optional<double> number = as_number(text);
  return number ? to_text(*number) : lower_case(text);
}

// A manifest as the user is told of it, by label.
struct Listing {
  struct Entry {
    std::string label;
    std::string text;
    std::optional<ContentHash> hash;
    bool is_in_a_file = false;
  };

  void add(const std::string& label, const Json& value) {
    entries.push_back({label, json_text(value)});
  }
  void add(const std::string& label, const ContentHash& hash) {
    entries.push_back({label, json_text(hash), hash, true});
  }
  void add(const std::string& label, const std::map<std::string, ContentHash>& files) {
    for (const auto& [name, hash] : files) add(concat(name, " of ", label), hash);
  }
  void add_values(const ParameterValues& values, const std::string& of_whom = {}) {
    for (const auto& [name, value] : values)
      entries.push_back({name + of_whom, plain_value(value), {}, !of_whom.empty()});
  }
  void add_contents(const std::string& owner, const EntrantContents& contents) {
    entries.push_back({"agent of " + owner, contents.agent, {}, true});
    add("contents of " + owner, contents.program);
    add_values(contents.parameters, " of " + owner);
    add(owner, contents.files);
    if (contents.league_profiles) add("league profiles of " + owner, *contents.league_profiles);
  }
  template <class Part>
  void add_part(const std::optional<Part>& part) {
    if (!part) return;
    for_each_field(*part, [&]<class Value>(std::string label, const Value& value) {
      std::ranges::replace(label, '_', ' ');
      if constexpr (std::is_same_v<Value, ParameterValues>) {
        if (label == "settings") return add_values(value);
      }
      add(label, value);
    });
  }

  std::vector<Entry> entries;
};

Listing listing_of(const Manifest& manifest) {
  Listing listing;
  const Json settings = header_with(manifest, formats::journal)["settings"];
  for (const auto& [key, value] : settings.items()) {
    if (!value.is_object()) listing.add(key, value);
  }
  listing.add_part(manifest.rating);
  listing.add_part(manifest.tuning);
  listing.add_part(manifest.training);
  for (const auto& [name, contents] : manifest.contents) listing.add_contents(name, contents);
  for (const auto& [name, hash] : manifest.character_data) listing.add("data of " + name, hash);
  return listing;
}

Listing listing_of(const EntrantContents& contents, const std::string& owner) {
  Listing listing;
  listing.add_contents(owner, contents);
  return listing;
}

// What only one of them has is not known to differ.
std::string differences_between(const Listing& stored, const Listing& wanted, bool& are_all_files) {
  std::map<std::string_view, const Listing::Entry*> before;
  for (const Listing::Entry& entry : stored.entries) before[entry.label] = &entry;
  std::string text;
  for (const Listing::Entry& now : wanted.entries) {
    const auto then = before.find(now.label);
    if (then == before.end() ||
        (now.hash ? then->second->hash == now.hash : then->second->text == now.text))
      continue;
    text += concat("\n  ", now.label, ": ", then->second->text, " there, ", now.text, " now");
    are_all_files = are_all_files && now.is_in_a_file;
  }
  return text;
}

void require_same(const Listing& stored, const Listing& wanted, const fs::path& folder) {
  bool are_all_files = true;
  const std::string differences = differences_between(stored, wanted, are_all_files);
  if (differences.empty()) return;
  throw InputError(folder.string(), " holds a run with other settings:", differences,
                   are_all_files ? "\nThose files have changed. Put them back as they were"
                                 : "\nRepeat that run's command",
                   " to resume it, or choose another --out.");
}

}  // namespace

ContentHash ContentHash::of(std::string_view bytes) {
  return {hash_of(bytes), fmt::format("{:08x}", checksum(bytes))};
}

bool ContentHash::operator==(const ContentHash& other) const {
  const bool by_crc =
      !crc32.empty() && !other.crc32.empty() && (xxh3.empty() || other.xxh3.empty());
  return by_crc ? crc32 == other.crc32 : Json(*this) == Json(other);
}

EntrantContents EntrantContents::of(const AgentSpec& agent) {
  EntrantContents contents{.parameters = values_of(parameters_of(agent))};
  for (auto& [name, value] : contents.parameters) value = plain_value(value);
  if (is_bot_file(agent.name)) {
    contents.program = ContentHash::of(bot_file_contents(agent.name));
  } else {
    contents.agent = agent.name;
  }
  for (const auto& [parameter, file] : agent.files) {
    contents.parameters.erase(parameter);
    contents.files[parameter] = ContentHash::of(file->text);
  }
  return contents;
}

EntrantContents EntrantContents::of(const Entrant& entrant) {
  if (entrant.as<LiveBot>() != nullptr) return {};  // RunIdentity judges it by its games too.
  if (!entrant.is_native())
    return {.program = ContentHash::of(read_file(entrant.code_file(), largest_program).text)};
  EntrantContents contents = of(entrant.profiles().general.agent);
  std::string leagues;
  for (const auto& [name, profile] : entrant.profiles().by_league) {
    for (const Listing::Entry& entry : listing_of(of(profile.agent), name).entries)
      leagues += concat(entry.label, "=", entry.text, "\n");
  }
  contents.league_profiles = ContentHash::of(leagues);
  return contents;
}

bool EntrantContents::matches(const EntrantContents& other) const {
  bool are_all_files = true;
  return differences_between(listing_of(*this, {}), listing_of(other, {}), are_all_files).empty();
}

Manifest manifest_for(std::string command, std::uint64_t seed, const std::vector<Entrant>& entrants,
                      const std::vector<GameSpec>& games, Catalogue& catalogue) {
  Manifest manifest{std::move(command), seed, {}, games, games.front().rebalance_seed};
  for (const Entrant& entrant : entrants) {
    const std::string& name = manifest.agents.emplace_back(as_utf8(entrant.typed));
    if (entrant.as<MissingBot>() == nullptr) manifest.contents[name] = EntrantContents::of(entrant);
  }
  for (const GameSpec& game : games) {
    for (const std::string& name : {game.characters.p1, game.characters.p2})
      manifest.character_data[as_utf8(name)] = ContentHash::of(data_of(catalogue.load(name)));
  }
  return manifest;
}

std::string data_of(const Character& character) {
  return settings_text(character) + motions_text(character);
}

ParameterValues values_of(const std::vector<Parameter>& parameters) {
  ParameterValues values;
  for (const Parameter& parameter : parameters) values[parameter.name] = parameter.value;
  return values;
}

Json header_with(const Manifest& manifest, const FileFormat& format) {
  Json json{{"command", manifest.command}, {"seed", manifest.seed}, {"agents", manifest.agents}};
  json.update(settings_of(manifest.games));
  json["rebalance"] = manifest.rebalance_seed ? Json(*manifest.rebalance_seed) : Json();
  if (manifest.rating) json["rating"] = part_json(*manifest.rating);
  if (manifest.tuning) json["tuning"] = part_json(*manifest.tuning);
  if (manifest.training) json["training"] = part_json(*manifest.training);
  json["data"] = manifest.character_data;
  json["contents"] = Json::object();
  for (const auto& [name, contents] : manifest.contents) {
    Json& entry = json["contents"][name] = part_json(contents);
    if (contents.league_profiles) entry["league_profiles"] = *contents.league_profiles;
  }
  Json header = envelope(format);
  header["settings"] = std::move(json);
  return header;
}

Manifest manifest_in(const Json& header, const fs::path& file) {
  const auto damaged = [&](std::string_view reason) {
    return InputError(file.string(), " has damaged settings: ", reason.substr(0, 200),
                      " Choose another --out.");
  };
  try {
    const Json& json = header.at("settings");
    Manifest manifest{.command = json.at("command"),
                      .seed = json.at("seed"),
                      .agents = json.at("agents"),
                      .character_data = json.at("data"),
                      .rating = part_in<Manifest::Rating>(json, "rating"),
                      .tuning = part_in<Manifest::Tuning>(json, "tuning"),
                      .training = part_in<Manifest::Training>(json, "training")};
    const Json versus = json.value("versus", Json());
    do {
      const std::size_t turn = manifest.games.size();
      const Json& own = json.at("characters").at(turn);
      manifest.games.emplace_back(terms_in(json)).characters = {
          own, versus.is_null() ? own : versus.at(turn)};
    } while (manifest.games.size() < json["characters"].size());
    if (const Json seed = json.value("rebalance", Json()); !seed.is_null())
      manifest.rebalance_seed = seed.get<std::uint64_t>();
    for (const auto& [name, entry] : json.at("contents").items()) {
      EntrantContents& contents = manifest.contents[name] =
          part_in<EntrantContents>(json["contents"], name).value_or(EntrantContents());
      if (entry.contains("league_profiles"))
        contents.league_profiles = entry["league_profiles"].get<ContentHash>();
    }
    return manifest;
  } catch (const Json::exception& error) {
    throw damaged(concat(error.what(), "."));
  } catch (const InputError& error) {
    throw damaged(error.what());
  }
}

void require_same_run(const Manifest& stored, const Manifest& wanted, const fs::path& folder) {
  require_same(listing_of(stored), listing_of(wanted), folder);
}

void require_same_contents(const EntrantContents& stored, const EntrantContents& wanted,
                           const std::string& owner, const fs::path& folder) {
  require_same(listing_of(stored, owner), listing_of(wanted, owner), folder);
}

}  // namespace icebreaker
