// What the supervisor writes on its socket: `started` at once, and at the end one of the others
// with a number.
#pragma once

namespace icebreaker {

enum class Report : char {
  started = '+',
  cannot_run = 'x',  // With errno.
  ended = 'e',       // With the status from waitpid.
  memory = 'm',
  processes = 'p',
  threads = 't',
  stopped = 's'
};

}  // namespace icebreaker
