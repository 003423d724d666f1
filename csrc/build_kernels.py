"""Compile each folder here into a cffi module: `boomboom/` becomes `_kaboard_boomboom`.

A folder holds any number of `.c` files and one header of its own name, which lists what Python
may call. cffi parses that header, so it has no `#include` and no include guard.
"""

import argparse
import shutil
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import cffi

SOURCES = Path(__file__).resolve().parent
GCC_FLAGS = ["-std=c11", "-O3", "-Wall", "-Wextra"]
FLAGS = ["/std:c11", "/O2"] if sys.platform == "win32" else GCC_FLAGS
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-g1", "-O1"]


def kernel_names() -> list[str]:
    return sorted(h.stem for h in SOURCES.glob("*/*.h") if h.stem == h.parent.name)


def c_files(name: str) -> list[Path]:
    return sorted((SOURCES / name).glob("*.c"))


def bindings(name: str, extra_flags: Sequence[str] = ()) -> cffi.FFI:
    folder = SOURCES / name
    ffi = cffi.FFI()
    ffi.cdef((folder / f"{name}.h").read_text(encoding="utf-8"))
    ffi.set_source(
        f"_kaboard_{name}",
        f'#include <stdint.h>\n#include "{name}.h"',
        sources=[str(source) for source in c_files(name)],
        include_dirs=[str(folder), str(SOURCES)],
        extra_compile_args=[*FLAGS, *extra_flags],
        extra_link_args=list(extra_flags),
    )
    return ffi


def build(name: str, into: Path, extra_flags: Sequence[str] = ()) -> Path:
    with tempfile.TemporaryDirectory() as scratch:
        built = Path(bindings(name, extra_flags).compile(tmpdir=scratch))
        target = into / built.name
        into.mkdir(parents=True, exist_ok=True)
        target.unlink(missing_ok=True)  # writing over a loaded library would crash its users
        shutil.copy(built, target)
    return target


def main() -> None:
    parser = argparse.ArgumentParser(description="Build the kernels, with warnings as errors.")
    parser.add_argument("into", type=Path, help="the folder to put the modules in")
    parser.add_argument("names", nargs="*", default=kernel_names())
    parser.add_argument("--sanitize", action="store_true", help="add ASan and UBSan")
    arguments = parser.parse_args()
    flags = ["-Werror", *(SANITIZERS if arguments.sanitize else [])]
    for name in arguments.names:
        print(build(name, arguments.into, flags))


if __name__ == "__main__":
    main()
