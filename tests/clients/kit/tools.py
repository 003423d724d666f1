"""What the tests of the kit, the examples and the extras share."""

import re
import subprocess
import sys
import zipfile
from importlib.util import find_spec
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]


def need_extra(extra, module):
    """Skips the test that calls it, or a whole module if called before its other imports."""
    if find_spec(module) is None:
        reason = f'needs the {extra} extra: pip install -e ".[{extra}]"'
        pytest.skip(reason, allow_module_level=True)


def python(*words, **options):
    command = [sys.executable, *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True, timeout=240, **options)


def install(project, site):
    """Build a project's wheel and unpack it, as pip would, but with no network."""
    built = python("-m", "hatchling", "build", "--target", "wheel", "-d", site, cwd=project)
    assert built.returncode == 0, built.stderr
    (wheel,) = site.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site)
    return site


def code_blocks(page, language="python"):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)
