#include "harness/game/analysis/replay_check.hpp"

#include "simulator/error.hpp"

namespace icebreaker {
namespace {

// Throws InputError if these rules have no such number.
std::vector<std::string> candidates(const OpenedReplay& opened, Side side, RuleSet rules,
                                    const Catalogue& catalogue,
                                    const std::vector<std::string>& named) {
  if (!named.empty()) return {side == Side::p1 ? named.front() : named.back()};
  const int number = opened.replay.characters[side];
  if (number >= std::ssize(characters_listed_by(rules)))
    throw InputError(opened.name, " has character ", number,
                     ", which only 7.1 has. Leave --rules out.");
  if (number != unlisted_character) return {std::string(characters_listed_by(rules)[number])};
  std::vector<std::string> names = catalogue.names();
  // The server writes -1 for its own as well, if they were chosen from Python. A tie goes to the
  // first.
  std::stable_partition(names.begin(), names.end(), [&](const std::string& name) {
    return character_number(name, rules) == unlisted_character;
  });
  return names;
}

// Keeps the matchup that matches more frames than `best`.
void try_rules(OpenedReplay& opened, RuleSet rules, Catalogue& catalogue,
               const std::vector<std::string>& named, int& best) {
  for (const std::string& p1 : candidates(opened, Side::p1, rules, catalogue, named)) {
    for (const std::string& p2 : candidates(opened, Side::p2, rules, catalogue, named)) {
      Matchup matchup = matchup_for(opened.replay, {catalogue.load(p1), catalogue.load(p2)}, rules);
      const int matching = verify(opened.replay, matchup).matching_frames;
      if (matching == best && rules != opened.matchup.rules) opened.rules_are_known = false;
      if (matching <= best) continue;
      opened.rules_are_known = true;
      best = matching;
      opened.matchup = std::move(matchup);
    }
  }
}

std::string rules_text(const OpenedReplay& opened) {
  if (!opened.rules_are_known) return "the rules of 4.50 and of 7.1 alike";
  return concat("the rules and character numbers of ", name_of(opened.matchup.rules));
}

}  // namespace

std::vector<RuleSet> rules_to_try(const Replay& replay, const ReplayHints& hints) {
  if (hints.rules) return {*hints.rules};
  if (std::max(replay.characters.p1, replay.characters.p2) >= std::ssize(listed_characters))
    return {RuleSet::v7_1};
  std::vector<RuleSet> all(all_rule_sets.begin(), all_rule_sets.end());
  std::stable_partition(all.begin(), all.end(),
                        [&](RuleSet rules) { return rules == hints.likelier_rules; });
  return all;
}

OpenedReplay open_replay(const fs::path& path, Catalogue& catalogue, const ReplayHints& hints) {
  if (hints.characters.size() > 2)
    throw InputError("A replay has two characters. Give --character one name, or P1's and P2's.");
  OpenedReplay opened{path.string(), parse_replay(read_file(path, max_replay_bytes)), {}};
  const Replay& replay = opened.replay;
  if (replay.frames.empty()) return opened;
  int best = -1;
  std::exception_ptr lack;
  for (const RuleSet rules : rules_to_try(replay, hints)) {
    try {
      try_rules(opened, rules, catalogue, hints.characters, best);
    } catch (const MissingCharacter&) {
      if (!lack) lack = std::current_exception();
    }
  }
  // The characters that are not here may be the right ones.
  if (lack && best <= 0) std::rethrow_exception(lack);
  const bool guessing = hints.characters.empty() &&
                        std::min(replay.characters.p1, replay.characters.p2) == unlisted_character;
  if (guessing && best == 0) {
    throw InputError(opened.name,
                     " does not say which character was played (it has -1). Say which with "
                     "--character NAME, or --character P1,P2.");
  }
  return opened;
}

void show_replay(const OpenedReplay& opened, const Verdict& verdict, Onlooker& onlooker) {
  auto record = opened.replay.frames.begin();
  std::vector<Contact> contacts;
  int number = 0;
  for (const RoundResult& round : verdict.rounds) {
    if (round.frames == 0) return;
    onlooker.begin_round(++number);
    for (State state = opening_state(opened.matchup); state.frame < round.frames;) {
      step(state, opened.matchup, keys_of(*record++), contacts);
      onlooker.see(state, contacts);
    }
    onlooker.end_round(round);
  }
}

std::string difference_text(const Difference& difference) {
  const Difference& d = difference;
  const bool start_position = d.frame == 0 && (d.field == "x" || d.field == "y");
  return concat("differs at frame ", d.frame, " (round ", d.round, ", frame ", d.round_frame,
                "): ", name_of(d.side), "'s ", d.field, " is ", d.recorded, " in the file, and ",
                d.simulated, " here. ",
                d.round > 1 && d.round_frame == 0
                    ? "The round before has ended. Under --slow the server "
                      "records more frames, which cannot be checked."
                : start_position
                    ? "The start position is another engine's, or another character's."
                    : "The character data may differ from the game's: give the game's own with "
                      "--characters. After --rebalance, it is in characters/ beside the replay.");
}

std::string verdict_text(const OpenedReplay& opened, const Verdict& verdict) {
  if (verdict.difference)
    return concat(difference_text(*verdict.difference), " It goes furthest by ", rules_text(opened),
                  ".");
  if (opened.replay.frames.empty()) return "has no frames, only a header";
  const Matchup& matchup = opened.matchup;
  const std::size_t rounds = verdict.rounds.size();
  std::string text =
      concat(verdict.matching_frames, " frames match (", matchup.characters.p1.name, " against ",
             matchup.characters.p2.name, ", ", rounds, rounds == 1 ? " round" : " rounds",
             matchup.knockouts ? ")" : ", time mode)");
  text += "; by " + rules_text(opened);
  if (matchup.round_frames != competition_round_frames)
    text += concat("; rounds last up to ", matchup.round_frames, " frames");
  if (verdict.unfinished) text += "; the last round is unfinished";
  if (verdict.unfinished && rounds == 1) text += ", unless -f cut it short";
  if (opened.replay.leftover_bytes > 0)
    text += concat("; ", opened.replay.leftover_bytes, " bytes of one more frame are cut off");
  return text;
}

}  // namespace icebreaker
