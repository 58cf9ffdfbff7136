// Catches a bot's process starting a thread or touching a file that it may not.
// It finds mistakes. Code that means to get round it can.
#pragma once

#include <filesystem>

#include "harness/lineup/catalogue/limits.hpp"

namespace icebreaker {

using OnBreach = void (*)(Rule rule, std::string_view cause);

// From now on, `on_breach` is called instead of a forbidden system call. It must not return.
// Starting a thread or a process is the exception: that kills the process with SIGSYS.
// Throws InputError if this machine cannot do it.
void watch_this_process(const std::filesystem::path& own_folder, OnBreach on_breach);

}  // namespace icebreaker
