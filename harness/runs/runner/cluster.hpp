// Under mpirun or srun, rank 0 runs the command and the other ranks play games for it.
#pragma once

#include "harness/runs/runner/worker.hpp"

namespace icebreaker {

// How this process was started, as its environment says.
struct Launcher {
  Launcher();

  int rank;
  int tasks;
  bool has_mpi;  // Slurm alone may start several tasks that nothing connects.
};

// One a program. Started on its own, it is a cluster of one and MPI is never touched.
class Cluster {
 public:
  // Throws InputError if several ranks were started and this build has no MPI.
  explicit Cluster(const Launcher& launcher);
  Cluster(const Cluster&) = delete;
  Cluster& operator=(const Cluster&) = delete;
  // On rank 0, this sends the other ranks home.
  ~Cluster();

  [[nodiscard]] int rank() const { return rank_; }
  [[nodiscard]] int size() const { return size_; }

  // On the other ranks: plays games until rank 0 is done, and passes on any other request.
  void serve(const std::function<Json(const Json&)>& other_work) const;

 private:
  int rank_ = 0;
  int size_ = 1;
};

// On rank 0, from one thread for each rank. Requests and replies may hold binary values.
void tell_rank(int rank, Json request);
// Throws the rank's InputError.
Json reply_from(int rank);
// Both of those, for a game.
GameRecord play_on_rank(int rank, const Venue& venue, const GameOrder& order);

}  // namespace icebreaker
