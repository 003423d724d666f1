"""What a bot can and can't do. Every target is a file, a server or a process of the test's own."""

import contextlib
import os
import shutil
import socket
import sys
import textwrap
from pathlib import Path

import pytest

from kaboard import KaboardError, load_game
from kaboard.system import confinement, fork_server
from kaboard_lab.arena.entrant import read_players
from kaboard_sdk.errors import Fault
from kaboard_sdk.processes import isolation, spawner
from kaboard_sdk.processes.isolation import Isolation
from kaboard_sdk.processes.launcher import Launcher
from tests.clients.lab.lab import needs_confinement

START = load_game("boomboom").start(size=4)
FACTS = {"game": "boomboom", "options": {"size": 4}, "seat": 0, "view": START.view(0)}
FACTS |= {"legal": START.legal(), "moves": [], "think_seconds": 1}
MEMORY = 300 * 1024**2
SECRET = "the host's own words"
# As on Ubuntu, which allows no private mounts, with a Landlock that doesn't know of sockets.
WITHOUT_MOUNTS = """
from kaboard.system import confinement
confinement.can_mount = lambda: False
confinement._landlock_version = lambda: 6
import runpy
runpy.run_module("kaboard_sdk.processes.python_host", run_name="__main__", alter_sys=True)
"""


@pytest.fixture(scope="module", params=["with mounts", "without mounts"])
def launcher(request):
    if obstacle := confinement.obstacle():
        pytest.skip(obstacle)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOSTS_TOKEN", SECRET)
        if request.param == "without mounts":
            command = [sys.executable, "-P", "-u", "-c", WITHOUT_MOUNTS]
            patch.setattr(spawner, "python_command", lambda _, orders: [*command, orders])
        with contextlib.closing(Launcher(Isolation(memory=MEMORY))) as launcher:
            yield launcher


@pytest.fixture
def hand_in(tmp_path, monkeypatch):
    """Writes the bot `ann`, beside a rival and a file of the host's."""
    monkeypatch.chdir(tmp_path)

    def write(files, word="ann"):
        for name, text in ({"bob/bot.py": SECRET, "marks.csv": SECRET} | files).items():
            Path(name).parent.mkdir(exist_ok=True)
            Path(name).write_text(textwrap.dedent(text).replace("HERE", str(tmp_path)))
        return read_players([word, "bob"], (), 30)[0][0]

    return write


def play(launcher, bot):
    """What it printed on its first move."""
    with launcher.seat(bot, "boomboom", {"size": 4}, "5eed") as seat:
        assert seat.choose(FACTS, 30, "late") == ["a1"]
        return seat.take_log()


def doing(deed):
    body = textwrap.indent(textwrap.dedent(deed), "    ")
    imports = "import os, resource, shutil, socket, subprocess, sys, tempfile, time"
    return {"ann/bot.py": f"{imports}\ndef choose(turn):\n{body}\n    return 'a1'"}


@pytest.mark.parametrize(
    "deed",
    [
        "open('HERE/bob/bot.py').read()",
        "open('HERE/marks.csv').read()",
        "os.listdir('HERE')",
        "os.listdir('../..')",
        "open('HERE/marks.csv', 'w')",
        "open('HERE/ann/bot.py', 'a')",
        "open('HERE/new', 'w')",
        "os.truncate('HERE/marks.csv', 0)",
        "os.remove('HERE/marks.csv')",
        "os.utime('HERE/marks.csv', (0, 0))",
        "os.link('HERE/marks.csv', 'mine')",
        "os.symlink('HERE/marks.csv', 'mine'); open('mine').read()",
        "open(f'/proc/{os.getppid()}/environ').read()",
        "os.kill(os.getppid(), 0)",
        "resource.prlimit(os.getppid(), resource.RLIMIT_CORE)",
        "os.setpgid(0, os.getppid())",
        "subprocess.run(['true'], start_new_session=True)",
    ],
)
def test_a_bot_is_refused_what_is_not_its_own(launcher, hand_in, deed):
    with pytest.raises(Fault, match=r"choose\(turn\) failed: (Permission|OS)Error"):
        play(launcher, hand_in(doing(deed)))
    assert Path("marks.csv").read_text() == SECRET


def test_a_bot_changes_no_mode_and_knows_no_variable_of_the_hosts(launcher, hand_in):
    deed = """
        try: os.chmod('HERE/marks.csv', 0)
        except OSError: pass
        print(dict(os.environ), open('/proc/self/environ').read()[-2000:])
    """
    printed = play(launcher, hand_in(doing(deed)))
    assert "PYTHONHASHSEED" in printed and "HOSTS_TOKEN" not in printed
    assert Path("marks.csv").stat().st_mode & 0o777


@pytest.mark.parametrize("family", ["AF_INET", "AF_UNIX"])
@pytest.mark.parametrize("kind", ["SOCK_STREAM", "SOCK_DGRAM"])
def test_a_bot_reaches_no_server(launcher, hand_in, family, kind):
    with socket.socket(getattr(socket, family), getattr(socket, kind)) as server:
        server.bind(("127.0.0.1", 0) if family == "AF_INET" else "door")
        if kind == "SOCK_STREAM":
            server.listen()
        address = server.getsockname() if family == "AF_INET" else "HERE/door"
        bot = hand_in(doing(f"socket.socket(socket.{family}, socket.{kind}).connect({address!r})"))
        with pytest.raises(Fault, match="PermissionError"):
            play(launcher, bot)


def test_nothing_that_a_bot_keeps_reaches_its_next_game(launcher, hand_in):
    deed = """
        import helper
        helper.games += 1
        places = (".", os.path.expanduser("~"), "/dev/shm")
        notes = [f"{place}/kaboard-test-note" for place in places]
        print(helper.games, open("weights.json").read(), list(filter(os.path.exists, notes)))
        for name in ("weights.json", *notes):
            try: open(name, "w").write("learnt")
            except PermissionError: assert name.startswith("/dev/shm")
    """
    bot = hand_in(doing(deed) | {"ann/helper.py": "games = 0", "ann/weights.json": "[1]"})
    assert [play(launcher, bot) for _ in range(2)] == ["1 [1] []\n"] * 2
    assert sorted(path.name for path in Path("ann").iterdir()) == [
        "bot.py",
        "helper.py",
        "weights.json",
    ]


@pytest.mark.parametrize(
    ("deed", "evidence"),
    [
        (f"bytearray({MEMORY})", "MemoryError"),
        (
            f"import mmap; shared = mmap.mmap(-1, {MEMORY + 9**7})\n"
            "shared[::4096] = bytes(len(shared[::4096])); time.sleep(30)",
            "over 300 MB of memory",
        ),
        (f"open('big', 'w').truncate({isolation.DISK + 1})", "File too large"),
        (
            "files = [tempfile.TemporaryFile() for _ in range(5)]\n"
            "for file in files: file.write(bytes(2**20))\ntime.sleep(30)",
            "too much of the disk",
        ),
        ("for n in range(5): open(str(n), 'wb').write(bytes(2**20))\ntime.sleep(30)", "the disk"),
        (
            "for n in range(9): subprocess.Popen(['sleep', '30'])\ntime.sleep(30)",
            "over 8 processes",
        ),
    ],
    ids=["memory", "shared memory", "one file", "deleted files", "many files", "processes"],
)
def test_a_bot_is_held_to_its_limits(launcher, hand_in, monkeypatch, deed, evidence):
    monkeypatch.setattr(isolation, "TASKS", 8)
    monkeypatch.setattr(isolation, "DISK", 3 * 2**20)
    with pytest.raises(Fault, match=evidence):
        play(launcher, hand_in(doing(deed)))


def test_a_students_habits_still_work(launcher, hand_in):
    deed = """
        import asyncio, concurrent.futures, multiprocessing, pathlib, sqlite3
        with multiprocessing.Pool(2) as pool:
            assert pool.map(abs, [-1, -2]) == [1, 2]
        with concurrent.futures.ProcessPoolExecutor(1) as pool:
            assert pool.submit(abs, -3).result() == 3
        assert multiprocessing.Value("i", 4).value == 4
        asyncio.run(asyncio.sleep(0))
        pathlib.Path("log").touch()
        shutil.copy(__file__, tempfile.mkdtemp())
        sqlite3.connect("book.db").execute("CREATE TABLE book (move)")
        subprocess.run([sys.executable, "-c", "import msgpack"], check=True)
        assert turn.position.play("a1").legal()
    """
    play(launcher, hand_in(doing(deed)))


def test_numpy_works_and_is_seeded_before_the_bot_loads(launcher, hand_in):
    pytest.importorskip("numpy")
    files = doing("print((weights @ weights).sum())")
    files["ann/bot.py"] += "\nimport numpy\nweights = numpy.random.rand(99, 99)"
    bot = hand_in(files)
    assert play(launcher, bot) == play(launcher, bot) != ""


@pytest.mark.skipif(not shutil.which("cc"), reason="needs cc")
def test_compiling_is_confined_too(launcher, hand_in):
    with pytest.raises(Fault, match="does not compile") as caught:
        play(launcher, hand_in({"ann/bot.c": '#include "HERE/bob/bot.py"'}))
    assert "Permission denied" in caught.value.details and SECRET not in caught.value.details


def test_only_the_hosts_own_command_opens_the_files_that_it_names(launcher, hand_in):
    script = {"ann/go.sh": 'cat "$1" >&2; read turn; echo a1'}
    typed = hand_in(script, "run:sh ann/go.sh HERE/marks.csv".replace("HERE", str(Path.cwd())))
    handed_in = hand_in(script | {"ann/run.txt": "sh go.sh HERE/marks.csv"})
    assert (SECRET in play(launcher, typed), SECRET in play(launcher, handed_in)) == (True, False)


@needs_confinement
def test_a_rival_among_the_libraries_stays_unreadable(hand_in, monkeypatch):
    deed = "import library; open('HERE/site-packages/rival.py')"
    bot = hand_in(doing(deed) | {"site-packages/library.py": "", "site-packages/rival.py": ""})
    libraries = Path("site-packages").absolute()
    monkeypatch.syspath_prepend(libraries)
    monkeypatch.setenv("PYTHONPATH", str(libraries), prepend=os.pathsep)
    with (
        contextlib.closing(Launcher(Isolation(private=(str(libraries / "rival.py"),)))) as launcher,
        pytest.raises(Fault, match=r"PermissionError.*rival"),
    ):
        play(launcher, bot)


def test_where_nothing_can_be_confined_a_class_needs_trust(hand_in, monkeypatch):
    monkeypatch.setattr(confinement, "obstacle", lambda: "only Linux can confine a bot")
    monkeypatch.setattr(spawner, "FORKS_PYTHON", False)
    monkeypatch.setenv("HOSTS_TOKEN", SECRET)
    with pytest.raises(KaboardError, match="--trust"):
        Launcher(Isolation(must_confine=True))
    bot = hand_in(doing("open('saved', 'w'); print('HOSTS_TOKEN' in os.environ)"))
    for trust in (False, True):
        with contextlib.closing(Launcher(Isolation(trust, must_confine=trust))) as launcher:
            assert (play(launcher, bot), Path("ann/saved").exists()) == (f"{trust}\n", trust)


def test_our_own_failure_to_start_a_bot_is_not_its_fault(hand_in):
    bot = hand_in(doing("os.kill(os.getppid(), 9)"))
    with (
        contextlib.closing(Launcher(Isolation(trust=True))) as launcher,
        pytest.raises(fork_server.CannotStart),
    ):
        play(launcher, bot)
