"""Which notices an artefact owes, going by what its source includes and what its files hold.

As a script, `notices.py KIND FOLDER` checks an unpacked artefact.
"""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]

# The heading of the notice for each library's header, or for its folder of headers.
HEADINGS = {
    "ATen": "PyTorch",
    "CLI": "CLI11",
    "Eigen": "Eigen",
    "boost": "Boost",
    "fmt": "fmt",
    "hwy": "Highway",
    "kissfft": "KISS FFT",
    "minizip": "zlib and minizip",
    "nanobind": "nanobind",
    "nlohmann": "JSON for Modern C++",
    "protozero": "protozero",
    "seccomp.h": "libseccomp",
    "stb": "stb",
    "torch": "PyTorch",
    "xxhash.h": "xxHash",
    "zlib.h": "zlib and minizip",
}
# These are the system's, or ours, or only declare what another program has.
NOT_INSIDE = re.compile(
    r"icebreaker|linux|netinet|sys|(dirent|dlfcn|elf|fcntl|fnmatch|jni|link|mntent|mpi|poll|sched"
    r"|sndfile|spawn|stddef|stdint|ucontext|unistd|windows)\.h"
)
JAR = ("simulator", "agents", "native")
IN_A_MODULE = (
    "base/support",
    "lineup",
    "game/analysis",
    "game/pyftg",
    "game/pyseats",
    "game/referee",
    "game/screen",
    "game/sound",
    "runs/report",
    "jobs/characters",
    "jobs/gym",
    "python",
)

# For each kind: the folders of its source, and the libraries that are not inside it even so.
KINDS = {
    "jar": (JAR, set()),
    "installation": ((*JAR, "harness"), {"libseccomp", "nanobind", "zlib and minizip"}),
    "wheel": ((*JAR, "harness"), set()),
    "windows-wheel": ((*JAR, *(f"harness/{each}" for each in IN_A_MODULE)), set()),
}
# Each of these is owed only where such a file is.
BY_FILE = {
    "PyTorch": ["libicebreaker_torch.so"],
    "libseccomp": ["libseccomp*.so*"],
    "The MinGW-w64 runtime": ["*.dll", "*.pyd"],
    "gdtoa": ["*.dll", "*.pyd"],
    "winpthreads": ["*.dll", "*.pyd"],
}


def libraries_included_in(folders):
    found = set()
    for folder in folders:
        for file in Path(ROOT, folder).rglob("*"):
            if file.suffix not in (".cpp", ".hpp", ".h", ".inl"):
                continue
            text = file.read_text(encoding="utf-8")
            for name in re.findall(r"^#\s*include <([^/>]+(?=/)|[^/>]+\.h\w*)", text, re.MULTILINE):
                if not NOT_INSIDE.fullmatch(name):
                    assert name in HEADINGS, (
                        f"{file} includes {name}. Give it a notice, or add it to NOT_INSIDE."
                    )
                    found.add(HEADINGS[name])
    return found


def owed_by(kind, folder):
    sources, outside = KINDS[kind]
    owed = (libraries_included_in(sources) - outside - set(BY_FILE)) | {"libstdc++ and libgcc"}
    if "nanobind" in owed:
        owed.add("robin-map")
    for heading, patterns in BY_FILE.items():
        if any(any(Path(folder).rglob(pattern)) for pattern in patterns):
            owed.add(heading)
    return owed


def problems_in(kind, folder):
    files = [each for each in Path(folder).rglob("NOTICES.txt") if "submission" not in each.parts]
    problems = [] if files else [f"{folder} has no NOTICES.txt."]
    owed = owed_by(kind, folder)
    for file in files:
        given = set(re.findall(r"^=+\n(.+?)(?:,| \(|$)", file.read_text("utf-8"), re.MULTILINE))
        problems += [f"{file} lacks {name}." for name in sorted(owed - given)]
        problems += [f"{file} has {name}, which is not inside." for name in sorted(given - owed)]
    return problems


if __name__ == "__main__":
    sys.exit("\n".join(problems_in(*sys.argv[1:])) or None)
