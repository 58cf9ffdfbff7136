#include "harness/jvm/jar_seat.hpp"

#include <boost/endian/conversion.hpp>
#include <fstream>

#include "harness/jvm/java_log.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

// Starting the JVM and the engine is not the jar's time.
constexpr std::chrono::seconds start_up_allowance{20};

// In place of a key. Any other negative number is the jar's own fault.
constexpr int engine_fault = -2;

std::string numbers(std::initializer_list<int> values) {
  std::string bytes;
  for (const int value : values) {
    std::array<unsigned char, 4> stored{};
    boost::endian::store_big_s32(stored.data(), value);
    bytes.append(stored.begin(), stored.end());
  }
  return bytes;
}

std::string text(const std::string& value) {
  return numbers({static_cast<int>(value.size())}) + value;
}

std::uint32_t checksum_of(const State& state) {
  std::uint32_t checksum = 0;
  for (const Side side : both_sides) {
    const Fighter& f = state.fighters[side];
    for (const int value : {f.hp, f.energy, f.x, f.y, index_of(f.action)})
      checksum = 31 * checksum + value;
  }
  return checksum;
}

}  // namespace

JarSeat::JarSeat(const Installation& installation, const fs::path& folder, const fs::path& log,
                 std::chrono::milliseconds patience)
    : folder_(folder),
      log_(log),
      patience_(patience),
      host_({.command = {java_program(), "-Xmx1g", "-XX:+UseSerialGC", "-XX:-UsePerfData",
                         "-Djava.awt.headless=true", "-cp", installation.link_class_path(folder),
                         "icebreaker.host.Host", "/dev/fd/3", "/dev/fd/4"},
             .folder = folder,
             .log = log,
             .descriptors = {requests_.reader.number(), replies_.writer.number()}}) {
  // With the host's ends closed here, its death shows as the end of the pipe.
  requests_.reader = {};
  replies_.writer = {};
}

int JarSeat::open_gateway(Side side) {
  side_ = side;
  return call("P", "initialize").key;
}

void JarSeat::begin_game(const GameData& game, const Matchup& matchup, Side side,
                         std::uint64_t /*seed*/) {
  side_ = side;
  name_ = game.agent_names[side];
  log_start_ = static_cast<std::streamoff>(fs::file_size(log_));
  for (const Side each : both_sides)
    write_character(folder_ / "data/characters", matchup.characters[each]);
  call("G" + numbers({static_cast<int>(side)}) + text(game.agent_names.p1) +
           text(game.agent_names.p2) + text(matchup.characters.p1.name) +
           text(matchup.characters.p2.name) +
           numbers({game.matchup.start_hp.p1, game.matchup.start_hp.p2, matchup.knockouts ? 1 : 0,
                    matchup.round_frames, matchup.rounds}),
       "initialize");
}

void JarSeat::begin_round() { call("R", "the start of a round"); }

// The jar thinks here rather than beside its opponent, so that each worker keeps to one core.
void JarSeat::announce(const Announcement& announcement) {
  const State* state = announcement.present;
  const auto start = Deadline::Clock::now();
  const Reply reply = call(state == nullptr ? "B"
                                            : "F" + numbers({state->fighters.p1.keys.previous,
                                                             state->fighters.p2.keys.previous}),
                           "processing");
  answer_ = {static_cast<Key>(reply.key), Deadline::Clock::now() - start};
  if (state != nullptr && reply.checksum != checksum_of(*state)) {
    fail(
        concat("could not be shown the fight: the official engine in its JVM differs from the "
               "referee at frame ",
               state->frame - 1, ". Jars need an unmodified engine"));
  }
}

void JarSeat::end_round(const RoundResult& result) {
  call("E" + numbers({result.hp.p1, result.hp.p2, result.frames}), "roundEnd");
}

void JarSeat::end_game() { call("C", "close"); }

std::vector<Warning> JarSeat::warnings() const {
  std::ifstream log(log_);
  log.seekg(log_start_);
  return warnings_in(log, name_, side_, false);
}

JarSeat::Reply JarSeat::call(const std::string& request, std::string_view during) {
  // If the host is gone, the read that follows finds out why.
  static_cast<void>(requests_.writer.write_all(request));
  const std::string bytes = receive(8, during);
  const auto* data = reinterpret_cast<const unsigned char*>(bytes.data());
  const Reply reply{boost::endian::load_big_s32(data), boost::endian::load_big_u32(data + 4)};
  if (reply.key >= 0) return reply;
  constexpr std::uint32_t longest_cause = 500;
  const std::string error = receive(std::min(reply.checksum, longest_cause), during);
  if (reply.key == engine_fault) {
    throw InputError(
        "The official engine could not be run without a display: ", error,
        ". Jars need a whole FightingICE folder, of 4.50 or later, and a Java that runs it.");
  }
  fail(concat(explain_java_error(error, name_), ", in ", during));
}

std::string JarSeat::receive(std::size_t count, std::string_view during) {
  const auto allowed = during == "initialize" ? patience_ + start_up_allowance : patience_;
  const std::optional<std::string> bytes = replies_.reader.read(count, allowed);
  if (!bytes)
    fail(concat("hung: no answer from ", during, " in ",
                static_cast<double>(allowed.count()) / 1000, " s"));
  if (bytes->size() == count) return *bytes;
  fail(concat("its JVM ", host_.wait(patience_) ? host_.ending() : "closed its pipe", " in ",
              during));
}

void JarSeat::fail(const std::string& cause) const { throw SeatFault({side_, Rule::runs, cause}); }

}  // namespace icebreaker
