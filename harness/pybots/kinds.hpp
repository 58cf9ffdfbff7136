// A seat for each kind of Python bot, for one game. The host must outlive it.
#pragma once

#include <memory>

#include "harness/pybots/host_process.hpp"

namespace icebreaker {

// A pyftg AIInterface, which is sent what the server of 7.x would send it.
std::unique_ptr<Seat> make_pyftg_seat(HostProcess& host);
// A bot of 4.50, which the official engine calls through py4j. `ice` is the game's folder.
std::unique_ptr<Seat> make_py4j_seat(HostProcess& host, const std::string& ice, Side side,
                                     RuleSet rules);
// A function from observation and mask to action, as in the environments.
std::unique_ptr<Seat> make_function_seat(HostProcess& host);

}  // namespace icebreaker
