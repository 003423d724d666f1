"""What a host can set. Each field has the same name in the settings file."""

from dataclasses import dataclass, field

from kaboard.protocol.framing import MAX_MESSAGE_BYTES


@dataclass(frozen=True)
class Limits:
    connections: int = 10_000
    hello_seconds: float = 120.0
    line_bytes: int = 2048
    message_bytes: int = MAX_MESSAGE_BYTES
    unread_bytes: int = 512 * 1024
    requests_per_second: int = 50_000
    chat_characters: int = 500
    chats_per_minute: int = 60
    chat_minutes: float = 60.0
    tables: int = 20_000
    tables_per_player: int = 500
    tournaments: int = 200
    pending_waits: int = 1000
    think_seconds: float = 10.0
    claim_seconds: float = 300.0
    open_table_seconds: float = 300.0
    no_show_seconds: float = 45.0
    keep_days: float = 14.0


@dataclass(frozen=True)
class Settings:
    host: str = ""
    """The address to listen on. Empty means loopback, or every address with `lan`."""
    lan: bool = False
    advertise: str = ""
    """The address to show guests first, where the hub's own choice is wrong."""
    mdns: bool = True
    """Whether, with `lan`, to announce the hub as kaboard.local."""
    telnet_port: int = 7700
    ssh_port: int = 7722
    """If the default is taken, the hub takes a free port instead."""
    rpc_port: int = 7701
    web_port: int = 7780
    web_hosts: tuple[str, ...] = ()
    """Names, besides the machine's own, under which browsers may reach the page."""
    tls_certificate: str = ""
    """A file with a certificate that browsers trust. With it, the page is served by HTTPS."""
    tls_key: str = ""
    chat: bool = True
    password: str = field(default="", repr=False)
    members_only: bool = False
    anyone_organises: bool = True
    """Whether players can open tournaments, as well as the host."""
    survive_power_cuts: bool = True
    """Whether the disk is synced before anyone is told of a change."""
    limits: Limits = Limits()
