"""HTTP responses, and the headers that limit what a browser may do with them."""

from http import HTTPStatus
from typing import NamedTuple

Headers = tuple[tuple[str, str], ...]

_ALWAYS = (
    ("X-Content-Type-Options", "nosniff"),
    ("Referrer-Policy", "no-referrer"),
    ("Cross-Origin-Resource-Policy", "same-origin"),
)
PAGE_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
INERT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'; sandbox"
"""For all but the page: opened by itself, it can run nothing and load nothing."""


class Response(NamedTuple):
    status: HTTPStatus
    headers: Headers
    body: bytes


def respond(
    body: bytes,
    media_type: str,
    *extra: tuple[str, str],
    status: HTTPStatus = HTTPStatus.OK,
    policy: str = INERT_POLICY,
) -> Response:
    own = ("Content-Type", media_type), ("Content-Length", str(len(body)))
    return Response(status, (*own, ("Content-Security-Policy", policy), *_ALWAYS, *extra), body)


def refuse(status: HTTPStatus, reason: str, *extra: tuple[str, str]) -> Response:
    body = f"{reason}\n".encode(errors="replace")
    return respond(body, "text/plain; charset=utf-8", *extra, status=status)
