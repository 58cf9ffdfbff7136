#include "harness/runs/runner/cluster.hpp"

#include <thread>

#include "harness/base/support/interrupt.hpp"
#include "harness/runs/runner/game_json.hpp"
#include "harness/runs/runner/messages.hpp"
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

template <class Visit>
void for_each_binary(Json& json, Visit visit) {
  if (json.is_binary()) visit(json.get_binary());
  if (!json.is_structured()) return;
  for (Json& part : json) for_each_binary(part, visit);
}

// A message is CBOR, followed by the bytes of its binary values. The library would read those one
// at a time, and in training they are megabytes.
void send(int rank, Json message) {
  std::string bytes;
  for_each_binary(message, [&](Json::binary_t& value) {
    bytes.append(reinterpret_cast<const char*>(value.data()), value.size());
    const std::string size = to_text(value.size());
    value.assign(size.begin(), size.end());
  });
  messages::send(rank, cbor_of(message));
  messages::send(rank, bytes);
}

// MPI's own wait would spin on a core that a game needs.
std::string await(int rank) {
  constexpr std::chrono::microseconds longest_nap{2000};
  for (std::chrono::nanoseconds nap{10'000};;
       nap = std::min<std::chrono::nanoseconds>(nap + nap / 16, longest_nap)) {
    if (auto bytes = messages::try_receive(rank)) return std::move(*bytes);
    throw_if_interrupted();
    std::this_thread::sleep_for(nap);
  }
}

Json receive(int rank) {
  Json message = from_cbor(await(rank));
  const std::string bytes = await(rank);
  std::size_t taken = 0;
  for_each_binary(message, [&](Json::binary_t& value) {
    const std::string_view own =
        std::string_view(bytes).substr(taken, std::stoull(std::string(value.begin(), value.end())));
    const auto* first = reinterpret_cast<const std::uint8_t*>(own.data());
    value.assign(first, first + own.size());
    taken += own.size();
  });
  return message;
}

}  // namespace

Launcher::Launcher()
    : rank(number_in({"OMPI_COMM_WORLD_RANK", "PMI_RANK", "PMIX_RANK"}, -1)),
      tasks(number_in({"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"}, 1)),
      has_mpi(rank >= 0 && tasks > 1) {}

Cluster::Cluster(const Launcher& launcher) {
  if (launcher.has_mpi) std::tie(rank_, size_) = messages::join();
}

Cluster::~Cluster() {  // NOLINT(bugprone-exception-escape): encoding null cannot fail.
  // After a failure another rank may be waiting to send. Ending without MPI's farewell makes
  // the launcher stop them all.
  if (size_ == 1 || std::uncaught_exceptions() > 0) return;
  for (int rank = 1; rank_ == 0 && rank < size_; ++rank) send(rank, {});
  messages::leave();
}

void Cluster::serve(const std::function<Json(const Json&)>& other_work) const {
  std::unique_ptr<Worker> worker;
  Json venue;
  const auto play = [&](const Json& request) {
    if (!worker || venue != request["venue"]) {
      worker = std::make_unique<Worker>(venue_from(request["venue"]));
      venue = request["venue"];
    }
    const GameRecord record = worker->play(order_from(request["order"]));
    return Json{{"record", record_json(record)},
                {"replay", binary_json(record.replay)},
                {"notes", binary_json(record.notes)},
                {"loaded", Json::array({record.loaded.p1, record.loaded.p2})},
                {"characters", Json::array({record.characters.p1, record.characters.p2})}};
  };
  for (Json request; !(request = receive(0)).is_null();) {
    try {
      send(0, request.contains("order") ? play(request) : other_work(request));
    } catch (const InputError& error) {
      send(0, {{"error", error.what()}});
    }
  }
}

void tell_rank(int rank, Json request) { send(rank, std::move(request)); }

Json reply_from(int rank) {
  Json reply = receive(rank);
  if (reply.contains("error"))
    throw InputError("On rank ", rank, ": ", reply["error"].get<std::string>());
  return reply;
}

GameRecord play_on_rank(int rank, const Venue& venue, const GameOrder& order) {
  tell_rank(rank, {{"venue", venue_json(venue)}, {"order", order_json(order)}});
  const Json reply = reply_from(rank);
  GameRecord record = record_from(reply.at("record"), order.game);
  record.replay = bytes_of(reply.at("replay"));
  record.notes = bytes_of(reply.at("notes"));
  record.loaded = {reply.at("loaded").at(0), reply.at("loaded").at(1)};
  record.characters = {reply.at("characters").at(0), reply.at("characters").at(1)};
  return record;
}

}  // namespace icebreaker
