"""The example games, which are not installed."""

from importlib.metadata import EntryPoint
from pathlib import Path

from examples.auction.kaboard_auction import Auction
from examples.boxes.kaboard_boxes import Boxes
from examples.hex.kaboard_hex import Hex
from examples.morris.kaboard_morris import Morris
from examples.tricks.kaboard_tricks import Tricks
from kaboard.registry import Registry
from tests.support.hub_process import TEST_PLUGINS, declare_plugins, environment

FOLDER = Path(__file__).parents[2] / "examples"
EXAMPLES = {game.name: game for game in (Hex(), Morris(), Boxes(), Tricks(), Auction())}


def install_examples(site):
    """Returns the folders that make them installed games, once they are on the path."""
    declare_plugins(site, {name: f"kaboard_{name}" for name in EXAMPLES})
    return [site, *(FOLDER / name for name in EXAMPLES)]


def install_test_game(site, name):
    """The same, for a test game that most hubs do without."""
    declare_plugins(site, {name: f"{name}_game"})
    return [site, TEST_PLUGINS]


def registry_with_examples(*test_games):
    modules = {name: f"examples.{name}.kaboard_{name}" for name in EXAMPLES}
    modules |= {name: f"tests.support.plugins.{name}_game" for name in test_games}
    return Registry(EntryPoint(name, module, "kaboard") for name, module in modules.items())


class EditableHex:
    """A copy of the example, installed for a hub that is started with `environment`."""

    def __init__(self, site):
        declare_plugins(site, {"hex": "kaboard_hex"})
        self.environment = environment(site)
        self._file = site / "kaboard_hex.py"
        self._file.write_bytes((FOLDER / "hex" / self._file.name).read_bytes())

    def edit(self, old, new):
        draft = self._file.with_suffix(".draft")
        draft.write_text(self._file.read_text().replace(old, new))
        draft.replace(self._file)
