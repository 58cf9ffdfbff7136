#include "harness/runs/report/fight_data.hpp"

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>

#include "harness/runs/runner/notes.hpp"
#include "simulator/motion_columns.hpp"
#include "simulator/text/text.hpp"

namespace icebreaker {
namespace {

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

// Each frame is written as its differences from the last, which compress to a fraction.
class FrameRecorder : public Onlooker {
 public:
  explicit FrameRecorder(const Matchup& matchup)
      : matchup_(matchup), last_(opening_state(matchup)) {}

  void begin_round(int /*number*/) override {}
  void end_round(const RoundResult& /*result*/) override {}

  void see(const State& present, std::span<const Contact> contacts) override {
    if (present.frame == 1) rounds_.push_back(0);
    ++rounds_.back();
    add_blows(blows_, length_++, contacts, matchup_);
    copy_state(present, last_);
    std::swap(numbers_, previous_);
    describe_frame(present, matchup_, numbers_);
    previous_.resize(numbers_.size());
    text_ += length_ == 1 ? "[" : ",[";
    for (std::size_t i = 0; i < numbers_.size(); ++i) {
      text_.append(std::to_string(std::int64_t{numbers_[i]} - previous_[i])) += ',';
    }
    text_.back() = ']';
  }

  void add_unsimulated(const FrameRecord& record) {
    see(recorded_state(record, round_over(last_, matchup_) ? 1 : last_.frame + 1), {});
  }

  [[nodiscard]] Json json(Deflate deflate) const {
    return {{"rounds", rounds_},
            {"unfinished", !round_over(last_, matchup_)},
            {"blows", base64_of(deflate(json_text(blows_)))},
            {"frames", base64_of(deflate("[" + text_ + "]"))}};
  }

 private:
  const Matchup& matchup_;
  State last_;
  int length_ = 0;
  std::vector<int> rounds_;
  std::vector<int> numbers_;
  std::vector<int> previous_;
  std::string text_;
  Json blows_ = Json::array();
};

// What a viewer should know before trusting the picture.
Json cautions_for(const OpenedReplay& opened, const ReplayLabels& labels, const Verdict& verdict) {
  Json cautions = Json::array();
  if (!labels.stand_in.empty()) {
    cautions.push_back(labels.stand_in);
  } else if (verdict.difference) {
    cautions.push_back(concat("It ", verdict_text(opened, verdict), " ", unsimulated_note));
  }
  if (opened.replay.leftover_bytes > 0)
    cautions.push_back("The file is cut short in the middle of a frame.");
  return cautions;
}

}  // namespace

std::string base64_of(std::string_view bytes) {
  using Base64 = boost::archive::iterators::base64_from_binary<
      boost::archive::iterators::transform_width<std::string_view::const_iterator, 6, 8>>;
  return {Base64(bytes.begin()), Base64(bytes.end())};
}

Json fight_header_json(const ReplayLabels& labels, const Matchup& matchup) {
  return {{"names", Json::array({labels.names.p1, labels.names.p2})},
          {"characters", Json::array({labels.characters.p1, labels.characters.p2})},
          {"start_hp", Json::array({matchup.start_hp.p1, matchup.start_hp.p2})},
          {"time_mode", !matchup.knockouts},
          {"actions", action_names}};
}

void describe_frame(const State& state, const Matchup& matchup, std::vector<int>& numbers) {
  numbers.clear();
  const auto add = [&](std::initializer_list<int> values, const Box& box) {
    numbers.insert(numbers.end(), values);
    numbers.insert(numbers.end(), {box.left, box.right, box.top, box.bottom});
  };
  const auto add_attack = [&](const Attack& attack) {
    const AttackData& data = matchup.characters[attack.owner()][attack.action].attack;
    // The one-point box of a row that is no attack would only be noise.
    if (data.type == AttackType::none && !data.is_projectile()) return;
    add({static_cast<int>(attack.owner()), data.is_projectile() ? 1 : 0}, attack.box(data));
  };
  for (const Side side : both_sides) {
    const Fighter& f = state.fighters[side];
    add({f.hp, f.energy, index_of(f.action), f.keys.previous, f.facing_right ? 1 : 0, f.combo},
        f.body(matchup.characters[side]));
  }
  for (const Side side : both_sides) {
    if (const std::optional<Attack>& attack = state.fighters[side].attack) add_attack(*attack);
  }
  for (const Attack& projectile : state.projectiles) add_attack(projectile);
}

void add_blows(Json& blows, int frame, std::span<const Contact> contacts, const Matchup& matchup) {
  for (const Contact& contact : contacts) {
    if (contact.outcome == Contact::Outcome::missed) continue;
    blows.push_back({frame, contact.attacker, index_of(contact.move), contact.damage,
                     contact.outcome == Contact::Outcome::guarded,
                     matchup.characters[contact.attacker][contact.move].attack.is_projectile()});
  }
}

Json fight_json(const OpenedReplay& opened, const ReplayLabels& labels, const Review& review,
                const Notify& warn, Deflate deflate) {
  const Verdict verdict = verify(opened.replay, opened.matchup);
  FrameRecorder recorder(opened.matchup);
  show_replay(opened, verdict, recorder);
  for (const FrameRecord& record : std::span(opened.replay.frames).subspan(verdict.matching_frames))
    recorder.add_unsimulated(record);
  const Notes kept = notes_beside(opened.name, warn);
  Json notes = Json::array();
  for (const Note& note : notes_of_played_moves(kept.decisions, opened.replay))
    notes.push_back({note.frame, note.side, note.text});
  Json beliefs = Json::array();
  for (const Belief& belief : kept.beliefs)
    beliefs.push_back({belief.frame, belief.side, numbers_of(belief)});

  Json json = fight_header_json(labels, opened.matchup);
  json.update(recorder.json(deflate));
  json.update({{"title", fs::path(opened.name).filename().string()},
               {"verdict", verdict.difference ? "" : verdict_text(opened, verdict)},
               {"cautions", cautions_for(opened, labels, verdict)},
               {"matching", verdict.matching_frames},
               {"review", review_json(review)},
               {"notes", base64_of(deflate(json_text(notes)))},
               {"beliefs", base64_of(deflate(json_text(beliefs)))}});
  return json;
}

}  // namespace icebreaker
