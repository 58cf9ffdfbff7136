// The little of MPI that we use. Any thread may call these.
#pragma once

#include <optional>
#include <span>
#include <string>

namespace icebreaker::messages {

// Returns our rank and the number of ranks. Throws InputError in a build without MPI.
std::pair<int, int> join();
void leave();

void send(int rank, const std::string& bytes);
std::optional<std::string> try_receive(int rank);

// Every rank calls it with as many numbers, and they become the sums over all of the ranks.
void add_up(std::span<float> values);
void add_up(std::span<double> values);

}  // namespace icebreaker::messages
