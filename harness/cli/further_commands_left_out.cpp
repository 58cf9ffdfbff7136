#include "harness/cli/further_commands.hpp"

namespace icebreaker {

constexpr const char* left_out_remedy =
    "This build has only the commands that rate agents and read replays. Give any other command "
    "to ./run, which then builds them all.";

std::string add_further_commands(CommandList& /*list*/) { return left_out_remedy; }

RatingResult official_match(const RatingConfig& /*config*/, const JobControl& /*control*/) {
  throw InputError(left_out_remedy);
}

std::function<Json(const Json&)> further_work() { return {}; }

}  // namespace icebreaker
