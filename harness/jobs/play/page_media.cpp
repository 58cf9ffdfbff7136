#include "harness/jobs/play/page_media.hpp"

#include "harness/runs/report/fight_data.hpp"

namespace icebreaker {

PageMedia::PageMedia(const Matchup& matchup, const Venue& venue)
    : matchup_(matchup),
      art_(art_at_hand(matchup, venue)),
      soundtrack_(find_design(matchup, venue), matchup) {
  for (const Side side : both_sides) {
    if (!art_.fighters[side]) continue;
    for (const Animation& animation : art_.fighters[side]->animations) number(animation);
  }
  if (!art_.stage) return;
  const StageArt& stage = *art_.stage;
  for (const Animation* each : {&stage.fireball, &stage.super_fireball, &stage.background})
    number(*each);
  for (const Animation& effect : stage.hit_effects) number(effect);
  for (const auto& [character, flash] : stage.uppercut_flashes) number(flash);
}

void PageMedia::number(const Animation& animation) {
  for (const auto& picture : animation) {
    if (numbers_.emplace(picture.get(), pictures_.size()).second)
      pictures_.push_back(picture.get());
  }
}

Json PageMedia::art_json() const {
  Json json{{"files", Json::array()}};
  for (const Picture* picture : pictures_)
    json["files"].push_back(base64_of(read_file(picture->file, largest_picture_file).text));
  if (art_.stage && !art_.stage->background.empty())
    json["background"] = numbers_.at(art_.stage->background.front().get());
  return json;
}

Json PageMedia::placement_json(const Placement& placement) const {
  if (placement.picture == nullptr) return {};
  const Area& area = placement.area;
  return {numbers_.at(placement.picture),
          area.left,
          area.top,
          area.width(),
          area.height(),
          placement.mirror != Placement::Mirror::none};
}

void PageMedia::add_to(Json& message, const State& present) {
  window_.advance(present, matchup_);
  const Scene scene{present, matchup_, art_};
  Json& sprites = message["sprites"] = {{"others", Json::array()}};
  for (const Side side : both_sides)
    sprites["fighters"].push_back(placement_json(scene.fighter(side)));
  const auto add = [&](const Placement& placement) {
    if (placement.picture != nullptr) sprites["others"].push_back(placement_json(placement));
  };
  for (const Attack& projectile : present.projectiles) {
    if (scene.is_visible(projectile)) add(scene.projectile(projectile));
  }
  for (const Flash& flash : window_.flashes) add(flash.placement(matchup_, art_));
  sprites["has_projectiles"] = art_.stage != nullptr;
  if (present.frame == 0) return;
  soundtrack_.see(present);
  SoundBlock block;
  soundtrack_.mix_latest(block);
  std::array<std::int16_t, block.size()> samples;
  std::ranges::transform(block, samples.begin(), [](float value) {
    return static_cast<std::int16_t>(std::clamp(value, -1.0F, 1.0F) * INT16_MAX);
  });
  message["sound"] = base64_of({reinterpret_cast<const char*>(samples.data()), sizeof samples});
}

}  // namespace icebreaker
