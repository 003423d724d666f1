"""Every command, with its help."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace

from kaboard import KaboardError
from kaboard_telnet.commands import (
    accounts,
    coach,
    games,
    history,
    lobby,
    people,
    preferences,
    tables,
    tournaments,
)
from kaboard_telnet.commands.arguments import game_called, leading_game
from kaboard_telnet.drawing.layout import columns
from kaboard_telnet.user import User
from kaboard_telnet.wording import closest, quoted


@dataclass(frozen=True)
class Command:
    usage: str
    run: Callable[[User, str], Awaitable[None]]
    """It gets the rest of the line."""
    help: str
    gives_way: bool = False
    """Whether a game's move of the same spelling wins, as it must over any new command."""

    @property
    def name(self) -> str:
        return self.usage.split()[0]


async def _help(user: User, topic: str) -> None:
    dialogue = user.dialogue
    if command := command_called(topic):
        dialogue.say(command.usage)
        dialogue.say(command.help)
    elif game_called(user, topic):
        await games.rules(user, topic)
    elif topic:
        raise KaboardError(why_unknown(user, topic))
    else:
        dialogue.say("To move, just type the move. Press Enter alone to see where you are.")
        dialogue.show(columns(_OVERVIEW))
        dialogue.say("For more on one command, type for example: help new")


def command_called(word: str) -> Command | None:
    return COMMANDS.get(_ALIASES.get(word.casefold(), word.casefold()))


def command_meant(line: str) -> str | None:
    """The command that was probably meant. `how do I play` is no misspelling of `who`."""
    word, *rest = line.split()
    return closest(word, (name for name, it in COMMANDS.items() if not rest or it.usage != name))


def why_unknown(user: User, line: str) -> str:
    game, _ = leading_game(user, line.split())
    if game is not None:
        return f"{game['name']} is a game. Did you mean new {game['name']} vs easy?"
    if guess := command_meant(line):
        advice = f"Did you mean {guess}?"
    elif user.tables.in_view is None:
        advice = "Press Enter to see how to start, or type help."
    else:
        advice = "Type help for a list."
    return f"{quoted(line.split()[0])} is no command. {advice}"


_RESERVED = (
    Command(
        "new GAME [PRESET] [key=value ...] [5+3] [second] [vs WHO ...] [after MOVE ...]",
        lobby.new,
        "Opens a table. An opponent is a computer level (see opponents), a person's name, anyone, "
        "or me to share this keyboard. A level that comes last fills every seat that is left; "
        "otherwise they are open. In a team game, add: with PARTNER. "
        "For presets and options, type: games GAME. "
        "5+3 gives everyone 5 minutes, plus 3 seconds a turn. With second or third, you take "
        "that seat. With after, the game starts from those moves, and is unrated.",
    ),
    Command(
        "play GAME [PRESET] [key=value ...] [5+3]",
        lobby.play,
        "Sits you down at any open table of that game, or opens one and waits for a player.",
    ),
    Command(
        "join N [TOKEN]",
        lobby.join,
        "Sits you down at table N. An invitation's token gives you the seat that is kept for it.",
    ),
    Command("watch N", lobby.watch, "Lets you look on at table N."),
    Command("table N", lobby.table, "Goes to another of your tables. Moves go to the last one."),
    Command("leave [N]", lobby.leave, "Gets up from a table. A seat in a running game is kept."),
    Command(
        "rematch [LEVEL]",
        lobby.rematch,
        "Plays the same people again, with the seats moved round. With a level, it plays the "
        "computer at that level, on the same terms.",
    ),
    Command("move MOVE ...", tables.move, "Plays a move, even one spelled like a command."),
    Command("board", tables.board, "Draws the table again."),
    Command("moves", tables.moves, "Lists the moves that you can make."),
    Command("hint", tables.hint, "Asks the computer for a move. You then gain no rating."),
    Command("undo", tables.undo, "Asks to take back your last turn, or agrees to another's wish."),
    Command(
        "decline [N]",
        tables.decline,
        "Refuses or withdraws an undo or a draw, or refuses the invitation to table N.",
    ),
    Command("resign", tables.resign, "Gives up the game."),
    Command("claim", tables.claim, "Wins a game whose other side has been away for too long."),
    Command("games [GAME]", games.games, "Lists the games, or one game's options and presets."),
    Command("rules [GAME]", games.rules, "Explains how to play."),
    Command("opponents", lobby.opponents, "Lists the computer's levels, and who else is free."),
    Command("tables", lobby.tables, "Lists the tables to join or watch."),
    Command("who", lobby.who, "Lists everyone who is here."),
    Command("top [GAME]", lobby.top, "Lists the best-rated players. To be rated, register."),
    Command("history [N]", history.history, "Lists your finished games, or those before table N."),
    Command(
        "record [N] [FORMAT]",
        history.record,
        "Writes out this game, or table N's; also as pgn or sgf.",
    ),
    Command(
        "replay [N] [MOVE]", history.replay, "Steps through table N's game, from that move on."
    ),
    Command("next", history.step_on, "Goes one move on in a replay. So does Enter alone."),
    Command("back", tables.back, "Takes back a step of this turn, or goes back in a replay."),
    Command("say TEXT", people.say, "Talks to your table, or to everyone if you are at none."),
    Command("yell TEXT", people.yell, "Talks to everyone."),
    Command(
        "register [PASSWORD]",
        accounts.register,
        "Keeps your name for good, and lets your games be rated. It also changes your password. "
        "By telnet from another machine, the hub makes the password up.",
    ),
    Command("colour [on|off]", preferences.colour, "Turns colour on or off."),
    Command("help [COMMAND]", _help, "Lists the commands, or explains one."),
    Command("quit", people.goodbye, "Leaves the hub. Your seats in running games are kept."),
)
_GIVING_WAY = (
    Command("log [all]", tables.log, "Tells what has happened at this table."),
    Command("share", lobby.share, "Shows how a friend gets to this table, by terminal or browser."),
    Command("whoami", accounts.whoami, "Shows your name, and a guest's resume code."),
    Command("inbox", tables.inbox, "Lists your turns, requests, invitations and unseen results."),
    Command("accept [N]", tables.accept, "Agrees to an undo or a draw, or joins table N."),
    Command("draw", tables.draw, "Offers a draw. If the game has that move, type: offer draw"),
    Command("offer draw", tables.offer, "Offers a draw, in any game between people."),
    Command(
        "chance [MOVE ...]",
        tables.chance,
        "If you have every seat: shows the latest rolls or deals, or puts yours in their place.",
    ),
    Command("peek N", history.peek, "If you have every seat: shows what player N sees."),
    Command("chat", people.chat, "Shows what was said lately, to everyone and at your table."),
    Command("tell NAME TEXT", people.tell, "Talks to one person. The host can still read it."),
    Command("key remember|forget", accounts.key, "Lets your SSH key open your name, or no longer."),
    Command("signout", accounts.sign_out, "Leaves the hub, and ends your resume code."),
    Command("ignore [NAME]", people.ignore, "Hides someone's chat and invitations from you."),
    Command("unignore NAME", people.unignore, "Lets you hear from them again."),
    Command("report NAME [WHY]", people.report, "Tells the host, with what they said lately."),
    Command(
        "screen [on|off]",
        preferences.screen,
        "Switches between one screen, where the board stays put, and plain lines that scroll. "
        "On the screen, Tab completes a word, Up recalls a line, and Page Up shows older messages.",
    ),
    Command("bell [on|off]", preferences.bell, "Rings for your turn and a low clock, or doesn't."),
    Command(
        "tournaments [past [WORD]]",
        tournaments.tournaments,
        "Lists the tournaments, or finds those that are over.",
    ),
    Command("enter [N]", tournaments.enter, "Enters a tournament, even late, or returns to it."),
    Command("withdraw [N]", tournaments.withdraw, "Leaves a tournament, and loses its game."),
    Command(
        "standings [N] [NAME]",
        tournaments.standings,
        "Ranks them. With a name, it adds up tie-breaks, or shows a bot's time on a ladder.",
    ),
    Command("pairings [N] [round R]", tournaments.pairings, "Lists a round's games."),
    Command(
        "organise GAME [PRESET] [key=value ...] [5+3] [FORMAT] [twice] [called TITLE]",
        tournaments.organise,
        "Opens a tournament. The format is swiss (say 5 rounds if you like), round robin, "
        "rolling (say 20 minutes) or ladder, which is for bots. With twice, each match has a "
        "game from each seat.",
    ),
    Command(
        "tournament [N] [ACTION]",
        tournaments.direct,
        "Shows how it stands. Its organiser can add: start, pause, resume, end, add LEVEL, "
        "add BOT, remove NAME, restore NAME, or correct TABLE RESULT, where the result is 1-0, "
        "0-1, draw or 0-0.",
    ),
    Command(
        "learn [GAME] [N]",
        coach.learn,
        "Starts your next lesson. In it, type a move, or hint, back, again, next or leave.",
    ),
    Command("puzzle [GAME] [N]", coach.puzzle, "Sets your next puzzle. It works as a lesson does."),
    Command(
        "progress [GAME]", coach.progress, "Lists the lessons and puzzles, and what is solved."
    ),
    Command("review [N]", coach.review, "Shows where your last game, or table N's, was lost."),
    Command(
        "retry [N MOVE] [vs LEVEL]",
        coach.retry,
        "Plays on against the computer from that move of table N's game, or from a replay. "
        "With vs me, you take every seat.",
    ),
)
COMMANDS = {command.name: command for command in _RESERVED}
COMMANDS |= {command.name: replace(command, gives_way=True) for command in _GIVING_WAY}
_ALIASES = {
    "?": "help",
    "color": "colour",
    "exit": "quit",
    "logout": "signout",
    "organize": "organise",
}
COMMAND_WORDS = frozenset(COMMANDS | _ALIASES)
_OVERVIEW = (
    ("Start", "new GAME vs easy, play GAME, join N, watch N, share, rematch"),
    ("At a table", "board, log, moves, hint, back, undo, draw, resign, claim, leave"),
    ("", "table N (go to another of yours), move MOVE, chance, peek N"),
    ("Answer", "inbox (what waits for you), accept, decline, offer draw"),
    ("Look around", "games, rules GAME, opponents, tables, who, top GAME"),
    ("Past games", "history, record N, replay N, next, back"),
    ("Get better", "learn GAME, puzzle GAME, progress, review N, retry"),
    ("Tournaments", "tournaments, enter, withdraw, standings, pairings"),
    ("", "organise GAME, tournament start"),
    ("Talk", "say TEXT (to your table), yell TEXT (to everyone), chat"),
    ("", "tell NAME TEXT, ignore NAME, unignore NAME, report NAME"),
    ("You", "register, whoami, key remember, signout, help COMMAND, quit"),
    ("Terminal", "screen on, screen off, colour on, bell off"),
)
