// An agent that runs in our own process can take it down. Then at least it is named.
#pragma once

#include <string>

namespace icebreaker {

// From now on, a crash or a call of exit() under a Suspect ends the program with a message and
// status 1.
void name_crashing_agents();

// While it lasts, this thread is running an agent's code.
class Suspect {
 public:
  // Such as "MyBot, in game 3". It must outlive this.
  explicit Suspect(const std::string& description);
  Suspect(const Suspect&) = delete;
  Suspect& operator=(const Suspect&) = delete;
  ~Suspect();
};

}  // namespace icebreaker
