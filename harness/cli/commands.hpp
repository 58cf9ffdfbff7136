// Each of these is in the file of its name, with its commands' options.
#pragma once

#include "harness/cli/command.hpp"
#include "harness/cli/further_commands.hpp"

namespace icebreaker {

void add_rating_commands(CommandList& list);
void add_play_command(CommandList& list);
void add_replay_commands(CommandList& list);
void add_sound_commands(CommandList& list);
void add_socket_commands(CommandList& list);
void add_tune_command(CommandList& list);
void add_train_commands(CommandList& list);
void add_entry_commands(CommandList& list);
void add_character_commands(CommandList& list);
void add_information_commands(CommandList& list);
void add_bench_command(CommandList& list);

}  // namespace icebreaker
