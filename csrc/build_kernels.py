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
FLAGS = ["/O2"] if sys.platform == "win32" else ["-std=c11", "-O3", "-Wall", "-Wextra"]
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-g", "-O1"]


def kernel_names() -> list[str]:
    return sorted(h.stem for h in SOURCES.glob("*/*.h") if h.stem == h.parent.name)


def compiler_works() -> bool:
    """Build an empty module, to tell a missing compiler from a mistake in our C."""
    probe = cffi.FFI()
    probe.set_source("_kaboard_probe", "")
    with tempfile.TemporaryDirectory() as scratch:
        try:
            probe.compile(tmpdir=scratch)
        except Exception:  # each platform's toolchain fails with an error of its own
            return False
    return True


def build(name: str, into: Path, extra_flags: Sequence[str] = ()) -> Path:
    folder = SOURCES / name
    ffi = cffi.FFI()
    ffi.cdef((folder / f"{name}.h").read_text(encoding="utf-8"))
    ffi.set_source(
        f"_kaboard_{name}",
        f'#include <stdint.h>\n#include "{name}.h"',
        sources=[str(source) for source in sorted(folder.glob("*.c"))],
        include_dirs=[str(folder), str(SOURCES)],
        extra_compile_args=[*FLAGS, *extra_flags],
        extra_link_args=list(extra_flags),
    )
    with tempfile.TemporaryDirectory() as scratch:
        built = Path(ffi.compile(tmpdir=scratch))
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
