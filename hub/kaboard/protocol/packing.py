"""Messages to bytes."""

from collections.abc import Iterable, Mapping

import msgspec
from msgspec import Raw

from kaboard.protocol.errors import Refusal

REQUEST, REPLY, NOTIFICATION = 0, 1, 2


def _as_builtin(value: object) -> object:
    """Plugins hand over such things as NumPy's strings, which msgspec takes only as plain ones."""
    if isinstance(value, str):
        return str.__str__(value)
    for kind in (int, float):
        if isinstance(value, kind):
            return kind(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Iterable):
        return list(value)
    raise TypeError(f"a {type(value).__name__} can't be sent: {value!r:.60}")


pack = msgspec.msgpack.Encoder(enc_hook=_as_builtin).encode


def packed(value: object) -> Raw:
    """Pack a part of a message now, so that it is packed only once however often it is sent.

    The receiver gets the value itself, so a typed message may `cast` this to the value's type.
    """
    return Raw(pack(value))


def reply(request_id: int, result: object) -> bytes:
    return pack((REPLY, request_id, None, result))


def error_reply(request_id: int, refusal: Refusal) -> bytes:
    return pack((REPLY, request_id, (refusal.code, refusal.message), None))


def notification(method: str, params: object) -> bytes:
    return pack((NOTIFICATION, method, (params,)))


def error_notification(refusal: Refusal) -> bytes:
    return notification("error", {"code": refusal.code, "message": refusal.message})
