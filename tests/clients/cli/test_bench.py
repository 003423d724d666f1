import json

import pytest

import kaboard
from kaboard_cli import bench
from kaboard_cli.main import main


@pytest.fixture
def games_take_2_ms(monkeypatch):
    """A CPU clock that only playouts move, so the right rate is known exactly."""
    kind = type(kaboard.load_game("boomboom").start())
    playouts, played = kind.playouts, []

    def counted(position, count, rng):
        played.append((position.view(None)["size"], count))
        return playouts(position, count, rng)

    monkeypatch.setattr(kind, "playouts", counted)
    monkeypatch.setattr(bench.time, "process_time", lambda: sum(n for _, n in played) * 0.002)
    return played


def test_json_has_the_rate_for_the_chosen_options(games_take_2_ms, capsys):
    assert main(["bench", "boomboom", "-o", "size=5", "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert report["playouts_per_second"] == pytest.approx(500)
    assert (report["game"], report["options"]) == ("boomboom", {"size": 5, "swap": "off"})
    assert {size for size, _ in games_take_2_ms} == {5}


def test_the_plain_report(games_take_2_ms, capsys):
    assert main(["bench", "Boom-boom"]) == 0
    setting, rate, _ = capsys.readouterr().out.splitlines()
    assert setting.startswith("boomboom size=8 swap=off, in ")
    assert rate == "500 random games a second on one core"


@pytest.mark.parametrize(
    ("words", "cause"),
    [(["nothing"], "no game called 'nothing'"), (["boomboom", "-o", "size=3"], "from 4 to 19")],
)
def test_a_mistake_gets_one_line(words, cause, capsys):
    assert main(["bench", *words]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
