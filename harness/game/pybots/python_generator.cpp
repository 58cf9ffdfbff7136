#include "harness/game/pybots/python_generator.hpp"

#include <cmath>

#include "harness/game/sound/audio_data.hpp"

namespace icebreaker {

PythonBot find_generator(const Venue& venue) {
  const std::string& typed = venue.media.generator;
  if (!names_python_bot(typed))
    throw InputError("The generator ", typed,
                     " is no .py file. Give the one with its SoundGenAIInterface. ",
                     "One in another language can connect to 'icebreaker serve'.");
  PythonBot generator = find_python_bot(typed, venue);
  generator.is_generator = true;
  return generator;
}

PythonGenerator::PythonGenerator(const Venue& venue, const Matchup& matchup,
                                 const PerSide<std::string>& players, std::uint64_t seed)
    : name_(venue.media.generator),
      python_(find_generator(venue), host_setup_for(std::nullopt, venue)),
      feed_(matchup, seed, false) {
  try {
    host_ = python_.start(matchup, Side::p1, seed);
  } catch (const SeatFault& stopped) {
    fail(stopped.what());
  }
  send(pyftg::initialize_message(
           {{matchup.characters.p1.name, matchup.characters.p2.name}, players}, matchup),
       "initialize", true);
}

void PythonGenerator::begin_round(int /*number*/) {
  feed_.begin_round();
  next_ = {};
}

void PythonGenerator::see(const State& present, std::span<const Contact> /*contacts*/) {
  feed_.see(present);
  heard_ = next_;
  next_ = block_in_answer(
      send(pyftg::processing_message({.frame = feed_.latest().whole}), "processing"));
  if (!std::ranges::all_of(next_, [](float sample) { return std::isfinite(sample); }))
    fail("returned a sample that is not a number");
}

void PythonGenerator::end_round(const RoundResult& result) {
  send(feed_.result(result), "round_end");
}

void PythonGenerator::fail(std::string_view cause) const {
  throw InputError("The sound generator ", name_, " ", cause, ".");
}

std::string PythonGenerator::send(std::string_view message, std::string_view during,
                                  bool may_load) {
  try {
    return host_.call({pyftg::body_of(message), during, may_load}).body;
  } catch (const SeatFault& stopped) {
    fail(stopped.what());
  }
}

}  // namespace icebreaker
