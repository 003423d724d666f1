"""What a player must not miss: a coming blast, being shut in, and being out."""

from kaboard_detonator import rules
from kaboard_detonator.blast import in_danger
from kaboard_detonator.board import NAMES
from kaboard_detonator.chance import blast_odds
from kaboard_detonator.display.words import Reader
from kaboard_detonator.state import DIE_FACES, State


def warning(state: State, reader: Reader) -> str:
    seat = reader.seat
    if state.dice is None:
        return ""
    if seat is None:
        return _joined(_coming_blast(state, None), _last_blast(state, reader))
    if not state.players[seat].alive:
        return f"You are out. Your partner {reader.names[seat ^ 2]} plays on for you both."
    shut_in = "You are shut in: every way out is blocked." * rules.is_shut_in(state, seat)
    risk = _risk(state, reader) if seat == state.seat else ""
    return _joined(shut_in, _coming_blast(state, seat) or risk, _last_blast(state, reader))


def question_before_ending(state: State, reader: Reader) -> str:
    if state.blast_is_due and in_danger(state, state.seat):
        return f"The blast will hit you on {NAMES[state.mover.at]}. End your turn anyway?"
    risk = _risk(state, reader)
    return risk and f"{risk} End your turn anyway?"


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def _last_blast(state: State, reader: Reader) -> str:
    """That the game is about to end, and how it would with the coins as they are."""
    is_news = state.blast_is_due or state.detonator == state.variant.detonator
    if state.rounds > 1 or not is_news:
        return ""
    side = rules.richer_side(state)
    fewest, most = sorted(rules.coins_of(state, each) for each in (0, 1))
    if side is None:
        outcome = "it's a draw, as the coins are level"
    elif most == fewest:
        outcome = f"{reader.side(side)} wins, for taking the last coin"
    else:
        outcome = f"{reader.side(side)} wins on coins, {most} to {fewest}"
    news = "This is the last blast" if state.blast_is_due else "The next blast is the last"
    return f"{news}: if nobody is hit, {outcome}."


def _coming_blast(state: State, seat: int | None) -> str:
    if not state.blast_is_due:
        return ""
    if seat == state.seat and state.mover.bombs:
        square = NAMES[state.mover.at]
        fate = f"It will hit you on {square}!" if in_danger(state, state.seat) else ""
        safe = f"You are safe on {square}." if state.mined else ""
        return _joined("This turn ends in a blast, so no bomb may be laid.", fate or safe)
    if not state.mined:
        return "This turn ends in a blast, but there is no bomb on the board."
    if seat is None:
        return "This turn ends in a blast: every bomb goes off."
    square = NAMES[state.players[seat].at]
    if in_danger(state, seat):
        return f"This turn ends in a blast, and it will hit you on {square}!"
    return f"This turn ends in a blast: every bomb goes off. You are safe on {square}."


def _risk(state: State, reader: Reader) -> str:
    """The odds that the mover, stopping here, is hit before they can move again."""
    others = [seat for seat, p in enumerate(state.players) if p.alive and seat != state.seat]
    odds = blast_odds(state.detonator_after_turn, len(others))
    if not odds or not in_danger(state, state.seat):
        return ""
    square, percent = NAMES[state.mover.at], f"{odds:.0%}" if odds >= 0.01 else "under 1%"
    if len(others) > 1:
        return f"A blast could hit you on {square} before your next turn: the chance is {percent}."
    rolls = DIE_FACES**2
    chances = f"{odds * rolls:.0f} in {rolls} ({percent})"
    return f"{reader.names[others[0]]}'s roll could blast you on {square}: the odds are {chances}."
