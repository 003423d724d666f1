"""What the linters can't see of the project's shape."""

import ast
import functools
import graphlib
import subprocess
import sys
from pathlib import Path

from tests.page_types import FILE, page_types

ROOT = Path(__file__).parents[1]
EXTRAS = ["axe_playwright_python", "distributed", "pettingzoo", "playwright", "pyspiel"]


@functools.cache
def imports_by_module():
    """Every import of one of our modules, wherever it stands: in a function, or for types."""
    trees = {
        ".".join(path.relative_to(top).with_suffix("").parts).removesuffix(".__init__"): path
        for top in (ROOT / "hub", ROOT / "plugins", ROOT / "clients")
        for path in top.rglob("*.py")
    }

    def imported(node):
        if isinstance(node, ast.Import):
            return [alias.name for alias in node.names]
        if not isinstance(node, ast.ImportFrom):
            return []
        assert not node.level, "imports are absolute"
        inner = [f"{node.module}.{alias.name}" for alias in node.names]
        return [name if name in trees else node.module for name in inner]

    return {
        module: {n for node in ast.walk(ast.parse(path.read_bytes())) for n in imported(node)}
        & trees.keys()
        for module, path in trees.items()
    }


def imported_by(package):
    """The modules of ours, outside a package, that any module of it imports."""

    def is_inside(module):
        return f"{module}.".startswith(f"{package}.")

    imports = (names for module, names in imports_by_module().items() if is_inside(module))
    return {name for name in set().union(*imports) if not is_inside(name)}


def test_a_game_imports_only_the_api():
    games = [path.parent.name for path in ROOT.glob("plugins/*/__init__.py")]
    assert {name for game in games for name in imported_by(game)} == {"kaboard.api"}


def test_the_core_knows_no_message():
    of_protocol = {name for name in imported_by("kaboard.core") if "kaboard.protocol" in name}
    assert of_protocol == {"kaboard.protocol.errors", "kaboard.protocol.packing"}


def test_no_module_is_in_an_import_circle():
    imports = imports_by_module()
    assert "kaboard.core.assembly" in imports["kaboard.hub"]
    graphlib.TopologicalSorter(imports).prepare()


def test_the_pages_types_are_the_hubs():
    assert FILE.read_text("utf-8") == page_types(), "run: python -m tests.page_types"


def test_the_tests_are_collected_with_the_test_extra_alone():
    script = (
        f"import sys, pytest; sys.modules.update(dict.fromkeys({EXTRAS}));"
        "sys.exit(pytest.main(['--collect-only', '-qq', '-p', 'no:cacheprovider']))"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
