"""Loads the bot, tells the referee its kind, and serves it."""

import contextlib
import faulthandler
import json
import os
import signal
import sys

from . import loaded_files
from .channel import Channel
from .faults import blaming, reporting
from .generator_host import enter_project
from .kinds import host_for
from .loading import load_module, seed_libraries, working_folder


def main() -> None:
    faulthandler.enable()
    faulthandler.register(signal.SIGUSR1, chain=True)
    path = sys.argv[1]
    channel = Channel()
    sys.argv = [path]
    sys.path.append(os.getcwd())
    with contextlib.suppress(OSError):  # Its import will say what cannot be read.
        os.chdir(working_folder(path))
    loaded_files.start()
    channel.receive()
    channel.reply()  # From here on, a failure is the bot's.
    order = json.loads(channel.receive())
    with reporting(channel):
        with blaming("its import"):
            if order["is_generator"]:
                enter_project(path)
            module, warning = load_module(path, order["seed"])
            seed_libraries(order["seed"])
            host = host_for(module, order)
        channel.reply(json.dumps({**host.description, **warning}).encode())
        host.serve(channel)
