"""The hatchling hook that adds the compiled kernels to a wheel, where there is a compiler."""

import runpy
import shutil
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class KernelHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._scratch = Path(tempfile.mkdtemp())
        builder = runpy.run_path(str(Path(self.root, "csrc", "build_kernels.py")))
        if not builder["compiler_works"]():
            self.app.display_warning("No C compiler found: the games will run in Python.")
            return
        build_data.update(pure_python=False, infer_tag=True)
        if version == "editable":
            # hatchling tags this wheel for any Python, so uv's cache would hand it to another.
            wheels = self.build_config.builder
            wheels.get_default_tag = wheels.get_best_matching_tag
        for name in builder["kernel_names"]():
            module = builder["build"](name, self._scratch)
            build_data["force_include"][str(module)] = module.name

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        shutil.rmtree(self._scratch)
