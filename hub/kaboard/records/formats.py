"""Reads a game from a record or from a file in its own format, and writes it as either."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

from kaboard.api import FileFormat, Game, KaboardError, Options, Transcript
from kaboard.api.option import complete_options, write_options
from kaboard.records.history import History
from kaboard.records.record import (
    ADJUDICATION,
    BadRecord,
    Replay,
    check_result,
    names_a_game,
    play_written,
    replay_record,
    result_header,
    write_record,
)
from kaboard.records.text import BadEncoding, Decoded, decode, plain
from kaboard.registry import Registry

MAX_FILE_BYTES = 32 * 1024 * 1024
MAX_GAME_CHARACTERS = 1024 * 1024
RECORD = "record"
"""The name of the format that every game has."""

_OWN_HEADERS = ("game", "options", "players", "rules", "date", "result")


def formats_of(game: Game) -> Mapping[str, FileFormat]:
    return {each.name: each for each in game.formats}


def read_game(
    data: bytes, registry: Registry, number: int = 1, encoding: str | None = None
) -> Replay:
    """The game with this number, from 1, out of a file's contents."""
    (text, guessed), own = _open(data, registry, encoding)
    if own:
        wanted, more = _find_game(own[1], text, number)
        replay = _read_own(*own, wanted, f"game {number}: " * (more or number > 1))
        return replace(replay, more=more, guessed_encoding=guessed)
    replay = replace(replay_record(text, registry.find), guessed_encoding=guessed)
    if number != 1:
        raise BadRecord(f"there is no game {number}: a record holds one")
    return replay


def read_games(data: bytes, registry: Registry) -> Iterator[Replay | KaboardError]:
    """Every game of a file, or in its place why it can't be read."""
    try:
        (text, _), own = _open(data, registry, None)
        if own is None:
            yield replay_record(text, registry.find)
            return
    except KaboardError as error:
        yield error
        return
    for number, wanted in enumerate(own[1].split(text), start=1):
        try:
            yield _read_own(*own, wanted, f"game {number}: ")
        except KaboardError as error:
            yield error


def write_game(replay: Replay, name: str) -> str:
    """The game as the text of a file, in the format of this name."""
    game, headers, moves = replay.game, replay.headers, replay.history.moves()
    known, wanted = formats_of(game), name.strip().casefold()
    if wanted == RECORD:
        others = {key: value for key, value in headers.items() if key not in ("game", "options")}
        return write_record(game.name, replay.options, moves, others)
    if wanted not in known:
        choices = " or ".join([RECORD, *known])
        raise KaboardError(f"{game.name} is written as {choices}, not as {name!r:.40}")
    transcript = Transcript(
        moves=moves,
        options=replay.options,
        players=[name.strip("?") and name for name in replay.stated_players],
        result=replay.result,
        reason=replay.reason,
        date=plain(headers.get("date", "")),
        notes={key: plain(value) for key, value in headers.items() if key not in _OWN_HEADERS},
    )
    try:
        return known[wanted].write(transcript)
    except KaboardError as error:
        raise BadRecord(plain(f"this record's headers can't go into {wanted}: {error}")) from None


def _as_stated(file_format: FileFormat, data: bytes, decoded: Decoded) -> Decoded:
    """The encoding that a file states wins over a guess, unless the file doesn't fit it."""
    if decoded.guessed and (stated := file_format.encoding(data)):
        with suppress(BadEncoding):
            return decode(data, stated)
    return decoded


def _open(
    data: bytes, registry: Registry, encoding: str | None
) -> tuple[Decoded, tuple[Game, FileFormat] | None]:
    """A file's text, and the game and format that it is in, unless it is a record."""
    if len(data) > MAX_FILE_BYTES:
        raise BadRecord(f"a file of games is at most {MAX_FILE_BYTES // 2**20} MiB")
    decoded = decode(data, encoding)
    if not decoded.text.strip():
        raise BadRecord("the file is empty")
    if not names_a_game(decoded.text):
        for game in registry.games.values():
            for file_format in game.formats:
                if file_format.recognises(decoded.text):
                    return _as_stated(file_format, data, decoded), (game, file_format)
    return decoded, None


def _read_own(game: Game, file_format: FileFormat, text: str, place: str) -> Replay:
    try:
        return _fitting_replay(game, file_format.read(text))
    except KaboardError as error:
        raise BadRecord(plain(f"{place}{error}")) from None


def _find_game(file_format: FileFormat, text: str, number: int) -> tuple[str, bool]:
    """The text of the game with this number, and whether another follows it.

    Splitting is slow, so it is tried on ever longer beginnings of the file. A game that is too
    long is then refused long before its end.
    """
    length = MAX_GAME_CHARACTERS + 4096
    while True:
        count, wanted = 0, ""
        for count, each in enumerate(file_format.split(text[:length]), start=1):
            if count > number:
                return wanted, True
            if len(wanted := each) > MAX_GAME_CHARACTERS:
                which = f"game {count}: " if count > 1 else ""
                raise BadRecord(f"{which}one game is at most {MAX_GAME_CHARACTERS // 1024} KiB")
        if length < len(text):
            length *= 4
        elif count < number:
            raise BadRecord(f"there is no game {number}: the file has {count or 'none'}")
        else:
            return wanted, False


def _fitting_replay(game: Game, transcript: Transcript) -> Replay:
    """Under the usual rules if they give the file's own result, and else under lenient ones."""
    if transcript.lenient:
        with suppress(KaboardError):
            replay = _replay(game, transcript, transcript.options)
            if transcript.result or not replay.result:
                return replay
    return _replay(game, transcript, {**transcript.options, **transcript.lenient})


def _replay(game: Game, transcript: Transcript, chosen: Options) -> Replay:
    options = complete_options(game.options, chosen)
    history = play_written(History(game.setup(options)), transcript.moves)
    result, reason = transcript.result, transcript.reason
    if reason != ADJUDICATION or result is None:
        result = check_result(history, result)
        reason = "rules" if history.position.result else reason
    # In the header, `vs` must stand between the names and nowhere else.
    names = [re.sub(r"(?i)\bvs\b", "v", name) or "?" for name in transcript.players]
    headers = {
        "game": game.name,
        "options": write_options(options),
        "players": " vs ".join(names) if any(transcript.players) else "",
        "date": transcript.date,
        **transcript.notes,
        "result": result_header(reason, result) if result else "",
    }
    headers = {name: value for name, value in headers.items() if value}
    return Replay(headers, game, options, history, result, warnings=transcript.warnings)
