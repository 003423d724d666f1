"""The guide, the reference and the example say what the code does."""

import dataclasses
import re

import pytest

from examples.waterhole.kaboard_waterhole import Waterhole
from kaboard import api
from kaboard.records.record import replay_record
from kaboard.registry import GameFile, Registry
from kaboard_kit import ContractBroken, check_game
from tests.clients.kit.games import altered
from tests.clients.kit.tools import ROOT, code_blocks

EXAMPLE = ROOT / "examples" / "waterhole"
GUIDE = "writing-a-game.md"


def lines_of(text):
    return [line for line in text.splitlines() if line]


@pytest.mark.parametrize(
    ("language", "file"), [("python", "kaboard_waterhole.py"), ("toml", "pyproject.toml")]
)
def test_the_guides_steps_add_up_to_the_example(language, file):
    steps = "".join(code_blocks(GUIDE, language))
    assert lines_of(steps) == lines_of((EXAMPLE / file).read_text())


def test_the_example_is_under_150_lines():
    files = [*EXAMPLE.glob("*.py"), EXAMPLE / "pyproject.toml"]
    assert sum(len(file.read_text().splitlines()) for file in files) < 150


def test_the_guide_shows_a_real_failure():
    with pytest.raises(ContractBroken) as caught:
        check_game(altered(Waterhole, disclose=api.Position.disclose))
    real = f"{caught.value.record}kaboard: {caught.value.sentence}\n"
    (shown,) = code_blocks(GUIDE, "text")
    assert re.sub("deal:[a-z,]+", "", shown) == re.sub("deal:[a-z,]+", "", real)


def test_the_reference_has_every_public_name():
    page = (ROOT / "docs" / "plugin-interface.md").read_text()
    quoted = set(re.findall(r"\w+", " ".join(re.findall("`(.*?)`", page))))
    names = set(api.__all__) - {"Position"}
    for kind in map(vars(api).get, api.__all__):
        if dataclasses.is_dataclass(kind):
            names |= {field.name for field in dataclasses.fields(kind)}
    names |= {name for name in dir(api.Position) + dir(api.Game) if not name.startswith("_")}
    assert names - quoted == set()


def test_the_rules_of_the_example():
    record = """game: waterhole
    deal:mouse,frog,monkey,zebra,rhino deal:rabbit,meerkat,hyena,leopard,elephant
    mouse elephant  frog rabbit  hyena rhino  5 MEERKAT  zebra leopard
    """
    replay = replay_record(record, lambda name: Waterhole())
    water = [replay.history.at(ply).position.water for ply in range(4, 13, 2)]
    assert water == [(1, 0), (1, 2), (4, 2), (8, 2), (8, 7)]
    assert replay.result == api.Result((0,), "8 buckets beat 7.")


def test_the_references_examples_keep_the_contract(tmp_path):
    whole, scene = code_blocks("plugin-interface.md")
    (file := tmp_path / "nim.py").write_text(f"{whole}\n{scene}\nPile = DrawnPile")
    registry = Registry([GameFile(file)])
    assert check_game(registry.find("nim"), games=3).warnings == ()
