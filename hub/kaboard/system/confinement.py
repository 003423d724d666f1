"""Confines a process, and all that it starts, with what Linux offers a program without privileges.

- Landlock decides which files it can open, and keeps its signals and debuggers to its own kin.
- A seccomp filter refuses the system calls that would get round that: sockets above all.
- Where the system allows private mounts, all files but its own become read-only, and it gets a
  `/dev/shm` of its own. Ubuntu and most containers don't. There the filter stops it from changing
  files' modes and dates, which Landlock doesn't cover, and it has no `/dev/shm`.

Limits on what all of its processes use together are in `quotas`.
"""

import contextlib
import ctypes
import errno
import functools
import os
import shutil
import socket
import stat
import struct
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

SHARED_MEMORY = "shm"
"""The folder, within a process's own, that becomes its `/dev/shm`."""

# System calls that are newer than Linux 5.0 have the same number on every processor.
_MOUNT_SETATTR, _CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 442, 444, 445, 446
_FCHMODAT2, _SETXATTRAT, _REMOVEXATTRAT, _FILE_SETATTR = 452, 463, 466, 469

_LANDLOCK_WITH_SIGNALS, _LANDLOCK_WITH_UNIX_SOCKETS = 6, 9
_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_DIR, _TRUNCATE = 1, 2, 4, 8, 1 << 14
_MAKE_DEVICES = 1 << 6 | 1 << 11
_SCOPE_SOCKETS_AND_SIGNALS = 0b11

_NEW_USERS_AND_MOUNTS = 0x10000000 | 0x20000
_AT_FDCWD, _AT_RECURSIVE, _READ_ONLY, _PRIVATE, _BIND = -100, 0x8000, 1, 1 << 18, 4096
_NO_NEW_PRIVILEGES, _CAPABILITIES_VERSION = 38, 0x20080522

_ALLOW, _FAIL_WITH = 0x7FFF0000, 0x00050000
_NOT_EQUAL, _MASKED_EQUAL = 1, 7
_REFUSED_CALLS = (
    "setsid setpgid"  # it stays in its group, which is what gets counted and killed
    " io_uring_setup"  # this makes system calls that a filter doesn't see
    " shmget shmat shmctl semget semop semtimedop semctl msgget msgsnd msgrcv msgctl"
    " mq_open mq_unlink add_key request_key keyctl"  # these outlast it, or reach other programs
    " setpriority ioprio_set inotify_add_watch fanotify_mark syslog"
)
_CALLS_ON_A_PROCESS = "prlimit64 sched_setaffinity sched_setscheduler sched_setparam sched_setattr"
_CALLS_THAT_SET_A_MODE = "chmod fchmod fchmodat chown fchown lchown fchownat"
_CALLS_THAT_SET_ATTRIBUTES = (
    "utime utimes futimesat setxattr lsetxattr fsetxattr removexattr lremovexattr fremovexattr"
)


@dataclass(frozen=True, kw_only=True)
class Confinement:
    own_folder: str
    """The one place where it can write."""
    readable: Sequence[str]
    """Files, and folders with all that is in them."""
    listable: Sequence[str]
    """Folders in which it can see the names."""
    file_bytes: int
    """The largest file that it can write."""


@functools.cache
def obstacle() -> str | None:
    """Why no process can be confined here, or None if one can."""
    if sys.platform != "linux":
        return "only Linux can confine a bot"
    if _landlock_version() < _LANDLOCK_WITH_SIGNALS:
        return "confining a bot needs Linux 6.12 or later, with Landlock turned on"
    try:
        _libseccomp()
    except OSError:
        return "confining a bot needs the library libseccomp"
    return None


def can_mount() -> bool:
    """Whether a process may have mounts of its own. A child tries, since a try can't be undone."""
    if obstacle() is not None:
        return False
    if (child := os.fork()) == 0:
        try:
            _make_all_read_only()
            os._exit(0)
        finally:
            os._exit(1)
    return os.waitpid(child, 0)[1] == 0


def confine(confinement: Confinement, with_mounts: bool) -> None:
    """Confine this process for good. It must have one thread. Raises `OSError`."""
    import resource

    own = confinement.own_folder
    if with_mounts:
        _make_all_read_only()
        _mount_writable(own, own)
        if Path("/dev/shm").is_dir():
            _mount_writable(f"{own}/{SHARED_MEMORY}", "/dev/shm")
    lower_limit(resource.RLIMIT_FSIZE, confinement.file_bytes)
    lower_limit(resource.RLIMIT_CORE, 0)
    # Run by root, it would keep root's powers. With no new privileges, `exec` can't restore them.
    _checked(_libc().capset(struct.pack("Ii", _CAPABILITIES_VERSION, 0), bytes(24)))
    _checked(_libc().prctl(_NO_NEW_PRIVILEGES, *map(ctypes.c_ulong, (1, 0, 0, 0))))
    _restrict_files(confinement, [own, "/dev/shm"] if with_mounts else [own])
    _checked_seccomp(_libseccomp().seccomp_load(_system_call_filter(with_mounts)))


def lower_limit(kind: int, most: int) -> None:
    import resource

    allowed = resource.getrlimit(kind)[1]
    most = most if allowed == resource.RLIM_INFINITY else min(most, allowed)
    resource.setrlimit(kind, (most, most))


def remove_tree(folder: str | Path) -> None:
    """Remove a folder in which a bot has had its way with modes and nesting."""
    with contextlib.suppress(OSError, RecursionError):
        return shutil.rmtree(folder)
    if sys.platform == "win32":
        return shutil.rmtree(folder, ignore_errors=True)
    for command in (["chmod", "-R", "u+rwx"], ["rm", "-rf"]):  # neither follows links
        subprocess.run([*command, folder], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    return None


def _make_all_read_only() -> None:
    user, group = os.getuid(), os.getgid()
    _checked(_libc().unshare(_NEW_USERS_AND_MOUNTS))
    maps = {"setgroups": "deny", "uid_map": f"{user} {user} 1", "gid_map": f"{group} {group} 1"}
    for name, line in maps.items():
        descriptor = os.open(f"/proc/self/{name}", os.O_WRONLY)
        os.write(descriptor, line.encode())
        os.close(descriptor)
    _set_mount("/", _AT_RECURSIVE, struct.pack("4Q", _READ_ONLY, 0, _PRIVATE, 0))


def _mount_writable(folder: str, place: str) -> None:
    flags = ctypes.c_ulong(_BIND)
    _checked(_libc().mount(os.fsencode(folder), os.fsencode(place), None, flags, None))
    _set_mount(place, 0, struct.pack("4Q", 0, _READ_ONLY, 0, 0))


def _set_mount(place: str, flags: int, change: bytes) -> None:
    _system_call(_MOUNT_SETATTR, _AT_FDCWD, os.fsencode(place), flags, change, len(change))


def _restrict_files(confinement: Confinement, writable: Sequence[str]) -> None:
    every_right = (1 << (17 if _landlock_version() >= _LANDLOCK_WITH_UNIX_SOCKETS else 16)) - 1
    handled = struct.pack("3Q", every_right, 0, _SCOPE_SOCKETS_AND_SIGNALS)
    ruleset = _system_call(_CREATE_RULESET, handled, len(handled), 0)
    for paths, rights in (
        (writable, every_right & ~_MAKE_DEVICES),
        ([os.devnull], _READ_FILE | _WRITE_FILE | _TRUNCATE),
        (confinement.readable, _READ_FILE | _READ_DIR | _EXECUTE),
        (confinement.listable, _READ_DIR),
    ):
        for path in paths:
            _allow(ruleset, path, rights)
    _system_call(_RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)


def _allow(ruleset: int, path: str, rights: int) -> None:
    try:
        descriptor = os.open(path, os.O_PATH)
    except OSError:  # this system has no such file
        return
    if not stat.S_ISDIR(os.fstat(descriptor).st_mode):
        rights &= ~_READ_DIR
    _system_call(_ADD_RULE, ruleset, 1, struct.pack("=Qi", rights, descriptor), 0)
    os.close(descriptor)


def _system_call_filter(with_mounts: bool) -> ctypes.c_void_p:
    seccomp = _libseccomp()
    rules = ctypes.c_void_p(seccomp.seccomp_init(_ALLOW))

    def answer(calls: str | list[int], error: int, *test: int) -> None:
        """A test is an argument's place, a comparison, and that comparison's two values."""
        if isinstance(calls, str):
            calls = [seccomp.seccomp_syscall_resolve_name(name.encode()) for name in calls.split()]
        tests = (1, struct.pack("IiQQ", *test)) if test else (0, None)
        for call in calls:
            if call >= 0:  # else this processor has no such call
                action = _FAIL_WITH | error
                _checked_seccomp(seccomp.seccomp_rule_add_array(rules, action, call, *tests))

    answer(_REFUSED_CALLS, errno.EPERM)
    answer(_CALLS_ON_A_PROCESS, errno.EPERM, 0, _NOT_EQUAL, 0, 0)  # 0 is the caller itself
    answer("fallocate", errno.EOPNOTSUPP)  # it could fill a disk in one call
    if _landlock_version() >= _LANDLOCK_WITH_UNIX_SOCKETS:
        answer("socket", errno.EACCES, 0, _NOT_EQUAL, socket.AF_UNIX, 0)
    else:  # a pair of datagram sockets can send to any other, too
        answer("socket", errno.EACCES)
        answer("socketpair", errno.EACCES, 1, _MASKED_EQUAL, socket.SOCK_DGRAM, socket.SOCK_DGRAM)
    if not with_mounts:
        # Copying a file sets its mode, so these succeed, and do nothing.
        answer(_CALLS_THAT_SET_A_MODE, 0)
        answer([_FCHMODAT2], 0)
        answer(_CALLS_THAT_SET_ATTRIBUTES, errno.EPERM)
        answer([_SETXATTRAT, _REMOVEXATTRAT, _FILE_SETATTR], errno.EPERM)
        answer("utimensat", errno.EPERM, 1, _NOT_EQUAL, 0, 0)  # by name, not on an open file
    return rules


@functools.cache
def _landlock_version() -> int:
    try:
        return _system_call(_CREATE_RULESET, None, 0, 1)
    except OSError:
        return 0


def _system_call(*arguments: int | bytes | None) -> int:
    words = (ctypes.c_long(one) if isinstance(one, int) else one for one in arguments)
    return _checked(_libc().syscall(*words))


def _checked(result: int) -> int:
    if result < 0:
        raise OSError(number := ctypes.get_errno(), os.strerror(number))
    return result


def _checked_seccomp(result: int) -> None:
    if result < 0:
        raise OSError(-result, f"seccomp: {os.strerror(-result)}")


@functools.cache
def _libc() -> ctypes.CDLL:
    return ctypes.CDLL(None, use_errno=True)


@functools.cache
def _libseccomp() -> ctypes.CDLL:
    library = ctypes.CDLL("libseccomp.so.2")
    library.seccomp_init.restype = ctypes.c_void_p
    return library
