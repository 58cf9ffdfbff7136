#include "agents/prediction/reach.hpp"
#include "harness/jobs/characters/frame_data.hpp"
#include "harness/python/bindings.hpp"

namespace icebreaker::python {
namespace {

// As a dataclass is shown.
std::string fields_text(nb::handle self) {
  std::string text;
  for (const nb::handle key : nb::getattr(self.type(), "__dict__")) {
    if (!nb::hasattr(nb::getattr(self.type(), key), "fget")) continue;
    text += concat(text.empty() ? "" : ", ", nb::str(key).c_str(), "=",
                   nb::str(nb::handle(nb::getattr(self, key))).c_str());
  }
  return concat(nb::cast<std::string>(self.type().attr("__name__")), "(", text, ")");
}

void bind_box(nb::module_& module) {
  nb::class_<Box>(module, "Box", "In pixels, with y growing downwards.")
      .def_ro("left", &Box::left)
      .def_ro("right", &Box::right)
      .def_ro("top", &Box::top)
      .def_ro("bottom", &Box::bottom)
      .def_prop_ro("centre_x", &Box::centre_x)
      .def("__repr__", fields_text);
}

void bind_motion(nb::module_& module) {
  nb::class_<AttackData>(module, "AttackData", "The attack.* columns of a row of Motion.csv.")
      .def_ro("box", &AttackData::box)
      .def_ro("speed_x", &AttackData::speed_x)
      .def_ro("speed_y", &AttackData::speed_y)
      .def_ro("start_up", &AttackData::start_up)
      .def_ro("active", &AttackData::active)
      .def_ro("hit_damage", &AttackData::hit_damage)
      .def_ro("guard_damage", &AttackData::guard_damage)
      .def_ro("start_energy", &AttackData::start_energy)
      .def_ro("hit_energy", &AttackData::hit_energy)
      .def_ro("guard_energy", &AttackData::guard_energy)
      .def_ro("give_energy", &AttackData::give_energy)
      .def_ro("impact_x", &AttackData::impact_x)
      .def_ro("impact_y", &AttackData::impact_y)
      .def_ro("guard_stun", &AttackData::guard_stun)
      .def_ro("type", &AttackData::type)
      .def_ro("knocks_down", &AttackData::knocks_down)
      .def_prop_ro("is_projectile", &AttackData::is_projectile)
      .def("__repr__", fields_text);
  nb::class_<Motion>(module, "Motion", "A row of Motion.csv.")
      .def_ro("body", &Motion::body)
      .def_ro("frames", &Motion::frames)
      .def_ro("speed_x", &Motion::speed_x)
      .def_ro("speed_y", &Motion::speed_y)
      .def_ro("cancel_frame", &Motion::cancel_frame)
      .def_ro("cancel_level", &Motion::cancel_level)
      .def_ro("level", &Motion::level)
      .def_ro("stance", &Motion::stance)
      .def_ro("control", &Motion::control)
      .def_ro("lands", &Motion::lands)
      .def_ro("attack", &Motion::attack)
      .def_prop_ro("cost", &Motion::cost, "In energy.")
      .def("__repr__", fields_text);
  nb::class_<MoveFacts>(module, "FrameData",
                        "An attack as measured in the simulator, in frames and pixels.")
      .def_ro("start_up", &MoveFacts::start_up)
      .def_ro("active", &MoveFacts::active)
      .def_ro("recovery", &MoveFacts::recovery)
      .def_ro("reach", &MoveFacts::reach)
      .def_ro("on_hit", &MoveFacts::on_hit,
              "Frames by which the attacker is free first. None in the air.")
      .def_ro("on_guard", &MoveFacts::on_guard)
      .def("__repr__", fields_text);
}

MoveFacts attack_facts(const Character& character, ActionArgument attack) {
  const Action action = action_from(attack);
  if (std::ranges::count(attack_actions, action) == 0)
    throw InputError(name_of(action), " is not an attack. Give one of ATTACKS.");
  return facts_of(action, character);
}

// These hold the characters' data, so that they open where the files are not.
Json character_json(const Character& character) {
  return {character.name, settings_text(character), motions_text(character)};
}

Character character_from(const Json& json) {
  return parse_character(json.at(0), {"The pickled gSetting.txt", json.at(1)},
                         {"The pickled Motion.csv", json.at(2)})
      .character;
}

Json contents_of(const nb::bytes& bytes) {
  Json json = unpacked(bytes);
  upgrade(json, formats::game, "This pickle");
  return json;
}

nb::bytes character_bytes(const Character& character) {
  Json json = envelope(formats::game);
  json["character"] = character_json(character);
  return packed(json);
}

nb::bytes matchup_bytes(const Matchup& matchup) {
  Json json = envelope(formats::game);
  json.update(Json{{"p1", character_json(matchup.characters.p1)},
                   {"p2", character_json(matchup.characters.p2)},
                   {"hp", Json::array({matchup.start_hp.p1, matchup.start_hp.p2})},
                   {"knockouts", matchup.knockouts},
                   {"round_frames", matchup.round_frames},
                   {"rules", name_of(matchup.rules)}});
  return packed(json);
}

Matchup matchup_from(const nb::bytes& bytes) {
  const Json json = contents_of(bytes);
  return {.characters = {character_from(json.at("p1")), character_from(json.at("p2"))},
          .start_hp = {json.at("hp").at(0), json.at("hp").at(1)},
          .knockouts = json.at("knockouts"),
          .round_frames = json.at("round_frames"),
          .rules = rules_named(string_in(json, "rules"))};
}

Matchup find_matchup(std::string_view settings) {
  Json json = json_from(settings);
  Catalogue catalogue(venue_from(json));
  if (json["rules"].is_null()) json["rules"] = name_of(rules_of_game_in(string_in(json, "ice")));
  const std::string p1 =
      json["p1"].is_null() ? catalogue.league_characters().front() : string_in(json, "p1");
  json["characters"] = Json::array({p1, json["p2"].is_null() ? p1 : string_in(json, "p2")});
  if (!json["rebalance"].is_null() && !json["rebalance"].is_number_unsigned())
    throw InputError("rebalance is a seed, from 0 up, not ", json_text(json["rebalance"]), ".");
  return matchup_for(spec_from(json), catalogue);
}

}  // namespace

void bind_characters(nb::module_& module) {
  bind_box(module);
  bind_motion(module);
  module.def("attack_actions",
             [] { return std::vector(attack_actions.begin(), attack_actions.end()); });
  nb::class_<Character>(module, "Character", "character[action] is that row of its Motion.csv.")
      .def_ro("name", &Character::name)
      .def(
          "__getitem__",
          [](const Character& character, ActionArgument action) {
            return character[action_from(action)];
          },
          "action"_a)
      .def("frame_data", attack_facts, "attack"_a, "What players look up about an attack.")
      .def("__getstate__", character_bytes)
      .def("__setstate__",
           [](Character& character, const nb::bytes& bytes) {
             new (&character) Character(character_from(contents_of(bytes).at("character")));
           })
      .def("__repr__",
           [](const Character& character) { return concat("<Character ", character.name, ">"); });
  nb::class_<Matchup>(module, "Matchup")
      .def_static("find", find_matchup, "settings"_a)
      .def("__getstate__", matchup_bytes)
      .def("__setstate__", [](Matchup& matchup, const nb::bytes& bytes) {
        new (&matchup) Matchup(matchup_from(bytes));
      });
  module.def(
      "character_names",
      [](std::string_view folders) { return Catalogue(venue_from(json_from(folders))).names(); },
      "folders"_a);
}

}  // namespace icebreaker::python
