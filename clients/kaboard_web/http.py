"""HTTP: bytes to requests, and responses to bytes. It touches no socket."""

import re
from http import HTTPStatus
from typing import NamedTuple

import h11

MAX_HEAD_BYTES = 32 * 1024
_ABSOLUTE_TARGET = re.compile(rb"(?i)https?://([^/?#]*)/?(.*)")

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


class BadRequest(Exception):
    """After the response, the connection can't go on."""

    def __init__(self, status: HTTPStatus, reason: str, *headers: tuple[str, str]) -> None:
        super().__init__(reason)
        self.response = refuse(status, reason, *headers)


class Request(NamedTuple):
    method: str
    target: str
    headers: list[tuple[bytes, bytes]]

    def header(self, name: bytes) -> str | None:
        values = [value for key, value in self.headers if key == name]
        return b", ".join(values).decode("latin-1") if values else None


class Exchange:
    """One connection's requests, each answered before the next is read."""

    def __init__(self) -> None:
        self._parser = h11.Connection(h11.SERVER, max_incomplete_event_size=MAX_HEAD_BYTES)
        self._wants_a_body = True

    def feed(self, data: bytes) -> None:
        self._parser.receive_data(data)

    @property
    def unread(self) -> bytes:
        return self._parser.trailing_data[0]

    def next_request(self) -> Request | None:
        try:
            head = self._parser.next_event()
            if not isinstance(head, h11.Request):
                if not self.unread[:1].isascii():  # a bot at the wrong port sends no line end
                    raise h11.RemoteProtocolError("not HTTP")
                return None
            request = _request(head)
            self._wants_a_body = request.method != "HEAD"
            _check(request)
            self._parser.next_event()  # the end of a message that has no body
        except h11.RemoteProtocolError as error:
            status = HTTPStatus(error.error_status_hint)
            raise BadRequest(status, f"{status.phrase}. This port is for web browsers.") from None
        return request

    def answer(self, response: Response) -> bytes:
        sent = _encode(self._parser, self._as_wanted(response))
        if self._parser.our_state is h11.DONE:
            self._wants_a_body = True
            self._parser.start_next_cycle()
        return sent

    @property
    def finished(self) -> bool:
        """Whether the client asked for the connection to be closed after the last answer."""
        return self._parser.our_state is h11.MUST_CLOSE

    def last_words(self, response: Response) -> bytes:
        """A response that can be sent whatever has been received, and says that it is the last."""
        status, headers, body = self._as_wanted(response)
        lines = [f"HTTP/1.1 {status.value} {status.phrase}", *map(": ".join, headers)]
        return "\r\n".join([*lines, "Connection: close", "", ""]).encode() + body

    def _as_wanted(self, response: Response) -> Response:
        return response if self._wants_a_body else response._replace(body=b"")


def _request(head: h11.Request) -> Request:
    """A target may be a whole address, as for a proxy. Its host then replaces the header's."""
    target, headers = head.target, list(head.headers)
    if whole := _ABSOLUTE_TARGET.fullmatch(target):
        target = b"/" + whole[2]
        headers = [(b"host", whole[1]), *(header for header in headers if header[0] != b"host")]
    return Request(head.method.decode(), target.decode(), headers)


def _encode(writer: h11.Connection, response: Response) -> bytes:
    status, headers, body = response
    head = writer.send(h11.Response(status_code=status, reason=status.phrase, headers=[*headers]))
    return head + writer.send(h11.Data(body)) + writer.send(h11.EndOfMessage())


def _check(request: Request) -> None:
    # h11 counts only a head that it has to wait for, and not one that arrives in one piece.
    size = len(request.target) + sum(len(name) + len(value) for name, value in request.headers)
    if size > MAX_HEAD_BYTES:
        reason = f"A request may have at most {MAX_HEAD_BYTES} bytes."
        raise BadRequest(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, reason)
    if request.method not in ("GET", "HEAD"):
        reason = "This port takes only GET and HEAD."
        raise BadRequest(HTTPStatus.METHOD_NOT_ALLOWED, reason, ("Allow", "GET, HEAD"))
    if request.header(b"transfer-encoding") or int(request.header(b"content-length") or 0):
        raise BadRequest(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "A request may have no body.")
