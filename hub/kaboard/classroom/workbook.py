"""Reads the cells of an `.xlsx`, `.xls` or `.ods` file, in a process of its own.

The library lays a sheet out as one rectangle. A stray cell in a far corner would make it ask for
more memory than there is, which ends the process that asked.
"""

import io
import json
import subprocess
import sys

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_MEMORY_BYTES = 2**30
_SECONDS = 20
_MOST_CELLS = 1_000_000

Cells = list[list[str]]


def read_workbook(data: bytes) -> dict[str, Cells] | None:
    """The visible sheets that hold anything, by name. None if the file can't be read."""
    command = [sys.executable, "-P", __file__]
    try:
        done = subprocess.run(
            command, input=data, capture_output=True, timeout=_SECONDS, check=True
        )
    except subprocess.SubprocessError:
        return None
    sheets: dict[str, Cells] = json.loads(done.stdout)
    return sheets


def _main() -> None:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY_BYTES, _MEMORY_BYTES))
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    sheets, cells_left = {}, _MOST_CELLS
    for about in workbook.sheets_metadata:
        if about.visible == SheetVisibleEnum.Visible:
            sheet = workbook.get_sheet_by_name(about.name)
            if sheet.end is not None:
                cells_left -= (sheet.end[0] + 1) * (sheet.end[1] + 1)
                if cells_left < 0:
                    sys.exit("too many cells")
                rows = sheet.to_python(skip_empty_area=False)
                sheets[about.name] = [[*map(_as_text, row)] for row in rows]
    json.dump(sheets, sys.stdout)


def _as_text(cell: object) -> str:
    """A spreadsheet keeps class 7 as 7.0."""
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


if __name__ == "__main__":
    _main()
