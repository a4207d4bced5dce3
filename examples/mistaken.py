"""A solution to the ice maze with one common mistake, to try `gridsolve stress` on."""

import heapq


def least_time(rows: list[str]) -> int:
    height, width = len(rows), len(rows[0])
    start_row = next(row for row in range(height) if "T" in rows[row])
    queue = [(0, start_row, rows[start_row].index("T"))]
    done: set[tuple[int, int]] = set()
    while queue:
        start_time, start_row, start_col = heapq.heappop(queue)
        if (start_row, start_col) in done:
            continue
        done.add((start_row, start_col))
        for down, right in (-1, 0), (1, 0), (0, -1), (0, 1):
            time, row, col = start_time, start_row, start_col
            while 0 <= row + down < height and 0 <= col + right < width:
                cell = rows[row + down][col + right]
                if cell == "E":
                    return time  # The mistake: a later slide may get there sooner.
                if cell == "R":
                    heapq.heappush(queue, (time, row, col))
                if cell in "RH":
                    break
                row, col = row + down, col + right
                time += 0 if cell == "T" else int(cell)
    return -1


if __name__ == "__main__":
    _, row_count = map(int, input().split())
    print(least_time([input() for _ in range(row_count)]))
