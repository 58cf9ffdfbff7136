// Pins every key that each agent and each shipped profile plays. A change that is meant to alter
// play updates signatures.txt with the lines that the failures print.
#include <fmt/core.h>

#include "agents/profile.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/games.hpp"

namespace icebreaker {
namespace {

constexpr int signed_frames = 420;

// Every agent, the champion in each of its ways, and every shipped profile.
std::vector<std::string> signed_players() {
  std::vector<std::string> players{"icebreaker:style=speedrunning", "icebreaker:strength=40",
                                   "icebreaker:archetype=zoning"};
  for (const AgentEntry& entry : agent_table()) players.emplace_back(entry.name);
  std::vector<std::string> profiles;
  for (const auto& file : fs::recursive_directory_iterator(source_path("aiData"))) {
    if (file.path().extension() == ".json" && looks_like_a_profile(read_file(file)))
      profiles.push_back(file.path().lexically_relative(source_path("aiData")));
  }
  std::ranges::sort(profiles);
  players.insert(players.end(), profiles.begin(), profiles.end());
  return players;
}

// Of a game on each side. A Speedrunning profile meets the opponent that it was made for.
std::string signature_of(const std::string& player, const Character& character) {
  const std::string typed =
      player.ends_with(".json") ? (source_path("aiData") / player).string() : player;
  const std::string opponent = player.ends_with("-speed.json") ? "sample-mcts" : "random";
  // The chain waits for long spells.
  const Matchup matchup =
      short_rounds({{character, character}}, player.starts_with("chain") ? 2000 : signed_frames);
  return fmt::format("{:016x}",
                     derive_seed(play_agents(typed, opponent, matchup, 1).result.digest,
                                 play_agents(opponent, typed, matchup, 2).result.digest));
}

void expect_signature(const std::string& player, const Character& character) {
  const std::string line =
      concat(player, " ", character.name, " ", signature_of(player, character));
  EXPECT_GT(count_of("\n" + read_file(source_path("tests/agents/signatures.txt")).text,
                     "\n" + line + "\n"),
            0U)
      << "It now plays as: " << line;
}

class Signature : public testing::TestWithParam<std::string> {};

TEST_P(Signature, IsUnchanged) { expect_signature(GetParam(), bundled("FLOE")); }

INSTANTIATE_TEST_SUITE_P(EachPlayer, Signature, testing::ValuesIn(signed_players()),
                         [](const auto& test) { return test_name(test.param); });

TEST(Signatures, AreUnchangedWithTheCharactersThatProfilesWereTunedFor) {
  NEEDS_REFERENCE();
  for (const std::string& player : signed_players()) {
    const std::string file = fs::path(player).filename();
    if (player.ends_with(".json") && file != "default.json")
      expect_signature(player, load_character(reference_folder() / "characters/official" /
                                              file.substr(0, file.find('-'))));
  }
}

}  // namespace
}  // namespace icebreaker
