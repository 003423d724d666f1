"""The host's switches for the whole room. They are stored, so a crash doesn't throw them back."""

from collections.abc import Mapping
from typing import NamedTuple

from kaboard.core.journal import Journal
from kaboard.core.people.names import name_key
from kaboard.protocol.errors import Refusal
from kaboard.settings import Settings

MODES = {"chat": ("on", "phrases", "off"), "door": ("open", "shut")}
"""The first of each is the usual one."""
PHRASES = (
    "Hello!",
    "Good luck!",
    "Nice move!",
    "Oops!",
    "Good game!",
    "Thank you!",
    "Play again?",
    "Yes",
    "No",
    "I need help",
)


class Switch(NamedTuple):
    name: str
    mode: str


class NewName(NamedTuple):
    old_key: str
    name: str


class Room:
    def __init__(
        self,
        settings: Settings,
        stored: Mapping[str, str],
        new_names: Mapping[str, str],
        journal: Journal,
    ) -> None:
        self.modes = {name: stored.get(name, modes[0]) for name, modes in MODES.items()}
        if not settings.chat:
            self.modes["chat"] = "off"
        self.members_only = settings.members_only
        self._new_names = dict(new_names)
        self._journal = journal

    async def set(self, name: str, mode: str) -> str:
        if (mode := mode.strip().casefold()) not in MODES[name]:
            raise Refusal("bad_request", f"the {name} can be {' or '.join(MODES[name])}")
        await self._journal.save(Switch(name, mode))
        self.modes[name] = mode
        return mode

    async def note_rename(self, old_name: str, name: str) -> None:
        """A browser that was away comes back with the old name, and mustn't get it again."""
        earlier = [key for key, it in self._new_names.items() if it == old_name]
        for key in (*earlier, name_key(old_name)):
            self._new_names[key] = name
            self._journal.save(NewName(key, name))
        await self._journal.settled()

    def new_name_for(self, name: str) -> str:
        return self._new_names.get(name_key(name), name)

    def check_member(self, is_registered: bool) -> None:
        if self.members_only and not is_registered:
            raise Refusal(
                "not_allowed", "this hub is for its members; ask the host for a name and a password"
            )

    def check_door_is_open(self) -> None:
        if self.modes["door"] == "shut":
            raise Refusal(
                "not_allowed", "the host has shut the door to new names; come back under your own"
            )


def as_phrase(text: str) -> str:
    """The set phrase that was meant, whatever its letter case and its punctuation."""
    for phrase in PHRASES:
        if _letters(phrase) == _letters(text):
            return phrase
    raise Refusal("not_allowed", f"the host allows only these phrases: {' / '.join(PHRASES)}")


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))
