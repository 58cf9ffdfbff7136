#include "harness/lineup/catalogue/bot_file.hpp"

#include <fstream>
#include <mutex>

#include "agents/agent_table.hpp"
#include "agents/formats/json_file.hpp"
#include "agents/sdk/icebreaker/bot.hpp"
#include "harness/base/support/system.hpp"

namespace icebreaker {
namespace {

constexpr std::size_t largest_bot = 1 << 30;

// The table only refers to these texts.
struct KnownBot {
  std::string shown_name;
  std::string summary;
  std::vector<Parameter> parameters;
};

std::map<std::string, KnownBot>& known_bots() {
  static std::map<std::string, KnownBot> bots;
  return bots;
}

BotDescriber& bot_describer() {
  static BotDescriber describer;
  return describer;
}

const AgentEntry& open_bot(const std::string& path, const fs::path& file) {
  // Never closed: its agents and their exceptions may live until we exit.
  void* library = load_bot_library(file);
  const auto* stamp =
      static_cast<const detail::BotStamp*>(symbol_in(library, "icebreaker_bot_stamp"));
  if (stamp == nullptr)
    throw InputError(path,
                     " holds no bot. End its source with ICEBREAKER_BOT, and build it again.");
  if (stamp->source != detail::bot_stamp().source) {
    throw InputError(path,
                     " was built for another version of the bot interface or of the rules than "
                     "this Icebreaker's. Build it again with this Icebreaker.");
  }
  if (stamp->sizes != detail::bot_stamp().sizes) {
    throw InputError(path,
                     " was built with other headers or another standard library than "
                     "Icebreaker " ICEBREAKER_VERSION
                     ". Build it again with this Icebreaker, and without _GLIBCXX_DEBUG.");
  }
  return *static_cast<const AgentEntry*>(symbol_in(library, "icebreaker_bot_entry"));
}

// It makes no agent, but lets a profile's values be checked.
std::unique_ptr<Agent> declare_parameters(Parameters& parameters, std::uint64_t /*seed*/) {
  for (const Parameter& p : known_bots().at(parameters.owner()).parameters) {
    const double number = std::strtod(p.value.c_str(), nullptr);
    switch (p.kind) {
      case Parameter::Kind::count:
        parameters.count(p.name, static_cast<int>(std::clamp<double>(number, INT32_MIN, INT32_MAX)),
                         p.range, p.help);
        break;
      case Parameter::Kind::weight: parameters.weight(p.name, number, p.range, p.help); break;
      case Parameter::Kind::choice: parameters.choice(p.name, p.choices, p.help); break;
      case Parameter::Kind::file: parameters.file(p.name, p.value, p.help, true); break;
    }
  }
  return nullptr;
}

void add_described_bot(const std::string& name, const std::string& description) {
  KnownBot bot;
  bool uses_seed = true;
  try {
    const Json json = parse_json({name, description});
    bot = {json.at("name"), json.at("summary")};
    uses_seed = json.at("uses_seed");
    for (const Json& each : json.at("parameters")) {
      Parameter& parameter = bot.parameters.emplace_back(
          Parameter{each.at(0), each.at(1), each.at(2), {each.at(3), each.at(4)}, each.at(5)});
      if (parameter.choices.empty()) parameter.choices.emplace_back();
    }
  } catch (const Json::exception&) {
    throw InputError(name, " wrote to the referee's pipe while it was being loaded.");
  }
  require_unused_name(bot.shown_name);
  const auto& [key, kept] = *known_bots().emplace(name, std::move(bot)).first;
  add_agent({key, kept.shown_name, kept.summary, declare_parameters, uses_seed});
}

}  // namespace

bool is_bot_file(std::string_view name) { return lower_case(name).ends_with(".bot"); }

std::string load_bot(const fs::path& path) {
  if (!fs::is_regular_file(path))
    throw InputError(
        "There is no bot ", path.lexically_normal().string(),
        ". Build it: in its folder, run 'cmake -S . -B build && cmake --build build'.");
  std::string name = fs::canonical(path).string();
  if (known_bots().contains(name)) return name;
  bot_file_contents(name);
  if (const auto description = bot_describer() ? bot_describer()(path, name) : std::nullopt) {
    add_described_bot(name, *description);
  } else {
    load_bot_from_copy(name, name);
  }
  return name;
}

const std::string& bot_file_contents(const std::string& name) {
  static std::mutex mutex;
  static std::map<std::string, std::string> contents;
  const std::scoped_lock lock(mutex);
  const auto found = contents.find(name);
  return found != contents.end() ? found->second
                                 : contents[name] = read_file(name, largest_bot).text;
}

void load_bot_from_copy(const std::string& name, const fs::path& copy) {
  AgentEntry entry = open_bot(name, copy);
  require_unused_name(entry.name);
  entry.name = known_bots().try_emplace(name).first->first;
  add_agent(entry);
}

std::string bot_description(const std::string& name) {
  const AgentEntry& entry = find_agent(name);
  Json json{{"name", entry.shown_name},
            {"summary", entry.summary},
            {"uses_seed", entry.uses_seed},
            {"parameters", Json::array()}};
  for (const Parameter& p : parameters_of({name}))
    json["parameters"].push_back({p.name, p.kind, p.value, p.range.low, p.range.high, p.choices});
  return json_text(json);
}

void describe_bots_with(BotDescriber describer) { bot_describer() = std::move(describer); }

// icebreaker_add_bot lists the sources in NAME.sources, and joins them into NAME.built-from.
std::optional<std::string> stale_build_warning(const fs::path& bot) {
  const fs::path record = fs::path(bot).replace_extension(".built-from");
  if (!fs::exists(record)) return std::nullopt;
  const std::string built_from = read_file(record, SIZE_MAX).text;
  std::string_view rest = built_from;
  std::ifstream list(fs::path(bot).replace_extension(".sources"));
  std::optional<fs::path> changed;
  fs::path source;
  for (std::string line; !changed && std::getline(list, line);) {
    source = (bot.parent_path() / line).lexically_normal();
    if (!fs::exists(source)) return std::nullopt;  // The build has been copied away from it.
    const std::string text = read_file(source, SIZE_MAX).text;
    if (!rest.starts_with(text)) changed = source;
    rest.remove_prefix(std::min(text.size(), rest.size()));
  }
  if (!changed && rest.empty()) return std::nullopt;
  return concat(changed.value_or(source).string(), " has changed since ", bot.filename().string(),
                " was built, so this is the old build. To rebuild it: cmake --build ",
                shell_word(bot.parent_path().string()));
}

void require_unused_name(std::string_view name) {
  if (is_agent_name(name))
    throw InputError(in_quotes(name), " is the name of one of our agents. Choose another.");
}

}  // namespace icebreaker
