"""Decides what a typed line is: a command, a step in a lesson, or else a move."""

import re

from kaboard import KaboardError
from kaboard.protocol.errors import Refusal
from kaboard_telnet.commands import coach, history, lobby, tables
from kaboard_telnet.commands.catalogue import command_called, command_meant, why_unknown
from kaboard_telnet.user import User

_FIRST_STEP = re.compile(r"^step 1 \(\S*\): ")
_LATER_STEP = re.compile(r"step (?!1 )\d+ ")
_WITHIN_A_REPLAY = ("next", "back", "retry", "review", "log", "say", "yell", "tell", "help")
"""Any other line ends a replay."""


async def obey(user: User, line: str) -> None:
    word, rest = [*line.split(maxsplit=1), "", ""][:2]
    command = command_called(word)
    if command is not None and command.gives_way and await _is_a_move(user, line):
        command = None
    if await coach.obey_in_exercise(user, line, command.name if command else None):
        return
    if line and word.casefold() not in _WITHIN_A_REPLAY:
        user.replay = None
    if command is not None:
        if rest and command.usage == command.name:
            raise KaboardError(f"{command.name} takes nothing after it")
        await command.run(user, rest)
    elif not line:
        await (history.step_on(user, "") if user.replay else lobby.show_situation(user))
    elif user.tables.in_view is None:
        raise KaboardError(why_unknown(user, line))
    else:
        await _try_as_move(user, line)


async def _is_a_move(user: User, line: str) -> bool:
    try:
        await user.at_table("read", text=line)
    except KaboardError:
        return False
    return True


async def _try_as_move(user: User, line: str) -> None:
    try:
        await tables.move(user, line)
    except Refusal as refusal:
        reason = _FIRST_STEP.sub("", refusal.message) if _is_talk(line) else refusal.message
        if refusal.code == "stale" or _LATER_STEP.match(reason):
            raise
        if guess := command_meant(line):
            raise KaboardError(f"{reason.rstrip('.')}. Did you mean {guess}?") from None
        if not _is_talk(line):
            raise
        advice = "To talk, put say before your words. For how to play, type help or rules."
        raise KaboardError(f"{reason.rstrip('.')}. {advice}") from None


def _is_talk(line: str) -> bool:
    """Whether a line that is no move reads like words, and not like a slip in a move."""
    words = [word.strip("?!.,").replace("'", "") for word in line.split()]
    return words[0].isalpha() and any(len(word) > 1 and word.isalpha() for word in words)
