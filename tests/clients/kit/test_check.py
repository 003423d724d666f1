"""`check_game` passes sound games, and names the fault in a broken one of each kind."""

import itertools
import random
from dataclasses import replace

import pytest

from examples.waterhole.kaboard_waterhole import Table, Waterhole
from kaboard import CHANCE, BadOption, IllegalMove, Result
from kaboard.api import Cell, Choice, Encoding, Grid, Item, Panel, Position, Scene
from kaboard.records.record import replay_record
from kaboard_kit import ContractBroken, check_game
from tests.clients.kit.games import SOUND, STAR, Auction, Bids, Deal, Race, Stud, Track, altered


def broken(game, **arguments):
    with pytest.raises(ContractBroken) as caught:
        check_game(game, **arguments)
    return caught.value


def race(**members):
    return altered(Race, **members)


def race_view(**extra):
    return race(view=lambda self, seat: Track.view(self, seat) | extra)


def race_scene(**changes):
    return race(scene=lambda self, viewpoint: replace(Track.scene(self, viewpoint), **changes))


def race_taps(walk, run):
    def scene(self, viewpoint):
        choices = [Choice("walk", walk), Choice("run", run)]
        return Scene(choices=choices if viewpoint.seat == self.to_move else [])

    return race(scene=scene)


def race_ending(winners):
    return race(result=property(lambda self: Result(winners, "Home.") if self.at >= 4 else None))


def race_encoding(moves=("walk", "run"), numbers=(0,)):
    return race(encoding=lambda self, options: Encoding(moves, (1,), lambda view, seat: numbers))


def race_with_move(word):
    return race(
        legal=lambda self: [word] if self.roll else [],
        play=lambda self, move: Track.play(
            self, {word: "run", "run": "", "walk": ""}.get(move, move)
        ),
        encoding=lambda self, options: None,
    )


def play_in_place(self, move):
    vars(self).update(vars(Track.play(self, move)))
    return self


def view_with_one_list():
    trail = ["start"]
    return lambda self, seat: Track.view(self, seat) | {"trail": trail}


def play_anything(self, move):
    return Track.play(self, "walk" if self.roll and move != "run" else move)


def play_after_the_end(self, move):
    return self if self.result and move == "walk" else Track.play(self, move)


def play_with_a_die(self, move):
    after = Track.play(self, move)
    return replace(after, at=after.at + random.randrange(10**6)) if move == "run" else after


def refuse_silently(self, move):
    try:
        return Track.play(self, move)
    except IllegalMove:
        raise IllegalMove from None


def rebuild_by_popping(cls, view, seat, rng):
    return cls(view.pop("goal"), **view)


def losers_playouts(self, count, rng):
    return {(1 - won,): n for (won,), n in Position.playouts(self, count, rng).items()}


def deaf_search(self, level, should_stop, rng):
    while True:
        should_stop()


ONE_BY_ONE = Grid(["a"], ["1"], [[Cell("a1", "too long")]])
RULE_FAULTS = {
    "play('roll": race(play=play_in_place),
    "emptying the data that view() returned": race(view=view_with_one_list()),
    "legal() gave 'fly', but play() refused it": race(
        legal=lambda self: ["fly"] if self.roll else []
    ),
    "draw() gave 'roll:9,9'": race(draw=lambda self, rng: "roll:9,9"),
    "play() accepted ''": race(play=play_anything),
    "play() accepted 'walk'": race(play=play_after_the_end),
    "must raise IllegalMove, but raised IndexError": race(
        play=lambda self, move: move[0] and Track.play(self, move)
    ),
    "without saying why": race(play=refuse_silently),
    "luck must be a chance move": race(play=play_with_a_die),
    "draw() must use only its rng": race(draw=lambda self, rng: Track.draw(self, random)),
    "has no chance moves to draw": race(draw=Position.draw),
    "Games must end": race(result=None),
    "has no legal move": race(legal=lambda self: []),
    "legal() must be empty": race(legal=lambda self: ["walk"]),
    "lists 'walk' more than once": race(legal=lambda self: Track.legal(self)[:1] * 2),
    "to_move is 2": race(to_move=2),
    "just one must be None": race(to_move=None),
    "moves of up to 200 characters": race_with_move("run" * 70),
    "one printable word": race_with_move("run fast"),
    "must not look like a header, a #comment": altered(
        Auction,
        legal=lambda self: [] if self.result else ["#1"],
        disclose=Position.disclose,
        view=lambda self, seat: {"bids": list(self.bids)},
        has_secrets=False,
    ),
    "a move number": race_with_move("1."),
    "read_move(['": race(read_move=lambda self, words: (words[0].upper(), 1)),
    "Winners must be a tuple of seats": race_ending((5,)),
    "split the team (0, 1)": race(teams=lambda self, options: [[0, 1]]),
    "teams() must hold each seat once": race(teams=lambda self, options: [[1], [2]]),
    "a set is not plain data": race_view(seen={1}),
    "its key 1 is no string": race_view(scores={1: 0}),
    "not a number below 2**53": race_view(hash=2**60),
    "nan is not a number": race_view(odds=float("nan")),
    "disagree: view['at']": race(
        from_view=classmethod(lambda cls, view, seat, rng: cls(**view | {"at": 0}))
    ),
    "disagree: play('run')": race(
        view=lambda self, seat: Track.view(self, seat) | {"roll": min(self.roll, 1)}
    ),
    "changed the view that it was given": race(from_view=classmethod(rebuild_by_popping)),
    "from_view() must use only its rng": altered(
        Stud, from_view=classmethod(lambda cls, view, seat, _: Deal.from_view(view, seat, random))
    ),
    "has no choice for the move 'run'": race_scene(choices=[]),
    "offers 'fly'": race_scene(choices=[Choice("fly")]),
    "The taps ['go'] pick 'walk'": race_taps(["go"], ["go", "fast"]),
    "The taps ['on'] pick 'run'": race_taps(["on"], ["on"]),
    "items[0].value must be of type str": race_scene(panels=[Panel("", [Item("at", 3)])]),
    "role must be one of": race_scene(legend=[Item("x", "you", role="red")]),
    "scene.story must be one line": race_scene(story="\x1b[2J"),
    "call for 2 rows of 1 cells": race_scene(grid=replace(ONE_BY_ONE, rows=["1", "2"])),
    "too long for the cell a1": race_scene(grid=ONE_BY_ONE),
    "2 cells named 'a'": race_scene(grid=Grid(["a", "b"], ["1"], [[Cell("a"), Cell("a")]])),
    "names 'z9', which is no cell": race_scene(waves=[["z9"]]),
    "'star', which is not in Game.pictures": race(pictures={}),
    "not well-formed SVG": race(pictures={"star": "<svg>"}),
    "browsers won't show it": race(pictures={"star": "<svg/>"}),
    "must be square": race(pictures={"star": STAR.replace("0 0 8 8", "0 0 8 9")}),
    "needs a title and rules": race(rules=" "),
    "setup() must return a Position": race(setup=lambda self, options: None),
    "tallied 1 games": race(playouts=lambda self, count, rng: {(0,): 1}),
    "but random games by play() gave": race(playouts=losers_playouts),
    "search() must give a legal move": race(search=lambda self, level, stop, rng: "fly"),
    "must call should_stop() and obey it": race(search=deaf_search),
    "counters() must map": race(counters=lambda self: {"luck": "much"}),
    "'run' is not in Encoding.moves": race_encoding(moves=("walk",)),
    "2 numbers for the shape (1,)": race_encoding(numbers=(0, 0)),
    "numbers from 0 to 1": race_encoding(numbers=(2,)),
}


def waterhole_view(leak):
    """`leak(position, seat)` is added to the view, and `from_view` knows nothing of it."""
    return altered(Waterhole, view=lambda self, seat: Table.view(self, seat) | leak(self, seat))


def waterhole_scene(leak):
    def scene(self, viewpoint):
        return replace(Table.scene(self, viewpoint), **leak(self, viewpoint))

    return altered(Waterhole, scene=scene)


def tell_tale_refusal(self, move):
    if self.to_move in (0, 1) and move in self.hands[1 - self.to_move]:
        raise IllegalMove("your rival holds that")
    return Table.play(self, move)


def stud_showing(visible):
    """`view` and `from_view` agree in showing too much. Only `disclose` knows better."""

    def disclose(self, move, seat):
        return Deal(**vars(self)).disclose(move, seat)

    return altered(Stud, visible=visible, disclose=disclose)


LEAKS = {
    "a hand in the view": (
        waterhole_view(lambda self, seat: {"hands": [list(hand) for hand in self.hands]}),
        "A secret shows to seat 0, whose view changes",
    ),
    "a fact about a hand in the view": (
        waterhole_view(lambda self, seat: {"mouse": any("mouse" in hand for hand in self.hands)}),
        "mouse",
    ),
    "hands in the watchers' view": (
        stud_showing(lambda self, index, seat: seat is None or Deal.visible(self, index, seat)),
        "A secret shows to a watcher",
    ),
    "a hand that from_view takes too": (
        stud_showing(lambda self, i, seat: (seat == 1 and i < 10) or Deal.visible(self, i, seat)),
        "keeps deals from seat 1, whose view always shows them",
    ),
    "everything in every view": (
        altered(Stud, visible=lambda self, index, seat: True),
        "every view shows everything",
    ),
    "a face-down card that from_view takes too": (
        altered(Waterhole, view=lambda self, seat: Table.view(self, seat) | {"led": self.led}),
        "the others' views always show them",
    ),
    "has_secrets left out": (altered(Waterhole, has_secrets=False), "Set has_secrets = True"),
    "a card in the scene": (
        waterhole_scene(lambda self, viewpoint: {"warning": self.led}),
        "scene.warning",
    ),
    "a hand in everyone's choices": (
        waterhole_scene(lambda self, viewpoint: {"choices": [Choice(m) for m in self.legal()]}),
        "scene.choices",
    ),
    "a story made from recent moves": (
        waterhole_scene(lambda self, at: {"story": " ".join(step.move for step in at.recent)}),
        "scene.story",
    ),
    "a story made from earlier positions": (
        waterhole_scene(lambda self, at: {"story": str([s.before.hands for s in at.recent])}),
        "scene.story",
    ),
    "disclose left out": (
        altered(Waterhole, disclose=Position.disclose),
        "disclose() tells seat 1 a secret",
    ),
    "a bid in disclose": (
        altered(Auction, disclose=Position.disclose),
        "disclose() tells seat 1 a secret",
    ),
    "a big deal disclosed to players only": (
        altered(Stud, disclose=lambda self, move, seat: "deal:?" if seat is None else move),
        "disclose() tells seat",
    ),
    "cards that nobody has seen in disclose": (
        altered(Stud, disclose=lambda self, m, seat: Deal.disclose(self, m, seat) + m[-3:]),
        "disclose() tells",
    ),
    "a refusal that tells": (altered(Waterhole, play=tell_tale_refusal), "your rival holds that"),
    "a bid in the legal moves": (
        altered(Auction, legal=lambda self: [b for b in Bids.legal(self) if (b,) != self.bids]),
        "A secret shows to seat 1",
    ),
}


@pytest.mark.parametrize("game_class", SOUND)
@pytest.mark.parametrize("seed", range(2))
def test_a_sound_game_passes(game_class, seed):
    assert check_game(game_class(), seed=seed).games == 20


@pytest.mark.parametrize("game_class", [Stud, Waterhole])
def test_a_deal_may_be_told_to_nobody_and_left_to_the_views(game_class):
    kind = type(game_class().start())

    def disclose(self, move, seat):
        return "deal:??" if self.to_move == CHANCE else kind.disclose(self, move, seat)

    assert check_game(altered(game_class, disclose=disclose)).moves > 0


def test_a_story_may_use_recent_moves_through_disclose():
    def story(self, at):
        return {"story": " ".join(before.disclose(move, at.seat) for before, move in at.recent)}

    assert check_game(waterhole_scene(story)).moves > 0


@pytest.mark.parametrize("words", RULE_FAULTS)
def test_a_broken_rule_is_named(words, monkeypatch):
    monkeypatch.setattr("kaboard_kit.check.MAX_MOVES", 100)
    monkeypatch.setattr("kaboard_kit.failure.MAX_SECONDS", 0.1)
    monkeypatch.setattr("kaboard_kit.contract.optional.MAX_SEARCH_SECONDS", 0.3)
    assert words in broken(RULE_FAULTS[words]).sentence


@pytest.mark.parametrize("leak", LEAKS)
def test_a_leak_is_named(leak):
    game, words = LEAKS[leak]
    assert words in broken(game).sentence


@pytest.mark.parametrize("seed", range(5))
def test_the_record_is_the_shortest_and_replays_to_the_fault(seed):
    game = race(counters=lambda self: {"pace": 1 // (self.at < 6)})
    failure = broken(game, seed=seed)
    history = replay_record(failure.record, lambda name: game).history
    assert (history.ply, history.position.at >= 6) == (4, True)
    assert "ZeroDivisionError" in failure.sentence
    assert "test_check.py line" in failure.sentence
    assert isinstance(failure.__cause__, ZeroDivisionError)
    assert failure.record in str(failure)


def test_other_option_values_are_tried_unless_they_are_fixed():
    game = race(counters=lambda self: {"pace": 1 // (self.goal < 20)})
    assert "options: goal=20" in broken(game).record
    assert check_game(game, options={"goal": 5}).settings == 1


def test_a_game_may_refuse_some_options_but_the_caller_is_told_of_their_own():
    def setup(self, options):
        if options["goal"] == 20:
            raise BadOption("that is too far")
        return Track(options["goal"])

    assert check_game(race(setup=setup)).settings > 1
    with pytest.raises(BadOption, match="too far"):
        check_game(race(setup=setup), options={"goal": 20})


def test_a_seed_repeats_its_games():
    runs = [check_game(Race(), seed=seed, games=5) for seed in (1, 1, 2)]
    assert [one == other for one, other in itertools.pairwise(runs)] == [True, False]
