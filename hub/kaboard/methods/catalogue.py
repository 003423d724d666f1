"""Turns a typed function into an RPC method: its signature is the schema of its parameters.

Methods come in groups. A group is a class that is given the parts of the hub that it uses.
"""

import inspect
import typing
from collections.abc import Callable
from dataclasses import dataclass, replace
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar

from kaboard.core.tables.table import Table
from kaboard.protocol.errors import Refusal

Order = Literal["alone", "pipelined", "background"]
"""How a method shares its connection.

`alone` waits for earlier requests to be answered, and later ones wait for it. `pipelined` may start
behind others of its kind, so that they share a commit, and its answer is held until that commit.
`background` holds up nothing.
"""

_Handler = TypeVar("_Handler", bound=Callable[..., Any])
_Check = Callable[[dict[str, Any]], None]
_LARGEST_INTEGER = 2**53 - 1
_NO_PARAMS: tuple[object, ...] = ([], {}, [[]])
_TYPE_NAMES = {
    int: "a whole number",
    float: "a decimal",
    bytes: "binary data",
    str: "a string",
    bool: "true or false",
    list: "a list of strings",
    dict: "a map of names to numbers or strings",
}


@dataclass(frozen=True)
class Method:
    name: str
    handler: Callable[..., Any]
    order: Order
    needs_hello: bool
    first_check: _Check | None
    takes_table: bool
    """Whether the number in `table` is to be turned into the table."""
    even_shelved: bool
    types: dict[str, tuple[type, ...]]
    required: frozenset[str]

    def arguments(self, params: object) -> dict[str, Any]:
        given: dict[str, Any] = {}
        if type(params) is list and len(params) == 1 and type(params[0]) is dict:
            given = params[0]
        elif params not in _NO_PARAMS:
            raise Refusal("bad_request", "params must be an array that holds one map")
        if self.first_check is not None:
            self.first_check(given)
        for name, value in given.items():
            kind = type(value)
            if kind not in self.types.get(name, ()) or not (kind is str or _is_well_formed(value)):
                given[name] = self._other_empty(name, value)
        if not given.keys() >= self.required:
            missing = ", ".join(sorted(self.required - given.keys()))
            raise Refusal("bad_request", f"{self.name} needs {missing}")
        return given

    def _other_empty(self, name: str, value: object) -> object:
        """Some languages, such as Lua, can't tell an empty map from an empty array."""
        for sent, meant in (([], dict), ({}, list)):
            if value == sent and meant in self.types.get(name, ()):
                return meant()
        raise Refusal("bad_request", self._complaint_about(name))

    def _complaint_about(self, name: object) -> str:
        if type(name) is str and name in self.types:
            wanted = (_TYPE_NAMES[kind] for kind in self.types[name] if kind is not NoneType)
            return f"{name} must be {' or '.join(wanted)}"
        known = f"no parameter {name!r:.40}" if type(name) is str else "only string keys"
        return f"{self.name} has {known}; it takes {', '.join(self.types) or 'no parameters'}"


def method(
    order: Order = "alone",
    *,
    needs_hello: bool = True,
    even_shelved: bool = False,
    first_check: _Check | None = None,
) -> Callable[[_Handler], _Handler]:
    """Marks a function of a group. It takes the caller first, and returns a value or awaitable."""

    def mark(handler: _Handler) -> _Handler:
        _group, _caller, *parameters = inspect.signature(handler).parameters.values()
        types = {parameter.name: _types_in(parameter.annotation) for parameter in parameters}
        if takes_table := Table in types.get("table", ()):
            types["table"] = tuple(int if kind is Table else kind for kind in types["table"])
        required = frozenset(p.name for p in parameters if p.default is p.empty)
        facts = (order, needs_hello, first_check, takes_table, even_shelved, types, required)
        vars(handler)["method"] = Method(handler.__name__, handler, *facts)
        return handler

    return mark


def catalogue(*groups: object) -> dict[str, Method]:
    """The methods of these groups by name. Given classes, they can be read but not called."""
    return {
        name: replace(member.method, handler=getattr(group, name))
        for group in groups
        for name, member in vars(group if isinstance(group, type) else type(group)).items()
        if hasattr(member, "method")
    }


def _types_in(annotation: Any) -> tuple[type, ...]:
    members = typing.get_args(annotation) if isinstance(annotation, UnionType) else (annotation,)
    return tuple(typing.get_origin(member) or member for member in members)


def _is_well_formed(value: Any) -> bool:
    kind = type(value)
    if kind is int:
        return bool(-_LARGEST_INTEGER <= value <= _LARGEST_INTEGER)
    if kind is list:
        return all(type(item) is str for item in value)
    if kind is dict:
        return all(type(k) is str and type(v) in (int, float, str) for k, v in value.items())
    return True
