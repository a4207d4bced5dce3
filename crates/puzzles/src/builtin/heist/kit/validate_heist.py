"""Exits with 42 if standard input is a legal heist, byte for byte, and with 43 if not."""

import re
import sys

LINES = iter(sys.stdin.buffer.read().decode("latin-1").split("\n"))
NUMBER = "[1-9][0-9]{0,2}"


def require(is_true: bool, what: str) -> None:
    if not is_true:
        print(f"expected {what}", file=sys.stderr)
        sys.exit(43)


def read(pattern: str, what: str) -> str:
    line = next(LINES, "")
    require(re.fullmatch(pattern, line) is not None, f"{what}: {line[:80]!r}")
    return line


cases = int(read(NUMBER, "the number of cases"))
require(cases <= 100, "at most 100 cases")
for _ in range(cases):
    height, width = map(int, read(f"{NUMBER} {NUMBER}", "two sides").split())
    require(2 <= height <= 100 and 2 <= width <= 100, "sides from 2 to 100")
    for _ in range(height):
        read(f"[.*$A-Za-z]{{{width}}}", f"a row of {width} cells")
    keys = read("0|[a-z]+", "keys or 0")
    require(len(set(keys)) == len(keys), "no key twice")
require(list(LINES) == [""], "the end, right after the last line end")
sys.exit(42)
