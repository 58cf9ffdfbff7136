#include "harness/games/cluster.hpp"

#include <thread>

#include "harness/games/game_json.hpp"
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

void send(int rank, const Parcel& parcel) {
  messages::send(rank, Json::to_cbor(Json::array({parcel.note, !parcel.bytes.empty()})));
  if (!parcel.bytes.empty()) messages::send(rank, parcel.bytes);
}

// MPI's own wait would spin on a core that a game needs.
messages::Bytes await(int rank) {
  constexpr std::chrono::microseconds longest_nap{2000};
  for (std::chrono::nanoseconds nap{10'000};;
       nap = std::min<std::chrono::nanoseconds>(nap + nap / 16, longest_nap)) {
    if (auto bytes = messages::try_receive(rank)) return std::move(*bytes);
    throw_if_interrupted();
    std::this_thread::sleep_for(nap);
  }
}

Parcel receive(int rank) {
  Json head = Json::from_cbor(await(rank));
  return {std::move(head.at(0)), head.at(1) ? await(rank) : messages::Bytes()};
}

class RemoteWorker : public Worker {
 public:
  RemoteWorker(int rank, const Venue& venue) : venue_(venue_json(venue)), rank_(rank) {}

  GameRecord play(const GameOrder& order) override {
    const Json reply = ask_rank(rank_, {{{"venue", venue_}, {"order", order_json(order)}}}).note;
    GameRecord record = record_from(reply.at("record"), order.game);
    record.replay = bytes_of(reply.at("replay"));
    record.notes = bytes_of(reply.at("notes"));
    record.loaded = {reply.at("loaded").at(0), reply.at("loaded").at(1)};
    record.characters = {reply.at("characters").at(0), reply.at("characters").at(1)};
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
  for (int rank = 1; rank_ == 0 && rank < size_; ++rank) send(rank, {});
  messages::leave();
}

void Cluster::serve(const std::function<Parcel(const Parcel&)>& other_work) const {
  std::unique_ptr<Worker> worker;
  Json venue;
  const auto play = [&](const Json& request) {
    if (!worker || venue != request["venue"]) {
      worker = std::make_unique<LocalWorker>(venue_from(request["venue"]));
      venue = request["venue"];
    }
    const GameRecord record = worker->play(order_from(request["order"]));
    return Parcel{{{"record", record_json(record)},
                   {"replay", binary_json(record.replay)},
                   {"notes", binary_json(record.notes)},
                   {"loaded", Json::array({record.loaded.p1, record.loaded.p2})},
                   {"characters", Json::array({record.characters.p1, record.characters.p2})}}};
  };
  for (Parcel request; !(request = receive(0)).note.is_null();) {
    try {
      send(0, request.note.contains("order") ? play(request.note) : other_work(request));
    } catch (const InputError& error) {
      send(0, {Json::object({{"error", error.what()}})});
    }
  }
}

Parcel ask_rank(int rank, const Parcel& request) {
  send(rank, request);
  Parcel reply = receive(rank);
  if (reply.note.contains("error"))
    throw InputError("On rank ", rank, ": ", reply.note["error"].get<std::string>());
  return reply;
}

std::unique_ptr<Worker> remote_worker(int rank, const Venue& venue) {
  return std::make_unique<RemoteWorker>(rank, venue);
}

}  // namespace icebreaker
