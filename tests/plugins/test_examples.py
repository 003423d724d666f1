"""The example games keep the contract, stay short, and fit a terminal."""

from dataclasses import asdict
from random import Random

import pytest
from wcwidth import width

from examples.waterhole.kaboard_waterhole import Waterhole
from kaboard.records.history import History
from kaboard_kit import check_game
from kaboard_telnet.drawing import draw_scene
from tests.support.examples import EXAMPLES, FOLDER

LARGEST = {
    "hex": {"size": 13},
    "morris": {},
    "boxes": {"size": 6, "players": 4},
    "tricks": {"players": 5, "cards": 10},
    "auction": {"players": 8},
}
NAMES = ["Alexandria", "Maximilian", "Catherine", "Женя", "ann", "bob", "cy", "di"]


def after(name, moves, **options):
    history = History(EXAMPLES[name].start(**options))
    for move in moves.split():
        history = history.play(move)
    return history


@pytest.mark.parametrize("name", EXAMPLES)
def test_it_keeps_the_contract_in_under_200_lines(name):
    quick = {"size": 4} if "size" in LARGEST[name] else {}
    assert check_game(EXAMPLES[name], games=2, options=quick).warnings == ()
    files = [*(FOLDER / name).glob("*.py"), FOLDER / name / "pyproject.toml"]
    assert sum(len(file.read_text().splitlines()) for file in files) < 200


@pytest.mark.parametrize("name", EXAMPLES)
def test_its_largest_setting_leaves_room_for_the_prompt(name):
    rng, options = Random(1), LARGEST[name]
    history = after(name, "", **options).play_chance(rng)
    while (seat := history.to_move) is not None:
        lines = draw_scene(asdict(history.scene(seat, NAMES[: options.get("players", 2)])))
        assert len(lines) <= 20 and max(map(width, lines)) < 80, "\n".join(lines)
        history = history.play(rng.choice(history.position.legal())).play_chance(rng)


def test_a_chain_across_the_board_wins_hex():
    assert after("hex", "b1 d1 a2 d2 a3 d3 b4", size=4).position.result is None
    assert after("hex", "b1 d1 a2 d2 a3 d3 a4", size=4).position.result.winners == (0,)


def test_a_mill_takes_a_man_that_is_in_no_mill():
    first = after("morris", "a1 b2 d1 d2 g4 f2")
    assert (first.to_move, first.position.legal()) == (1, ["a1", "d1", "g4"])
    second = after("morris", "a1 b2 d1 d2 g4 f2 g4 a7 c3 g1")
    assert (second.to_move, second.position.legal()) == (0, ["c3"])


def test_nine_men_each_are_placed_before_any_slides():
    placing = "a1 d1 g1 b2 d2 f2 c3 d3 e3 a4 b4 c4 e4 f4 g4 c5 d5"
    almost = after("morris", placing).position
    assert (almost.in_hand(0), almost.in_hand(1)) == (0, 1)
    assert sorted(almost.play("e5").legal()) == ["b4-b6", "d5-d6", "g4-g7"]


def test_a_fourth_side_scores_and_moves_again():
    history = after("boxes", "b1 a2 b3 c2", size=2)
    assert (history.to_move, history.position.boxes) == (1, ((), ("b2",)))


def test_a_finished_trick_is_told_and_scored():
    history = after("tricks", "deal:ah deal:2s deal:kh 1 1 0 ah 2s kh", players=3, cards=1)
    told = history.log(None, NAMES[4:7])[-1]
    assert told == "cy played the king of hearts. bob took the trick with the 2 of spades."
    assert history.position.result.scores == (0, 11, 10)


def test_bids_are_sealed_until_the_last():
    names = NAMES[4:7]
    assert after("auction", "lot:4 30 55").log(2, names) == ["", "", ""]
    history = after("auction", "lot:4 30 55 2 lot:1 7")
    story = history.scene(1, names).story
    assert story == "Bids: ann $30, bob $55, cy $2. bob took the treasure worth 4."
    assert history.position.coins == (100, 45, 100)


def test_morris_says_that_a_mill_was_made_and_a_man_taken():
    history = after("morris", "a1 b2 d1 d2 g4 f2 g4")
    story = history.scene(None, ["ann", "bob"]).story
    assert story == "bob put a man on f2, and made a mill! bob took ann's man on g4."


def test_by_default_a_deal_is_told_in_words_and_only_to_its_own_seat():
    hands = "deal:mouse,frog,rabbit,meerkat,monkey", "deal:jackal,zebra,hyena,leopard,hippo"
    history = History(Waterhole().start()).play(hands[0]).play(hands[1])
    told = "Deal: mouse, frog, rabbit, meerkat, monkey."
    assert history.log(0, ["ann", "bob"]) == [told, ""]
    assert history.log(None, ["ann", "bob"]) == ["", ""]
