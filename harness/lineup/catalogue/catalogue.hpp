// The characters on offer: the user's, and then the bundled ones.
#pragma once

#include <map>
#include <optional>

#include "harness/base/support/files.hpp"
#include "harness/lineup/catalogue/venue.hpp"
#include "simulator/character_file.hpp"
#include "simulator/error.hpp"

namespace icebreaker {

// The character's folder, if this is the path of one or of either of its files.
std::optional<fs::path> character_folder_at(const fs::path& path);

struct CharacterFiles {
  // Throws InputError if either is missing or too large.
  explicit CharacterFiles(const fs::path& folder);

  std::string name;
  NamedText motions;
  NamedText settings;
};

class MissingCharacter : public InputError {
 public:
  using InputError::InputError;
};

// For one thread.
class Catalogue {
 public:
  explicit Catalogue(const Venue& venue, Notify notify = {});

  [[nodiscard]] std::vector<std::string> names() const;
  [[nodiscard]] bool has(std::string_view name) const;
  // ZEN, GARNET and LUD where the user has them; else all the user's; else the bundled three.
  [[nodiscard]] const std::vector<std::string>& league_characters() const {
    return league_characters_;
  }

  // These take a name in any letter case, or a path, and throw InputError for an unknown one or a
  // bad file.
  [[nodiscard]] fs::path folder(const std::string& name) const;
  const Character& load(const std::string& name);

  // Every character's files, read or not.
  [[nodiscard]] std::vector<fs::path> files() const;

 private:
  std::vector<fs::path> folders_;
  std::vector<std::string> league_characters_;
  std::map<fs::path, Character> loaded_;
  Notify notify_;
};

}  // namespace icebreaker
