// The little of MPI that we use. Any thread may call these.
#pragma once

#include <optional>
#include <string>

namespace icebreaker::messages {

// Returns our rank and the number of ranks. Throws InputError in a build without MPI.
std::pair<int, int> join();
void leave();

void send(int rank, const std::string& bytes);
std::optional<std::string> try_receive(int rank);

}  // namespace icebreaker::messages
