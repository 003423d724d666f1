"""Compile the kernels for another system's Python, with a GCC that targets that system.

python csrc/build_cross.py x86_64-w64-mingw32-gcc WINDOWS_PYTHON INTO
"""

import argparse
import subprocess
import tempfile
from pathlib import Path

from build_kernels import GCC_FLAGS, SOURCES, bindings, c_files, kernel_names


def cross_build(name: str, compiler: str, python: Path, into: Path) -> Path:
    is_windows = (python / "python.exe").exists()
    target = into / f"_kaboard_{name}.{'pyd' if is_windows else 'so'}"
    headers = next(python.glob("include/**/Python.h")).parent
    includes = ["-isystem", headers, "-I", SOURCES / name, "-I", SOURCES]
    linking = ["-static", *python.glob("python3*.dll")] if is_windows else ["-fPIC"]
    with tempfile.TemporaryDirectory() as scratch:
        glue = Path(scratch, "glue.c")
        bindings(name).emit_c_code(str(glue))
        flags = [*GCC_FLAGS, "-Werror", "-shared", *includes]
        subprocess.run([compiler, *flags, glue, *c_files(name), *linking, "-o", target], check=True)
    return target


def main() -> None:
    parser = argparse.ArgumentParser(description="Build the kernels for another system.")
    parser.add_argument("compiler")
    parser.add_argument("python", type=Path, help="the folder that its Python is installed in")
    parser.add_argument("into", type=Path, help="the folder to put the modules in")
    arguments = parser.parse_args()
    for name in kernel_names():
        print(cross_build(name, arguments.compiler, arguments.python, arguments.into))


if __name__ == "__main__":
    main()
