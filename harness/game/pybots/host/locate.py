"""Writes to a file what this Python needs in order to run. interpreter.cpp reads it."""

from __future__ import annotations

import glob
import importlib.util
import os
import site
import sys


def _program() -> str:
    """In a virtual environment it is a link, which must not be followed."""
    return sys.executable if sys.prefix != sys.base_prefix else os.path.realpath(sys.executable)


def _added_path() -> list[str]:
    added = [*os.environ.get("PYTHONPATH", "").split(os.pathsep), site.getusersitepackages()]
    return [entry for entry in sys.path[1:] if entry in map(os.path.abspath, filter(None, added))]


def _linked_files() -> list[str]:
    """A build of the icebreaker package is made of links to its source."""
    package = importlib.util.find_spec("icebreaker")
    folder = glob.escape(os.path.dirname(package.origin)) if package and package.origin else None
    parts = ("*", "share/aiData", "share/characters") if folder else ()
    found = [path for part in parts for path in glob.glob(f"{folder}/{part}")]
    return [os.path.realpath(path) for path in found if os.path.islink(path)]


def main() -> None:
    base = os.path.dirname(getattr(sys, "_base_executable", sys.executable))
    homes = (sys.prefix, sys.exec_prefix, sys.base_prefix, sys.base_exec_prefix)
    # A virtual environment may have been made in a project's own folder.
    parts = ("bin", "etc", "lib", "lib64", "pyvenv.cfg", "share", "ssl")
    files = [os.path.join(home, part) for home in homes for part in parts]
    files += [base, _program(), *sys.path[1:], *_linked_files()]
    with open(sys.argv[1], "wb") as answer:
        answer.write(os.fsencode("\0".join([_program(), os.pathsep.join(_added_path()), *files])))


if __name__ == "__main__":
    main()
