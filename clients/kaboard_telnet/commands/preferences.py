"""Commands that set how the terminal looks and sounds."""

from contextlib import suppress

import msgspec

from kaboard import KaboardError
from kaboard_telnet.user import User

_ASKING_TELNET = (
    "Asking your telnet program to draw one screen. If nothing changes, it can't: "
    "use ssh or kaboard play."
)


async def apply_preferences(user: User) -> None:
    """Telnet always starts with plain lines, and a pipe that is known to be one gets no colour."""
    terminal = user.dialogue.terminal
    chosen = _read_file(user) if user.alone else await user.hub.call("preferences")
    if terminal.takes_colour is not False:
        terminal.wants_colour = chosen.get("colour")
    terminal.wants_bell = chosen.get("bell", True)
    terminal.want_screen(terminal.moves_cursor and chosen.get("screen", True))


async def colour(user: User, text: str) -> None:
    terminal = user.dialogue.terminal
    terminal.wants_colour = _read_switch("colour", text, terminal.colour)
    await _changed(user, "colour", terminal.wants_colour)
    await _draw_again(user)


async def bell(user: User, text: str) -> None:
    terminal = user.dialogue.terminal
    terminal.wants_bell = _read_switch("bell", text, terminal.wants_bell)
    await _changed(user, "bell", terminal.wants_bell)


async def screen(user: User, text: str) -> None:
    terminal = user.dialogue.terminal
    wanted = _read_switch("screen", text, terminal.shows_screen)
    if wanted and not terminal.moves_cursor:
        if not terminal.may_have_screen:
            raise KaboardError("one screen needs a terminal that can move its cursor")
        terminal.ask_for_screen()
        user.dialogue.say(_ASKING_TELNET)
    terminal.want_screen(wanted)
    await _changed(user, "screen", wanted)
    await _draw_again(user)


def _read_switch(name: str, text: str, is_on: bool) -> bool:
    wish = {"on": True, "off": False, "": not is_on}.get(text.casefold())
    if wish is None:
        raise KaboardError(f"type {name} on, or {name} off")
    return wish


async def _changed(user: User, name: str, is_on: bool) -> None:
    if name != "screen" or not is_on:
        user.dialogue.say(f"{name.capitalize()} is {'on' if is_on else 'off'}.")
    if not user.alone:
        await user.hub.call("preferences", **{name: is_on})
    elif (file := user.preferences_file) is not None:
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(msgspec.json.encode(_read_file(user) | {name: is_on}))
        except OSError as error:
            user.dialogue.say(f"That lasts only until you quit: {file}: {error.strerror}")


def _read_file(user: User) -> dict[str, bool]:
    with suppress(OSError, msgspec.DecodeError):
        if user.preferences_file is not None:
            return msgspec.json.decode(user.preferences_file.read_bytes(), type=dict[str, bool])
    return {}


async def _draw_again(user: User) -> None:
    if user.exercise is not None:
        user.dialogue.put_back("board")
    elif user.tables.in_view is not None:
        await user.turn_to("state", table=user.tables.in_view)
