"""TLS to a hub, whose certificate is remembered at first use and must then stay the same."""

import logging
import re
import socket
import ssl
from pathlib import Path

import platformdirs

from kaboard import KaboardError
from kaboard.system.tls import ALERT, HANDSHAKE, Tls

log = logging.getLogger(__name__)


class NotEncrypted(Exception):
    """The other end answered the handshake in plain."""

    def __init__(self, answer: bytes) -> None:
        self.answer = answer


def start_tls(connection: socket.socket, address: str) -> Tls:
    """Nothing of ours has been sent when this returns or raises."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    # No authority has signed a hub's certificate. The pin takes the place of that check.
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    tls = Tls(context)
    tls.decrypt(b"")
    connection.sendall(tls.encrypt())
    if (received := _receive(connection))[0] not in (HANDSHAKE, ALERT):
        raise NotEncrypted(received)
    tls.decrypt(received)
    while not tls.is_established:
        connection.sendall(tls.encrypt())
        tls.decrypt(_receive(connection))
    _check_pin(address, tls.peer_fingerprint)
    connection.sendall(tls.encrypt())
    return tls


def _receive(connection: socket.socket) -> bytes:
    if not (received := connection.recv(65536)):
        raise ConnectionResetError
    return received


def _check_pin(address: str, fingerprint: str) -> None:
    pin = _pin_file(address)
    try:
        if not (known := pin.read_bytes().strip() if pin.exists() else None):
            pin.parent.mkdir(parents=True, exist_ok=True)
            pin.write_text(f"{fingerprint}\n")
    except OSError as error:
        log.warning("can't remember the hub's certificate in %s: %s", pin, error.strerror)
        return
    if known and known != fingerprint.encode():
        raise KaboardError(
            f"the certificate of the hub at {address} has changed, so nothing was sent. This is "
            "either another hub, or someone pretending to be the hub. Ask the host whether the hub "
            f"printed {fingerprint} when it started. If it did, delete {pin} and try again"
        )


def _pin_file(address: str) -> Path:
    name = re.sub(r"[^\w.-]", "_", address.casefold())
    return platformdirs.user_config_path("kaboard", appauthor=False) / "known-hubs" / name
