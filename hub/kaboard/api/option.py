"""Choices that are made before a game starts, such as the size of the board."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from kaboard.api.errors import BadOption

Options = Mapping[str, Any]
_DECIMAL = re.compile(r"-?[0-9]+(\.[0-9]+)?")


@dataclass(frozen=True)
class Option:
    name: str
    default: int | str
    values: range | tuple[int, ...] | tuple[str, ...]
    help: str = ""
    _: KW_ONLY
    omit_default: bool = False
    """Leave it out of states and records while at its default, for copies of the game that were
    installed before the option was added."""
    advanced: bool = False
    """Fold it away in the page's form."""

    def __post_init__(self) -> None:
        _check(self, self.default)


def complete_options(known: Sequence[Option], chosen: Options) -> dict[str, Any]:
    """Check the chosen values, and fill in the default of every other option."""
    chosen = {name: _checked(_named(known, name), value) for name, value in chosen.items()}
    return {option.name: chosen.get(option.name, option.default) for option in known}


def read_options(known: Sequence[Option], words: Iterable[str]) -> dict[str, Any]:
    """Read `key=value` words, in any letter case, into complete options."""
    return complete_options(known, read_chosen(known, words))


def read_chosen(known: Sequence[Option], words: Iterable[str]) -> dict[str, Any]:
    """Only the options that `key=value` words name."""
    chosen: dict[str, int | str] = {}
    for word in words:
        name, equals, text = (part.strip() for part in word.partition("="))
        if not equals:
            raise BadOption(f"write an option as key=value, not {word!r:.40}")
        option = _named(known, _spelled(name, (option.name for option in known)))
        value = _read_value(option, text)
        if chosen.setdefault(option.name, value) != value:
            raise BadOption(f"{option.name} is given twice, with different values")
        _check(option, value)
    return chosen


def stated_options(known: Sequence[Option], options: Options) -> dict[str, Any]:
    """The options as states and records give them."""
    omitted = {(option.name, option.default) for option in known if option.omit_default}
    return {name: value for name, value in options.items() if (name, value) not in omitted}


def _named(known: Sequence[Option], name: str) -> Option:
    for option in known:
        if option.name == name:
            return option
    names = ", ".join(option.name for option in known) or "none"
    raise BadOption(f"there is no option {name!r:.40}; this game has {names}")


def _read_value(option: Option, text: str) -> int | str:
    if isinstance(option.default, str):
        return _spelled(text, map(str, option.values))
    return int(text) if re.fullmatch(r"[+-]?[0-9]{1,18}", text) else text


def _spelled(text: str, spellings: Iterable[str]) -> str:
    alike = [spelling for spelling in spellings if spelling.casefold() == text.casefold()]
    return alike[0] if len(alike) == 1 else text


def _checked(option: Option, value: object) -> object:
    """A decimal is offered as a string, such as "6.5", and may be given as the number."""
    if isinstance(option.default, str) and type(value) in (int, float):
        texts = (text for text in map(str, option.values) if _DECIMAL.fullmatch(text))
        value = next((text for text in texts if float(text) == value), value)
    _check(option, value)
    return value


def _check(option: Option, value: object) -> None:
    # The exact type is compared because True == 1 and 8.0 == 8.
    if type(value) is not type(option.default) or value not in option.values:
        raise BadOption(f"{option.name} must be {_allowed(option)}, not {value!r:.40}")


def _allowed(option: Option) -> str:
    if isinstance(option.values, range) and option.values.step == 1:
        return f"a whole number from {option.values[0]} to {option.values[-1]}"
    *others, final = map(str, option.values)
    return f"{', '.join(others)} or {final}" if others else final
