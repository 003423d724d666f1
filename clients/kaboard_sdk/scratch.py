"""This process's one temporary folder, for unpacked zips and for bots' private copies."""

import atexit
import functools
import os
import sys
import tempfile
from pathlib import Path

from kaboard.system.confinement import remove_tree


@functools.cache
def scratch_folder() -> Path:
    parent = Path(tempfile.gettempdir())
    if sys.platform == "linux" and os.statvfs(parent).f_flag & os.ST_NOEXEC:
        import platformdirs  # compiled bots couldn't run there

        parent = platformdirs.user_cache_path("kaboard", appauthor=False, ensure_exists=True)
    folder = Path(tempfile.mkdtemp(prefix="kaboard-", dir=parent)).resolve()
    atexit.register(remove_tree, folder)
    return folder


def new_scratch_folder() -> Path:
    return Path(tempfile.mkdtemp(prefix="", dir=scratch_folder()))
