"""Choices that are made before a game starts, such as the size of the board."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from kaboard.errors import BadOption

Options = Mapping[str, Any]
MAX_TEXT_LENGTH = 2000
"""The longest value of an option that takes any text."""

_QUOTES = "\"'“”"
_WORD = re.compile(rf"[^ ,=]+=[{_QUOTES}][^{_QUOTES}]*[{_QUOTES}]|[^ ,]+")
_DECIMAL = re.compile(r"-?[0-9]+(\.[0-9]+)?")


@dataclass(frozen=True)
class Option:
    name: str
    default: int | str
    values: range | tuple[int, ...] | tuple[str, ...]
    help: str = ""
    _: KW_ONLY
    was: int | str | None = None
    """The value for a stored table, record or exercise that lacks the option, if not the default.

    Set it when you correct a default, so that old games replay as they were played.
    """
    advanced: bool = False
    """Fold it away in the page's form."""
    parse: Callable[[str], str] | None = None
    """Lets the option take any text, for which `values` are then only suggestions.

    It returns the one right spelling of what was typed, or raises `BadOption`.
    """

    def __post_init__(self) -> None:
        for value in self.default, self.default if self.was is None else self.was:
            _check_listed(self, value)


def complete_options(known: Sequence[Option], chosen: Options) -> dict[str, Any]:
    """For a new game: check the chosen values, and give every other option its default."""
    chosen = {name: _checked(_named(known, name), value) for name, value in chosen.items()}
    return {option.name: chosen.get(option.name, option.default) for option in known}


def stored_options(known: Sequence[Option], stored: Options) -> dict[str, Any]:
    """For a game that was played earlier: an option that it lacks gets the value it had then."""
    earlier = {option.name: option.was for option in known if option.was is not None}
    return complete_options(known, {**earlier, **stored})


def read_chosen(known: Sequence[Option], words: Iterable[str]) -> dict[str, Any]:
    """Only the options that `key=value` words name."""
    chosen: dict[str, Any] = {}
    for word in words:
        name, equals, text = (part.strip() for part in word.partition("="))
        if not equals:
            raise BadOption(f"write an option as key=value, not {word!r:.40}")
        option = _named(known, _spelled(name, (option.name for option in known)))
        value = _checked(option, _read_value(option, text.strip(_QUOTES)))
        if chosen.setdefault(option.name, value) != value:
            raise BadOption(f"{option.name} is given twice, with different values")
    return chosen


def changed_options(known: Sequence[Option], options: Options) -> dict[str, Any]:
    """The options that differ from their defaults, which are all that a heading needs."""
    usual = {option.name: option.default for option in known}
    return {name: value for name, value in options.items() if value != usual.get(name)}


def write_options(options: Options) -> str:
    """As `key=value` words. A value with spaces goes in quotes."""
    return " ".join(
        f'{name}="{value}"' if " " in str(value) else f"{name}={value}"
        for name, value in options.items()
    )


def split_words(text: str) -> list[str]:
    """Split a line at spaces and commas, but keep `key = "a value"` together as one word."""
    return _WORD.findall(re.sub(" ?= ?", "=", " ".join(text.split())))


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
    if option.parse and type(value) in (str, int, float) and value not in option.values:
        if len(text := " ".join(str(value).split())) > MAX_TEXT_LENGTH:
            raise BadOption(f"{option.name} has at most {MAX_TEXT_LENGTH} characters")
        return text if text in option.values else option.parse(text)
    if isinstance(option.default, str) and type(value) in (int, float):
        texts = (text for text in map(str, option.values) if _DECIMAL.fullmatch(text))
        value = next((text for text in texts if float(text) == value), value)
    _check_listed(option, value)
    return value


def _check_listed(option: Option, value: object) -> None:
    # The exact type is compared because True == 1 and 8.0 == 8.
    if type(value) is not type(option.default) or value not in option.values:
        raise BadOption(f"{option.name} must be {_allowed(option)}, not {value!r:.40}")


def _allowed(option: Option) -> str:
    if isinstance(option.values, range) and option.values.step == 1:
        return f"a whole number from {option.values[0]} to {option.values[-1]}"
    *others, final = map(str, option.values)
    return f"{', '.join(others)} or {final}" if others else final
