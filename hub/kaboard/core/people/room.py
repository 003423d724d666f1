"""The host's switches for the whole room. They are stored, so a crash doesn't reset them."""

from collections.abc import Iterable
from typing import NamedTuple

from kaboard.core.journal import Journal
from kaboard.core.runtime import Runtime
from kaboard.protocol.errors import Refusal
from kaboard.settings import Settings

MODES = {
    "chat": ("on", "phrases", "off"),
    "door": ("open", "shut"),
    "members_only": ("off", "on"),
    "organisers": ("anyone", "host"),
    "sound": ("on", "off"),
}
"""The settings of each switch. The first is the default."""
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
    changed_at: float
    """0 if that isn't known."""


class Room:
    def __init__(
        self, settings: Settings, stored: Iterable[Switch], journal: Journal, runtime: Runtime
    ) -> None:
        self.modes = {name: modes[0] for name, modes in MODES.items()}
        self.changed_at: dict[str, float] = {}
        self.turned_away = 0
        """How often the shut door has refused someone since the hub started."""
        self._journal = journal
        self._runtime = runtime
        for switch in stored:
            self._apply(switch)
        # A restriction that the hub was started with wins over what was stored.
        if not settings.chat:
            self.modes["chat"] = "off"
        if settings.members_only:
            self.modes["members_only"] = "on"
        if not settings.anyone_organises:
            self.modes["organisers"] = "host"

    @property
    def members_only(self) -> bool:
        return self.modes["members_only"] == "on"

    @property
    def anyone_organises(self) -> bool:
        return self.modes["organisers"] == "anyone"

    @property
    def door_is_shut(self) -> bool:
        return self.modes["door"] == "shut"

    async def set(self, name: str, mode: str) -> str:
        if (mode := mode.strip().casefold()) not in MODES[name]:
            raise Refusal("bad_request", f"{name} can be {' or '.join(MODES[name])}")
        switch = Switch(name, mode, self._runtime.calendar_time())
        await self._journal.save(switch)
        self._apply(switch)
        return mode

    def check_member(self, is_member: bool) -> None:
        if self.members_only and not is_member:
            advice = "check how your name is spelled, or ask the host for a card"
            raise Refusal("not_allowed", f"only members can come in; {advice}")

    def check_door_is_open(self) -> None:
        if self.door_is_shut:
            self.turned_away += 1
            advice = "come back under your own, or ask the host to open it"
            raise Refusal("not_allowed", f"the host has shut the door to new names; {advice}")

    def _apply(self, switch: Switch) -> None:
        self.modes[switch.name], self.changed_at[switch.name] = switch.mode, switch.changed_at


def as_phrase(text: str) -> str:
    """The set phrase that was meant, whatever its letter case and its punctuation."""
    for phrase in PHRASES:
        if _letters(phrase) == _letters(text):
            return phrase
    raise Refusal("not_allowed", f"the host allows only these phrases: {' / '.join(PHRASES)}")


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))
