"""Loads the bot, tells the referee its kind, and serves it."""

import faulthandler
import json
import os
import signal
import sys

from icebreaker_host.channel import Channel
from icebreaker_host.faults import blaming
from icebreaker_host.kinds import host_for
from icebreaker_host.loading import load_module, seed_libraries


def main() -> None:
    faulthandler.enable()
    faulthandler.register(signal.SIGUSR1, chain=True)
    channel = Channel()
    order = json.loads(channel.receive())
    sys.argv = sys.argv[1:]
    sys.path.append(os.getcwd())
    os.chdir(os.path.dirname(sys.argv[0]))
    with blaming(channel, "its import"):
        module, warning = load_module(sys.argv[0], order["seed"])
        seed_libraries(order["seed"])
        host = host_for(module, order, channel)
    channel.reply(json.dumps({**host.description, **warning}).encode())
    host.serve()
