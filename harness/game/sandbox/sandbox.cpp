#include "harness/game/sandbox/sandbox.hpp"

#include <algorithm>
#include <fstream>

#include "harness/game/sandbox/bot_limits.hpp"
#include "harness/game/sandbox/bubblewrap.hpp"

namespace icebreaker {
namespace {

constexpr std::array system_folders{"/usr",   "/bin",   "/sbin",     "/lib",
                                    "/lib32", "/lib64", "/nix/store"};
// By how their names begin. The rest of /etc is no bot's business.
constexpr std::array settings_that_programs_need{"alternatives",  "fonts",  "group",  "hosts",
                                                 "java",          "ld.so",  "locale", "localtime",
                                                 "nsswitch.conf", "passwd", "python"};
constexpr std::array graphics_devices{"dri", "dxg", "kfd", "nvidia"};
constexpr std::array variables_that_programs_need{"CUDA_VISIBLE_DEVICES",
                                                  "LANG",
                                                  "LC_ALL",
                                                  "LD_LIBRARY_PATH",
                                                  "MKL_NUM_THREADS",
                                                  "OMP_NUM_THREADS",
                                                  "OPENBLAS_CORETYPE",
                                                  "OPENBLAS_L2_SIZE",
                                                  "OPENBLAS_NUM_THREADS",
                                                  "TZ"};
// What is read there is the machine's, but for Python's packages.
constexpr std::array machine_folders{"/dev", "/etc",     "/lib",       "/lib64",    "/proc",
                                     "/sys", "/usr/lib", "/usr/lib64", "/usr/share"};

bool is_inside_any(const fs::path& path, const auto& folders) {
  return std::ranges::any_of(folders, [&](const fs::path& each) { return is_inside(path, each); });
}

std::vector<fs::path> entries_beginning(const fs::path& folder, const auto& beginnings) {
  std::vector<fs::path> entries = list_folder(folder);
  std::erase_if(entries, [&](const fs::path& entry) {
    return !fs::exists(entry) || std::ranges::none_of(beginnings, [&](const char* beginning) {
      return entry.filename().native().starts_with(beginning);
    });
  });
  return entries;
}

fs::path home_folder() {
  const char* home = std::getenv("HOME");
  std::error_code missing;
  return fs::canonical(home != nullptr ? home : "", missing);
}

// Libraries keep their caches there, and would fail if they could not.
std::vector<fs::path> cache_folders() {
  std::vector<fs::path> folders{"/tmp"};
  for (const char* name : {".cache", ".config"}) {
    if (!home_folder().empty() && fs::is_directory(home_folder() / name))
      folders.push_back(fs::canonical(home_folder() / name));
  }
  return folders;
}

// Each by the name that it was given and by its real one, and none inside another.
std::vector<fs::path> readable_places(std::vector<fs::path> wanted) {
  wanted.insert(wanted.end(), system_folders.begin(), system_folders.end());
  wanted.push_back(resource("sandbox"));
  std::set<fs::path> names;
  for (const fs::path& path : wanted) {
    if (!fs::exists(path)) continue;
    for (const fs::path& name : {normal_path(path), fs::canonical(path)}) {
      if (home_folder().empty() || !is_inside(home_folder(), name)) names.insert(name);
    }
  }
  std::vector<fs::path> places;
  for (const fs::path& name : names) {
    if (!is_inside_any(name, places)) places.push_back(name);
  }
  return places;
}

SandboxSetup checked_for_this_machine(SandboxSetup setup) {
  if (setup.submission && bubblewrap().command.empty()) {
    throw CannotConfine("This machine cannot confine the submissions in ",
                        setup.submission->collection, ". ", bubblewrap().failure,
                        " Or give --unconfined if you trust them: they can then read your files, "
                        "and use the network.");
  }
  return setup;
}

}  // namespace

void SandboxSetup::share_in_place(const fs::path& folder) {
  place = fs::canonical(submission ? fs::path(submission->folder) : folder);
  if (!submission || submission->parts.empty()) shares.push_back({place, {}});
  if (!submission) return;
  for (const std::string& part : submission->parts) shares.push_back({place / part, part});
}

Sandbox::Sandbox(SandboxSetup setup)
    : setup_(checked_for_this_machine(std::move(setup))),
      folder_(scratch_.path(),
              setup_.place.empty() || bubblewrap().command.empty() ? scratch_.path() / "view"
                                                                   : setup_.place,
              setup_.shares, setup_.nearest) {
  for (const fs::path& made : {given(), temporary_folder(), temporary() / "shm"}) make_folder(made);
  const std::ofstream created(file_log());
  if (setup_.submission) readable_ = readable_places(setup_.readable);
}

std::vector<Mount> Sandbox::confined_mounts(const Submission& submission) const {
  std::vector<Mount> mounts{{"/dev", {"--dev"}},
                            {"/sys/devices/system", {"--ro-bind-try", "/sys/devices/system"}},
                            {"/tmp", {"--bind", temporary_folder()}}};
  for (const fs::path& device : entries_beginning("/dev", graphics_devices))
    mounts.push_back({device, {"--dev-bind", device}});
  for (const auto& places : {readable_, entries_beginning("/etc", settings_that_programs_need)}) {
    for (const fs::path& place : places) mounts.push_back({place, {"--ro-bind", place}});
  }
  // As when all of it lies in /usr/src, or in a folder on Python's path.
  for (const fs::path& secret :
       {fs::path(submission.collection), setup_.run_folder, home_folder()}) {
    std::error_code missing;
    const fs::path real = fs::canonical(secret, missing);
    if (missing || !is_inside_any(real, readable_)) continue;
    mounts.push_back({real, {"--bind", temporary() / "empty"}});
    make_folder(temporary() / "empty");
  }
  std::error_code missing;
  const fs::path run = fs::canonical(setup_.run_folder, missing);
  if (const fs::path seen = folder_.seen_as(run); !missing && folder_.source_of(seen))
    mounts.push_back({seen, {"--tmpfs"}});
  return mounts;
}

std::vector<Mount> Sandbox::trusted_mounts() const {
  std::vector<Mount> mounts{{"/", {"--ro-bind", "/"}}, {"/dev", {"--dev-bind", "/dev"}}};
  for (const fs::path& cache : cache_folders()) {
    if (is_inside(cache, folder_.place()) || !can_overlay(cache)) continue;
    const fs::path store = temporary() / concat("cache", mounts.size());
    make_folder(store / "changes");
    make_folder(store / "work");
    mounts.push_back(
        {cache, {"--overlay-src", cache, "--overlay", store / "changes", store / "work"}});
  }
  return mounts;
}

std::vector<std::string> Sandbox::bubblewrap_command(const fs::path& working_folder) const {
  std::vector<Mount> mounts =
      setup_.submission ? confined_mounts(*setup_.submission) : trusted_mounts();
  mounts.insert(mounts.end(), {{"/proc", {"--proc"}},
                               {given(), {"--ro-bind", given()}},
                               {temporary_folder(), {"--bind", temporary_folder()}},
                               {file_log(), {"--bind", file_log()}}});
  // The user's own bot may find its data there.
  if (setup_.submission) mounts.push_back({"/dev/shm", {"--bind", temporary() / "shm"}});
  mounts.insert(mounts.end(), folder_.mounts().begin(), folder_.mounts().end());
  // A mount covers those that were made below it earlier.
  std::ranges::stable_sort(mounts, {}, [](const Mount& mount) {
    return std::distance(mount.target.begin(), mount.target.end());
  });
  std::vector<std::string> command = bubblewrap().command;
  for (const Mount& mount : mounts) {
    command.insert(command.end(), mount.arguments.begin(), mount.arguments.end());
    command.push_back(mount.target);
  }
  if (setup_.submission) {
    command.insert(command.end(), {"--unshare-net", "--unshare-uts", "--new-session",
                                   "--remount-ro", "/dev", "--remount-ro", "/"});
  }
  command.insert(command.end(), {"--chdir", working_folder});
  return command;
}

Launch Sandbox::around(Launch program) const {
  const bool has_bubblewrap = !bubblewrap().command.empty();
  std::vector<std::string> command;
  if (has_bubblewrap) command = bubblewrap_command(std::exchange(program.folder, "/"));
  command.insert(command.end(), {resource("sandbox/supervisor"), to_text(setup_.memory_bytes)});
  if (!has_bubblewrap) {
    command.insert(command.end(), {folder_.top(), temporary(), file_log(), "/dev", "/proc"});
    for (const fs::path& cache : cache_folders()) {
      const auto holds = [&](const Share& share) { return is_inside(share.source, cache); };
      if (std::ranges::none_of(setup_.shares, holds)) command.push_back(cache);
    }
  }
  command.emplace_back("--");
  program.command.insert(program.command.begin(), command.begin(), command.end());
  program.environment.emplace("TMPDIR", temporary_folder());
  if (!setup_.submission) return program;
  program.inherits_environment = false;
  program.environment.insert(
      {{"HOME", temporary_folder()}, {"PATH", "/usr/local/bin:/usr/bin:/bin"}});
  for (const char* name : variables_that_programs_need) {
    if (const char* value = std::getenv(name)) program.environment.emplace(name, value);
  }
  return program;
}

void Sandbox::log_files_of(Launch& program) const {
  // LD_PRELOAD has no way to quote its separators.
  const auto is_plain = [](const fs::path& path) {
    return path.native().find_first_of(" :") == std::string::npos;
  };
  fs::path library = resource("sandbox/libfile_log.so");
  if (!is_plain(library)) {
    fs::create_symlink(library, given() / library.filename());
    library = given() / library.filename();
  }
  if (!is_plain(library))
    throw InputError("Set TMPDIR to a folder with no space or colon in its path.");
  const char* others = setup_.submission ? nullptr : std::getenv("LD_PRELOAD");
  program.environment["LD_PRELOAD"] =
      concat(others != nullptr ? others : "", " ", library.string());
  program.environment["ICEBREAKER_FILE_LOG"] = file_log();
}

// The bot can write the log too, so nothing in it is taken on trust.
std::set<fs::path> Sandbox::files_loaded() const {
  constexpr std::size_t most_files = 50'000;
  constexpr std::size_t longest_entry = 10'000;
  std::set<fs::path> files;
  std::ifstream log(file_log(), std::ios::binary);
  std::vector<char> entry(longest_entry);
  while (files.size() < most_files && log.getline(entry.data(), std::ssize(entry), '\0')) {
    const char mark = entry[0];
    if (mark == '\0' || entry[1] != '/') continue;
    const fs::path seen = normal_path(&entry[1]);
    const std::optional<fs::path> own = folder_.source_of(seen);
    const fs::path& path = own ? *own : seen;
    const bool is_package = is_in_python_packages(path);
    if (!own && is_inside(seen, scratch_.path())) continue;
    if (!own && setup_.submission && !is_inside_any(seen, readable_)) continue;
    if (!own && !is_package && is_inside_any(seen, machine_folders)) continue;
    // Libraries try many places. The host names a module that was needed and is missing with 'n'.
    if (mark == 'm' && (!own || is_package)) continue;
    std::error_code missing;
    // What it read and the user lacks, it wrote itself.
    if (mark == 'r' && !fs::is_regular_file(path, missing)) continue;
    if (mark == 'm' && fs::exists(path, missing)) continue;
    files.insert(path);
  }
  return files;
}

bool Sandbox::has_written_too_much() const {
  PrivateFolder::Written written = folder_.written();
  std::error_code gone;
  for (fs::recursive_directory_iterator
           entry(temporary(), fs::directory_options::skip_permission_denied, gone),
       end;
       entry != end && written.entries <= bot_limit::written_files; entry.increment(gone)) {
    ++written.entries;
    const std::uintmax_t size = entry->is_symlink(gone) ? 0 : entry->file_size(gone);
    if (!gone) written.bytes += static_cast<std::int64_t>(size);
  }
  return written.bytes > bot_limit::written_bytes || written.entries > bot_limit::written_files;
}

}  // namespace icebreaker
