"""The squares of a board, and sets of them as the bits of an integer.

A square's number is `row * stride + column`, so rising bits are in reading order.
"""

import functools
from collections.abc import Iterator, Sequence
from string import ascii_lowercase

SIZES = range(4, 20)
SYMBOLS = "xo"
EMPTY = "."
SMALL = 8
"""Boards up to this size fit one 64-bit word, and have this stride."""
LARGE_STRIDE = 20

_DIGITS_TO_SYMBOLS = bytes.maketrans(b"012", (EMPTY + SYMBOLS).encode())
_BITS_OF_BYTE = [[bit for bit in range(8) if byte >> bit & 1] for byte in range(256)]


class Board:
    def __init__(self, size: int) -> None:
        self.size = size
        self.stride = stride = SMALL if size <= SMALL else LARGE_STRIDE
        self.columns = tuple(ascii_lowercase[:size])
        self.rows = tuple(str(row + 1) for row in range(size))
        self.squares = {
            letter + number: row * stride + column
            for row, number in enumerate(self.rows)
            for column, letter in enumerate(self.columns)
        }
        self.names = {square: name for name, square in self.squares.items()}
        self.everywhere = sum(1 << square for square in self.names)
        first_column = sum(1 << row * stride for row in range(size))
        self.has_left = self.everywhere ^ first_column
        self.has_right = self.everywhere ^ first_column << size - 1
        self.blocks = [self.around(1 << square) for square in range(size * stride)]
        """The 3x3 block that each square is the middle of."""
        self.reaches = [self.around(block) for block in self.blocks]
        """The 5x5 block: where an explosion's chain can start."""
        self._names_by_byte = [self._name_table(low) for low in range(0, size * stride, 8)]
        self._row_slices = [slice(row * stride, row * stride + size) for row in range(size)]
        self._as_hex = f"0{size * stride}x"
        self._write_row = functools.cache(lambda xs, os: self._write_rows(xs, os)[0])

    def around(self, bits: int) -> int:
        """These squares and all that touch them."""
        wide = bits | bits << 1 & self.has_left | bits >> 1 & self.has_right
        return (wide | wide << self.stride | wide >> self.stride) & self.everywhere

    def name_all(self, bits: int) -> list[str]:
        """The names of these squares, in reading order."""
        tables = self._names_by_byte
        names: list[str] = []
        for place, byte in enumerate(bits.to_bytes(len(tables), "little")):
            if byte:
                names += tables[place][byte]
        return names

    def write(self, xs: int, os: int) -> list[str]:
        """The pieces as one string a row."""
        if self.stride == SMALL:  # a row is a byte
            size = self.size
            return [*map(self._write_row, xs.to_bytes(size, "little"), os.to_bytes(size, "little"))]
        return self._write_rows(xs, os)

    def _write_rows(self, xs: int, os: int) -> list[str]:
        # Binary digits read as hexadecimal give each square a digit of its own, without a loop.
        digits = format(int(f"{xs:b}", 16) | int(f"{os:b}", 16) << 1, self._as_hex)
        text = digits.encode().translate(_DIGITS_TO_SYMBOLS).decode()[::-1]
        return [text[row] for row in self._row_slices]

    def read(self, rows: Sequence[str], symbol: str) -> int:
        """The squares that hold `symbol`, in rows as `write` makes them."""
        cells = zip(self.names, "".join(rows), strict=False)
        return sum(1 << square for square, cell in cells if cell == symbol)

    def _name_table(self, lowest: int) -> list[tuple[str, ...]]:
        """For each value of the byte that starts at this square, the names of its set bits."""
        table: list[tuple[str, ...]] = [()]
        for square in range(lowest, lowest + 8):
            name = self.names.get(square)
            table += [(*names, name) for names in table] if name else table
        return table


board_of = functools.cache(Board)


def each_square(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


def nth_square(bits: int, n: int) -> int:
    """The square that has `n` others before it."""
    first = 0
    for byte in bits.to_bytes(bits.bit_length() // 8 + 1, "little"):
        found = _BITS_OF_BYTE[byte]
        if n < len(found):
            break
        n -= len(found)
        first += 8
    return first + found[n]
