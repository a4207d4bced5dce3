"""Exits with 42 if standard input is a legal ice maze, byte for byte, and with 43 if not."""

import re
import sys


def require(is_true: object, what: str) -> None:
    if not is_true:
        print(f"expected {what}", file=sys.stderr)
        sys.exit(43)


header, _, board = sys.stdin.buffer.read().decode("latin-1").partition("\n")
require(re.fullmatch("[1-9][0-9]{0,2} [1-9][0-9]{0,2}", header), "two sides")
width, height = map(int, header.split())
require(2 <= width <= 500 and 2 <= height <= 500, "sides from 2 to 500")
rows = f"(?:[0-9RHTE]{{{width}}}\n){{{height}}}"
require(re.fullmatch(rows, board), f"{height} rows of {width} cells, and no more")
require(board.count("T") == 1 and board.count("E") == 1, "one T and one E")
sys.exit(42)
