#include "agents/formats/prompt_json.hpp"

#include "simulator/error.hpp"
#include "simulator/motion_columns.hpp"

namespace icebreaker {
namespace {

Json prompted_player_json(const Prompt::Player& player) {
  Json projectiles = Json::array();
  for (const auto& [damage, box, vx, vy] : player.projectiles) {
    projectiles.push_back({{"damage", damage},
                           {"left", box.left},
                           {"right", box.right},
                           {"bottom", box.bottom},
                           {"top", box.top},
                           {"speed", {{"x", vx}, {"y", vy}}}});
  }
  const Box& body = player.body;
  return {
      {"remaining frames", player.remaining_frames},
      {"hp", player.hp},
      {"action", name_of(player.action)},
      {"state", stance_names[static_cast<std::size_t>(player.stance)]},
      {"position",
       {{"left", body.left}, {"right", body.right}, {"top", body.top}, {"bottom", body.bottom}}},
      {"speed", {{"x", player.vx}, {"y", player.vy}}},
      {"energy", player.energy},
      {"projectiles", std::move(projectiles)}};
}

// A part of a prompt, which knows the way to itself.
struct PromptPart {
  [[nodiscard]] PromptPart operator[](const char* key) const {
    if (!json.is_object() || !json.contains(key))
      throw InputError(path, " has no ", in_quotes(key),
                       ". Give the frame as the sample's frame_data_to_json() does.");
    return {json[key], concat(path, "[", in_quotes(key), "]")};
  }
  [[nodiscard]] int number() const {
    constexpr int largest = 10'000'000;
    if (!json.is_number_integer() || json < -largest || json > largest)
      throw InputError(path, " is ", json_text(json), ". Give a whole number within ", largest,
                       " of 0.");
    return json;
  }
  [[nodiscard]] std::string text() const {
    return json.is_string() ? json.get<std::string>() : json_text(json);
  }
  [[nodiscard]] Box box() const {
    const PromptPart& edges = *this;
    return {edges["left"].number(), edges["right"].number(), edges["top"].number(),
            edges["bottom"].number()};
  }

  const Json& json;
  std::string path;
};

Prompt::Player prompted_player_from(const PromptPart& part) {
  Prompt::Player player{
      part["remaining frames"].number(),
      part["hp"].number(),
      all_actions[position_of(part["action"].text(), action_names, "action")],
      static_cast<Stance>(position_of(part["state"].text(), stance_names, "state")),
      part["position"].box(),
      part["speed"]["x"].number(),
      part["speed"]["y"].number(),
      part["energy"].number()};
  const PromptPart projectiles = part["projectiles"];
  if (!projectiles.json.is_array() || std::ssize(projectiles.json) > Projectiles::capacity)
    throw InputError(projectiles.path, " must be a list of up to ", Projectiles::capacity, ".");
  for (const Json& json : projectiles.json) {
    const PromptPart each{json, concat(projectiles.path, "[", player.projectiles.size(), "]")};
    player.projectiles.push_back({each["damage"].number(), each.box(), each["speed"]["x"].number(),
                                  each["speed"]["y"].number()});
  }
  return player;
}

}  // namespace

Json prompt_json(const Prompt& prompt) {
  return {{"opponent", prompted_player_json(prompt.opponent)},
          {"self", prompted_player_json(prompt.self)},
          {"frame num", prompt.frame}};
}

Prompt prompt_from(const Json& json) {
  const PromptPart whole{json, "prompt"};
  return {prompted_player_from(whole["self"]), prompted_player_from(whole["opponent"]),
          std::max(0, whole["frame num"].number())};
}

}  // namespace icebreaker
