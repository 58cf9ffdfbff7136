#include "harness/runs/runner/messages.hpp"

#include "harness/base/support/source_build.hpp"
#include "simulator/error.hpp"

#ifdef ICEBREAKER_HAS_MPI
#include <mpi.h>

#include <cstdlib>
#include <mutex>

// MPI's default error handler ends the whole job, so calls here return only on success.
namespace icebreaker::messages {
namespace {

std::mutex one_call_at_a_time;

void add_up_as(MPI_Datatype type, void* values, std::size_t count) {
  const std::scoped_lock lock(one_call_at_a_time);
  MPI_Allreduce(MPI_IN_PLACE, values, static_cast<int>(count), type, MPI_SUM, MPI_COMM_WORLD);
}

}  // namespace

std::pair<int, int> join() {
  // Jars and strict agents are forked, which InfiniBand's library survives only if it is told.
  setenv("RDMAV_FORK_SAFE", "1", 0);
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided);
  if (provided < MPI_THREAD_SERIALIZED)
    throw InputError("This MPI cannot be called from threads. Use Open MPI 3 or later.");
  std::pair<int, int> place;
  MPI_Comm_rank(MPI_COMM_WORLD, &place.first);
  MPI_Comm_size(MPI_COMM_WORLD, &place.second);
  if (place.second == 1)
    throw InputError(
        "Several copies were started, but MPI did not connect them. Use mpirun, or srun "
        "--mpi=pmix.");
  return place;
}

void leave() { MPI_Finalize(); }

void send(int rank, const std::string& bytes) {
  const std::scoped_lock lock(one_call_at_a_time);
  MPI_Send(bytes.data(), static_cast<int>(bytes.size()), MPI_BYTE, rank, 0, MPI_COMM_WORLD);
}

std::optional<std::string> try_receive(int rank) {
  const std::scoped_lock lock(one_call_at_a_time);
  int waiting = 0;
  MPI_Status status;
  MPI_Iprobe(rank, 0, MPI_COMM_WORLD, &waiting, &status);
  if (waiting == 0) return std::nullopt;
  int size = 0;
  MPI_Get_count(&status, MPI_BYTE, &size);
  std::string bytes(size, '\0');
  MPI_Recv(bytes.data(), size, MPI_BYTE, rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  return bytes;
}

void add_up(std::span<float> values) { add_up_as(MPI_FLOAT, values.data(), values.size()); }
void add_up(std::span<double> values) { add_up_as(MPI_DOUBLE, values.data(), values.size()); }

}  // namespace icebreaker::messages

#else

namespace icebreaker::messages {

std::pair<int, int> join() {
  throw InputError(
      "This build has no MPI, so every rank would play every game. Install libopenmpi-dev, and "
      "build Icebreaker from its source:\n  ",
      from_source("--version"));
}

// Nothing can reach these without joining.
void leave() {}
void send(int /*rank*/, const std::string& /*bytes*/) {}
std::optional<std::string> try_receive(int /*rank*/) { return std::nullopt; }
void add_up(std::span<float> /*values*/) {}
void add_up(std::span<double> /*values*/) {}

}  // namespace icebreaker::messages

#endif
