"""What players do in an evening."""

from contextlib import closing

from tests.end_to_end.test_ssh import new_key, piped
from tests.support.hub_process import eventually
from tests.trials.term.clients import Ssh, Telnet
from tests.trials.term.club import MEMBERS, STAYING_BOT

STEPS = []
SMALL = {"game": "boomboom", "options": {"size": 4}}


def step(function):
    STEPS.append(function)
    return function


def _members(club, count):
    return [club.members[name] for name in club.rng.sample(MEMBERS, count)]


def _seat(first, second, **terms):
    table = first.call("create", **terms)["table"]
    second.call("join", table=table)
    return table


@step
def members_play_both_games(club):
    for game in "boomboom", "detonator":
        pair = _members(club, 2)
        club.play(_seat(*pair, game=game, clock="60+5"), pair, moves=80)


@step
def a_game_is_left_for_another_day(club):
    pair = [club.members["Ada"], club.members["Omar"]]
    if club.adjourned is not None:
        club.play(club.adjourned, pair, moves=80)
    club.adjourned = _seat(*pair, game="boomboom")
    club.play(club.adjourned, pair, moves=5)


def _play_by_typing(club, typist):
    (member,) = _members(club, 1)
    table = member.call("create", **SMALL, seat=1)["table"]
    typist.type(f"join {table}")
    eventually(lambda: member.call("state", table=table)["status"] == "playing")
    typist.type("say good luck")
    while (history := club.history_of(table)).position.result is None:
        typist.type(move := club.rng.choice(history.position.legal()))
        club.note_state(member.call("wait", table=table))
        club.note_move(table, len(history.moves()), move)
        club.play(table, [member], moves=1)
    assert table in club.results


@step
def a_guest_plays_by_telnet(club):
    with closing(Telnet(club.hub, club.new_name("typist"))) as guest:
        _play_by_typing(club, guest)


@step
def a_member_plays_by_ssh(club):
    """The hub is given their key on the first evening, and it lets them in for the whole term."""
    if club.ssh_key is None:
        with club.hub.client("Sasha", kind="human") as sasha:
            sasha.register("swordfish")
        club.ssh_key = new_key(club.folder, "sashas_key", "ed25519")
        piped(club.hub, "Sasha", "swordfish\nkey remember\nswordfish\n", club.ssh_key)
    with closing(Ssh(club.hub, "Sasha", club.ssh_key)) as sasha:
        _play_by_typing(club, sasha)


@step
def members_play_on_from_a_position(club):
    pair, opening = _members(club, 2), ["a1", "d4"]
    table = _seat(*pair, **SMALL, moves=opening)
    for ply, move in enumerate(opening):
        club.note_move(table, ply, move)
    club.play(table, pair)


@step
def a_guest_plays_the_computer_and_has_a_review(club):
    with club.hub.client(club.new_name("guest"), kind="human") as guest:
        table = guest.create(**SMALL, opponents=["easy"])["table"]
        club.play(table, [guest])
        assert guest.review(table)["summary"]


@step
def a_member_challenges_the_staying_bot(club):
    (member,) = _members(club, 1)
    eventually(lambda: STAYING_BOT in [bot["name"] for bot in member.call("bots")])
    table = member.call("create", **SMALL, opponents=[STAYING_BOT])["table"]
    member.call("wait", table=table)
    assert club.play(table, [member])["result"]["reason"] == "rules"


@step
def a_round_of_a_tournament_is_played(club):
    """A tournament takes several of these steps, and waits between them with its games paused."""
    ada, members = club.members["Ada"], [*club.members.values()]
    if club.tournament is None:
        terms = {"format": "swiss", "rounds": 3, "pause_seconds": 0}
        club.tournament = ada.call("open_tournament", **SMALL, **terms)["tournament"]
        for member in members:
            member.call("enter", tournament=club.tournament)
        ada.call("start_tournament", tournament=club.tournament)
    else:
        ada.call("pause_tournament", tournament=club.tournament, paused=False)
    number = club.tournament
    _play_a_round(club, number, moves=1000)
    if _play_a_round(club, number, moves=1):
        ada.call("pause_tournament", tournament=number)
    else:
        pairings = ada.call("tournament", tournament=number)["pairings"]
        assert not any(game["forfeit"] for game in pairings)
        club.tournament, told = None, _points(club, number)
        assert sum(told.values()) == 6, "each of three rounds has two games"

        def standings_are_kept():
            assert _points(club, number) == told

        club.promises.append(standings_are_kept)


def _play_a_round(club, number, moves):
    """Returns whether there was one."""
    players = {}
    for member in club.members.values():
        if game := member.call("next_game", tournament=number):
            players.setdefault(game["table"], []).append(member)
    for table, pair in players.items():
        club.play(table, pair, moves)
    return bool(players)


def _points(club, number):
    standings = club.members["Ada"].call("tournament", tournament=number)["standings"]
    return {row["name"]: row["points"] for row in standings}


@step
def a_member_chats_and_looks_around(club):
    (member,) = _members(club, 1)
    member.call("say", text="Who wants a game?")
    assert member.call("course", game="boomboom")["lessons"]
    member.call("top", game="boomboom")
    for game in member.call("history")[:2]:
        member.call("record", table=game["table"])
