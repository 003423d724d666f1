"""The example games, which are not installed."""

from pathlib import Path

from examples.auction.kaboard_auction import Auction
from examples.boxes.kaboard_boxes import Boxes
from examples.hex.kaboard_hex import Hex
from examples.tricks.kaboard_tricks import Tricks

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
