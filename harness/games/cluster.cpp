#include "harness/games/cluster.hpp"

#include <thread>

#include "harness/games/game_json.hpp"
#include "harness/games/messages.hpp"
#include "harness/support/interrupt.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

int number_in(std::initializer_list<const char*> variables, int otherwise) {
  for (const char* name : variables) {
    if (const char* value = std::getenv(name))
      return static_cast<int>(std::strtol(value, nullptr, 10));
  }
  return otherwise;
}

void send(int rank, const Json& message) { messages::send(rank, Json::to_cbor(message)); }

// MPI's own wait would spin on a core that a game needs.
Json receive(int rank) {
  constexpr std::chrono::microseconds longest_nap{2000};
  for (std::chrono::microseconds nap{10};; nap = std::min(nap + nap / 4, longest_nap)) {
    if (const auto bytes = messages::try_receive(rank)) return Json::from_cbor(*bytes);
    throw_if_interrupted();
    std::this_thread::sleep_for(nap);
  }
}

class RemoteWorker : public Worker {
 public:
  RemoteWorker(int rank, const Venue& venue) : venue_(venue_json(venue)), rank_(rank) {}

  GameRecord play(const GameOrder& order) override {
    send(rank_, {{"venue", venue_}, {"order", order_json(order)}});
    const Json reply = receive(rank_);
    if (reply.contains("error"))
      throw InputError("On rank ", rank_, ": ", reply["error"].get<std::string>());
    GameRecord record = record_from(reply.at("record"), order.game);
    record.replay = bytes_of(reply.at("replay"));
    record.notes = bytes_of(reply.at("notes"));
    return record;
  }

 private:
  Json venue_;
  int rank_;
};

}  // namespace

Launcher::Launcher()
    : rank(number_in({"OMPI_COMM_WORLD_RANK", "PMI_RANK", "PMIX_RANK"}, -1)),
      tasks(number_in({"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"}, 1)),
      has_mpi(rank >= 0 && tasks > 1) {}

Cluster::Cluster(const Launcher& launcher) {
  if (launcher.has_mpi) std::tie(rank_, size_) = messages::join();
}

Cluster::~Cluster() {  // NOLINT(bugprone-exception-escape): encoding null cannot fail.
  // After a failure another rank may be waiting to send. Ending without MPI's farewell makes the
  // launcher stop them all.
  if (size_ == 1 || std::uncaught_exceptions() > 0) return;
  for (int rank = 1; rank_ == 0 && rank < size_; ++rank) send(rank, nullptr);
  messages::leave();
}

void Cluster::serve() const {
  std::unique_ptr<Worker> worker;
  Json venue;
  for (Json request; !(request = receive(0)).is_null();) {
    try {
      if (!worker || venue != request["venue"]) {
        worker = make_local_worker(venue_from(request["venue"]), concat("rank", rank_));
        venue = request["venue"];
      }
      const GameRecord record = worker->play(order_from(request["order"]));
      send(0, {{"record", record_json(record)},
               {"replay", binary_json(record.replay)},
               {"notes", binary_json(record.notes)}});
    } catch (const InputError& error) {
      send(0, {{"error", error.what()}});
    }
  }
}

std::unique_ptr<Worker> remote_worker(int rank, const Venue& venue) {
  return std::make_unique<RemoteWorker>(rank, venue);
}

}  // namespace icebreaker
