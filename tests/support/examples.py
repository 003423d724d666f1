"""The example games, which are not installed."""

from importlib.metadata import EntryPoint
from pathlib import Path

from examples.auction.kaboard_auction import Auction
from examples.boxes.kaboard_boxes import Boxes
from examples.hex.kaboard_hex import Hex
from examples.tricks.kaboard_tricks import Tricks
from kaboard.registry import Registry

FOLDER = Path(__file__).parents[2] / "examples"
EXAMPLES = {game.name: game for game in (Hex(), Boxes(), Tricks(), Auction())}


def install_examples(site):
    """Returns the folders that make them installed games, once they are on the path."""
    information = site / "examples-1.dist-info"
    information.mkdir(parents=True)
    (information / "METADATA").write_text("Name: examples\nVersion: 1\n")
    points = "".join(f"{name} = kaboard_{name}\n" for name in EXAMPLES)
    (information / "entry_points.txt").write_text(f"[kaboard]\n{points}")
    return [site, *(FOLDER / name for name in EXAMPLES)]


def registry_with_examples(*test_games):
    modules = {name: f"examples.{name}.kaboard_{name}" for name in EXAMPLES}
    modules |= {name: f"tests.support.plugins.{name}_game" for name in test_games}
    return Registry(EntryPoint(name, module, "kaboard") for name, module in modules.items())
