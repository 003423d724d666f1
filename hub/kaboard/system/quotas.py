"""Kills a confined process group that takes too much memory, disk or too many processes.

Linux limits one process or one file for an ordinary user, but not a group's sum. So a thread adds
those up, several times a second.
"""

import contextlib
import os
import signal
import stat
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

_SHORTEST_PAUSE = 0.05
_PAUSE_PER_SECOND_OF_WORK = 30
"""With many groups it looks less often, so that it never takes much of a core."""


@dataclass(kw_only=True)
class Quota:
    memory: int
    tasks: int
    """Processes and threads."""
    folder: str
    disk: int
    files: int
    exceeded: str | None = None
    """What the group was killed for, such as `over 1024 MB of memory`."""


class QuotaKeeper:
    def __init__(self) -> None:
        self._quotas: dict[int, Quota] = {}
        self._lock = threading.Lock()
        self._is_looking = False

    @contextlib.contextmanager
    def enforcing(self, group: int, quota: Quota) -> Iterator[None]:
        with self._lock:
            self._quotas[group] = quota
            if not self._is_looking:
                self._is_looking = True
                threading.Thread(target=self._look_until_idle, daemon=True).start()
        try:
            yield
        finally:
            with self._lock:
                del self._quotas[group]

    def _look_until_idle(self) -> None:
        pause = _SHORTEST_PAUSE
        while True:
            time.sleep(pause)
            with self._lock:
                if not (quotas := self._quotas.copy()):
                    self._is_looking = False
                    return
            began = time.thread_time()
            self._look(quotas)
            pause = max(_SHORTEST_PAUSE, (time.thread_time() - began) * _PAUSE_PER_SECOND_OF_WORK)

    def _look(self, quotas: dict[int, Quota]) -> None:
        members: dict[int, list[int]] = {}
        for pid in map(int, filter(str.isdecimal, os.listdir("/proc"))):  # noqa: PTH208
            with contextlib.suppress(OSError):  # it has just ended
                members.setdefault(os.getpgid(pid), []).append(pid)
        for group in quotas.keys() & members.keys():
            quota = quotas[group]
            if excess := _excess(quota, members[group]):
                with self._lock, contextlib.suppress(OSError):
                    if self._quotas.get(group) is quota:
                        quota.exceeded = excess
                        os.killpg(group, signal.SIGKILL)


def _excess(quota: Quota, pids: list[int]) -> str | None:
    if _sum(pids, "status", b"Threads:") > quota.tasks:
        return f"over {quota.tasks} processes and threads"
    kilobytes = quota.memory >> 10
    # The first sum is quick, but counts pages that forked processes share once for each.
    if (
        _sum(pids, "status", b"RssAnon:", b"RssShmem:") > kilobytes
        and _sum(pids, "smaps_rollup", b"Pss_Anon:", b"Pss_Shmem:") > kilobytes
    ):
        return f"over {quota.memory >> 20} MB of memory"
    if not _fits_on_disk(quota, pids):
        return "too much of the disk"
    return None


def _sum(pids: list[int], file: str, *keys: bytes) -> int:
    total = 0
    for pid in pids:
        with contextlib.suppress(OSError):
            lines = Path(f"/proc/{pid}/{file}").read_bytes().splitlines()
            total += sum(int(line.split()[1]) for line in lines if line.startswith(keys))
    return total


def _fits_on_disk(quota: Quota, pids: list[int]) -> bool:
    files, size, folders = 0, _deleted_but_open(pids), [quota.folder]
    while folders and files <= quota.files and size <= quota.disk:
        try:
            with os.scandir(folders.pop()) as entries:
                for entry in entries:
                    files += 1
                    size += 512 * entry.stat(follow_symlinks=False).st_blocks
                    folders += [entry.path] * entry.is_dir(follow_symlinks=False)
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError:  # a folder that can't be looked into could hold anything
            return False
    return files <= quota.files and size <= quota.disk


def _deleted_but_open(pids: list[int]) -> int:
    sizes = {}
    for pid in pids:
        with contextlib.suppress(OSError), os.scandir(f"/proc/{pid}/fd") as descriptors:
            for facts in map(os.stat, descriptors):
                if stat.S_ISREG(facts.st_mode) and facts.st_nlink == 0:
                    sizes[facts.st_dev, facts.st_ino] = 512 * facts.st_blocks
    return sum(sizes.values())
