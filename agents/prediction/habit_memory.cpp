#include <algorithm>

#include "agents/formats/json_file.hpp"
#include "agents/prediction/habit_model.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

ActionWeights read_weights(const Json& json, const char* key, int situation) {
  constexpr double largest_count = 1e9;
  const auto is_count = [](const Json& value) {
    return value.is_number() && value >= 0 && value <= largest_count;
  };
  const bool listed =
      json.contains(key) && json[key].is_array() && json[key].size() == Situation::count;
  const Json row = listed ? json[key][situation] : Json();
  if (!row.is_array() || row.size() != action_count ||
      !std::all_of(row.begin(), row.end(), is_count)) {
    throw InputError("The memory's \"", key, "\" is not ", Situation::count, " rows of ",
                     action_count, " counts.");
  }
  return row.get<ActionWeights>();
}

}  // namespace

std::string habit_memory_text(const HabitModel::Tallies& tallies) {
  Json json = envelope(formats::habits);
  for (const HabitModel::Tally& tally : tallies) {
    json["chosen"].push_back(tally.chosen);
    json["affordable"].push_back(tally.affordable);
  }
  return json_text(json);
}

HabitModel::Tallies parse_habit_memory(std::string_view text) {
  const Json json = parse_json_file({"The memory", std::string(text)}, formats::habits);
  HabitModel::Tallies tallies;
  for (int situation = 0; situation < Situation::count; ++situation) {
    tallies[situation] = {read_weights(json, "chosen", situation),
                          read_weights(json, "affordable", situation)};
  }
  return tallies;
}

}  // namespace icebreaker
