"""The first deal, which the options `setup` and `board` can narrow."""

import re
from random import Random

from kaboard.api import BadOption, IllegalMove
from kaboard_detonator.board import (
    BOMB_BOX,
    BOULDER,
    KIND_NAMES,
    KINDS,
    SQUARES,
    spread,
    squares_with,
)

ANY, LIVE, FAIR = "any", "live", "fair"
"""The kinds of first deal. A fair board's name is one too, and so are a board's 25 letters."""

FAIR_BOARDS = {
    "arsenal": "bnnnnrrrnbnbknnrbrrrnrnrn",
    "bunker": "nnnbrnnbrnrnnrnrrrkknnbos",
    "doorstep": "nbnnnbrrnrnrkrnnrrncrnrsn",
    "island": "nnnbnbrrrnnrbrnnrrrnnnnns",
    "meadow": "nrnnbnnnnnnnknnnnbnnbnkrn",
    "moat": "nrnnnrrbnnnnbbnnnnnnnnnnc",
    "orchard": "nbonnnrbrnnnnnnnrnrnnbnnb",
    "quarry": "nnnnnrbnkrnnonrrkrnnrbrrb",
    "ridge": "nbbrrnnnrbrnonnrrnnnrnnrc",
    "swamp": "nrrbrrrrrnrbbrnrrnnrrnrrs",
    "thicket": "nnbnnnbnrrnrrnnbrrrsrnrss",
    "twins": "bcnnrcnrnnnrrrnnrbnnbrnrr",
}
"""Each is in reading order. Records replay against these, so never change or remove one."""


def read_board(text: str) -> str:
    """The option `board`. A board of one's own may have spaces or slashes between its rows."""
    word = re.sub(r"[\s/,_-]", "", text.casefold())
    if word in (ANY, LIVE, *FAIR_BOARDS):
        return word
    if strange := sorted({*word} - {*KINDS}):
        letters = ", ".join(f"{card} ({KIND_NAMES[card]})" for card in KINDS)
        raise BadOption(
            f"board must be {LIVE}, {ANY}, a fair board ({', '.join(FAIR_BOARDS)}), "
            f"or {len(SQUARES)} of these letters: {letters}. {strange[0]!r} is none of them"
        )
    if not is_own_board(word):
        raise BadOption(f"a board of your own has {len(SQUARES)} letters, not {len(word)}")
    return word


def is_own_board(kind: str) -> bool:
    return len(kind) == len(SQUARES)


def kind_of_deal(setup: str, board: str) -> str:
    """Every fair board is live, so the narrower of the two options meets both."""
    return FAIR if setup == FAIR and board in (ANY, LIVE) else board


def fixed_boards(kind: str) -> dict[str, str]:
    """The boards that a kind of deal picks from. There are none if it shuffles."""
    if is_own_board(kind):
        return {kind: kind}
    return {name: cards for name, cards in FAIR_BOARDS.items() if kind in (FAIR, name)}


def is_live(cards: str) -> bool:
    """Whether a bomb box can be reached from the start."""
    return bool(spread(1, ~squares_with(cards, BOULDER)) & squares_with(cards, BOMB_BOX))


def check_deck(kind: str, deck: tuple[int, ...]) -> None:
    if sum(deck) < len(SQUARES):
        raise BadOption(f"the board takes {len(SQUARES)} cards, and this deck has {sum(deck)}")
    if kind == LIVE and not deck[KINDS.index(BOMB_BOX)]:
        raise BadOption("board=live needs a bomb box, and this deck has none: try board=any")
    for name, cards in fixed_boards(kind).items():
        for card, count in zip(KINDS, deck, strict=True):
            if cards.count(card) > count:
                raise BadOption(
                    f"the board {name} takes {cards.count(card)} x {KIND_NAMES[card]}, "
                    f"and this deck has {count}: add more by the deck's options"
                )


def check_deal(kind: str, cards: str) -> None:
    if kind == LIVE and not is_live(cards):
        raise IllegalMove("with board=live, the first deal must have a bomb box in reach")
    if kind == FAIR and cards not in FAIR_BOARDS.values():
        raise IllegalMove("with setup=fair, the first deal must be one of the fair boards")
    if cards != (wanted := fixed_boards(kind).get(kind, cards)):
        raise IllegalMove(f"with board={kind}, the first deal must be {wanted}")


def first_deal(kind: str, deck: tuple[int, ...], rng: Random) -> str:
    """The cards of a deal that is not `ANY`. Even the worst deck gives a live one in 15 or so."""
    if boards := fixed_boards(kind):
        return rng.choice(list(boards.values()))
    pile = "".join(card * count for card, count in zip(KINDS, deck, strict=True))
    while not is_live(cards := "".join(rng.sample(pile, len(SQUARES)))):
        pass
    return cards
