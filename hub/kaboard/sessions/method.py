"""Turns a typed function into an RPC method. Its signature is the schema of its parameters."""

import functools
import inspect
import operator
import typing
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar

import msgspec

from kaboard.core.tables.table import Table
from kaboard.protocol.errors import Refusal

Role = Literal["stranger", "onlooker", "player", "host"]
"""A stranger has not yet called `hello`, `look_on` or `console`."""

PLAYERS: frozenset[Role] = frozenset({"player"})
ONLOOKERS: frozenset[Role] = frozenset({"onlooker"})
STRANGERS: frozenset[Role] = frozenset({"stranger"})
HOST: frozenset[Role] = frozenset({"host"})
GUESTS = STRANGERS | ONLOOKERS | PLAYERS
EVERYONE = GUESTS | HOST

Order = Literal["alone", "pipelined", "background"]
"""How a method shares its connection.

`alone` waits for earlier requests to be answered, and later ones wait for it. `pipelined` may start
behind others of its kind, so that they share a commit, and its answer is held until that commit.
`background` holds up nothing.
"""

_Handler = TypeVar("_Handler", bound=Callable[..., Any])
_Check = Callable[[dict[str, Any]], None]
_SafeInteger = Annotated[int, msgspec.Meta(gt=-(2**53), lt=2**53)]
"""One that JavaScript and SQLite both hold exactly."""
_NO_PARAMS: tuple[object, ...] = ([], {}, [[]])
_TYPE_NAMES = {
    int: "a whole number",
    float: "a decimal",
    bytes: "binary data",
    str: "a string",
    list[str]: "a list of strings",
    list[int]: "a list of whole numbers",
    dict: "a map of names to numbers or strings",
}


@dataclass(frozen=True, slots=True)
class Method:
    name: str
    handler: Callable[..., Any]
    open_to: frozenset[Role]
    order: Order
    first_check: _Check | None
    table_index: int | None
    """Which argument, if any, is a table's number that the session turns into the table."""
    even_suspended: bool
    types: dict[str, Any]
    """Each parameter's type on the wire."""
    required: frozenset[str]
    params_type: type[msgspec.Struct]

    def arguments(self, params: object) -> tuple[Any, ...]:
        """A request's `params` as the handler's arguments, in order."""
        given = params[0] if type(params) is list and len(params) == 1 else None
        try:
            decoded = _convert(given, self.params_type)
        except msgspec.ValidationError:
            decoded = _convert(self._mended(params), self.params_type)
        else:
            if self.first_check is not None:
                self.first_check(msgspec.structs.asdict(decoded))
        return msgspec.structs.astuple(decoded)

    def _mended(self, params: object) -> dict[str, Any]:
        """Accept the other spellings of nothing, or else say plainly what is wrong."""
        given: dict[str, Any] = {}
        if type(params) is list and len(params) == 1 and type(params[0]) is dict:
            given = params[0]
        elif params not in _NO_PARAMS:
            raise Refusal("bad_request", "params must be an array that holds one map")
        if self.first_check is not None:
            self.first_check(given)
        optional = self.types.keys() - self.required
        mended = {
            name: self._mended_value(name, value)
            for name, value in given.items()
            if not (value is None and name in optional)
        }
        if missing := sorted(self.required - mended.keys()):
            raise Refusal("bad_request", f"{self.name} needs {', '.join(missing)}")
        return mended

    def _mended_value(self, name: object, value: object) -> object:
        if type(name) is not str or name not in self.types:
            fault = f"no parameter {name!r:.40}" if type(name) is str else "only string keys"
            takes = ", ".join(self.types) or "no parameters"
            raise Refusal("bad_request", f"{self.name} has {fault}; it takes {takes}")
        # Some languages, such as Lua, can't tell an empty map from an empty array.
        for spelling in ([], {}) if value in ([], {}) else (value,):
            try:
                return _convert(spelling, _bounded(self.types[name]))
            except msgspec.ValidationError:
                pass
        raise Refusal("bad_request", f"{name} must be {_in_words(self.types[name])}")


def method(
    open_to: frozenset[Role] = PLAYERS,
    *,
    order: Order = "alone",
    even_suspended: bool = False,
    first_check: _Check | None = None,
) -> Callable[[_Handler], _Handler]:
    """Marks a function of a class as a method. It takes the caller's session first.

    It returns a result or an awaitable of one. A parameter `table: Table` is sent as a number, and
    an optional parameter that is sent as null gets its default.
    """

    def mark(handler: _Handler) -> _Handler:
        _self, _caller, *parameters = inspect.signature(handler).parameters.values()
        types = {p.name: _replaced(p.annotation, Table, int) for p in parameters}
        fields: list[Any] = [
            (p.name, _bounded(types[p.name]), *([] if p.default is p.empty else [p.default]))
            for p in parameters
        ]
        params = msgspec.defstruct(handler.__name__, fields, forbid_unknown_fields=True)
        tables = (i for i, p in enumerate(parameters) if Table in _members(p.annotation))
        vars(handler)["method"] = Method(
            name=handler.__name__,
            handler=handler,
            open_to=open_to,
            order=order,
            first_check=first_check,
            table_index=next(tables, None),
            even_suspended=even_suspended,
            types=types,
            required=frozenset(p.name for p in parameters if p.default is p.empty),
            params_type=params,
        )
        return handler

    return mark


def methods_of(groups: Collection[object], open_to: frozenset[Role]) -> dict[str, Method]:
    """The methods that any of these roles may call. Those of classes can be read but not called."""
    return {
        name: replace(member.method, handler=getattr(group, name))
        for group in groups
        for name, member in vars(group if isinstance(group, type) else type(group)).items()
        if hasattr(member, "method") and member.method.open_to & open_to
    }


# Without `builtin_types`, a string would be taken for binary data in base64.
_convert = functools.partial(msgspec.convert, builtin_types=(bytes,))


def _members(annotation: Any) -> tuple[Any, ...]:
    is_union = typing.get_origin(annotation) in (UnionType, typing.Union)
    return typing.get_args(annotation) if is_union else (annotation,)


def _replaced(annotation: Any, old: Any, new: Any) -> Any:
    return functools.reduce(operator.or_, (new if it is old else it for it in _members(annotation)))


def _bounded(annotation: Any) -> Any:
    return _replaced(annotation, int, _SafeInteger)


def _in_words(annotation: Any) -> str:
    words: list[str] = []
    for member in _members(annotation):
        if typing.get_origin(member) is Literal:
            words += typing.get_args(member)
        elif member is bool:
            words += ["true", "false"]
        elif member is not NoneType:
            words.append(_TYPE_NAMES.get(member) or _TYPE_NAMES[typing.get_origin(member)])
    return " or ".join(filter(None, [", ".join(words[:-1]), words[-1]]))
