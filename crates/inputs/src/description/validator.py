"""Exits with 42 if standard input obeys the problem's description, byte for byte, and with 43 if not."""

import json
import re
import sys
from collections import Counter
from collections.abc import Callable
from typing import Any, NoReturn

DESCRIPTION = json.loads("DESCRIPTION")
FIELDS = DESCRIPTION["fields"]

OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": lambda a, b: a + b,
    "-": lambda a, b: a - b,
    "*": lambda a, b: a * b,
    "/": lambda a, b: a // b if a * b >= 0 else -(-a // b),
    "^": lambda a, b: a**b,
}

# The number of each field, by its index: its value, which choice it is, or its length.
Numbers = dict[int, int]


def refuse(reason: str) -> NoReturn:
    print(reason, file=sys.stderr)
    sys.exit(43)


def value(bound: Any, numbers: Numbers) -> int:
    if "Number" in bound:
        return numbers[bound["Number"]]
    if "Operation" in bound:
        left, operator, right = bound["Operation"]
        return OPERATORS[operator](value(left, numbers), value(right, numbers))
    return int(bound["Constant"])


def check(what: str, found: int, ranges: Any, numbers: Numbers) -> None:
    if not any(value(a, numbers) <= found <= value(b, numbers) for a, b in ranges):
        refuse(f"{what} is out of its bounds: {found}")


def split(line: str, count: int) -> list[str]:
    words = line.split(" ") if line else []
    if len(words) != count:
        refuse(f"expected {count} values: {line[:80]!r}")
    return words


def number(word: str) -> int:
    if not re.fullmatch("0|-?[1-9][0-9]{0,18}", word):
        refuse(f"expected a number: {word[:80]!r}")
    return int(word)


def number_of(field: int, word: str) -> int:
    kind = FIELDS[field]["kind"]
    if kind == "Number":
        return number(word)
    if word in kind.get("Choice", []):
        return int(kind["Choice"].index(word))
    if "Choice" in kind or not set(word) <= set(kind["Letters"]):
        refuse(f"{FIELDS[field]['name']} cannot be {word[:80]!r}")
    return len(word)


def check_fields(fields: list[int], numbers: Numbers) -> None:
    for field in fields:
        check(FIELDS[field]["name"], numbers[field], FIELDS[field]["range"], numbers)


def read_items(spec: Any, lines: list[str], numbers: Numbers) -> list[list[str]]:
    length, width = value(spec["length"], numbers), len(spec["item"])
    if length < 0:
        refuse(f"{spec['name']} cannot have {length} items")
    if not spec["is_one_line"]:
        return [split(lines.pop(), width) for _ in range(length)]
    words = split(lines.pop(), length * width)
    return [words[start : start + width] for start in range(0, len(words), width)]


def check_items(spec: Any, items: list[list[str]], numbers: Numbers) -> list[Numbers]:
    """Gives the numbers that a bound may name in each item."""
    fields = spec["item"]
    scopes = [
        {**numbers, **{it: number_of(it, word) for it, word in zip(fields, item)}}
        for item in items
    ]
    for scope in scopes:
        check_fields(fields, scope)
    identity = spec["place"] or range(len(fields))
    different = {tuple(item[at] for at in identity) for item in items}
    if spec["is_distinct"] and len(different) < len(items):
        refuse(f"{spec['name']} has an item twice")
    if spec["increasing"] is not None:
        keys = [scope[fields[spec["increasing"]]] for scope in scopes]
        if keys != sorted(set(keys)):
            refuse(f"{spec['name']} is not increasing")
    return scopes


def read_row(spelling: str, line: str, cols: int) -> list[int]:
    if spelling == "Numbers":
        return [number(word) for word in split(line, cols)]
    cells = list(line) if spelling == "Characters" else line.split(" ")
    if len(cells) != cols or any(len(cell) != 1 for cell in cells):
        refuse(f"expected {cols} cells: {line[:80]!r}")
    return [ord(cell) for cell in cells]


def read_layers(spec: Any, lines: list[str], numbers: Numbers) -> list[list[list[int]]]:
    count = value(spec["layers"] or {"Constant": 1}, numbers)
    rows, cols = value(spec["rows"], numbers), value(spec["cols"], numbers)
    if min(count, rows, cols) < 1:
        refuse("a board has no cells")
    layers = []
    for _ in range(count):
        layers.append(
            [read_row(spec["spelling"], lines.pop(), cols) for _ in range(rows)]
        )
        if spec["has_gaps"]:
            split(lines.pop(), 0)
    return layers


def check_board(
    spec: Any, layers: list[list[list[int]]], scopes: list[Numbers]
) -> None:
    """The first of the scopes is the case's own, and the others are its items'."""
    rows = [row for layer in layers for row in layer]
    counts = Counter(cell for row in rows for cell in row)
    for cell in counts:
        check("a cell", cell, spec["cells"], scopes[0])
    for cell, ranges in spec["counts"]:
        check("the count of a cell", counts[cell], ranges, scopes[0])
    sides = [cell for row in rows for cell in (row[0], row[-1])]
    regions = {
        "Border": [cell for layer in layers for cell in layer[0] + layer[-1]] + sides,
        "TopLeft": rows[0][:1],
        "BottomRight": rows[-1][-1:],
    }
    for region, cell in spec["fixed"]:
        if set(regions[region]) != {cell}:
            refuse(f"a wrong cell in the region {region}")
    for place, cell in spec["at"]:
        named = {line["Number"] for line in place if "Number" in line}
        for scope in (scope for scope in scopes if named <= scope.keys()):
            layer, row, col = (
                [0] + [value(it, scope) - spec["counted_from"] for it in place]
            )[-3:]
            is_inside = layer in range(len(layers)) and row in range(len(layers[0]))
            if not is_inside or col < 0 or layers[layer][row][col : col + 1] != [cell]:
                refuse("a wrong cell at a given place")


def read_case(lines: list[str]) -> None:
    numbers: Numbers = {}
    lists, boards = [], []
    for line in DESCRIPTION["lines"]:
        if "Board" in line:
            boards.append(
                read_layers(DESCRIPTION["boards"][line["Board"]], lines, numbers)
            )
        elif "List" in line:
            lists.append(read_items(DESCRIPTION["lists"][line["List"]], lines, numbers))
        else:
            words = split(lines.pop(), len(line["Fields"]))
            numbers.update(
                {it: number_of(it, word) for it, word in zip(line["Fields"], words)}
            )
    check_fields(list(numbers), numbers)
    scopes = [numbers]
    for spec, items in zip(DESCRIPTION["lists"], lists):
        scopes += check_items(spec, items, numbers)
    for spec, layers in zip(DESCRIPTION["boards"], boards):
        check_board(spec, layers, scopes)


def read_input(lines: list[str]) -> None:
    """Takes the lines from the end of the list."""
    cases = DESCRIPTION["cases"]
    if cases is None:
        read_case(lines)
        return
    ending, count = cases["ending"], 0
    wanted = number(lines.pop()) if ending == "Counted" else None
    end = ending["Line"] if isinstance(ending, dict) else None
    while count != wanted and lines[-1] != end and len(lines) > 1:
        read_case(lines)
        count += 1
    if wanted not in (None, count) or (end is not None and lines.pop() != end):
        refuse("the input ends too early")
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
