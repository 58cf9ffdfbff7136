"""A game that the real 7.1 server played, and what it sent to P1."""

import gzip

from pyftg.protoc.service_pb2 import PlayerGameState

import icebreaker

NAME = "server_GARNET_GARNET_hp400"


def captured_replay(reference):
    path = reference / f"v7.1/replays/official/{NAME}.dat"
    return icebreaker.read_replay(path, reference / "characters/official")


def captured_messages(reference):
    wire = gzip.decompress((reference / f"v7.1/wire/{NAME}.p1.gz").read_bytes())
    at = 0
    while at < len(wire):
        size = int.from_bytes(wire[at : at + 4], "little")
        message = PlayerGameState()
        message.ParseFromString(wire[at + 4 : at + 4 + size])
        at += 4 + size
        yield message
