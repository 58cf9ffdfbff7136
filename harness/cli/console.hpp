#pragma once

#include <string>

#include "harness/base/support/job_control.hpp"
#include "harness/base/tables/table.hpp"

namespace icebreaker {

// Call it first. A closed standard stream would give its number to the next file that is opened.
void guard_standard_streams();
// From now on only print() reaches standard output. What a bot prints goes to standard error.
void reserve_standard_output();

// To standard output, as it is.
void print(std::string_view text);
// Those that have rows.
std::string tables_text(const std::vector<Table>& tables);
void print_tables(const std::vector<Table>& tables);
// Throws InputError if standard output could not take it all.
void finish_output();

// A line to standard error, or to the Python that has called us.
void tell(const std::string& line);
void warn(const std::string& line);

// For a job: its lines go to standard error, with a status line that is rewritten in place on a
// terminal, and printed now and then elsewhere.
JobControl console();

}  // namespace icebreaker
