"""The lines of JSON between a seat and `player`.

msgspec is several times quicker than `json`, but refuses the lone surrogates that stand for a file
name's stray bytes.
"""

import json
from typing import Any

import msgspec


def line_of(message: dict[str, Any]) -> bytes:
    try:
        return msgspec.json.encode(message) + b"\n"
    except (UnicodeError, TypeError):
        return f"{json.dumps(message)}\n".encode()


def message_in(line: bytes) -> dict[str, Any]:
    """Raises `ValueError` for anything else."""
    try:
        message: dict[str, Any] = msgspec.json.decode(line)
    except msgspec.DecodeError:
        message = json.loads(line)
    return message
