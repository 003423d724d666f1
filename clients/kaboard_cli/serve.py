"""`kaboard serve`: puts the hub and its ports together."""

import argparse
import dataclasses
import gc
import logging
import os
import sys
from contextlib import ExitStack
from pathlib import Path

import kaboard
from kaboard.settings import Settings
from kaboard_cli.arguments import add_data_folder

_FLAGS = (
    "host",
    "advertise",
    "lan",
    "telnet_port",
    "ssh_port",
    "rpc_port",
    "web_port",
    "chat",
    "password",
    "members_only",
)
_USERS_OF_PORTS = {
    "web": "browsers",
    "ssh": "ssh",
    "telnet": "telnet",
    "rpc": "bots and kaboard play",
}
_COLLECT_EVERY = 3000
"""New objects. At the usual 700 the collector keeps visiting moves under way, and at many times
this, closed connections pile up."""
_SWITCH_SECONDS = 0.0005
"""After each system call, the reactor waits this long for a thread that is running Python, such
as one that pairs a round. At the usual 5 ms, the calls of one move add up to a delay that shows."""

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--lan", action="store_const", const=True, help="let other machines join")
    add("--host", metavar="ADDRESS", help="listen on this address alone (default: loopback)")
    add("--advertise", metavar="ADDRESS", help="show guests this address, in the QR code too")
    for job, users in _USERS_OF_PORTS.items():
        default = getattr(Settings, f"{job}_port")
        about = f"the port for {users} (default: {default}; 0 takes a free one)"
        add(f"--{job}-port", type=_port, metavar="N", help=about)
    add_data_folder(parser)
    add(
        "--settings",
        type=Path,
        metavar="FILE",
        help="the settings file (default: settings.toml in the data folder)",
    )
    add("--no-chat", dest="chat", action="store_const", const=False, help="turn chat off")
    add("--members-only", action="store_const", const=True, help="let in only registered names")
    add(
        "--game",
        dest="game_files",
        action="append",
        default=[],
        metavar="FILE",
        help="also serve the games of this Python file; may be repeated",
    )
    add("--reload", action="store_true", help="load a game again whenever its code changes")
    add("--password", help="a word that guests need in order to join")


def run(arguments: argparse.Namespace) -> int:
    from kaboard.server.certificates import certificate_for_the_page, own_certificate
    from kaboard.server.logs import start_logging
    from kaboard.server.reloader import Reloader
    from kaboard.server.rpc import Rpc
    from kaboard.server.service import listening, reactor, running_hub
    from kaboard.server.settings_file import read_settings
    from kaboard.store.folder import DataFolder
    from kaboard_cli.welcome import welcome
    from kaboard_telnet.ssh import ssh_factory
    from kaboard_telnet.telnet import Telnet
    from kaboard_web.connection import web_factory

    folder = DataFolder.at(arguments.data)
    file = arguments.settings or (folder.settings if folder.settings.is_file() else None)
    flags = {name: value for name in _FLAGS if (value := getattr(arguments, name)) is not None}
    settings = dataclasses.replace(read_settings(file) if file else Settings(), **flags)
    for_the_page = certificate_for_the_page(settings, folder)
    start_logging()
    with ExitStack() as stack:
        server = stack.enter_context(running_hub(reactor, settings, folder))
        with folder.explaining_errors():
            own = own_certificate(folder)
        factories = {
            "telnet": server.factory(Telnet),
            "rpc": server.factory(Rpc, own.context),
            "web": web_factory(server, for_the_page),
            "ssh": ssh_factory(folder.ssh_key, server),
        }
        stack.enter_context(listening(server, folder, factories))
        if for_the_page is not None:
            address, port = server.hub.addresses["web"][0]
            name, *_ = *for_the_page.names, *settings.web_hosts, address
            server.hub.addresses["https"] = [(name, port)]
        for unread in sorted({*folder.path.glob("[Ss]ettings*")} - {folder.settings, file}):
            if unread.suffix.casefold() in (".txt", ".toml", ".rtf", ""):
                log.warning("%s is not read: name it %s", unread, folder.settings.name)
        for problem in server.hub.registry.problems.values():
            log.warning("%s", problem)
        gc.freeze()  # what is loaded by now stays, so the collector need never look at it again
        gc.set_threshold(_COLLECT_EVERY)
        sys.setswitchinterval(_SWITCH_SECONDS)
        # Printed once signals are handled, so that whoever reads it may stop the hub at once.
        banner = welcome(server.hub, folder, file, server.capacity, own.fingerprint)
        reactor.callWhenRunning(_announce, banner)
        if settings.lan:
            from kaboard.server.network import NetworkWatch  # zeroconf is slow to load

            NetworkWatch(server.hub, reactor).start()
        if arguments.reload:
            Reloader(server.hub).start(reactor)
        reactor.run()
    log.info("kaboard %s stopped", kaboard.__version__)
    return 0


def _announce(banner: str) -> None:
    try:
        print(banner, flush=True)
    except OSError:  # nobody is reading, which is no reason to stop, now or at the exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _port(text: str) -> int:
    if not (text.strip().isdecimal() and len(text) < 9 and int(text) < 65536):
        raise argparse.ArgumentTypeError(f"a port is a number from 0 to 65535, not {text!r:.40}")
    return int(text)
