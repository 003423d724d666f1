"""The libraries of the openspiel extra, each loaded only when it is needed."""

import importlib
from typing import Any

from kaboard.api import KaboardError


def library(name: str) -> Any:
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError as error:
        advice = "install kaboard again with its openspiel extra"
        raise KaboardError(f"this needs the package {error.name}: {advice}") from None
