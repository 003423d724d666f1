"""A study of games that people played, from a folder of their records."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from kaboard import Game, KaboardError
from kaboard.api import Options
from kaboard.records.formats import MAX_FILE_BYTES, read_games
from kaboard.records.record import Replay
from kaboard.records.tally import Tally, tally
from kaboard.registry import installed
from kaboard_lab.study.findings import find
from kaboard_lab.study.study import Study
from kaboard_lab.study.variants import MAX_VARIANTS, labelled

_SUFFIXES = ("", ".txt")
_FAULTS_SHOWN = 5
_ENDINGS = {
    "resign": "A player resigned.",
    "time": "A player ran out of time.",
    "abandoned": "A player left the game.",
    "agreed": "The players agreed to a draw.",
}
"""A record's own sentence names the player, so that no two would be alike."""


def study_records(
    game: Game, folder: Path, wanted: Sequence[Options], tell: Callable[[str], None]
) -> Study:
    """Each set of options is a variant. A game must have all the options of one of `wanted`."""
    if not folder.is_dir():
        raise KaboardError(f"--records needs a folder, and {folder} is none")
    by_options: dict[tuple[object, ...], list[Tally]] = {}
    left_out = Counter[str]()
    for replay in _replays(game, folder, tell):
        if replay.game.name != game.name:
            left_out["of other games"] += 1
        elif not any(options.items() <= replay.options.items() for options in wanted):
            left_out["with other options"] += 1
        elif (result := replay.result) is None:
            left_out["unfinished"] += 1
        else:
            if replay.reason != "rules":
                result = replace(result, text=_ENDINGS.get(replay.reason, "The file states it."))
            counted = tally(game.setup(replay.options), replay.history.moves(), result)
            by_options.setdefault(tuple(replay.options.values()), []).append(counted)
    groups = sorted(by_options.items(), key=lambda group: -len(group[1]))
    left_out += {"with rarer options": sum(len(games) for _, games in groups[MAX_VARIANTS:])}
    if left_out:
        tell(f"Games left out: {', '.join(f'{n} {why}' for why, n in left_out.items())}.")
    if not (groups := groups[:MAX_VARIANTS]):
        raise KaboardError(f"{folder} has no finished game of {game.name}")
    names = [option.name for option in game.options]
    variants = labelled(game, [dict(zip(names, values, strict=True)) for values, _ in groups])
    pairs = zip(variants, groups, strict=True)
    return Study(game, [find(game, variant, games) for variant, (_, games) in pairs])


def _replays(game: Game, folder: Path, tell: Callable[[str], None]) -> Iterator[Replay]:
    suffixes, faults = {*_SUFFIXES, *(f".{each.name}" for each in game.formats)}, 0
    for path in sorted(folder.rglob("*")):
        if not path.is_file() or path.suffix.casefold() not in suffixes or path.name[0] == ".":
            continue
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
        for replay in read_games(data, installed()):
            if isinstance(replay, Replay):
                yield replay
            elif (faults := faults + 1) <= _FAULTS_SHOWN:
                tell(f"Left out {path}: {replay}")
    if faults > _FAULTS_SHOWN:
        tell(f"Left out {faults - _FAULTS_SHOWN} more games that can't be read.")
