"""Stands before a Python program that has probes in it. `mod.rs` says what they do."""

import os as gridsolve_os

with open("gridsolve-orders") as gridsolve_file:
    gridsolve_orders = [int(word) for word in gridsolve_file.read().split()]
# With a file left, a fork would take the interpreter apart at its end.
del gridsolve_file
gridsolve_chosen = [0] * 4096
for gridsolve_at in range(4, len(gridsolve_orders), 2):
    gridsolve_chosen[gridsolve_orders[gridsolve_at]] = gridsolve_orders[
        gridsolve_at + 1
    ]
gridsolve_rounds, gridsolve_next_report = 0, 256
gridsolve_entered: "dict[int, int]" = {}
gridsolve_seen: "dict[int, int]" = {}
gridsolve_counts = [0] * 4096
if gridsolve_os.path.exists("gridsolve-samples"):
    import faulthandler as gridsolve_sampler

    gridsolve_sampler.dump_traceback_later(0.03, repeat=True)


# The program may give a built-in name to something of its own, so these functions use none.
def gridsolve_report() -> None:
    doubling, endless = gridsolve_rounds.bit_length() - 1, -1
    if doubling == gridsolve_orders[0]:
        gridsolve_os._exit(97)
    if doubling == gridsolve_orders[1]:
        gridsolve_chosen[:] = [0] * 4096
    counted = b""
    for loop, seen in () if gridsolve_orders[0] else gridsolve_seen.items():
        counted += b" %d:%d" % (loop, gridsolve_counts[loop])
        gridsolve_counts[loop] = 0
        entered = gridsolve_entered[loop]
        goes_on = entered < gridsolve_rounds // 4 and seen > gridsolve_rounds // 4 * 3
        if goes_on and entered > gridsolve_entered.get(endless, -1):
            endless = loop
    gridsolve_os.write(
        2, b"\ngridsolve-rounds %d %d%s\n" % (doubling, endless, counted)
    )


def gridsolve_enter(loop: int) -> None:
    gridsolve_entered[loop] = gridsolve_rounds


def gridsolve_round(loop: int) -> None:
    global gridsolve_rounds, gridsolve_next_report
    gridsolve_seen[loop] = gridsolve_rounds = gridsolve_rounds + 1
    gridsolve_counts[loop] += 1
    if gridsolve_rounds == gridsolve_next_report:
        gridsolve_next_report *= 2
        gridsolve_report()
