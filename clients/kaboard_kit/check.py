"""Plays random games, and holds their positions to the plugin contract."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice
from random import Random

from kaboard import load_game
from kaboard.api import BadOption, Game, Option, Options, Position
from kaboard.api.option import complete_options
from kaboard.records.history import History
from kaboard.records.record import write_record
from kaboard_kit.advice import Advice
from kaboard_kit.contract import AT_ANY_POSITION, AT_THE_END, AT_THE_START
from kaboard_kit.contract.moment import Fault, Moment, random_move
from kaboard_kit.contract.rules import turn_is_clear
from kaboard_kit.contract.secrets import Audit
from kaboard_kit.failure import Failure, run_checks, sentence_for, shorten

DEFAULT_GAMES = 20
MAX_MOVES = 20_000
MOVES_SHOWN_OF_AN_ENDLESS_GAME = 40
ALWAYS_INSPECTED = 20
"""After this many moves, ever fewer positions get every check, so that long games stay quick."""


class ContractBroken(AssertionError):
    """A game broke a promise of `kaboard.api`."""

    def __init__(self, sentence: str, record: str) -> None:
        super().__init__(sentence, record)
        self.sentence = sentence
        self.record = record
        """The shortest game found that leads to the fault."""

    def __str__(self) -> str:
        return f"{self.sentence}\n\n{self.record}"


@dataclass(frozen=True)
class Checked:
    games: int
    moves: int
    settings: int
    """How many different sets of options were played."""
    warnings: tuple[str, ...] = ()
    """Sentences about what works, but badly."""


def check_game(
    game: Game | str,
    *,
    games: int = DEFAULT_GAMES,
    seed: int = 0,
    options: Options | None = None,
    after_each_game: Callable[[], object] = lambda: None,
) -> Checked:
    """Raise `ContractBroken` if a game, or the installed game of that name, breaks a promise.

    The given `options` hold in every game. The others take their defaults in half of the games.
    """
    __tracebackhide__ = True  # pytest then shows the caller's line and the game's, not ours
    if games < 1:
        raise ValueError("games must be 1 or more")
    game = load_game(game) if isinstance(game, str) else game
    rng, audit, advice = Random(seed), Audit(), Advice()
    moves, settings = 0, set()
    try:
        for chosen in islice(_settings(game, options or {}, rng), games):
            settings.add(tuple(chosen.values()))
            moves += _check_one_game(game, chosen, rng, audit, advice)
            after_each_game()
        for sentence, moment in audit.leaks():
            raise Failure(moment, Fault(sentence))
    except Failure as found:
        failure = shorten(found)
        cause = failure.error.__cause__ if isinstance(failure.error, Fault) else failure.error
        raise ContractBroken(sentence_for(failure.error), failure.record) from cause
    return Checked(games, moves, len(settings), tuple(advice.warnings()))


def _check_one_game(game: Game, options: Options, rng: Random, audit: Audit, advice: Advice) -> int:
    moment = _start(game, options, rng)
    run_checks(moment, AT_THE_START)
    while True:
        run_checks(moment, [turn_is_clear])
        over = moment.position.to_move is None
        if over or rng.random() * moment.history.ply < ALWAYS_INSPECTED:
            run_checks(moment, [*AT_ANY_POSITION, audit.note, advice.cards_can_be_read])
        if over:
            run_checks(moment, [*AT_THE_END, advice.note_finished_game])
            return moment.history.ply
        moment = _next_moment(moment)


def _start(game: Game, options: Options, rng: Random) -> Moment:
    try:
        position = game.setup(options)
        if not isinstance(position, Position):
            raise Fault(f"setup() must return a Position, not {position!r:.40}.")
    except BadOption:
        raise  # the caller's choice, not the game's fault
    except Exception as error:
        record = write_record(game.name, options, [], {})
        raise ContractBroken(sentence_for(error), record) from error
    return Moment(game, options, History(position), rng)


def _next_moment(moment: Moment) -> Moment:
    history = moment.history
    if history.ply == MAX_MOVES:
        opening = replace(moment, history=history.at(MOVES_SHOWN_OF_AN_ENDLESS_GAME))
        sentence = f"Games must end, but one that began like this ran past {MAX_MOVES:,} moves."
        raise Failure(opening, Fault(sentence))
    try:
        return replace(moment, history=history.play(random_move(history.position, moment.rng)))
    except Exception as error:
        raise Failure(moment, error) from error


def _settings(game: Game, fixed: Options, rng: Random) -> Iterator[Options]:
    """The defaults and a preset or variation in turn, for ever."""
    usual = complete_options(game.options, fixed)
    free = [option for option in game.options if option.name not in fixed]
    for change in chain(game.presets.values(), _changes(free, rng)):
        yield usual
        varied = {**usual, **change, **fixed}
        yield varied if _allowed(game, varied) else usual


def _changes(free: list[Option], rng: Random) -> Iterator[Options]:
    """Each option at either end of its values, then random mixtures."""
    for option in free:
        for value in (option.values[0], option.values[-1]):
            if value != option.default:
                yield {option.name: value}
    while True:
        yield {option.name: rng.choice(option.values) for option in free}


def _allowed(game: Game, options: Options) -> bool:
    """A game may refuse a mixture of values that are each fine alone."""
    try:
        game.setup(options)
    except Exception as error:  # any other error is reported when that game is played
        return not isinstance(error, BadOption)
    return True
