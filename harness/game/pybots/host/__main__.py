"""Runs somebody's Python bot for the referee, for one game. python_seat.cpp is the other end.

It needs no package that the bot itself does not. Even Python 2 can read this one file.
"""

import os
import struct
import sys

if sys.version_info < (3, 8):  # noqa: UP036
    cause = b"!needs Python 3.8 or later. Name one with --python"
    os.write(4, struct.pack("<I", len(cause)) + cause)
else:
    from icebreaker_host.main import main

    main()
