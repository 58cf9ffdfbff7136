// libFuzzer's entry points. ICEBREAKER_PARSER names the parser, and the last argument is its
// corpus.
#include <algorithm>

#include "harness/base/support/files.hpp"
#include "simulator/error.hpp"
#include "tests/fuzz/parsers.hpp"

using namespace icebreaker;

namespace {
const Parser* parser = nullptr;
}

extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  std::vector<std::string_view> names(all_parsers().size());
  std::ranges::transform(all_parsers(), names.begin(), &Parser::name);
  const char* name = std::getenv("ICEBREAKER_PARSER");
  parser = &all_parsers()[position_of(name != nullptr ? name : "", names, "ICEBREAKER_PARSER")];
  const fs::path corpus = (*argv)[*argc - 1];
  if (fs::is_directory(corpus)) write_file(corpus / "sample", parser->sample());
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  try {
    parser->read({data, size});
  } catch (const InputError&) {
    return 0;  // A refusal is a right answer.
  }
  return 0;
}
