"""Tells the latest turn, and any blast that ended it, in a few short sentences."""

from collections.abc import Sequence

from kaboard_detonator import rules
from kaboard_detonator.blast import blast, hit_by
from kaboard_detonator.board import NAMES, around, names_of
from kaboard_detonator.fair_boards import FAIR_BOARDS
from kaboard_detonator.moves import END, STEPS
from kaboard_detonator.state import State

Recent = Sequence[tuple[State, str]]
"""Moves, each with the state in which it was made."""


def tell(state: State, names: Sequence[str], recent: Recent) -> str:
    turn = [(before, move) for before, move in recent if before.dice]
    if not turn:
        return _opening(state) if recent else ""
    last, move = turn[-1]
    if move == END and last.blast_is_due:
        return f"{_walk(turn, last, names)} {_blast(rules.take_coin(last), names)}"
    return _walk(turn, last if move == END else state, names)


def waves(recent: Recent) -> list[list[str]]:
    """The cards of the latest blast, from the bombs outwards."""
    for before, move in recent:
        if move == END and before.blast_is_due:
            first = before.mined
            second = around(first) & hit_by(before.bombs) & ~first
            third = hit_by(before.bombs) & ~first & ~second
            return [names_of(wave) for wave in (first, second, third) if wave]
    return []


def _listed(things: Sequence[str]) -> str:
    *others, final = things
    return f"{', '.join(others)} and {final}" if others else final


def _counted(number: int, thing: str) -> str:
    return f"a {thing}" if number == 1 else f"{number} {thing}s"


def _opening(state: State) -> str:
    aim = "Catch the other side in a blast, or collect more coins."
    names = [f"Board: {name}." for name, cards in FAIR_BOARDS.items() if cards == state.cards]
    return " ".join([*names, aim])


def _walk(turn: Recent, now: State, names: Sequence[str]) -> str:
    start = turn[0][0]
    steps = [STEPS[move] for _, move in turn if move != END]
    bombs, spikes = sum(bool(s.bomb) for s in steps), sum(s.spike for s in steps)
    before, after = start.mover, now.mover
    path = "-".join(NAMES[state.mover.at] for state, move in turn if move != END)
    deeds = [f"walked {path}-{NAMES[after.at]}" if steps else f"stayed on {NAMES[after.at]}"]
    got = _things(after.bombs - before.bombs + bombs, after.spikes - before.spikes + spikes)
    if got:
        deeds.append(f"got {_listed(got)}")
    if bombs or spikes:
        deeds.append(f"laid {_listed(_things(bombs, spikes))}")
    if turn[-1][1] == END and now.coins >> after.at & 1:
        deeds.append("took a coin")
    return f"{names[start.seat]} {_listed(deeds)}."


def _blast(state: State, names: Sequence[str]) -> str:
    hit, _, coins, spikes, _ = blast(state)
    if not hit:
        return "The detonator ran out, but no bomb was laid."
    lost = _things(0, (state.spikes ^ spikes).bit_count(), (state.coins ^ coins).bit_count())
    out = [
        f"{name} on {NAMES[player.at]}"
        for name, player in zip(names, state.players, strict=True)
        if player.alive and hit >> player.at & 1
    ]
    damage = _listed([_counted(hit.bit_count(), "card"), *lost])
    victims = f"{_listed(out)} {'is' if len(out) == 1 else 'are'} out" if out else "Nobody was hurt"
    return f"BOOM! The blast hit {damage}. {victims}."


def _things(bombs: int, spikes: int, coins: int = 0) -> list[str]:
    amounts = {"bomb": bombs, "spike": spikes, "coin": coins}
    return [_counted(number, thing) for thing, number in amounts.items() if number]
