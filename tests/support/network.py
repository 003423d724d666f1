"""Two machines on a network of their own, made of namespaces, which no packet can leave."""

import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager

import pytest

from tests.support.hub_process import PATIENCE, environment


class Machine:
    def __init__(self, pid):
        assert os.readlink(f"/proc/{pid}/ns/net") != os.readlink("/proc/self/ns/net")  # noqa: PTH115
        self.pid = pid
        self.prefix = ["nsenter", f"--target={pid}", "--user", "--net", "--preserve-credentials"]
        self.ip("link set lo up")

    def run(self, *command, **options):
        options = {"env": environment(), "text": True, "timeout": PATIENCE} | options
        return subprocess.run([*self.prefix, *map(str, command)], capture_output=True, **options)

    def ip(self, words):
        self.run("ip", *words.split(), check=True)


@contextmanager
def _machine(*unshare):
    """It lasts as long as the `cat` in it, which ends with this process at the latest."""
    command = [*unshare, "sh", "-c", "echo ready; exec cat"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        if not holder.stdout.readline():
            pytest.skip("this system allows no network namespaces")
        yield Machine(holder.pid)


@contextmanager
def lone_machine():
    if not all(map(shutil.which, ("unshare", "nsenter", "ip"))):
        pytest.skip("needs util-linux and iproute2")
    with _machine("unshare", "--map-root-user", "--net") as machine:
        yield machine


@contextmanager
def two_machines():
    """They are 10.77.0.1 and 10.77.0.2."""
    with ExitStack() as stack:
        first = stack.enter_context(lone_machine())
        second = stack.enter_context(_machine(*first.prefix, "unshare", "--net"))
        first.ip(f"link add eth0 type veth peer name eth0 netns {second.pid}")
        for number, machine in enumerate((first, second), start=1):
            machine.ip(f"address add 10.77.0.{number}/24 dev eth0")
            # An IPv6 address would arrive a second or two later. Chromium takes that for a new
            # network, and drops the requests that are under way.
            machine.ip("link set eth0 addrgenmode none")
            machine.ip("link set eth0 up")
        yield first, second
