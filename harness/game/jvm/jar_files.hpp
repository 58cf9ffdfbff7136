// What a JVM needs in its sandbox.
#pragma once

#include "harness/game/sandbox/sandbox.hpp"
#include "harness/lineup/entrants/installation.hpp"

namespace icebreaker {

// Shares each jar as data/ai/NAME.jar and their data as data/aiData, as the server lays them out.
void share_jars(const std::vector<fs::path>& jars, const Installation& installation,
                SandboxSetup& setup);

// Where its own data would be found, whether or not it has any.
std::vector<fs::path> own_data_folders(const fs::path& jar, const Installation& installation);

// Lets a submission read Java, the game's classes and our host.
void allow_java(const Installation& installation, SandboxSetup& setup);

// The JDK or the JRE, with links followed.
fs::path java_home();

}  // namespace icebreaker
