"""The pipes to the referee. Standard output is left to the bot's chatter."""

import os
import sys

_LONGEST_CAUSE = 500


class Channel:
    def __init__(self) -> None:
        for descriptor in (3, 4):
            os.set_inheritable(descriptor, False)
        self._requests = os.fdopen(3, "rb")

    def receive(self) -> bytes:
        """Ends the program when the referee has no more to ask."""
        header = self._requests.read(4)
        if not header:
            sys.exit()
        return self._requests.read(int.from_bytes(header, "little"))

    def reply(self, body: bytes = b"") -> None:
        self._send(b"=" + body)

    def report(self, cause: str) -> None:
        self._send(b"!" + " ".join(cause.split())[:_LONGEST_CAUSE].encode(errors="replace"))

    @staticmethod
    def _send(packet: bytes) -> None:
        os.write(4, len(packet).to_bytes(4, "little") + packet)
