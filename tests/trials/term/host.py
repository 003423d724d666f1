"""What the host does in an evening. Each command is a process of its own, as at a terminal."""

import csv
import json
import re
from contextlib import suppress
from pathlib import Path

from kaboard.records.record import ADJUDICATION
from tests.support.hub_process import eventually, run_kaboard
from tests.trials.upgrades import check_integrity

STEPS = {}
"""Each step, and the admin commands that it runs."""


def step(*commands):
    def register(function):
        STEPS[function] = commands
        return function

    return register


def all_commands():
    return set(re.findall(r"(?m)^ {4}([a-z-]+)", run_kaboard("admin", "--help").stdout))


def admin(club, *arguments):
    done = club.hub.admin(*arguments)
    assert done.returncode == 0, done.stderr
    return done.stdout


def _pupil(club, stem="pupil"):
    """The name of someone who has registered and played, and is still connected."""
    pupil = club.hub.client(name := club.new_name(stem), kind="human")
    pupil.register("a password")
    table = pupil.create("boomboom", {"size": 4})["table"]
    club.members["Omar"].call("join", table=table)
    club.play(table, [pupil, club.members["Omar"]])
    return name


@step("status", "announce", "console", "lock")
def looks_at_the_room(club):
    assert "Женя" in admin(club, "status")
    admin(club, "announce", "Ten minutes left")
    assert "http://" in admin(club, "console")
    admin(club, "lock")


@step("chat", "door", "organisers", "sound")
def uses_the_switches(club):
    modes = {"chat": "off on", "door": "shut open", "organisers": "host anyone", "sound": "off on"}
    for switch, (unusual, usual) in ((name, both.split()) for name, both in modes.items()):
        admin(club, switch, unusual)
        assert f"kaboard admin {switch} {usual}" in admin(club, "status")
        admin(club, switch, usual)


@step("members-only")
def lets_guests_in(club):
    """Turning it on would send away the club's guests, whose games the trial follows."""
    admin(club, "members-only", "off")


@step("overhear", "dismiss", "mute", "unmute", "kick")
def hears_a_report(club):
    club.members["Zoë"].call("report", name=(name := _pupil(club)))
    assert name in admin(club, "overhear")
    for command in "dismiss", "mute", "unmute", "kick":
        admin(club, command, name)


@step("unlist", "relist", "rename", "ban", "unban", "reset")
def deals_with_a_pupil(club):
    admin(club, "rename", _pupil(club), name := club.new_name("renamed"))
    for command in "unlist", "relist", "ban", "unban", "reset":
        admin(club, command, name)


@step("roster", "members", "member", "move", "cards")
def enrols_a_class(club):
    group, names = club.new_name("class"), [club.new_name("Sam") for _ in range(2)]
    (class_list := club.folder / club.new_name("list")).write_text("\n".join(["Name", *names]))

    def read_the_list():
        return json.loads(admin(club, "roster", class_list, "--group", group, "--json"))

    card, lost_card = read_the_list()
    admin(club, "rename", card["name"], new_name := club.new_name("Samuel"))
    admin(club, "move", "--group", group, "--to", next_group := club.new_name("class"))
    (new_card,) = json.loads(admin(club, "cards", lost_card["name"], "--json"))
    assert next_group in admin(club, "member", new_name)

    def the_class_is_kept():
        assert read_the_list() == [{"name": it, "secret": None} for it in (new_name, names[1])]
        assert len(json.loads(admin(club, "members", "--group", next_group, "--json"))) == 2
        for name, password in card.values(), new_card.values():
            with club.hub.client(name, password) as pupil:
                assert pupil.welcome["registered"]

    club.weekly_promises.append(the_class_is_kept)


@step("erase")
def erases_a_pupil(club):
    name = _pupil(club, stem="Forgotten")
    club.pass_minutes(15)  # so that a backup has them
    admin(club, "erase", name, "--yes")

    def the_name_is_in_no_file():
        for file in filter(Path.is_file, club.hub.data.rglob("*")):
            with suppress(FileNotFoundError):  # it may be a backup in the making
                assert b"forgotten" not in file.read_bytes().lower(), file

    the_name_is_in_no_file()
    club.weekly_promises.append(the_name_is_in_no_file)


@step("close")
def closes_a_table(club):
    table = club.members["Zoë"].call("create", game="detonator")["table"]
    admin(club, "close", table)

    def it_stays_closed():
        assert club.members["Zoë"].call("state", table=table)["status"] == "aborted"

    club.promises.append(it_stays_closed)


@step("tournaments", "tournament", "projector")
def takes_down_an_insult(club):
    with club.hub.client(name := club.new_name("joker"), kind="human") as joker:
        number = joker.open_tournament("boomboom", "swiss", title="An insult")["tournament"]
    admin(club, "projector", number)
    admin(club, "ban", name)
    assert "insult" not in admin(club, "tournaments")
    admin(club, "tournament", number, "retitle", title := club.new_name("Cup"))
    assert title in admin(club, "tournaments")
    admin(club, "tournament", number, "delete")

    def it_stays_deleted():
        listed = club.members["Ada"].call("follow_tournaments")
        assert number not in [heading["tournament"] for heading in listed]

    club.promises.append(it_stays_deleted)


@step("tournament", "results")
def corrects_a_result(club):
    ada, zoe = pair = [club.members["Ada"], club.members["Zoë"]]
    terms = {"format": "swiss", "rounds": 1, "title": (title := club.new_name("Final no. "))}
    number = ada.call("open_tournament", game="boomboom", **terms)["tournament"]
    for member in pair:
        member.call("enter", tournament=number)
    ada.call("start_tournament", tournament=number)
    zoe.call("resign", table=(table := zoe.call("next_game", tournament=number)["table"]))
    admin(club, "tournament", number, "correct", table, "draw")

    def the_correction_stands():
        found = club.members["Ada"].call("past_tournaments", search=title)
        assert number in [listing["tournament"] for listing in found]
        row = _results(club)[table]
        assert (row["event"], row["round"], row["reason"]) == (title, "1", ADJUDICATION)

    the_correction_stands()
    club.weekly_promises.append(the_correction_stands)


@step("organise")
def runs_a_ladder(club):
    """It goes on through the rest of the term, or until this step opens the next."""
    ada = club.members["Ada"]
    for heading in ada.call("follow_tournaments"):
        if heading["format"] == "ladder" and heading["status"] != "over":
            admin(club, "tournament", heading["tournament"], "end")
    opened = admin(club, "organise", "boomboom", "--format=ladder", "--pause-seconds=900")
    number = int(re.search(r"\d+", opened)[0])
    admin(club, "tournament", number, "add", "random")

    def games():
        standings = club.members["Ada"].call("tournament", tournament=number)["standings"]
        return sum(row["games"] for row in standings)

    def its_games_are_kept():
        told.append(games())
        assert told == sorted(told)

    told = [eventually(games)]
    club.promises.append(its_games_are_kept)


@step("results")
def prints_the_results(club):
    assert club.results.keys() <= _results(club).keys()


def _results(club):
    rows = csv.DictReader(admin(club, "results").lstrip("\ufeff").splitlines())
    return {int(row["table"]): row for row in rows}


@step("export")
def exports_the_records(club):
    admin(club, "export", records := club.folder / club.new_name("records"))
    assert club.moves.keys() <= {int(file.name[:6]) for file in records.iterdir()}


@step("backup", "restore")
def makes_a_backup(club):
    admin(club, "backup", copy := club.folder / club.new_name("copy"))
    check_integrity(copy)
    assert club.hub.admin("restore", copy).returncode, "a running hub's database was replaced"


def moves_the_database(club):
    """Between evenings, as onto a new laptop."""
    admin(club, "backup", copy := club.folder / club.new_name("copy"))
    admin(club, "restore", copy)
