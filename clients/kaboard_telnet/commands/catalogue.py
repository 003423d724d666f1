"""Every command, with its help. A line that starts with none of them is a move."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace

from kaboard import KaboardError
from kaboard.protocol.errors import Refusal
from kaboard_telnet.commands import (
    answering,
    learning,
    looking,
    past,
    personal,
    playing,
    seating,
    table_log,
    tournaments,
)
from kaboard_telnet.commands.arguments import game_called, leading_game
from kaboard_telnet.conversation.visit import Visit
from kaboard_telnet.conversation.wording import closest, quoted
from kaboard_telnet.drawing.layout import columns

_FIRST_STEP = re.compile(r"^step 1 \(\S*\): ")
_LATER_STEP = re.compile(r"step (?!1 )\d+ ")


@dataclass(frozen=True)
class Command:
    usage: str
    run: Callable[[Visit, str], Awaitable[None]]
    """It gets the rest of the line."""
    help: str
    gives_way: bool = False
    """Whether a game's move of the same spelling wins, as it must over any new command."""

    @property
    def name(self) -> str:
        return self.usage.split()[0]


async def obey(visit: Visit, line: str) -> None:
    word, rest = [*line.split(maxsplit=1), "", ""][:2]
    command = _command_called(word)
    if command is not None and command.gives_way and await _is_a_move(visit, line):
        command = None
    if await learning.obey_in_exercise(visit, line, command.name if command else None):
        return
    if line and word.casefold() not in ("next", "back", "retry", "review"):
        visit.replay = None
    if command is not None:
        if rest and command.usage == command.name:
            raise KaboardError(f"{command.name} takes nothing after it")
        await command.run(visit, rest)
    elif not line:
        await (past.step_on(visit, "") if visit.replay else looking.show_situation(visit))
    elif visit.tables.in_view is None:
        raise KaboardError(_unknown(visit, line))
    else:
        await _try_as_move(visit, line)


async def _is_a_move(visit: Visit, line: str) -> bool:
    try:
        await visit.at_table("read", text=line)
    except KaboardError:
        return False
    return True


async def _try_as_move(visit: Visit, line: str) -> None:
    try:
        await playing.move(visit, line)
    except Refusal as refusal:
        reason = _FIRST_STEP.sub("", refusal.message) if _is_talk(line) else refusal.message
        if refusal.code == "stale" or _LATER_STEP.match(reason):
            raise
        if guess := _meant(line):
            raise KaboardError(f"{reason.rstrip('.')}. Did you mean {guess}?") from None
        if not _is_talk(line):
            raise
        advice = "To talk, put say before your words. For how to play, type help or rules."
        raise KaboardError(f"{reason.rstrip('.')}. {advice}") from None


def _is_talk(line: str) -> bool:
    """Whether a line that is no move reads like words, and not like a slip in a move."""
    words = [word.strip("?!.,").replace("'", "") for word in line.split()]
    return words[0].isalpha() and any(len(word) > 1 and word.isalpha() for word in words)


async def _help(visit: Visit, topic: str) -> None:
    dialogue = visit.dialogue
    if command := _command_called(topic):
        dialogue.say(command.usage)
        dialogue.say(command.help)
    elif game_called(visit, topic):
        await looking.rules(visit, topic)
    elif topic:
        raise KaboardError(_unknown(visit, topic))
    else:
        dialogue.say("To move, just type the move. Press Enter alone to see where you are.")
        dialogue.show(columns(_OVERVIEW))
        dialogue.say("For more on one command, type for example: help new")


def _command_called(word: str) -> Command | None:
    return COMMANDS.get(_ALIASES.get(word.casefold(), word.casefold()))


def _meant(line: str) -> str | None:
    """The command that was probably meant. `how do I play` is no misspelling of `who`."""
    word, *rest = line.split()
    return closest(word, (name for name, it in COMMANDS.items() if not rest or it.usage != name))


def _unknown(visit: Visit, line: str) -> str:
    game, _ = leading_game(visit, line.split())
    if game is not None:
        return f"{game['name']} is a game. Did you mean new {game['name']} vs easy?"
    if guess := _meant(line):
        advice = f"Did you mean {guess}?"
    elif visit.tables.in_view is None:
        advice = "Press Enter to see how to start, or type help."
    else:
        advice = "Type help for a list."
    return f"{quoted(line.split()[0])} is no command. {advice}"


_LIST = (
    Command(
        "new GAME [PRESET] [key=value ...] [5+3] [second] [vs OPPONENT ...]",
        seating.new,
        "Opens a table. An opponent is a computer level (see opponents), a person's name, anyone, "
        "or me to share this keyboard. A level that comes last fills every seat that is left; "
        "otherwise they are open. In a team game, add: with PARTNER. games lists presets and "
        "options. "
        "5+3 gives everyone 5 minutes, plus 3 seconds a turn. With second, you don't start.",
    ),
    Command(
        "play GAME [PRESET] [key=value ...] [5+3]",
        seating.play,
        "Sits you down at any open table of that game, or opens one and waits for a player.",
    ),
    Command("join N", seating.join, "Sits you down at table N."),
    Command("watch N", seating.watch, "Lets you look on at table N."),
    Command("table N", seating.table, "Goes to another of your tables. Moves go to the last one."),
    Command("leave", seating.leave, "Gets up from the table. A seat in a running game is kept."),
    Command("rematch", seating.rematch, "Plays the same people again, with the seats moved round."),
    Command("move MOVE ...", playing.move, "Plays a move, even one spelled like a command."),
    Command("board", playing.board, "Draws the table again."),
    Command("moves", playing.moves, "Lists the moves that you can make."),
    Command("hint", playing.hint, "Asks the computer for a move. You then gain no rating."),
    Command(
        "undo", answering.undo, "Asks to take back your last turn, or agrees to another's wish."
    ),
    Command(
        "decline [N]",
        answering.decline,
        "Refuses or withdraws an undo or a draw, or refuses the invitation to table N.",
    ),
    Command("resign", playing.resign, "Gives up the game."),
    Command("claim", playing.claim, "Wins a game whose other side has been away for too long."),
    Command("games [GAME]", looking.games, "Lists the games and their options."),
    Command("rules [GAME]", looking.rules, "Explains how to play."),
    Command("opponents", looking.opponents, "Lists the computer's levels, and who else is free."),
    Command("tables", looking.tables, "Lists the tables to join or watch."),
    Command("who", looking.who, "Lists everyone who is here."),
    Command("top [GAME]", looking.top, "Lists the best-rated players. To be rated, register."),
    Command("history [N]", past.history, "Lists your finished games, or those before table N."),
    Command(
        "record [N] [FORMAT]",
        past.record,
        "Writes out this game, or table N's; also as pgn or sgf.",
    ),
    Command("replay [N] [MOVE]", past.replay, "Steps through table N's game, from that move on."),
    Command("next", past.step_on, "Goes one move on in a replay. So does Enter alone."),
    Command("back", playing.back, "Takes back a step of this turn, or goes back in a replay."),
    Command("say TEXT", personal.say, "Talks to your table, or to everyone if you are at none."),
    Command("yell TEXT", personal.yell, "Talks to everyone."),
    Command(
        "register [PASSWORD]",
        personal.register,
        "Keeps your name for good, and lets your games be rated. The password shows as you type "
        "it and is not encrypted, so don't choose one that you use elsewhere.",
    ),
    Command("colour [on|off]", personal.colour, "Turns colour on or off."),
    Command("help [COMMAND]", _help, "Lists the commands, or explains one."),
    Command("quit", personal.goodbye, "Leaves the hub. Your seats in running games are kept."),
)
_FOR_ANSWERING = (
    Command(
        "inbox", answering.inbox, "Lists your turns, requests, invitations and unseen results."
    ),
    Command("accept [N]", answering.accept, "Agrees to an undo or a draw, or joins table N."),
    Command("draw", answering.draw, "Offers a draw. If the game has that move, type: offer draw"),
    Command("offer draw", answering.offer, "Offers a draw, in any game between people."),
    Command("chat", personal.chat, "Shows what was said lately, to everyone and at your table."),
    Command("ignore [NAME]", personal.ignore, "Hides someone's chat and invitations from you."),
    Command("unignore NAME", personal.unignore, "Lets you hear from them again."),
    Command("report NAME [WHY]", personal.report, "Tells the host, with what they said lately."),
)
_FOR_TOURNAMENTS = (
    Command("tournaments", tournaments.tournaments, "Lists the tournaments."),
    Command("enter [N]", tournaments.enter, "Enters a tournament, even late, or returns to it."),
    Command("withdraw [N]", tournaments.withdraw, "Leaves a tournament, and loses its game."),
    Command("standings [N] [NAME]", tournaments.standings, "Ranks them, or adds up tie-breaks."),
    Command("pairings [N] [round R]", tournaments.pairings, "Lists a round's games."),
    Command(
        "organise GAME [PRESET] [key=value ...] [5+3] [FORMAT] [twice] [called TITLE]",
        tournaments.organise,
        "Opens a tournament. The format is swiss (say 5 rounds if you like), round robin, or "
        "rolling (say 20 minutes). With twice, each match has a game from each seat.",
    ),
    Command(
        "tournament [N] [ACTION]",
        tournaments.direct,
        "Shows how it stands. Its organiser can add: start, pause, resume, end, add LEVEL, "
        "remove NAME, or correct TABLE RESULT, where the result is 1-0, 0-1, draw or 0-0.",
    ),
)
_FOR_LEARNING = (
    Command(
        "learn [GAME] [N]",
        learning.learn,
        "Starts your next lesson. In it, type a move, or hint, back, again, next or leave.",
    ),
    Command(
        "puzzle [GAME] [N]", learning.puzzle, "Sets your next puzzle. It works as a lesson does."
    ),
    Command(
        "progress [GAME]", learning.progress, "Lists the lessons and puzzles, and what is solved."
    ),
    Command("review [N]", learning.review, "Shows where your last game, or table N's, was lost."),
    Command(
        "retry [N MOVE] [vs LEVEL]",
        learning.retry,
        "Plays on against the computer from that move of table N's game, or from a replay.",
    ),
)
_LOG = Command("log [all]", table_log.log, "Tells what has happened at this table.", gives_way=True)
COMMANDS = {command.name: command for command in (*_LIST, _LOG)}
COMMANDS |= {
    it.name: replace(it, gives_way=True) for it in _FOR_ANSWERING + _FOR_TOURNAMENTS + _FOR_LEARNING
}

_ALIASES = {"?": "help", "color": "colour", "exit": "quit", "organize": "organise"}
_OVERVIEW = (
    ("Start", "new GAME vs easy, play GAME, join N, watch N, rematch"),
    ("At a table", "board, log, moves, hint, back, undo, draw, resign, claim, leave"),
    ("", "table N (go to another of yours), move MOVE"),
    ("Answer", "inbox (what waits for you), accept, decline, offer draw"),
    ("Look around", "games, rules GAME, opponents, tables, who, top GAME"),
    ("Past games", "history, record N, replay N, next, back"),
    ("Get better", "learn GAME, puzzle GAME, progress, review N, retry"),
    ("Tournaments", "tournaments, enter, withdraw, standings, pairings"),
    ("", "organise GAME, tournament start"),
    ("Talk", "say TEXT (to your table), yell TEXT (to everyone), chat"),
    ("", "ignore NAME, unignore NAME, report NAME"),
    ("You", "register, colour on, help COMMAND, quit"),
)
