"""A ladder of staying bots, and bots that an organiser enters."""

from collections import Counter
from random import Random

import pytest

from kaboard.core.tournaments import rules
from tests.hub.tournaments.club import NO_SHOW, WEEK
from tests.support.playing import move, refused


class Course:
    """Bots whose strength is the number in their name."""

    def __init__(self, local, size, **terms):
        self.local, self.bots, self.secrets, self.rng = local, {}, {}, Random(1)
        self.names = [f"bot{number}" for number in range(size)]
        for name in self.names[: size // 2]:
            self.stay(name)
        local.admin("open_tournament", game="boomboom", format="ladder", **terms)
        for name in self.names[size // 2 :]:
            self.stay(name)

    def stay(self, name, games=("boomboom",)):
        bot = self.bots[name] = self.local.client(name, self.secrets.get(name), kind="bot")
        self.secrets[name] = bot.welcome["secret"]
        bot.stay(games)

    def restart(self, after_seconds):
        self.local.restart(after_seconds)
        for name in self.names:
            self.stay(name)

    @property
    def now(self):
        return self.local.admin("tournament", tournament=1)

    @property
    def live(self):
        pairings = self.local.admin("tournament", tournament=1, latest=True)["pairings"]
        return [row for row in pairings if row["points"] is None]

    def column(self, key):
        return {row["name"]: row[key] for row in self.now["standings"]}

    def play(self, seconds=1):
        for game in self.live:
            luck = {name: int(name[3:]) + self.rng.gauss(0, 1) for name in game["players"]}
            self.bots[min(luck, key=luck.get)].resign(game["table"])
        self.local.pass_time(seconds)


def test_twelve_bots_find_their_places_through_restarts(local_hub, monkeypatch):
    monkeypatch.setattr(rules, "LADDER_MATCHES_KEPT", 20)
    course = Course(local_hub, 12, pause_seconds=0)
    for _ in range(2):
        for _ in range(30):
            course.play()
        before = course.now, local_hub.admin("rating_history", tournament=1, name="bot3")
        local_hub.restart(WEEK)
        assert (course.now, local_hub.admin("rating_history", tournament=1, name="bot3")) == before
        course.restart(0)
    standings, history = course.now["standings"], before[1]
    assert [row["rating"] for row in standings] == sorted(course.column("rating").values())[::-1]
    assert all(abs(12 - row["rank"] - int(row["name"][3:])) <= 2 for row in standings)
    assert all(row["games"] > 30 and row["uncertainty"] < 500 for row in standings)
    assert history["ratings"][-1]["rating"] == history["rating"] and len(history["games"]) == 10
    assert len([*local_hub.archive.tournaments.find(1).events]) < 200


def test_a_match_is_two_games_with_the_seats_swapped(local_hub):
    course = Course(local_hub, 2, pause_seconds=0)
    for _ in range(6):
        course.play()
    seats = Counter(tuple(row["players"]) for row in course.now["pairings"] if row["points"])
    assert seats == {("bot0", "bot1"): 3, ("bot1", "bot0"): 3}


def test_the_pause_sets_its_pace(local_hub):
    course = Course(local_hub, 4, pause_seconds=600)
    for _ in range(59):
        course.play(seconds=10)
    assert set(course.column("games").values()) == {2}
    for _ in range(10):
        course.play(seconds=10)
    assert set(course.column("games").values()) == {4}


def test_left_to_itself_it_slows_down_but_not_for_a_newcomer(local_hub):
    course = Course(local_hub, 4)
    for _ in range(360):
        course.play(seconds=10)
    before = course.column("games")
    assert all(20 < games < 60 for games in before.values())
    course.stay("bot9")
    for _ in range(30):
        course.play(seconds=10)
    assert course.column("games")["bot9"] >= 8


@pytest.mark.parametrize("clock", ["0.5+0", "5+5"])
@pytest.mark.parametrize("moves", [0, 2])
def test_a_bot_that_is_away_loses_nothing(local_hub, clock, moves):
    course = Course(local_hub, 2, pause_seconds=0, clock=clock)
    (game,) = course.live
    for name in game["players"][:moves]:
        bot = course.bots[name]
        move(bot, game["table"], bot.state(game["table"])["legal"][0])
    course.bots[game["players"][0]].close()
    for _ in range(20):
        local_hub.pass_time(NO_SHOW)
    assert set(course.column("games").values()) == {0}
    assert course.now["pairings"] == [] and course.now["status"] == "running"
    course.stay(game["players"][0])
    assert len(course.live) == 1


def test_a_bot_that_comes_back_has_the_whole_time_for_its_first_move(local_hub):
    course = Course(local_hub, 2)
    (game,) = course.live
    course.bots[game["players"][0]].close()
    local_hub.pass_time(NO_SHOW - 1)
    course.stay(game["players"][0])
    local_hub.pass_time(NO_SHOW - 1)
    assert course.live == [game]


def test_a_bot_that_is_there_and_does_not_move_loses(local_hub):
    course = Course(local_hub, 2, pause_seconds=60)
    (game,) = course.live
    local_hub.pass_time(NO_SHOW)
    assert course.column("points") == dict(zip(game["players"], (0, 1), strict=True))


def test_it_takes_only_bots_that_stay_for_its_game_and_levels(local_hub):
    course = Course(local_hub, 1, pause_seconds=0)
    course.stay("bot5", ["detonator"])
    with refused("not_allowed"):
        local_hub.client("ann", kind="human").enter(1)
    course.bots["bot0"].close()
    local_hub.client("bot0", course.secrets["bot0"], kind="bot")
    for level in ("random", "easy"):
        local_hub.admin("add_computer", tournament=1, level=level)
    assert (set(course.column("rank")), course.live) == ({"bot0", "random", "easy"}, [])
    course.stay("bot0")
    assert [len({"random", "easy"} & set(game["players"])) for game in course.live] == [1]
    local_hub.admin("remove_entrant", tournament=1, name="bot0")
    course.stay("bot0")
    assert course.column("status")["bot0"] == "removed"


def test_an_organiser_enters_a_staying_bot(club):
    bot = club.local.client("robo", kind="bot")
    number = club.boss.open_tournament("boomboom", "swiss")["tournament"]
    with refused("not_found"):
        club.boss.add_bot(number, "robo")
    bot.stay(["boomboom"])
    with refused("not_allowed"):
        club.arrive("ann").add_bot(number, "robo")
    club.boss.add_bot(number, "ROBO"), club.boss.enter(number)
    (game,) = club.boss.start_tournament(number)["pairings"]
    assert sorted(game["players"]) == ["boss", "robo"]
