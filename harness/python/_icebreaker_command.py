"""The `icebreaker` command. It lies outside the package, so that it starts without Gymnasium."""

import os
import sys

_ON_WINDOWS = """\
Error: the icebreaker command needs Linux. On Windows, run it in WSL:
  1. In PowerShell, as an administrator: wsl --install
  2. In the Ubuntu that this installs: sudo apt-get update && sudo apt-get install python3-venv
  3. There too: python3 -m venv venv && source venv/bin/activate
  4. Install Icebreaker's manylinux wheel there with pip. Your drives are under /mnt.
The simulator, agents, environments, replays and Predictor work here, with `import icebreaker`."""


def main() -> None:
    if sys.platform == "win32":
        if sys.argv[1:] != ["--version"]:
            print(_ON_WINDOWS, file=sys.stderr)
            sys.exit(2)
        import icebreaker

        print(f"icebreaker {icebreaker.__version__} (commit {icebreaker.__commit__})")
    else:
        program = os.path.join(os.path.dirname(__file__), "icebreaker", "icebreaker")
        # A .py bot then finds the packages that were installed beside this one.
        os.environ.setdefault("ICEBREAKER_PYTHON", sys.executable)
        os.execv(program, [program, *sys.argv[1:]])
