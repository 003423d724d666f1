"""Writes the page's types for the protocol from the hub's own: python -m tests.page_types"""

import dataclasses
import functools
import operator
import re
import types
import typing
from collections.abc import Sequence
from pathlib import Path

from kaboard.api import Scene, Topic
from kaboard.core.promise import Promise
from kaboard.hub import HOST_METHODS, METHODS
from kaboard.protocol.notifications import Notifications
from kaboard.protocol.tournaments import TournamentHeading

FILE = Path(__file__).parents[1] / "clients/kaboard_web/page/js/protocol.d.ts"
_HEAD = "// Written by `python -m tests.page_types` from kaboard.protocol.\n"
_SIMPLE = {
    **dict.fromkeys((int, float), "number"),
    **dict.fromkeys((None, types.NoneType), "null"),
    str: "string",
    bool: "boolean",
    bytes: "Uint8Array",
    typing.Any: "any",
}


def result_type(method):
    returned = typing.get_type_hints(method.handler, include_extras=True)["return"]
    members = (
        typing.get_args(returned) if typing.get_origin(returned) is typing.Union else (returned,)
    )
    plain = (typing.get_args(m)[0] if typing.get_origin(m) is Promise else m for m in members)
    return functools.reduce(operator.or_, plain)


class Declarations(dict):
    def declare(self, name, fields):
        self[name] = ""
        lines = [
            f"  {key}{'?' * (typing.get_origin(kind) is typing.NotRequired)}: {self.spell(kind)};\n"
            for key, kind in fields.items()
        ]
        self[name] = f"type {name} = {{\n{''.join(lines)}}};\n"

    def spell(self, kind):
        origin, inner = typing.get_origin(kind), typing.get_args(kind)
        if origin is None and kind in _SIMPLE:
            return _SIMPLE[kind]
        if typing.is_typeddict(kind) or dataclasses.is_dataclass(kind):
            if kind.__name__ not in self:
                self.declare(kind.__name__, typing.get_type_hints(kind, include_extras=True))
            return kind.__name__
        if origin is typing.Literal:
            return " | ".join(f'"{v}"' if isinstance(v, str) else str(v).lower() for v in inner)
        if origin in (typing.Union, types.UnionType):
            return " | ".join(dict.fromkeys(map(self.spell, inner)))
        if origin in (list, Sequence):
            item = self.spell(inner[0])
            return f"({item})[]" if "|" in re.sub(r"\(.*\)|<.*>", "", item) else f"{item}[]"
        if origin is dict:
            return f"Record<string, {self.spell(inner[1])}>"
        return {typing.Annotated: inner[-1]}.get(origin) or self.spell(inner[0])


def page_types():
    declared, methods = Declarations(), METHODS | HOST_METHODS
    declared.declare("Results", {name: result_type(method) for name, method in methods.items()})
    for kind in (Scene, Topic, Notifications, TournamentHeading):
        declared.spell(kind)
    return "\n".join([_HEAD, *(text for _, text in sorted(declared.items()))])


if __name__ == "__main__":
    FILE.write_text(page_types(), "utf-8")
