"""The manual's links, and the pages whose examples no other test runs."""

import dataclasses
import re
import shlex
import tomllib
from pathlib import Path

import pytest

from kaboard import load_game
from kaboard.records.record import replay_record
from kaboard.settings import Limits, Settings
from tests.support.hub_process import run_kaboard
from tests.support.playing import refused, start_game

ROOT = Path(__file__).parents[1]
PAGES = {path: path.read_text("utf-8") for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]}
README = PAGES[ROOT / "README.md"]


def page(name):
    return PAGES[ROOT / "docs" / f"{name}.md"]


def block(text, language):
    return re.search(f"```{language}\n(.*?)```", text, re.DOTALL)[1]


def anchors(text):
    headings = re.findall("^#+ (.*)", text, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    prose = re.sub("```.*?```", "", PAGES[path], flags=re.DOTALL)
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"\s]+)[)"]', prose):
        file, _, anchor = link.partition("#")
        target = (path.parent / (file or path.name)).resolve()
        assert target.exists(), link
        assert not anchor or anchor in anchors(PAGES[target]), link


def test_the_readme_lists_every_page():
    assert {f"docs/{path.name}" for path in ROOT.glob("docs/*.md")} == set(
        re.findall(r"\((docs/[\w-]+\.md)", README)
    )


def test_the_readmes_board_is_from_a_real_game():
    record = "game: boomboom\noptions: size=6\nplayers: ann easy\nc3 e3 b2 e3"
    assert block(README, "text") in run_kaboard("replay", "-", input=record).stdout


def test_the_readmes_bot_plays(hub, tmp_path):
    (tmp_path / "greedy.py").write_text(block(README, "python"))
    command = shlex.split(re.search("kaboard (bot greedy.py .*)", README)[1])
    played = run_kaboard(*command, "--server", hub.server, cwd=tmp_path)
    assert re.search(r"greedy: [01] won, 0 drawn, [01] lost", played.stdout), played.stderr
    assert replay_record(hub.client("reader").record(1), load_game).result is not None


def test_every_limit_is_listed_with_its_default():
    listed = dict(re.findall(r"^\| `(\w+)` \| ([\d,]+) \|", page("limits"), re.MULTILINE))
    assert listed == {name: f"{value:,.0f}" for name, value in vars(Limits()).items()}


def test_every_setting_is_listed():
    listed = re.findall(r"^\| `(\w+)` \|", page("hosting"), re.MULTILINE)
    assert sorted(listed) == sorted(field.name for field in dataclasses.fields(Settings))


def test_the_hosts_examples_work(start_hub, tmp_path):
    settings = block(page("hosting"), "toml")
    password = tomllib.loads(settings)["password"]
    hub = start_hub("--host=127.0.0.1", settings=settings)
    ann, bob = (hub.client(name, password=password) for name in ("ann", "bob"))
    table = start_game(ann, bob)
    with refused("not_allowed", "chat off"):
        ann.say("hello")
    blanks = {"TEXT": "hello", "12": table, "FILE": tmp_path / "copy", "FOLDER": tmp_path / "all"}
    commands = re.findall(r"^\| `kaboard admin (.*?)`", page("hosting"), re.MULTILINE)
    assert len(commands) == 10
    for command in commands:
        name = "ann" if command.startswith("ban") else "bob"
        if command.startswith("reset"):
            name = hub.client("cy", password=password).welcome["name"]
        if command.startswith("restore"):
            hub.stop()
        done = hub.admin(*(({"NAME": name} | blanks).get(word, word) for word in command.split()))
        assert done.returncode == 0, done.stderr
