"""Right, but slow: it looks at the whole building again until nothing changes."""


def documents(rows: list[str], keys: set[str]) -> int:
    height, width = len(rows), len(rows[0])
    reached: set[tuple[int, int]] = set()
    before = -1
    while len(reached) > before:
        before = len(reached)
        for r, row in enumerate(rows):
            for c, cell in enumerate(row):
                if cell == "*" or (cell.isupper() and cell.lower() not in keys):
                    continue
                around = [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]
                is_border = r in (0, height - 1) or c in (0, width - 1)
                if is_border or not reached.isdisjoint(around):
                    reached.add((r, c))
                    keys.add(cell)
    return sum(rows[r][c] == "$" for r, c in reached)


for _ in range(int(input())):
    plan = [input() for _ in range(int(input().split()[0]))]
    print(documents(plan, set(input())))
