"""Prints the public names that the manual shows: python -m tests.release.surface

A release saves that list as `surface.txt`, and later code must still have every name in it.
"""

import argparse
import dataclasses
import importlib
import inspect
import re
import typing
from pathlib import Path

import kaboard
from kaboard.api import Cell, Mark
from kaboard.computer.levels import LEVELS
from kaboard.hub import METHODS
from kaboard.protocol.errors import Code
from kaboard.settings import Limits, Settings
from kaboard_cli.main import COMMANDS
from kaboard_telnet.commands.catalogue import COMMANDS as TELNET_COMMANDS

PACKAGES = ["kaboard.api", "kaboard", "kaboard_sdk", "kaboard_kit", "kaboard_pettingzoo"]
ROOT = Path(__file__).parents[2]


def python_names(package):
    module = importlib.import_module(package)
    for name in module.__all__:
        value, path = getattr(module, name), f"python {package}.{name}"
        yield path
        if package == "kaboard" and hasattr(kaboard.api, name):
            continue
        if inspect.isfunction(value):
            yield from _parameters(path, value)
        elif inspect.isclass(value) and value.__module__.startswith("kaboard"):
            yield from _members(path, value)


def _members(path, kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith("kaboard")]
    names = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    if kind.__name__.endswith("Client"):
        names -= METHODS.keys()  # these are listed once, as `rpc`
    if "__init__" in names or hasattr(kind, "__struct_fields__"):
        yield from _parameters(path, kind)
    for name in sorted(name for name in names if not name.startswith("_")):
        member = getattr(kind, name, None)
        yield f"{path}.{name}{' abstract' * getattr(member, '__isabstractmethod__', False)}"
        if inspect.isfunction(member) or inspect.ismethod(member):
            yield from _parameters(f"{path}.{name}", member)


def _parameters(path, function):
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    for place, parameter in enumerate(parameters, start=1):
        if parameter.kind is parameter.VAR_KEYWORD:
            yield f"{path}(**)"
        else:
            where = "by name" if parameter.kind is parameter.KEYWORD_ONLY else place
            optional = ", optional" * (parameter.default is not parameter.empty)
            yield f"{path}({parameter.name}) {where}{optional}"


def _arguments(path, parser):
    yield path
    for action in parser._actions:
        if isinstance(action.choices, dict):
            for name, inner in action.choices.items():
                yield from _arguments(f"{path} {name}", inner)
        elif action.dest != "help":
            yield from (f"{path} {word}" for word in action.option_strings or [action.dest.upper()])


def everything_else():
    for command in COMMANDS:
        parser = argparse.ArgumentParser()
        importlib.import_module(f"kaboard_cli.{command.replace('-', '_')}").add_arguments(parser)
        yield from _arguments(f"command {command}", parser)
    for name, method in METHODS.items():
        yield f"rpc {name}"
        yield from (f"rpc {name} {p}{'?' * (p not in method.required)}" for p in method.types)
    yield from (f"error {code}" for code in typing.get_args(Code))
    yield from (f"telnet {name}" for name in TELNET_COMMANDS)
    yield from (f"level {level}" for level in LEVELS)
    yield from (f"setting {field.name}" for field in dataclasses.fields(Settings))
    yield from (f"setting limits.{field.name}" for field in dataclasses.fields(Limits))
    for kind, name in ((Cell, "role"), (Cell, "highlight"), (Mark, "spot")):
        yield from (f"scene {name} {v!r}" for v in typing.get_args(kind.__annotations__[name]))
    for game in map(kaboard.load_game, ("boomboom", "detonator")):
        yield from (f"option {game.name} {option.name}" for option in game.options)


def shown_in_the_manual(facts):
    """Those facts whose last two names stand on one page, with the very last one in code."""
    pages = [path.read_text("utf-8") for path in (ROOT / "README.md", *ROOT.glob("docs/*.md"))]
    code = [" ".join(re.findall("```.*?```|`[^`]+`", page, re.DOTALL)) for page in pages]
    words = [(_words(page.lower()), _words(part)) for page, part in zip(pages, code, strict=True)]
    for fact in facts:
        bare = re.sub(r"\).*| abstract$", "", fact)
        _, *owners, name = re.findall(r"[\w-]+", bare)
        owner = {each.lower() for each in owners[-1:] if each not in ("api", *PACKAGES)}
        if any(owner <= page and name in in_code for page, in_code in words):
            yield fact


def _words(text):
    return set(re.findall(r"[\w-]+", text))


if __name__ == "__main__":
    names = [fact for package in PACKAGES for fact in python_names(package)]
    print(*shown_in_the_manual([*names, *everything_else()]), sep="\n")
