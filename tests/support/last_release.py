"""The last release's source, taken from the repository's history."""

import io
import os
import subprocess
import tarfile
from pathlib import Path

import pytest

RELEASE = "49526d3"
ROOT = Path(__file__).parents[2]
SOURCES = ["hub", "plugins", "clients"]


def environment_of_release(folder):
    """Unpacks it there. With the result, `python -m kaboard_cli` is the released one."""
    try:
        archive = subprocess.check_output(["git", "archive", RELEASE, *SOURCES], cwd=ROOT)
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("needs git, and a clone with its history")
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extraction_filter = getattr(tarfile, "data_filter", None)
        files.extractall(folder)
    paths = os.pathsep.join(str(folder / source) for source in SOURCES)
    return os.environ | {"PYTHONPATH": paths, "KABOARD_PURE_PYTHON": "1"}
