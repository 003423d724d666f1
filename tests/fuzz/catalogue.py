"""The targets. Each is a module with these names:

- `check(data)`, which raises if the bytes show a fault;
- `SEEDS`, inputs to start from, and `WORDS`, pieces worth splicing in;
- optionally `mutate(data, rng)`, for changes that keep an input well formed.
"""

import importlib

TARGETS = (
    "moves",
    "records",
    "game_files",
    "starts",
    "class_lists",
    "zips",
    "bot_lines",
    "telnet",
    "keys",
    "commands",
    "rpc",
    "old_endings",
)


def load(name):
    return importlib.import_module(f"tests.fuzz.targets.{name}")
