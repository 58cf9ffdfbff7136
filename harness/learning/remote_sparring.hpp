// Bouts played on another MPI rank. They travel whole, so that rank needs none of our files but a
// .bot. Matchups and steps go as they lie in memory, so it must run the same build.
#pragma once

#include "harness/games/cluster.hpp"
#include "harness/learning/sparring.hpp"

namespace icebreaker {

// On rank 0. While it lasts, it sends each policy only once.
class RemoteSparring {
 public:
  explicit RemoteSparring(int rank) : rank_(rank) {}

  // As spar().
  std::vector<Rounds> operator()(std::span<const Bout> bouts);

 private:
  int rank_;
  std::vector<std::shared_ptr<const Weights>> sent_;
};

// On the other ranks, for Cluster::serve().
class SparringHost {
 public:
  Parcel operator()(const Parcel& request);

 private:
  std::vector<std::shared_ptr<const Policy>> policies_;
};

}  // namespace icebreaker
