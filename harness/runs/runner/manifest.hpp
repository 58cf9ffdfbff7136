// The one description of a run. Journals and checkpoints begin with it, and a run is resumed only
// by a command that comes to the same.
#pragma once

#include "harness/lineup/catalogue/game_spec.hpp"
#include "harness/lineup/entrants/entrant.hpp"

namespace icebreaker {

// Empty for no contents.
struct ContentHash {
  static ContentHash of(std::string_view bytes);
  bool operator==(const ContentHash& other) const;

  std::string xxh3;
  std::string crc32;  // All that an upgraded manifest knows. It is never written.
};

// What is in an entrant, since that can change while its name stays.
struct EntrantContents {
  static EntrantContents of(const AgentSpec& agent);
  static EntrantContents of(const Entrant& entrant);
  // Whether nothing that both know of differs.
  [[nodiscard]] bool matches(const EntrantContents& other) const;

  std::string agent;                         // If it is one of ours.
  ContentHash program;                       // Otherwise its jar, .py or .bot file.
  ParameterValues parameters;                // Every one, so that a later default changes nothing.
  std::map<std::string, ContentHash> files;  // By parameter.
  std::optional<ContentHash> league_profiles;
};

struct Manifest {
  // For `match`, `ladder`, `league`, `compare`, `balance` and the games of `exploit`.
  struct Rating {
    std::int64_t games = 0;
    std::string openings;
    bool strict = false;
    double patience = 0;
    bool gauntlet = false;
    std::vector<int> joined;  // The number of entrants before each group of latecomers.
    double elo0 = 0;
    double elo1 = 0;
    double error_rate = 0;
    bool has_style_league = false;
    std::vector<std::string> blind;
    int inverted_player = 0;
    int background = 0;
    std::string generator;  // Its name and arguments.
    std::map<std::string, ContentHash> generator_files;
    // The hash of the design for each of the games. Empty if no entrant could hear them.
    std::map<std::string, ContentHash> sounds;
    // The same of each character's pictures.
    std::map<std::string, ContentHash> art;
  };
  struct Tuning {
    std::string agent;
    ContentHash bot;
    std::string variants;
    std::vector<std::string> tuned;
    ParameterValues trial;
    std::map<std::string, ContentHash> trial_files;
    ParameterValues settings;
    int network_steps = 0;
  };
  // For `train`, and for each exploiter.
  struct Training {
    bool self_play = false;
    ContentHash from;
    ParameterValues settings;
    // Only an exploiter's length is part of what it is.
    std::int64_t steps = 0;
    double minutes = 0;
    int points = 1;  // Of its curve.
    bool stand_in = false;
  };

  std::string command;
  std::uint64_t seed = 0;
  std::vector<std::string> agents;  // As typed. In tuning and training these are the opponents.
  std::vector<GameSpec> games;      // They take turns, and differ only in who has what.
  std::optional<std::uint64_t> rebalance_seed;
  std::map<std::string, EntrantContents> contents;  // By those names.
  std::map<std::string, ContentHash> character_data;
  std::optional<Rating> rating;
  std::optional<Tuning> tuning;
  std::optional<Training> training;
};

// All but the part for its job.
Manifest manifest_for(std::string command, std::uint64_t seed, const std::vector<Entrant>& entrants,
                      const std::vector<GameSpec>& games, Catalogue& catalogue);
// The text whose hash identifies a character.
std::string data_of(const Character& character);
// Each with its value, given or not.
ParameterValues values_of(const std::vector<Parameter>& parameters);

// The first line of a journal or a checkpoint.
Json header_with(const Manifest& manifest, const FileFormat& format);
// From such a line, once it has been upgraded. Throws InputError, which names the file.
Manifest manifest_in(const Json& header, const fs::path& file);

// These throw InputError, which names each difference.
void require_same_run(const Manifest& stored, const Manifest& wanted, const fs::path& folder);
void require_same_contents(const EntrantContents& stored, const EntrantContents& wanted,
                           const std::string& owner, const fs::path& folder);

}  // namespace icebreaker
