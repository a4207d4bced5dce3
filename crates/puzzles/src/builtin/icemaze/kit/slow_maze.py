"""Right, but slow: it tries every slide from every known stop again until nothing changes."""

width, height = map(int, input().split())
maze = {(r, c): cell for r in range(height) for c, cell in enumerate(input())}
start, goal = (next(pos for pos in maze if maze[pos] == cell) for cell in "TE")
maze[start] = "0"

best = {start: 0}
has_changed = True
while has_changed:
    has_changed = False
    for stop, since in list(best.items()):
        for dr, dc in (-1, 0), (1, 0), (0, -1), (0, 1):
            (r, c), time = stop, since
            while (ahead := maze.get((r + dr, c + dc), "H")).isdigit():
                r, c, time = r + dr, c + dc, time + int(ahead)
            end = goal if ahead == "E" else (r, c)
            if ahead != "H" and time < best.get(end, time + 1):
                best[end], has_changed = time, True
print(best.get(goal, -1))
