// A bot as the server loads it, and as the organisers ask for it.
#pragma once

#include "harness/base/archive/archive.hpp"
#include "harness/lineup/catalogue/profiles.hpp"
#include "native/data_files.hpp"

namespace icebreaker {

struct Bot {
  std::string name;
  ProfileSet profiles;
  DataFiles hearing;  // What it needs to play by sound.
};

// A compiled Java class with one text constant changed, so that packaging needs no compiler. The
// constant pool holds each text once, and nothing refers to it by offset (JVM specification, 4.4).
std::string with_constant_replaced(std::string class_file, std::string_view from,
                                   std::string_view to);

// Throws InputError unless a bot can have this name, as a class, a jar and a folder.
void require_bot_name(std::string_view name);

// Writes folder/data/ai/NAME.jar and folder/data/aiData/NAME/. A file already there that would
// change or be left over is kept as a .bak file.
void install_bot(const Bot& bot, const fs::path& folder, const Notify& notify = {});

// Writes folder/NAME.zip with the jar, its aiData, the source and a README, and returns its path.
// One that the user has changed is kept as a .bak file.
fs::path write_submission(const Bot& bot, const fs::path& folder, const Notify& notify);

// The form of 2024 and 2025, for a bot that plays by sound. It writes folder/NAME/, which has a
// pyftg bot with its data and its list of packages, and the same with the source as
// folder/NAME.zip. It returns the zip's path, and keeps the user's changes as the others do.
fs::path write_pyftg_entry(const Bot& bot, const fs::path& folder, const Notify& notify);

// What keeps the jar's libraries from loading on the organisers' machines. Empty if nothing does.
std::vector<std::string> portability_problems(const Bot& bot);

}  // namespace icebreaker
