"""The commands of docs/classroom.md, on a real hub."""

import csv
import json
import os
import re
import shlex
import stat
from pathlib import Path

import pexpect

from tests.support.hub_process import KABOARD, PATIENCE
from tests.support.playing import SHORT_GAME, play_moves, refused

DOCS = Path(__file__).parents[2] / "docs"
MANUAL = (DOCS / "classroom.md").read_text("utf-8")


def test_from_a_class_list_to_a_spreadsheet(start_hub, tmp_path):
    hub, file = start_hub("--members-only"), tmp_path / "class.csv"
    assert "Only members get in" in hub.output
    file.write_text(
        re.search("```csv\n(.*?)```", MANUAL, re.DOTALL)[1], "utf-8-sig", newline="\r\n"
    )
    listed = hub.admin("roster", file, "--json")
    assert "no phone can scan these cards" in listed.stderr
    made = json.loads(listed.stdout)
    assert [person["name"] for person in made] == ["Zoë-Müller", "Sam-Lee", "Sam-Lee-7B"]
    cards = hub.data / "cards.html"
    assert stat.S_IMODE(cards.stat().st_mode) == 0o600 and made[0]["secret"] in cards.read_text()
    with refused("not_allowed", "members"):
        hub.client("stranger")

    pupils = {person["name"]: hub.client(*person.values()) for person in made[:2]}
    first = pupils["Sam-Lee"]
    first.open_tournament("boomboom", "swiss", {"size": 4})
    for pupil in pupils.values():
        pupil.enter(1)
    (game,) = first.start_tournament(1)["pairings"]
    play_moves([pupils[name] for name in game["players"]], game["table"], SHORT_GAME)
    sheet = hub.admin("results", "--tournament", 1).stdout
    rows = list(csv.DictReader(sheet.removeprefix("\ufeff").splitlines()))
    assert [(row["name"], row["points"]) for row in rows] == [
        *zip(game["players"], "10", strict=True)
    ]

    blanks = {"NAME": "Sam-Lee-7B", "NEW": "sam-lee-7b"}
    for command in re.findall(r"^\| `kaboard admin (.*?)`", MANUAL, re.MULTILINE):
        done = hub.admin(*(blanks.get(word, word) for word in command.split()))
        assert done.returncode == 0, done.stderr
    assert hub.client(*made[0].values()).welcome["registered"]
    os.utime(cards, (0, cards.stat().st_mtime - 86_401))
    hub.restart()
    assert [file.name for file in hub.data.glob("cards*")] == ["cards-2.html"]
    assert not any(person["secret"] in hub.output for person in made)


def test_a_doubtful_list_makes_nothing_until_the_host_agrees(hub, tmp_path):
    (file := tmp_path / "list.txt").write_text("Year 7\nLee,Sam\nRoe,Ann\nFox,Bo\n")
    done = hub.admin("roster", file)
    assert done.returncode == 1 and "Lee-Sam" in done.stderr and "--yes" in done.stderr
    assert hub.admin("members", "--json").stdout == "[]\n" and not [*hub.data.glob("cards*")]

    command = [*KABOARD[1:], "admin", f"--data={hub.data}", "roster", str(file)]
    with pexpect.spawn(KABOARD[0], command, timeout=PATIENCE, encoding="utf-8") as terminal:
        for answer in ("column 9", "column 2,1", "leave-out 4", "group 7B", "yes"):
            terminal.expect("\n> ")
            terminal.sendline(answer)
        terminal.expect("Cards to print")
    made = json.loads(hub.admin("members", "--json").stdout)
    assert [(it["name"], it["group"]) for it in made] == [("Ann-Roe", "7B"), ("Sam-Lee", "7B")]

    again = hub.admin("roster", file, "--column=2,1", "--group=7b", "--yes", "--json")
    assert [bool(it["secret"]) for it in json.loads(again.stdout)] == [False, False, True]


def test_a_tournament_is_run_and_a_class_is_erased_from_a_terminal(hub, tmp_path):
    def admin(command):
        done = hub.admin(*shlex.split(command, comments=True))
        assert done.returncode == 0, done.stderr
        return done.stdout

    (file := tmp_path / "class.csv").write_text("Name,Class\nBen Ng,7A\nAl Roe,7A\nCy Fox,7B\n")
    cards = json.loads(hub.admin("roster", file, "--json").stdout)
    manual = (DOCS / "tournaments.md").read_text("utf-8")
    organise, list_all, show, retitle, delete = re.findall(r"(?m)^kaboard admin (.*)", manual)
    admin(organise)
    for card in cards[:2]:
        assert (pupil := hub.client(*card.values())).enter(1)["options"]["size"] == 6
    admin("tournament 1 start")
    admin("tournament 1 remove Ben Ng")
    assert pupil.tournament(1)["removed"] == ["Ben-Ng"]
    assert re.search(r"(?s)table 1 .*1\. +Al-Roe +1 ", admin(show))
    admin(retitle)
    assert "Spring cup" in admin(list_all)
    assert "is deleted" in admin(delete)
    assert "Cy-Fox is banned" in admin("ban Cy Fox")
    admin("erase --group 7a --yes")
    assert [it["name"] for it in json.loads(admin("members --json"))] == ["Cy-Fox"]


def test_the_console_link_is_shown_on_a_terminal_and_never_in_a_log(hub, tmp_path):
    token = re.fullmatch(r"http://\S+/#console/(\w+)\n", hub.admin("console").stdout)[1]
    hub.client().console(token)
    assert "#console" not in hub.output and token not in hub.output
    ports = [f"--{job}-port=0" for job in ("telnet", "rpc", "web")]
    serve = [*KABOARD[1:], "serve", f"--data={tmp_path}/other", *ports]
    with pexpect.spawn(KABOARD[0], serve, timeout=PATIENCE) as terminal:
        terminal.expect(r"http://\S+/#console/\w{32}")
