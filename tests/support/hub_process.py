"""A real `kaboard serve` in a process of its own, on free loopback ports."""

import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil

from kaboard_sdk import Client

KABOARD = [sys.executable, "-m", "kaboard_cli"]
TEST_PLUGINS = Path(__file__).parent / "plugins"
PATIENCE = 60
_KILL = getattr(signal, "SIGKILL", signal.SIGTERM)  # on Windows, that one can't be caught
_PORTS = {
    "web": r"https?://\S+:(\d+)/",
    "telnet": r"telnet \S+ (\d+)",
    "ssh": r"ssh -p (\d+)",
    "rpc": r"--server \S+:(\d+)",
}


def environment(*plugin_folders):
    """This process's environment, with the test games (`duel` and `fragile`) installed."""
    paths = [*map(str, plugin_folders or [TEST_PLUGINS]), os.environ.get("PYTHONPATH", "")]
    return os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, paths))}


def declare_plugins(site, modules):
    """Makes these modules, by name, installed plugins for any process with `site` on its path."""
    information = site / "declared-1.dist-info"
    information.mkdir(parents=True)
    (information / "METADATA").write_text("Name: declared\nVersion: 1\n")
    points = "".join(f"{name} = {module}\n" for name, module in modules.items())
    (information / "entry_points.txt").write_text(f"[kaboard]\n{points}")


def run_kaboard(*arguments, **options):
    options = {"env": environment(), "text": True, "timeout": 2 * PATIENCE} | options
    return subprocess.run([*KABOARD, *map(str, arguments)], capture_output=True, **options)


def eventually(condition):
    """The condition's first true value."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.01)
    return value


class HubProcess:
    """`ports` has `telnet`, `ssh`, `rpc` and `web`. A restart keeps them, and the data folder."""

    port_names = (*_PORTS,)

    def __init__(self, folder, *arguments, settings="", env=None, prefix=(), kaboard=KABOARD):
        self.data = Path(folder) / "data"
        self.env = env or environment()
        self.ports = dict.fromkeys(self.port_names, 0)
        self._command = [*prefix, *kaboard, "serve", "--data", str(self.data), *arguments]
        self._output = Path(folder) / "hub.log"
        self._clients = []
        self.data.mkdir(parents=True, exist_ok=True)
        if settings:
            (self.data / "settings.toml").write_text(settings)
        self.start()

    @property
    def server(self):
        return f"127.0.0.1:{self.ports['rpc']}"

    @property
    def output(self):
        """All that it has printed and logged since it last started."""
        return self._output.read_text(errors="replace")

    @property
    def resident_bytes(self):
        return psutil.Process(self.process.pid).memory_info().rss

    def start(self):
        ports = [f"--{job}-port={port}" for job, port in self.ports.items()]
        with self._output.open("wb") as output:
            self.process = subprocess.Popen(
                [*self._command, *ports],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                env=self.env,
            )
        eventually(lambda: "--server" in self.output or self.process.poll() is not None)
        assert self.process.poll() is None, self.output
        self.ports = {job: int(re.search(_PORTS[job], self.output)[1]) for job in self.ports}

    def stop(self, with_signal=signal.SIGTERM):
        self.process.send_signal(with_signal)
        try:
            return self.process.wait(PATIENCE)
        finally:
            self.process.kill()

    def restart(self, with_signal=_KILL):
        self.stop(with_signal)
        self.start()

    def client(self, name=None, secret=None, **hello):
        """A connected client. With a name it has said hello, and has the reply as `welcome`."""
        client = Client(self.server, timeout=PATIENCE)
        self._clients.append(client)
        if name is not None:
            client.welcome = client.hello(name, secret, **hello)
        return client

    def admin(self, *arguments):
        return run_kaboard("admin", "--data", self.data, *arguments)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        for client in self._clients:
            client.close()
        self.stop()
