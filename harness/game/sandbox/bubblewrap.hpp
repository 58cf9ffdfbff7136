// What bubblewrap, the tool that confines bots, can do on this machine. Each answer is found by
// trying, once. Any thread may ask.
#pragma once

#include "harness/base/support/files.hpp"

namespace icebreaker {

struct Bubblewrap {
  // Up to the arguments that choose what a bot sees. Empty if it does not work here.
  std::vector<std::string> command;
  std::string failure;  // Why not, with the remedy.
};

const Bubblewrap& bubblewrap();

// Whether a copy-on-write view of this folder can be mounted, with its changes in a scratch folder.
bool can_overlay(const fs::path& folder);

}  // namespace icebreaker
