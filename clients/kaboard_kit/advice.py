"""What shows only over many positions: how a game looks in a terminal, and what it counts."""

from collections.abc import Iterator

import msgspec

from kaboard.api import CHANCE, Card
from kaboard.api.option import changed_options, write_options
from kaboard.records.tally import Readings, is_running_total, tally
from kaboard_kit.contract.moment import Fault, Moment
from kaboard_telnet.drawing.grids import draw_grid
from kaboard_telnet.drawing.layout import HEIGHT, WIDTH, widest


class Advice:
    def __init__(self) -> None:
        self._by_topic: dict[str, str] = {}
        self._cards: dict[str, Card] = {}
        """The first card that was seen with each face, as a terminal shows it."""
        self._counters: dict[str, list[Readings]] = {}

    def warnings(self) -> Iterator[str]:
        """Findings that break no promise, but that a designer would want to hear of."""
        yield from self._by_topic.values()
        for name, games in self._counters.items():
            if is_running_total(games):
                yield (
                    f"The counter {name!r} only ever grows, so a study takes its last value. "
                    "counters() is meant to give what has just happened."
                )

    def cards_can_be_read(self, moment: Moment) -> None:
        """A terminal has no pictures, and not every terminal or reader has colours."""
        if moment.position.to_move == CHANCE:
            return
        scene = moment.history.scene(moment.rng.choice(moment.viewers), moment.names)
        for card in (card for hand in scene.hands for card in hand.cards):
            if not (face := card.text or card.name or card.label):
                face = "a face-down card"
            other = self._cards.setdefault(face, card)
            differs_in_colour = card.role != other.role
            if card.picture != other.picture or (differs_in_colour and card.label != other.label):
                one, two = (each.label or each.picture or each.role for each in (other, card))
                raise Fault(
                    f"A terminal shows both {one!r} and {two!r} as {face!r}. "
                    "Give each card a text that tells it from the others, such as R3."
                )
            if differs_in_colour and not {card.role, other.role} & {"plain", "shade"}:
                sentence = f"Cards that read {face!r} differ only in colour, which not all can see."
                self._by_topic.setdefault("colour", sentence)

    def note_finished_game(self, moment: Moment) -> None:
        history = moment.history
        assert history.position.result is not None
        counted = tally(history.at(0).position, history.moves(), history.position.result)
        for name, readings in counted.counters.items():
            self._counters.setdefault(name, []).append(readings)
        grid = history.scene(0, moment.names).grid
        drawn = draw_grid(msgspec.to_builtins(grid), colour=False) if grid else []
        lines = [line.rstrip() for line in drawn]
        changed = changed_options(moment.game.options, moment.options)
        board = f"With {write_options(changed)}, the board" if changed else "The board"
        if (width := widest(lines)) > WIDTH:
            wide = f"{board} is too wide for a terminal: {width} columns, where {WIDTH} fit."
            self._by_topic.setdefault("wide", wide)
        if len(lines) >= HEIGHT:
            tall = (
                f"{board} is too tall for a terminal: {len(lines)} lines, where {HEIGHT - 1} fit."
            )
            self._by_topic.setdefault("tall", tall)
