"""The SSH protocol, by `twisted.conch`, cut down to one terminal session for each connection.

SSH's own authentication lets everyone through. The dialogue then asks for a password if the name
needs one, so that every port has the same rules and the same words.
"""
# conch fixes the names of the methods and attributes that are overridden here.
# ruff: noqa: N802, N815, RUF012
# mypy: allow-untyped-calls

import base64
import hashlib
import logging
import struct
import warnings
from pathlib import Path
from typing import Any

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from twisted.conch.error import ValidPublicKey
from twisted.conch.ssh import channel, connection, factory, keys, service, transport, userauth
from twisted.conch.ssh.common import NS, getNS
from twisted.cred.credentials import SSHPrivateKey
from twisted.cred.error import UnauthorizedLogin
from twisted.internet.defer import Deferred, fail, succeed

from kaboard import KaboardError
from kaboard.core.promise import Promise, Task
from kaboard.server.certificates import write_privately
from kaboard_telnet.port import TerminalHandler
from kaboard_telnet.terminal.terminal import moves_cursor

MAX_PACKET_BYTES = 35_000
"""The most that RFC 4253 obliges a server to take."""
_KEY_EXCHANGES = (b"mlkem", b"curve25519", b"ecdh")
_CURVES = (b"ssh-ed25519", b"ecdsa-sha2-nistp256", b"ecdsa-sha2-nistp384", b"ecdsa-sha2-nistp521")
_KEY_TYPES = tuple(map(NS, (*_CURVES, b"ssh-rsa")))
_SIGNATURES = (*_CURVES, b"rsa-sha2-512", b"rsa-sha2-256")
_LONGEST_NAME = 200
_NO_AVATAR = (None, None, lambda: None)
"""What conch expects of a portal. The dialogue knows who the person is, so conch needn't."""

log = logging.getLogger(__name__)
# conch names DSA whenever it handles a key of any kind, which cryptography warns about.
warnings.filterwarnings("ignore", "DSA is deprecated")


class Shell(channel.SSHChannel):
    """The one channel. conch refuses each request that has no method here, such as a command."""

    name = b"session"

    def __init__(self, server: "SshServer", **settings: Any) -> None:
        super().__init__(**settings)
        self.has_started = self.has_terminal = False
        self._server = server
        self._handler = server.handler
        self._terminal = server.handler.terminal
        self._terminal.takes_colour = False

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
        self._handler.converse(self._server.user_name, self._server.secret)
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
            server,
            remoteWindow=window,
            remoteMaxPacket=max(packet_bytes, 1024),
            conn=self,
        )
        return server.channel

    def gotGlobalRequest(self, kind: bytes, data: bytes) -> bool:
        return False


class Authentication(userauth.SSHUserAuthServer):
    """A free name gets in at once. For any other, the client first shows the keys that it has.

    If one is remembered for that name and signs, it stands for the password. Otherwise the client
    goes on to keyboard-interactive, which succeeds with no question.
    """

    transport: "SshServer"

    def serviceStarted(self) -> None:
        super().serviceStarted()
        self.supportedAuthentications = [b"publickey", b"keyboard-interactive"]

    def tryAuth(self, kind: bytes, user: bytes, data: bytes) -> Deferred[Any]:
        server = self.transport
        server.user_name = name = user.decode(errors="replace")[:_LONGEST_NAME]
        login = server.handler.connection.server.hub.core.login
        if kind == b"keyboard-interactive" or login.asks_for_nothing(name):
            return succeed(_NO_AVATAR)
        blob = getNS(data[1:], 2)[1] if kind == b"publickey" else b""
        if blob.startswith(_KEY_TYPES):
            link, fingerprint = server.handler.link, _fingerprint(blob)
            link.ssh_key = link.ssh_key or fingerprint
            if login.knows_key(name, fingerprint):
                return self.auth_publickey(data).addCallback(self._fetch_code, name, fingerprint)
        return fail(UnauthorizedLogin())

    def _fetch_code(self, result: Any, name: str, fingerprint: str) -> Deferred[Any]:
        server, fetched = self.transport, Deferred[Any]()

        def go_on(code: Promise[str | None]) -> None:
            if server.service is self:
                server.secret = None if code.error else code.value
                fetched.callback(result)

        Task(server.handler.connection.server.hub.core.login.code_for_key(name, fingerprint)).then(
            go_on
        )
        return fetched


class Signatures:
    """conch's portal, which it asks about a key that `Authentication` has recognised."""

    def listCredentialsInterfaces(self) -> list[object]:
        return []

    def login(self, claim: SSHPrivateKey, *_: object) -> Deferred[Any]:
        if claim.signature is None:
            return fail(ValidPublicKey())  # which asks the client to sign
        if keys.Key.fromString(claim.blob).verify(claim.signature, claim.sigData):
            return succeed(_NO_AVATAR)
        return fail(UnauthorizedLogin())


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
    secret: str | None = None
    """A resume code, if a remembered key has signed."""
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
        if isinstance(self.service, Authentication):
            self.service.serviceStopped()  # which cancels its timer
        shell, self.channel = self.channel, None
        if shell is not None and shell.conn is not None:
            shell.conn.sendRequest(shell, b"exit-status", struct.pack(">I", exit_status))
            shell.conn.sendEOF(shell)
            shell.conn.sendClose(shell)

    def sendExtInfo(self, extensions: object) -> None:
        """conch would name the host key's kind alone, and ssh then offers no RSA key."""
        super().sendExtInfo([(b"server-sig-algs", b",".join(_SIGNATURES))])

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
    portal = Signatures()

    def __init__(self, key_file: Path) -> None:
        key = _host_key(key_file)
        self.privateKeys = {key.sshType(): key}
        self.publicKeys = {key.sshType(): key.public()}
        self.primes = {}
        self.fingerprint = _fingerprint(key.blob())

    def serve(self, handler: TerminalHandler) -> SshServer:
        server = self.buildProtocol(None)
        assert isinstance(server, SshServer)
        server.handler = handler
        server.makeConnection(_Wire(handler))
        return server

    def getService(self, server: SshServer, name: bytes) -> type[service.SSHService] | None:
        """Each comes once, and in this order."""
        if server.service is None:
            return Authentication if name == Authentication.name else None
        is_due = isinstance(server.service, Authentication) and hasattr(server, "avatar")
        return Channels if is_due and name == Channels.name else None


class _Wire:
    """What conch needs of a transport. The bytes go through the hub's own limits."""

    def __init__(self, handler: TerminalHandler) -> None:
        self.write = handler.connection.write
        self.loseConnection = handler.connection.hang_up


def _fingerprint(blob: bytes) -> str:
    """As ssh-keygen -l shows it. conch's own would parse a stranger's key first."""
    return "SHA256:" + base64.b64encode(hashlib.sha256(blob).digest()).decode().rstrip("=")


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
