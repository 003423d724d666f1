"""What `kaboard serve` prints once it is ready."""

import ipaddress
import sys
from pathlib import Path

import kaboard
from kaboard.hub import Hub
from kaboard.methods.host import console_link
from kaboard.settings import Settings
from kaboard.store.folder import DataFolder
from kaboard_sdk.address import format_address
from kaboard_web.qr import terminal_qr

_PORTS = ("web", "ssh", "telnet", "rpc")
_SHOWN_ADDRESSES = 3


def welcome(
    hub: Hub, folder: DataFolder, settings_file: Path | None, capacity: int, fingerprint: str
) -> str:
    games = hub.registry.games.values()
    kernels = ", ".join(f"{game.name} ({'C' if game.native else 'Python'})" for game in games)
    lines = [
        f"kaboard {kaboard.__version__} is serving {kernels}.",
        f"Games are saved in {folder.path}. Ctrl-C stops the hub.",
        _settings_line(hub.settings, settings_file, capacity),
    ]
    places = list(zip(*(hub.addresses[job] for job in _PORTS), strict=False))
    if hub.settings.ssh_port not in (0, hub.addresses["ssh"][0][1]):
        lines.append(f"Port {hub.settings.ssh_port} is taken, so SSH is on another.")
    for web, ssh, telnet, rpc in places[:_SHOWN_ADDRESSES]:
        lines += [
            "",
            f"  In a browser:   {hub.addresses.page_url(web[0])}",
            f"  In a terminal:  ssh -p {ssh[1]} NAME@{ssh[0]}",
            f"                  telnet {telnet[0]} {telnet[1]}",
            f"  For bots (RPC): --server {format_address(*rpc)}",
        ]
    lines += [
        "",
        f"The certificate that bots and kaboard play remember (SHA-256):\n  {fingerprint}",
    ]
    best = hub.addresses["web"][0]
    if not ipaddress.ip_address(best[0]).is_loopback:
        lines += ["", terminal_qr(hub.addresses.page_url())]
    elif hub.settings.lan and not hub.settings.host:
        lines += ["", "This machine has no network address, so nobody else can join yet."]
    else:
        lines += ["", "Only this machine can join. To let others in, add --lan."]
    modes = hub.core.room.modes
    if hub.settings.chat and modes["chat"] != "on":
        lines.append("Chat is still restricted. To change that: kaboard admin chat on")
    if modes["door"] == "shut":
        lines.append("The door is still shut to new names. To open it: kaboard admin door open")
    if sys.stdout.isatty():  # anything else may be a log, which others can read
        link = console_link(hub.addresses, hub.core.console_keys)
        lines += ["", f"Your console (keep this to yourself; it works once):\n  {link}"]
    return "\n".join(lines)


def _settings_line(settings: Settings, file: Path | None, capacity: int) -> str:
    source = f"Settings are from {file}." if file else "There is no settings file."
    entry = "Guests need the password" if settings.password else "No password is needed"
    if settings.members_only:
        entry = "Members need the password" if settings.password else "Only members get in"
    return f"{source} {entry}, and {capacity:,} can connect."
