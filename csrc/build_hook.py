"""The hatchling hook that adds the compiled kernels to a wheel, where they can be built."""

import os
import runpy
import shutil
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class KernelHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._scratch = Path(tempfile.mkdtemp())
        if not (modules := self._build_kernels()):
            return
        build_data.update(pure_python=False, infer_tag=True)
        if version == "editable":
            # hatchling tags this wheel for any Python, so uv's cache would hand it to another.
            wheels = self.build_config.builder
            wheels.get_default_tag = wheels.get_best_matching_tag
        build_data["force_include"].update({str(module): module.name for module in modules})

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        shutil.rmtree(self._scratch)

    def _build_kernels(self) -> list[Path]:
        builder = runpy.run_path(str(Path(self.root, "csrc", "build_kernels.py")))
        modules = []
        for name in builder["kernel_names"]():
            try:
                modules.append(builder["build"](name, self._scratch))
            except Exception as error:  # each platform's toolchain fails with an error of its own
                if os.environ.get("KABOARD_REQUIRE_C"):
                    raise
                self.app.display_warning(f"{name} will run in Python: no C was built ({error})")
        return modules
