"""What `kaboard serve` prints once it is ready."""

import ipaddress

import kaboard
from kaboard.methods.hub import Hub
from kaboard.store.folder import DataFolder
from kaboard_sdk.address import format_address
from kaboard_web.qr import terminal_qr

_SHOWN_ADDRESSES = 3


def welcome(hub: Hub, folder: DataFolder) -> str:
    games = hub.registry.games.values()
    kernels = ", ".join(f"{game.name} ({'C' if game.native else 'Python'})" for game in games)
    lines = [
        f"kaboard {kaboard.__version__} is serving {kernels}.",
        f"Games are saved in {folder.path}. Ctrl-C stops the hub.",
    ]
    places = list(zip(*(hub.addresses[job] for job in ("web", "telnet", "rpc")), strict=False))
    for web, telnet, rpc in places[:_SHOWN_ADDRESSES]:
        lines += [
            "",
            f"  In a browser:   http://{format_address(*web)}/",
            f"  In a terminal:  telnet {telnet[0]} {telnet[1]}",
            f"  For bots (RPC): --server {format_address(*rpc)}",
        ]
    best = hub.addresses["web"][0]
    if not ipaddress.ip_address(best[0]).is_loopback:
        lines += ["", terminal_qr(f"http://{format_address(*best)}/")]
    elif hub.settings.lan and not hub.settings.host:
        lines += ["", "This machine has no network address, so nobody else can join yet."]
    else:
        lines += ["", "Only this machine can join. To let others in, add --lan."]
    return "\n".join(lines)
