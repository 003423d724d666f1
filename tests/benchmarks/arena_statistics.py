"""Checks the arena's promises on simulated players whose true strengths are known."""

from random import Random

from kaboard_lab.tables import text_table
from tests.clients.lab.simulation import KINDS_OF_GAME, coverage, sequential_trials

TRIALS = 2000
VERDICTS = {"first": "first", "second": "second", "close": "close", None: "undecided"}


def main():
    rng = Random(1)
    rows = [["game", "Elo gap", *VERDICTS.values(), "mean games"]]
    cases = [(kind, 0) for kind in KINDS_OF_GAME] + [("plain", elo) for elo in (50, 100, 200, 400)]
    for kind, elo in cases:
        verdicts, games = sequential_trials(rng, TRIALS, elo, kind)
        rows.append([kind, elo, *(f"{verdicts.get(v, 0):.1%}" for v in VERDICTS), round(games)])
    print(text_table(rows), end="\n\n")

    rows = [["error bars that hold", "20 games a pair", "100 games a pair"]]
    for kind in KINDS_OF_GAME:
        held = (coverage(rng, TRIALS, [150, 0, -150], games, kind) for games in (20, 100))
        rows.append([kind, *(f"{share:.1%}" for share in held)])
    print(text_table(rows))


if __name__ == "__main__":
    main()
