#include "harness/game/pybots/interpreter.hpp"

#include <boost/algorithm/string/split.hpp>
#include <mutex>

#include "harness/base/support/process.hpp"
#include "harness/base/support/scratch_folder.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

Interpreter ask_interpreter(const std::string& command) {
  const ScratchFolder scratch;
  const fs::path answer = scratch.path() / "answer";
  const fs::path log = scratch.path() / "log";
  Process python({.command = {command, "-B", resource("python_host/locate.py"), answer},
                  .folder = fs::current_path(),
                  .log = log});
  if (!python.wait(std::chrono::minutes(1)) || !python.succeeded())
    throw InputError(command, " does not run as Python 3. Name another with --python. It said:\n",
                     log_ending(log));
  std::vector<std::string> parts;
  boost::split(parts, read_file(answer).text, [](char c) { return c == '\0'; });
  return {parts.at(0), parts.at(1), {parts.begin() + 2, parts.end()}};
}

}  // namespace

const Interpreter& interpreter_behind(const std::string& command) {
  static std::mutex mutex;
  static std::map<std::string, Interpreter> known;
  const std::scoped_lock lock(mutex);
  const auto found = known.find(command);
  return found != known.end() ? found->second : known[command] = ask_interpreter(command);
}

}  // namespace icebreaker
