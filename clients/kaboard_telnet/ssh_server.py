"""The SSH protocol, by `twisted.conch`, cut down to one terminal session for each connection.

SSH's own authentication lets everyone through. The dialogue then asks for a password if the name
needs one, so that every port has the same rules and the same words.
"""
# conch fixes the names of the methods and attributes that are overridden here.
# ruff: noqa: N802, N815, RUF012
# mypy: allow-untyped-calls

import logging
import struct
from pathlib import Path
from typing import Any

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from twisted.conch.ssh import channel, connection, factory, keys, service, transport, userauth
from twisted.conch.ssh.common import NS, getNS

from kaboard import KaboardError
from kaboard.server.certificates import write_privately
from kaboard_telnet.port import TerminalHandler
from kaboard_telnet.terminal.terminal import moves_cursor

MAX_PACKET_BYTES = 35_000
"""The most that RFC 4253 obliges a server to take."""
_KEY_EXCHANGES = (b"mlkem", b"curve25519", b"ecdh")

log = logging.getLogger(__name__)


class Shell(channel.SSHChannel):
    """The one channel. conch refuses each request that has no method here, such as a command."""

    name = b"session"

    def __init__(self, handler: TerminalHandler, user_name: str, **settings: Any) -> None:
        super().__init__(**settings)
        self.has_started = self.has_terminal = False
        self._handler = handler
        self._terminal = handler.terminal
        self._terminal.takes_colour = False
        self._user_name = user_name

    def request_pty_req(self, data: bytes) -> bool:
        if self.has_started or self.has_terminal:
            return False
        kind, size = getNS(data)
        is_capable = moves_cursor(kind.decode(errors="replace"))
        self.has_terminal, self._terminal.takes_colour = True, is_capable
        self.request_window_change(size)
        self._terminal.take_keys(moves_cursor=is_capable)
        return True

    def request_window_change(self, data: bytes) -> bool:
        self._terminal.resize(*struct.unpack_from(">II", data))
        return True

    def request_env(self, data: bytes) -> bool:
        name, value, _ = getNS(data, 2)
        if name == b"NO_COLOR" and value:
            self._terminal.takes_colour = False
        return True

    def request_shell(self, data: bytes) -> bool:
        if self.has_started:
            return False
        self.has_started = True
        self._handler.converse(self._user_name)
        return True

    def dataReceived(self, data: bytes) -> None:
        if self.has_started:
            self._terminal.take_in(data)

    def eofReceived(self) -> None:
        self._terminal.end_input()

    def closeReceived(self) -> None:
        self._handler.connection.hang_up()

    def addWindowBytes(self, data: int) -> None:
        was_behind = bool(self.buf)
        super().addWindowBytes(data)
        if was_behind and not self.buf:
            self._handler.caught_up()


class Channels(connection.SSHConnection):
    """Opens one session, and no forwarding or second session. conch refuses global requests."""

    transport: "SshServer"

    def serviceStarted(self) -> None:
        pass

    def ssh_CHANNEL_OPEN(self, packet: bytes) -> None:
        kind, rest = getNS(packet)
        if kind == Shell.name and self.transport.channel is None:
            super().ssh_CHANNEL_OPEN(packet)
            return
        reason = struct.pack(">I", connection.OPEN_ADMINISTRATIVELY_PROHIBITED)
        words = NS(b"this port is only for playing") + NS(b"")
        self.transport.sendPacket(connection.MSG_CHANNEL_OPEN_FAILURE, rest[:4] + reason + words)

    def getChannel(self, kind: bytes, window: int, packet_bytes: int, data: bytes) -> Shell:
        server = self.transport
        server.channel = Shell(
            server.handler,
            server.user_name,
            remoteWindow=window,
            remoteMaxPacket=max(packet_bytes, 1024),
            conn=self,
        )
        return server.channel

    def gotGlobalRequest(self, kind: bytes, data: bytes) -> bool:
        return False


class Authentication(service.SSHService):
    name = b"ssh-userauth"
    protocolMessages = {userauth.MSG_USERAUTH_REQUEST: "MSG_USERAUTH_REQUEST"}
    transport: "SshServer"

    def ssh_USERAUTH_REQUEST(self, packet: bytes) -> None:
        name, _ = getNS(packet)
        self.transport.user_name = name.decode(errors="replace")
        self.transport.sendPacket(userauth.MSG_USERAUTH_SUCCESS, b"")
        self.transport.setService(Channels())


class SshServer(transport.SSHServerTransport):
    """One connection. It offers no weak or slow algorithm, and no compression."""

    ourVersionString = b"SSH-2.0-kaboard"
    supportedCiphers = [b"aes128-ctr", b"aes256-ctr"]
    supportedMACs = [b"hmac-sha2-256", b"hmac-sha2-512"]
    supportedCompressions = [b"none"]
    supportedKeyExchanges = [
        name
        for name in transport.SSHServerTransport.supportedKeyExchanges
        if name.startswith(_KEY_EXCHANGES)
    ]

    handler: TerminalHandler
    channel: Shell | None = None
    user_name = ""
    _held_bytes: int | None = None
    """While keys are being exchanged, conch holds back all other output. This counts it."""

    @property
    def shell(self) -> Shell | None:
        return self.channel if self.channel and self.channel.has_started else None

    @property
    def is_behind(self) -> bool:
        return self.channel is not None and bool(self.channel.buf)

    def receive(self, data: bytes) -> None:
        try:
            self.dataReceived(data)
        except Exception as error:  # conch raises all kinds for a packet that makes no sense
            log.info(
                "dropped %s, which sent bad SSH: %.100r", self.handler.connection.address, error
            )
            self.refuse("that is not valid SSH")
        if len(self.buf) > MAX_PACKET_BYTES:
            self.refuse("that packet is too long")

    def show(self, text: str) -> None:
        if (shell := self.shell) is not None:
            shell.write((text.replace("\n", "\r\n") if shell.has_terminal else text).encode())
            self._check_unread(len(shell.buf))

    def refuse(self, reason: str) -> None:
        self.sendDisconnect(transport.DISCONNECT_BY_APPLICATION, reason.encode())

    def finish(self, exit_status: int) -> None:
        shell, self.channel = self.channel, None
        if shell is not None and shell.conn is not None:
            shell.conn.sendRequest(shell, b"exit-status", struct.pack(">I", exit_status))
            shell.conn.sendEOF(shell)
            shell.conn.sendClose(shell)

    def sendKexInit(self) -> None:
        super().sendKexInit()
        self._held_bytes = 0

    def ssh_NEWKEYS(self, packet: bytes) -> None:
        self._held_bytes = None
        super().ssh_NEWKEYS(packet)

    def sendPacket(self, kind: int, payload: bytes) -> None:
        super().sendPacket(kind, payload)
        if self._held_bytes is not None:
            self._held_bytes += len(payload) + 100  # a packet costs more than its payload
            self._check_unread(self._held_bytes)

    def receiveError(self, code: int, description: bytes) -> None:
        """This is how a client says goodbye."""

    def _check_unread(self, count: int) -> None:
        if count > self.handler.connection.server.limits.unread_bytes:
            self.handler.connection.drop_for_not_reading()


class ServerFactory(factory.SSHFactory):
    protocol = SshServer

    def __init__(self, key_file: Path) -> None:
        key = _host_key(key_file)
        self.privateKeys = {key.sshType(): key}
        self.publicKeys = {key.sshType(): key.public()}
        self.primes = {}
        digest = key.fingerprint(keys.FingerprintFormats.SHA256_BASE64)
        self.fingerprint = f"SHA256:{digest.rstrip('=')}"

    def serve(self, handler: TerminalHandler) -> SshServer:
        server = self.buildProtocol(None)
        assert isinstance(server, SshServer)
        server.handler = handler
        server.makeConnection(_Wire(handler))
        return server

    def getService(self, server: SshServer, name: bytes) -> type[Authentication] | None:
        """A client may ask for this service alone, and only once."""
        return Authentication if name == Authentication.name and server.service is None else None


class _Wire:
    """What conch needs of a transport. The bytes go through the hub's own limits."""

    def __init__(self, handler: TerminalHandler) -> None:
        self.write = handler.connection.write
        self.loseConnection = handler.connection.hang_up


def _host_key(file: Path) -> keys.Key:
    """It is made once. If it changed, every client would warn of an impostor."""
    if not file.exists():
        write_privately(file, keys.Key(Ed25519PrivateKey.generate()).toString("openssh"))
    try:
        key: keys.Key = keys.Key.fromString(file.read_bytes())
        if not key.isPublic():
            return key
    except (keys.BadKeyError, keys.EncryptedKeyError, ValueError):
        pass
    raise KaboardError(f"{file} is not a private key; delete it, and the hub makes a new one")
