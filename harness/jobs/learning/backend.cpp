#include "harness/jobs/learning/backend.hpp"

#include <dlfcn.h>

#include "harness/base/support/files.hpp"
#include "harness/base/support/source_build.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

fs::path module_path() { return resource("libicebreaker_torch.so"); }

Backend& load() {
  if (!has_backend()) {
    throw InputError(
        "This needs libtorch, and this build has none. On Debian or Ubuntu, this installs "
        "libtorch-dev and libopenblas-dev (500 MB), and builds a program that has it:\n  ",
        from_source("train --help"), "\nThen give your command to that `run`.");
  }
  // Our matrices are too small for OpenBLAS's threads, which would spin on the games' cores.
  setenv("OPENBLAS_NUM_THREADS", "1", 0);
  setenv("OMP_WAIT_POLICY", "passive", 0);
  void* module = dlopen(module_path().c_str(), RTLD_NOW);
  void* entry = module != nullptr ? dlsym(module, "icebreaker_backend") : nullptr;
  if (entry == nullptr) {
    throw InputError("Cannot load libtorch: ", dlerror(),
                     ". Install libtorch-dev and libopenblas-dev.");
  }
  return *reinterpret_cast<Backend* (*)()>(entry)();
}

}  // namespace

bool has_backend() { return fs::exists(module_path()); }

Backend& backend() {
  static Backend& loaded = load();
  return loaded;
}

}  // namespace icebreaker
