"""Holds docs/protocol.md to the hub's methods and the protocol's types, in both directions."""

import re
import typing
from pathlib import Path

import pytest

from kaboard.core.tables.events import CloseReason
from kaboard.hub import HOST_METHODS, METHODS
from kaboard.protocol.errors import Code
from kaboard.protocol.notifications import Notifications
from kaboard.protocol.tournaments import TournamentHeading
from tests.page_types import result_type

PAGE = (Path(__file__).parents[1] / "docs/protocol.md").read_text("utf-8")
ALL_METHODS = METHODS | HOST_METHODS
NOTIFICATIONS = typing.get_type_hints(Notifications)


def tables(heading):
    """Each table whose first column has this heading, as its rows of cells."""
    found = re.findall(rf"^\| {heading} \|.*\n.*\n((?:\|.*\n)+)", PAGE, re.MULTILINE)
    return [[row.split("|")[1:-1] for row in table.splitlines()] for table in found]


def names(text):
    """The names in backticks, each with its `?`. Those in brackets are values."""
    return {name + mark for name, mark in re.findall(r"`(\w+)`(\??)", re.sub(r"\(.*?\)", "", text))}


def first_column(table):
    return names(" ".join(row[0] for row in table))


def keys_by_type(annotation, found):
    if typing.is_typeddict(annotation):
        hints = typing.get_type_hints(annotation)
        optional = annotation.__optional_keys__
        found[annotation.__name__] = frozenset(key + "?" * (key in optional) for key in hints)
        inner = hints.values()
    else:
        inner = typing.get_args(annotation)
    for member in inner:
        keys_by_type(member, found)
    return found


RESULTS = [*map(result_type, ALL_METHODS.values()), *NOTIFICATIONS.values(), TournamentHeading]
SENT = keys_by_type(tuple[*RESULTS], {})
DESCRIBED = {
    *(frozenset(first_column(table)) for table in tables("Key")),
    *(frozenset(re.findall(r"\w+\??", keys)) for keys in re.findall(r"`\{([\w?,\s]+)\}`", PAGE)),
}


def descriptions_of(keys):
    """A type is described whole, or by what it adds to another."""
    return {keys, *(keys - other for other in SENT.values() if other < keys)}


def test_every_method_has_a_row_with_its_parameters():
    listed = {row[0].strip(" `"): names(row[1]) for table in tables("Method") for row in table}
    assert listed == {
        name: {parameter + "?" * (parameter not in method.required) for parameter in method.types}
        for name, method in ALL_METHODS.items()
    }


@pytest.mark.parametrize("name", sorted(SENT))
def test_every_type_has_its_keys_listed(name):
    assert descriptions_of(SENT[name]) & DESCRIBED, f"list {{{', '.join(sorted(SENT[name]))}}}"


def test_every_list_of_keys_is_that_of_a_type():
    assert DESCRIBED - set().union(*map(descriptions_of, SENT.values())) == set()


def test_every_notification_and_code_is_listed():
    assert [*map(first_column, tables("Notification"))] == [NOTIFICATIONS.keys()]
    assert [*map(first_column, tables("Code"))] == [{*typing.get_args(Code)}]
    assert names(PAGE) >= {*typing.get_args(CloseReason)}
