"""Tells a move, a turn, a blast or the end of the game, in a few short sentences."""

from collections.abc import Sequence

from kaboard_detonator import rules
from kaboard_detonator.blast import blast, in_danger
from kaboard_detonator.board import HOLE, NAMES, SPOT_NAMES, SQUARES
from kaboard_detonator.deals import FAIR_BOARDS
from kaboard_detonator.display.words import Reader, counted, listed, spelled, things
from kaboard_detonator.memory import Casualty, Explosion
from kaboard_detonator.moves import END, STEPS
from kaboard_detonator.state import State

Recent = Sequence[tuple[State, str]]
"""Moves, each with the state in which it was made."""

_BOMBS = {spot: f"a bomb pointing {name}" for spot, name in SPOT_NAMES.items()} | {
    "c": "a centre bomb"
}


def tell_turn(state: State, recent: Recent, explosion: Explosion | None, reader: Reader) -> str:
    """The latest player's turn so far, and any blast that ended it."""
    turn = [(before, move) for before, move in recent if before.dice]
    if not turn:
        return _opening(state) if recent else ""
    last, move = turn[-1]
    walk = _walk(turn, last if move == END else state, reader)
    return f"{walk} {_blast(explosion, reader)}" if explosion else walk


def tell_move(
    before: State, move: str, after: State, explosion: Explosion | None, reader: Reader
) -> str:
    name = reader.name(before.seat)
    if holes := before.cards.count(HOLE):
        if holes == len(SQUARES) and explosion is None:
            return "The cards were dealt."
        return "A new card was dealt." if holes == 1 else f"{holes} new cards were dealt."
    if after.dice and not before.dice:
        first, second = after.dice
        return f"{name} rolled {first} and {second}, for {spelled(after.points, 'point')}."
    here = NAMES[before.mover.at]
    if move == END:
        coin = " and took a coin" * (before.coins >> before.mover.at & 1)
        ending = f"{name} ended the turn on {here}{coin}."
        return f"{ending} {_blast(explosion, reader)}" if explosion else ending
    _, spot, spike = STEPS[move]
    deeds = [f"stepped to {NAMES[after.mover.at]}"]
    if laid := [f"a bomb ({SPOT_NAMES[spot]})" for spot in spot] + ["a spike"] * spike:
        deeds.append(f"left {listed(laid)} on {here}")
    if got := _collected(before, after, len(spot), spike):
        deeds.append(f"got {listed(got)}")
    return f"{name} {listed(deeds)}."


def advise(start: State, moves: Sequence[str]) -> str:
    """Some or all of a turn, as someone would be told to play it, with what it achieves."""
    state, laid = start, []
    steps = [STEPS[move] for move in moves if move != END]
    for step in steps:
        things_laid = [_BOMBS[spot] for spot in step.bomb] + ["a spike"] * step.spike
        if things_laid:
            laid.append(f"leave {listed(things_laid)} on {NAMES[state.mover.at]}")
        state = rules.take_step(state, step)
    here = state.mover.at
    deeds = [f"{'stay on' if state is start else 'walk to'} {NAMES[here]}", *laid]
    bombs, spikes = sum(bool(s.bomb) for s in steps), sum(s.spike for s in steps)
    if got := _collected(start, state, bombs, spikes):
        deeds.append(f"collect {listed(got)}")
    if END in moves:
        deeds += ["take the coin"] * (state.coins >> here & 1)
        deeds.append(f"end the turn{_safety(state)}")
    return listed(deeds)


def _safety(end: State) -> str:
    """Where the turn leaves its player, if there are bombs to think of."""
    if in_danger(end, end.seat):
        return " where a blast would hit"
    return " out of the bombs' reach" if end.mined else ""


def plain_ending(state: State) -> str:
    """How a game ended, from the state alone."""
    drawn, standing = rules.winning_side(state) is None, sum(rules.sides_standing(state))
    if standing == 1:
        return "The blast put one side out."
    if drawn:
        return "The coins are level." if standing else "The blast hit both sides."
    if rules.coins_of(state, 0) == rules.coins_of(state, 1):
        return "The last coin broke the tie."
    when = spelled(state.variant.blasts, "blast") if standing else "a blast that hit both sides"
    return f"Most coins after {when}."


def tell_ending(state: State, explosion: Explosion | None, reader: Reader) -> str:
    standing = rules.sides_standing(state)
    if all(standing):
        return f"After {spelled(state.variant.blasts, 'blast')}, {_coins(state, reader)}."
    sentences = [_casualty(each, reader) for each in explosion.casualties()] if explosion else []
    if not any(standing):
        coins = f", and {_coins(state, reader)}" if state.variant.coins_break_ties else ""
        sentences.append(f"Both sides are out{coins}.")
    elif len(state.players) > 2 or not sentences:
        sentences.append(f"That leaves {reader.side(standing.index(True))}.")
    return " ".join(sentences)


def _coins(state: State, reader: Reader) -> str:
    side = rules.richer_side(state)
    winner = side or 0
    most, fewest = rules.coins_of(state, winner), rules.coins_of(state, 1 - winner)
    coins = f"{most} coin{'s' * (most != 1)}"
    if most > fewest:
        return f"{reader.side(winner)} has {coins} and {reader.side(1 - winner)} has {fewest}"
    both = "the teams" if len(state.players) > 2 else listed(reader.names)
    level = f"{both} have {coins} each"
    return level if side is None else f"{level}, but {reader.side(side)} took the last one"


def _opening(state: State) -> str:
    aim = "Catch the other side in a blast, or collect more coins."
    names = [f"Board: {name}." for name, cards in FAIR_BOARDS.items() if cards == state.cards]
    short = ["The first turn gets only the lower die."] * state.short_turn
    return " ".join([*names, aim, *short])


def _walk(turn: Recent, now: State, reader: Reader) -> str:
    start = turn[0][0]
    steps = [STEPS[move] for _, move in turn if move != END]
    bombs, spikes = sum(bool(s.bomb) for s in steps), sum(s.spike for s in steps)
    here = now.mover.at
    path = "-".join(NAMES[state.mover.at] for state, move in turn if move != END)
    deeds = [f"walked {path}-{NAMES[here]}" if steps else f"stayed on {NAMES[here]}"]
    if got := _collected(start, now, bombs, spikes):
        deeds.append(f"got {listed(got)}")
    if bombs or spikes:
        deeds.append(f"laid {listed(things(bombs, spikes))}")
    if turn[-1][1] == END and now.coins >> here & 1:
        deeds.append("took a coin")
    return f"{reader.name(start.seat)} {listed(deeds)}."


def _collected(before: State, after: State, bombs_laid: int, spikes_laid: int) -> list[str]:
    had, has = before.mover, after.mover
    return things(has.bombs - had.bombs + bombs_laid, has.spikes - had.spikes + spikes_laid)


def _blast(explosion: Explosion, reader: Reader) -> str:
    state = explosion.state
    hit, _, coins, spikes, _ = blast(state)
    if not hit:
        return "The detonator ran out, but no bomb was laid."
    lost = things(0, (state.spikes ^ spikes).bit_count(), (state.coins ^ coins).bit_count())
    damage = listed([counted(hit.bit_count(), "card"), *lost])
    victims = " ".join(_casualty(each, reader) for each in explosion.casualties())
    return f"BOOM! The blast hit {damage}. {victims or 'Nobody was hurt.'}"


def _casualty(casualty: Casualty, reader: Reader) -> str:
    """One bomb is enough to explain it, and the victim's own is the one to learn from."""
    seat, square, bombs = casualty
    bomb = max(bombs, key=lambda bomb: bomb.owner == seat)
    cause = f"{reader.whose(bomb.owner, seat)} bomb on {NAMES[bomb.square]}"
    if seat == reader.seat:
        return f"You are out: {cause} hit you on {NAMES[square]}."
    return f"{reader.name(seat)} is out: {cause} hit them on {NAMES[square]}."
