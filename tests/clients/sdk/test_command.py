"""`kaboard bot`, as a process."""

import re
import signal
import socket
import subprocess
import sys

import pytest

from tests.support.hub_process import KABOARD, PATIENCE, environment, run_kaboard

FIRST_LEGAL = "def choose(turn):\n    return turn.legal[0]\n"


@pytest.fixture
def run_bot(shared_hub, tmp_path):
    def run(source, arguments="", *, file="my bot.py", encoding="utf-8", **options):
        (tmp_path / file).write_text(source, encoding)
        usual = ["--game", "boomboom", "--server", shared_hub.server, "--vs", "random"]
        return run_kaboard("bot", tmp_path / file, *usual, *arguments.split(), **options)

    return run


def test_it_plays_its_games_and_counts_them(run_bot, shared_hub, tmp_path):
    (tmp_path / "neighbour.py").write_text(FIRST_LEGAL)
    source = "from neighbour import choose  # é\r\n"
    done = run_bot(source, "--games 3 -o SIZE=5 --vs Easy", encoding="utf-16")
    assert (done.returncode, done.stderr) == (0, "")
    games = re.findall(r"Table (\d+) \((.*)\): (won|lost)", done.stdout)
    assert [names for _, names, _ in games] == ["my-bot, easy", "easy, my-bot", "my-bot, easy"]
    wins = [verdict for *_, verdict in games].count("won")
    assert done.stdout.endswith(f"my-bot: {wins} won, 0 drawn, {3 - wins} lost.\n")
    assert shared_hub.client("onlooker").state(int(games[0][0]))["options"]["size"] == 5


def test_its_file_may_be_saved_in_a_code_page(run_bot):
    done = run_bot(f"print('Grüße von Zoë')\n{FIRST_LEGAL}", "-o size=4", encoding="cp1252")
    assert (done.returncode, "Grüße von Zoë" in done.stdout) == (0, True)


def test_it_plays_a_game_that_only_the_hub_has(run_bot, tmp_path):
    done = run_bot(FIRST_LEGAL, "--game duel", file="random.py", env=environment(tmp_path / "none"))
    assert (done.returncode, done.stderr) == (0, "")
    assert "(bot, random)" in done.stdout


def test_a_bot_looks_ahead_on_a_guess_at_hidden_cards(run_bot):
    source = """
def choose(turn):
    assert turn.position.view(turn.seat) == turn.view
    assert len(turn.position.hands[1 - turn.seat]) == turn.view["held"][1 - turn.seat]
    return turn.position.legal()[0]
"""
    assert run_bot(source, "--game duel").stderr == ""


def test_an_exception_shows_the_users_own_traceback_and_no_more(run_bot):
    source = (
        "def choose(turn):\n    return peek(turn)\n\ndef peek(turn):\n    turn.position.play('z9')"
    )
    done = run_bot(source)
    assert done.returncode == 1
    frames = re.findall(r'File ".*?([^/\\]*)", line (\d+), in (\w+)', done.stderr)
    assert frames[:2] == [("my bot.py", "2", "choose"), ("my bot.py", "5", "peek")]
    assert "kaboard_sdk" not in done.stderr
    assert "kaboard: choose(turn) failed: IllegalMove: z9 is off the board" in done.stderr


def test_a_syntax_error_is_shown_where_it_is(run_bot):
    done = run_bot("\ndef choose(turn)\n")
    assert done.returncode == 1
    assert re.match(r'  File ".*my bot.py", line 2\n    def choose\(turn\)\n', done.stderr)


@pytest.mark.parametrize(
    ("source", "arguments", "message"),
    [
        ("choose = lambda turn: 'i9'", "", "'i9': i9 is off the board.*The legal moves: a1 b1 "),
        ("def chose(turn): pass", "", r"has no function choose\(turn\)"),
        (FIRST_LEGAL, "--game chequers", "no game called 'chequers'"),
        (FIRST_LEGAL, "-o size=3", "size must be"),
        (FIRST_LEGAL, "--vs expert", "no computer level"),
        (FIRST_LEGAL, "--server 127.0.0.1:{closed}", r"no hub is running at 127.0.0.1:\d+"),
        (FIRST_LEGAL, "--server 127.0.0.1:{telnet}", "not a hub's RPC port"),
    ],
)
def test_a_mistake_gets_one_line(run_bot, shared_hub, source, arguments, message):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        done = run_bot(source, arguments.format(closed=unused.getsockname()[1], **shared_hub.ports))
    assert done.returncode == 1
    assert re.fullmatch(f"kaboard: .*{message}.*\n", done.stderr)


def test_ctrl_c_frees_the_bots_table(shared_hub, tmp_path, name):
    (tmp_path / "bot.py").write_text(FIRST_LEGAL)
    command = [*KABOARD, "bot", "bot.py", "--game", "boomboom", "--server", shared_hub.server]
    with subprocess.Popen(
        command,
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # even under nohup
    ) as bot:
        assert any("Waiting at table" in line for line in bot.stdout)
        bot.send_signal(signal.SIGINT)
        assert (bot.stdout.read(), bot.wait(PATIENCE)) == ("", 130)
    assert shared_hub.client(name).tables() == []


def imported(done):
    return set(re.findall(r"\| +([\w.]+)$", done.stderr, re.MULTILINE))


def test_a_bot_loads_nothing_of_the_server(run_bot):
    source = "def choose(turn):\n    return turn.position.legal()[0]\n"
    done = run_bot(source, env=environment() | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert done.returncode == 0
    assert "msgpack" in imported(done)
    heavy = "twisted kaboard.methods kaboard.server sqlite3 asyncio numpy pyspiel cffi wcwidth"
    assert not imported(done) & set(heavy.split())


def test_importing_the_sdk_loads_none_of_the_games_machinery():
    code = "import sys; from kaboard_sdk import Client, Turn; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "msgpack" in loaded and not {"kaboard.api", "pluggy", "msgspec", "ssl"} & set(loaded)


def test_help_loads_nothing_but_itself():
    done = run_kaboard("--help", env=environment() | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert "run a Python file as a bot" in done.stdout
    ours = {module for module in imported(done) if module.startswith("kaboard")}
    assert ours == {"kaboard_cli", "kaboard_cli.main"}
