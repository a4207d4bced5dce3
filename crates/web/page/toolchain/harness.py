"""Runs the user's program in the page's Python, much as `python main.py` would."""

import gc
import importlib
import os
import signal
import sys
import threading
import traceback
import types

# Importing these takes longer than most runs.
COMMON_MODULES = "array bisect collections copy dataclasses functools heapq itertools math queue re string typing"


def prepare(file_name: str) -> None:
    """Makes the state that every run starts from."""
    for module in COMMON_MODULES.split():
        importlib.import_module(module)
    stdin = open(0, encoding="utf-8", closefd=False)
    stdout = open(1, "w", encoding="utf-8", closefd=False)
    stderr = open(2, "w", 1, "utf-8", "backslashreplace", closefd=False)
    vars(sys).update(stdin=stdin, stdout=stdout, stderr=stderr)
    vars(sys).update(__stdin__=stdin, __stdout__=stdout, __stderr__=stderr)
    sys.argv = [file_name]
    # The page sends this when the time is up. Unlike an exception, it cannot be caught.
    signal.signal(signal.SIGALRM, lambda *_: os._exit(1))
    # A browser has no threads. Solutions start one only to get a large stack.
    setattr(threading, "stack_size", lambda size=0: 0)
    setattr(threading.Thread, "start", run_in_place_of_a_thread)
    setattr(threading.Thread, "join", lambda thread, timeout=None: None)
    gc.collect()
    gc.freeze()


def run_in_place_of_a_thread(thread: threading.Thread) -> None:
    try:
        thread.run()
    except SystemExit:
        pass


def compiled() -> types.CodeType:
    with open(sys.argv[0], encoding="utf-8-sig") as file:
        return compile(file.read(), file.name, "exec")


def check() -> None:
    """Reports a syntax error as Clang would, with its column in bytes."""
    try:
        compiled()
    except SyntaxError as error:
        before = (error.text or "")[: max((error.offset or 1) - 1, 0)]
        place = f"{sys.argv[0]}:{error.lineno or 1}:{len(before.encode()) + 1}"
        sys.exit(f"{place}: error: {type(error).__name__}: {error.msg}")
    sys.exit(0)


def run() -> None:
    if random := sys.modules.get("random"):
        random.seed()
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    main.__file__ = sys.argv[0]
    try:
        exec(compiled(), vars(main))
    except SystemExit:
        raise
    except BaseException as error:
        without_this_frame = error.__traceback__ and error.__traceback__.tb_next
        traceback.print_exception(type(error), error, without_this_frame)
        sys.exit(1)
    sys.exit(0)
