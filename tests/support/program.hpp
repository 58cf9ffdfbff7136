// Runs programs as a user would, in a folder of the test's own.
#pragma once

#include "agents/formats/json_file.hpp"
#include "harness/base/support/process.hpp"
#include "harness/base/support/scratch_folder.hpp"
#include "tests/support/fixtures.hpp"

namespace icebreaker {

using Words = std::vector<std::string>;

struct ProgramRun {
  int status = -1;
  std::string out;
  std::string err;

  [[nodiscard]] Json json() const { return Json::parse(out); }
};

Words operator+(Words first, const Words& second);

bool is_installed(const std::string& program);

// The variable that gives the nanoseconds that each of a player's calls takes.
inline constexpr const char* test_clock = "ICEBREAKER_TEST_CLOCK";

void expect_check_passed(const ProgramRun& outcome);

class ProgramTest : public testing::Test {
 protected:
  static fs::path build_folder() { return resource("pages").parent_path().parent_path(); }
  static std::string program() { return build_folder() / "icebreaker"; }
  // The same program, with agents that break the rules.
  static std::string rule_breakers() {
    return build_folder() / "tests/rule_breakers/rule_breakers";
  }

  static Words on_two_ranks() {
    return {"mpirun",     "--oversubscribe", "--allow-run-as-root", "--mca", "btl",
            "self,vader", "--mca",           "oob_tcp_if_include",  "lo",    "-n",
            "2",          program()};
  }

  [[nodiscard]] fs::path path(const fs::path& name = {}) const {
    return name.empty() ? scratch_.path() : scratch_.path() / name;
  }
  [[nodiscard]] std::string contents(const fs::path& name) const {
    return read_file(path(name), 1 << 30).text;
  }
  void copy_character(const std::string& name, const fs::path& to) const {
    make_folder(path(to));
    fs::copy(resource("characters") / name, path(to));
  }

  // FIGHTINGICE_HOME is unset, and temporary files go to the folder "tmp".
  std::unique_ptr<Process> start(const Words& command);
  ProgramRun finish(Process& process);
  ProgramRun run(const Words& command) { return finish(*start(command)); }
  ProgramRun icebreaker(const Words& arguments) { return run(Words{program()} + arguments); }
  // Expects success.
  Json json_of(const Words& arguments);

  std::map<std::string, std::string> environment_;

 private:
  ScratchFolder scratch_;
};

}  // namespace icebreaker
