"""Reads what follows a command."""

import re
from dataclasses import dataclass, field

from kaboard import KaboardError
from kaboard.api import Option
from kaboard.api.option import complete_options, read_chosen, split_words
from kaboard.computer.levels import names_a_level
from kaboard_telnet.drawing.layout import Data
from kaboard_telnet.user import User
from kaboard_telnet.wording import closest, quoted

_CLOCK = re.compile(r"[0-9.]+\+[0-9.]+")
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
"""The word for each seat that a person may ask for."""
_WORDS_IN_A_TITLE = 4
_OPPONENT_ALIASES = {"computer": "easy"}


@dataclass
class TableWish:
    game: str
    options: Data | None = None
    clock: str | None = None
    seat: int = 0
    opponents: list[str] = field(default_factory=list)
    partners: list[str] = field(default_factory=list)
    moves: list[str] = field(default_factory=list)
    """The moves that are made before play starts."""


def read_wish(user: User, text: str) -> TableWish:
    """`GAME [PRESET] [key=value ...] [5+3] [second] [with NAME] [vs NAME ...]`, in any order.

    It may end with `after MOVE ...`.
    """
    text, *moves = re.split(r"(?i)\safter(?:\s|$)", text, maxsplit=1)
    wish = _read_terms(user, text)
    wish.moves = " ".join(moves).split()
    if moves and not wish.moves:
        raise KaboardError("give the moves too, at the end of the line; see: help new")
    return wish


def _read_terms(user: User, text: str) -> TableWish:
    typed = split_words(re.sub(r"\s*\+\s*", "+", text)) or [""]
    game, words = leading_game(user, typed)
    game = game or read_game(user, typed[0])
    wish, settings, versus = TableWish(game["name"]), [], False
    players = wish.opponents
    presets, preset = game["presets"], None
    for word in words:
        folded = word.casefold()
        if "=" in word:
            settings.append(word)
        elif _CLOCK.fullmatch(word):
            wish.clock = word
        elif folded in ("vs", "vs.", "against") or (folded == "with" and (players or not versus)):
            players, versus = wish.partners if folded == "with" else wish.opponents, True
        elif folded in ORDINALS and (folded == "second" or not versus):
            wish.seat = ORDINALS.index(folded)
        elif folded in presets and not names_a_level(word) and (players or not versus):
            preset = presets[folded]
        elif versus or names_a_level(word):
            players.append(_OPPONENT_ALIASES.get(folded, word))
        else:
            raise KaboardError(
                f"{quoted(word)} is no option, clock or level; {_where_to_look(presets)}"
            )
    if versus and not players:
        raise KaboardError(f"say whom to play, for example: new {wish.game} vs easy")
    if settings or preset is not None:
        known = _options_of(game)
        wish.options = complete_options(known, (preset or {}) | read_chosen(known, settings))
    return wish


def read_game(user: User, text: str) -> Data:
    """The game that is named. With no name, it is that of the table in view."""
    if not text and user.tables.in_view is not None:
        text = user.tables.states[user.tables.in_view]["game"]
    if game := game_called(user, text):
        return game
    names = [game["name"] for game in user.games]
    if guess := closest(text, names):
        raise KaboardError(f"there is no game {quoted(text)}. Did you mean {guess}?")
    problem = f"there is no game {quoted(text)}" if text else "name a game too"
    raise KaboardError(f"{problem}; this hub has {', '.join(names) or 'none'}")


def game_called(user: User, text: str) -> Data | None:
    for key in ("name", "title"):
        for game in user.games:
            if text and _letters(game[key]) == _letters(text):
                return game
    return None


def leading_game(user: User, words: list[str]) -> tuple[Data | None, list[str]]:
    """The game that the first words name, even with spaces in it, and the words after it."""
    for count in range(min(len(words), _WORDS_IN_A_TITLE), 0, -1):
        if game := game_called(user, " ".join(words[:count])):
            return game, words[count:]
    return None, words[1:]


def read_number(text: str, example: str) -> int:
    match = re.fullmatch(r"(?:table ?|#)?(\d{1,15})\.?", text, re.IGNORECASE)
    if match is None:
        raise KaboardError(f"give a number, for example: {example}")
    return int(match[1])


def _where_to_look(presets: Data) -> str:
    return f"the presets are {', '.join(presets)}. See: help new" if presets else "see: help new"


def _letters(text: str) -> str:
    return re.sub(r"[\s_-]", "", text.casefold())


def _options_of(game: Data) -> list[Option]:
    return [
        Option(
            name,
            option["default"],
            tuple(option["values"])
            if "values" in option
            else range(option["min"], option["max"] + 1),
            parse=str if option.get("text") else None,  # the hub's game checks the text
        )
        for name, option in game["options"].items()
    ]
