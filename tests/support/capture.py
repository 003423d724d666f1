"""What a listener on a test's own network can read: every TCP stream, put back together.

As a program, it writes the frames that pass `eth0` to a file until its input ends.
"""

import pickle
import select
import socket
import struct
import subprocess
import sys
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path

from wsproto.frame_protocol import FrameProtocol

_EVERY_PROTOCOL, _IPV4 = 0x0003, b"\x08\x00"
_SYN = 0x02


@contextmanager
def capturing(machine, file):
    """Yields a list, which afterwards has the bytes of each direction of each connection."""
    command, streams = [*machine.prefix, sys.executable, __file__, file], []
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as listener:
        assert listener.stdout.readline()
        yield streams
    streams += map(_unmasked, _streams(pickle.loads(file.read_bytes())))


def _streams(frames):
    starts, streams = {}, defaultdict(bytearray)
    for frame in frames:
        packet = frame[14:]
        if frame[12:14] != _IPV4 or packet[9] != socket.IPPROTO_TCP:
            continue
        segment = packet[4 * (packet[0] & 15) :]
        ends = packet[12:20], segment[:4]
        number, offset, flags = struct.unpack_from("!4xI4xBB", segment)
        if flags & _SYN:
            starts[ends] = number + 1
        elif data := segment[4 * (offset >> 4) :]:
            at, stream = (number - starts[ends]) % 2**32, streams[ends]
            stream += bytes(max(0, at - len(stream)))
            stream[at : at + len(data)] = data
    return map(bytes, streams.values())


def _unmasked(stream):
    """A browser masks what it sends on a WebSocket, but sends the mask along."""
    if not stream.startswith(b"GET /ws"):
        return stream
    head, _, rest = stream.partition(b"\r\n\r\n")
    (parser := FrameProtocol(client=False, extensions=[])).receive_bytes(rest)
    payloads = (frame.payload for frame in parser.received_frames())
    return head + b"".join(payload for payload in payloads if not isinstance(payload, tuple))


def _listen(file):
    frames = []
    with socket.socket(socket.AF_PACKET, socket.SOCK_RAW, socket.htons(_EVERY_PROTOCOL)) as link:
        link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2**23)
        link.bind(("eth0", 0))
        print("listening", flush=True)
        while link in select.select([link, sys.stdin], [], [])[0]:
            frames.append(link.recv(2**17))
    file.write_bytes(pickle.dumps(frames))


if __name__ == "__main__":
    _listen(Path(sys.argv[1]))
