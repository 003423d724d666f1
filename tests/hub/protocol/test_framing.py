import tracemalloc

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kaboard.protocol.errors import Refusal
from kaboard.protocol.framing import Request, StreamFramer

STREAM = b"".join(
    map(msgpack.packb, [[0, 1, "ping", []], [2, "noise", []], [0, 2, "say", [{"text": "é" * 300}]]])
)


def read(chunks):
    reader, requests = StreamFramer(), []
    for chunk in chunks:
        reader.feed(chunk)
        while reader.has_more:
            requests += filter(None, [reader.next_request()])
    return requests


def outcome(chunks):
    try:
        return repr(read(chunks))
    except Refusal:
        return "refused"


def test_a_stream_may_be_split_anywhere():
    expected = [Request(1, "ping", []), Request(2, "say", [{"text": "é" * 300}])]
    for split in range(len(STREAM)):
        assert read([STREAM[:split], STREAM[split:]]) == expected
    assert read([bytes([byte]) for byte in STREAM]) == expected


@given(st.binary(max_size=20), st.integers(0, 30))
def test_any_bytes_have_the_same_outcome_however_they_are_split(junk, place):
    data = STREAM[:place] + junk + STREAM[place:]
    assert outcome([data]) == outcome([bytes([byte]) for byte in data])


@pytest.mark.parametrize(
    "data",
    [
        b"GET / HTTP/1.1\r\n",
        b'{"method": "ping"}',
        b"\x94\xc1",
        b"\x94\x00\x01\xa2\xff\xfe\x90",
        msgpack.packb([False, 1, "ping", []]),
        msgpack.packb([0, "1", "ping", []]),
        msgpack.packb([1, 1, None, None]),
        msgpack.packb([0, 1, "ping"]),
    ],
)
def test_what_is_no_request_is_refused(data):
    with pytest.raises(Refusal, match="no msgpack-RPC"):
        read([data])


@pytest.mark.parametrize(
    "params",
    [
        b"\xdd\x7f\xff\xff\xff" + b"\xc0" * 70_000,
        b"\xdb\x7f\xff\xff\xff" + b"a" * 70_000,
        b"\xdc\xff\xff" * 2000,
        b"\x91" * 1000 + b"\xc0",
        b"\xdc\xea\x60" + b"\x80" * 60_000,
    ],
    ids=["endless array", "endless string", "nested headers", "deep", "many maps"],
)
def test_a_huge_or_deep_message_is_refused_cheaply(params):
    data = b"\x94\x00\x01\xa4ping" + params
    tracemalloc.start()
    try:
        with pytest.raises(Refusal) as caught:
            read(data[start : start + 4096] for start in range(0, len(data), 4096))
        assert caught.value.code == "limit"
        assert tracemalloc.get_traced_memory()[1] < 1_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(("size", "fits"), [(65_536, True), (65_537, False)])
def test_the_limit_is_64_kib(size, fits):
    message = msgpack.packb([0, 1, "x" * (size - 7), []])
    assert len(message) == size
    assert (outcome([message]) != "refused") == fits
