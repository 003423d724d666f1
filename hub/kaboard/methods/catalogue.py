"""Turns a typed function into an RPC method: its signature is the schema of its parameters."""

import inspect
import typing
from collections.abc import Callable
from dataclasses import dataclass
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar

from kaboard.wire import Refusal

Order = Literal["alone", "pipelined", "background"]
"""How a method shares its connection.

`alone` waits for earlier requests to be answered, and later ones wait for it. `pipelined` may start
behind others of its kind, so that they share a commit. `background` holds up nothing.
"""

_Handler = TypeVar("_Handler", bound=Callable[..., Any])
_Check = Callable[[dict[str, Any]], None]
_LARGEST_INTEGER = 2**53 - 1
_TYPE_NAMES = {
    int: "a whole number",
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
    types: dict[str, tuple[type, ...]]
    required: frozenset[str]

    def arguments(self, params: object) -> dict[str, Any]:
        if type(params) is not list or len(params) > 1 or (params and type(params[0]) is not dict):
            raise Refusal("bad_request", "params must be an array that holds one map")
        given: dict[str, Any] = params[0] if params else {}
        if self.first_check is not None:
            self.first_check(given)
        for name, value in given.items():
            kind = type(value)
            if kind not in self.types.get(name, ()) or not (kind is str or _is_well_formed(value)):
                raise Refusal("bad_request", self._complaint_about(name))
        if not given.keys() >= self.required:
            missing = ", ".join(sorted(self.required - given.keys()))
            raise Refusal("bad_request", f"{self.name} needs {missing}")
        return given

    def _complaint_about(self, name: object) -> str:
        if type(name) is str and name in self.types:
            wanted = (_TYPE_NAMES[kind] for kind in self.types[name] if kind is not NoneType)
            return f"{name} must be {' or '.join(wanted)}"
        known = f"no parameter {name!r:.40}" if type(name) is str else "only string keys"
        return f"{self.name} has {known}; it takes {', '.join(self.types) or 'no parameters'}"


class Catalogue(dict[str, Method]):
    def method(
        self, order: Order = "alone", *, needs_hello: bool = True, first_check: _Check | None = None
    ) -> Callable[[_Handler], _Handler]:
        """Register a function whose first parameter is the session."""

        def register(handler: _Handler) -> _Handler:
            _, *parameters = inspect.signature(handler).parameters.values()
            types = {parameter.name: _types_in(parameter.annotation) for parameter in parameters}
            required = frozenset(p.name for p in parameters if p.default is p.empty)
            name = handler.__name__
            self[name] = Method(name, handler, order, needs_hello, first_check, types, required)
            return handler

        return register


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
        return all(type(key) is str and type(item) in (int, str) for key, item in value.items())
    return True
