"""Exits with 42 if standard input obeys the problem's description, byte for byte, and with 43 if not."""

import json
import re
import sys
from collections import Counter
from collections.abc import Callable
from typing import Any, NoReturn

DESCRIPTION = json.loads("DESCRIPTION")
BOARD = DESCRIPTION["board"]

OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": lambda a, b: a + b,
    "-": lambda a, b: a - b,
    "*": lambda a, b: a * b,
    "/": lambda a, b: a // b if a * b >= 0 else -(-a // b),
    "^": lambda a, b: a**b,
}


def refuse(reason: str) -> NoReturn:
    print(reason, file=sys.stderr)
    sys.exit(43)


def value(bound: Any, numbers: list[int]) -> int:
    if "Number" in bound:
        return numbers[int(bound["Number"])]
    if "Operation" in bound:
        left, operator, right = bound["Operation"]
        return OPERATORS[operator](value(left, numbers), value(right, numbers))
    return int(bound.get("Constant", bound.get("Fixed")))


def check(what: str, found: int, ranges: Any, numbers: list[int]) -> None:
    if not any(value(a, numbers) <= found <= value(b, numbers) for a, b in ranges):
        refuse(f"{what} is out of its bounds: {found}")


def read_numbers(line: str, count: int) -> list[int]:
    words = line.split(" ") if line else []
    is_number = re.compile("0|-?[1-9][0-9]{0,18}").fullmatch
    if len(words) != count or not all(map(is_number, words)):
        refuse(f"expected {count} numbers: {line[:80]!r}")
    return [int(word) for word in words]


def read_row(line: str, cols: int) -> list[int]:
    if BOARD["spelling"] == "Numbers":
        return read_numbers(line, cols)
    cells = list(line) if BOARD["spelling"] == "Characters" else line.split(" ")
    if len(cells) != cols or any(len(cell) != 1 for cell in cells):
        refuse(f"expected {cols} cells: {line[:80]!r}")
    return [ord(cell) for cell in cells]


def check_board(board: list[list[int]], numbers: list[int]) -> None:
    counts = Counter(cell for row in board for cell in row)
    for cell in counts:
        check("a cell", cell, BOARD["cells"], numbers)
    for cell, ranges in BOARD["counts"]:
        check("the count of a cell", counts[cell], ranges, numbers)
    sides = [cell for row in board for cell in (row[0], row[-1])]
    regions = {
        "Border": board[0] + board[-1] + sides,
        "TopLeft": board[0][:1],
        "BottomRight": board[-1][-1:],
    }
    for region, cell in BOARD["fixed"]:
        if set(regions[region]) != {cell}:
            refuse(f"a wrong cell in the region {region}")


def read_case(lines: list[str]) -> None:
    numbers = [0] * len(DESCRIPTION["numbers"])
    board: list[list[int]] = []
    for line in DESCRIPTION["lines"]:
        if line == "Board":
            rows, cols = value(BOARD["rows"], numbers), value(BOARD["cols"], numbers)
            board = [read_row(lines.pop(), cols) for _ in range(rows)]
        else:
            indices = line["Numbers"]
            for index, found in zip(indices, read_numbers(lines.pop(), len(indices))):
                numbers[index] = found
    for number, found in zip(DESCRIPTION["numbers"], numbers):
        check(number["name"], found, number["range"], numbers)
    check_board(board, numbers)


def read_input(lines: list[str]) -> None:
    """Takes the lines from the end of the list."""
    cases = DESCRIPTION["cases"]
    if cases is None:
        read_case(lines)
        return
    count = 0
    if cases["end"] is None:
        [count] = read_numbers(lines.pop(), 1)
        for _ in range(count):
            read_case(lines)
    else:
        while lines[-1] != cases["end"]:
            read_case(lines)
            count += 1
        lines.pop()
    if not cases["count"]["start"] <= count <= cases["count"]["end"]:
        refuse(f"the number of cases is out of its bounds: {count}")


def main() -> None:
    lines = sys.stdin.buffer.read().decode(errors="replace").split("\n")[::-1]
    try:
        read_input(lines)
    except IndexError:
        refuse("the input ends too early")
    except ZeroDivisionError:
        refuse("a bound divides by 0")
    if lines != [""]:
        refuse("the input must end right after its last line end")
    sys.exit(42)


main()
