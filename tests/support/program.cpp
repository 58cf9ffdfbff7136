#include "tests/support/program.hpp"

#include "harness/lineup/catalogue/limits.hpp"

namespace icebreaker {

Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

bool is_installed(const std::string& program) {
  return error_of([&] { find_program(program, ""); }).starts_with("(nothing");
}

void expect_check_passed(const ProgramRun& outcome) {
  EXPECT_EQ(count_of(outcome.out, "pass"), 2 * all_rules.size()) << outcome.out << outcome.err;
  EXPECT_EQ(outcome.status, 0);
}

std::unique_ptr<Process> ProgramTest::start(const Words& command) {
  make_folder(path("tmp"));
  write_file(path("stderr"), "");
  Launch launch{
      .command =
          Words{"/bin/sh", "-c", "unset FIGHTINGICE_HOME; exec \"$@\" > stdout", "sh"} + command,
      .folder = path(),
      .log = path("stderr"),
      .environment = environment_};
  launch.environment["TMPDIR"] = path("tmp");
  return std::make_unique<Process>(launch);
}

ProgramRun ProgramTest::finish(Process& process) {
  if (!process.wait(std::chrono::minutes(8))) return {-1, "", "(it did not finish)"};
  const std::string ending = process.ending();
  return {ending.starts_with("exited") ? std::stoi(ending.substr(ending.rfind(' '))) : -1,
          contents("stdout"), contents("stderr")};
}

Json ProgramTest::json_of(const Words& arguments) {
  const ProgramRun outcome = icebreaker(arguments + Words{"--json"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return outcome.json();
}

}  // namespace icebreaker
