"""forking.py SOURCE [ARGUMENT...]: runs the source in a fork of this interpreter, once for each request.

`helper/forking.rs` has the messages.
"""

import _thread
import atexit
import gc
import os
import sys

# These are slow to import, and have no state that a fork could spoil. `random` seeds each copy anew.
USUAL = """bisect collections copy decimal fractions functools heapq itertools math queue random re
string threading typing"""


def import_usual(names: "tuple[str, ...]") -> None:
    """Gives up if a file of the user's could take the place of a module."""
    path, loaded = sys.path[:], set(sys.modules)
    own = os.environ.get("PYTHONPATH", "").split(os.pathsep)
    sys.path[:] = [folder for folder in path if folder not in own]
    for name in set(USUAL.split()).intersection(names):
        __import__(name)
    for name in set(sys.modules) - loaded:
        for stem in (os.path.join(folder, name) for folder in own):
            if os.path.exists(stem + ".py") or os.path.isdir(stem):
                os._exit(0)
    sys.path[:] = path


def serve(channel: int) -> "list[str]":
    """Returns only in a copy, with its arguments."""
    while True:
        request = os.read(channel, 1024)
        if not request:
            os._exit(0)
        copy = os.fork()
        if copy == 0:
            os.close(channel)
            return request.decode().split("\0")[:-1]
        _, status, usage = os.wait4(copy, 0)
        micros = (usage.ru_utime + usage.ru_stime) * 1e6
        os.write(channel, b"%d %d %d" % (status, micros, usage.ru_maxrss))


def end_quickly(exit_code: int, exit_handlers: int) -> None:
    """Skips taking the interpreter apart, which costs more than a run, unless that would run code."""
    has_finalisers = any(
        hasattr(kind, "__del__") for kind in set(map(type, gc.get_objects()))
    )
    if not (has_finalisers or _thread._count() or atexit._ncallbacks() > exit_handlers):
        for stream in (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__):
            if stream and not getattr(stream, "closed", False):
                stream.flush()
        os._exit(exit_code)


source = sys.argv[1]
with open(source, "rb") as file:
    code = compile(file.read(), source, "exec")
import_usual(code.co_names)
# The collector then leaves these objects alone, so a copy need not copy their pages. PyPy fails
# here, and so is never forked.
gc.freeze()
exit_handlers = atexit._ncallbacks()
sys.argv[:] = [source, *serve(int(os.environ.pop("GRIDSOLVE_FORK")))]
main = type(sys)("__main__")
vars(main).update(__file__=source, __builtins__=sys.modules["builtins"])
sys.modules["__main__"] = main
try:
    exec(code, vars(main))
except SystemExit as request:
    if request.code is None or isinstance(request.code, int):
        end_quickly(request.code or 0, exit_handlers)
    raise
except Exception as error:
    # Its traceback must not have our own frame.
    error.with_traceback(error.__traceback__ and error.__traceback__.tb_next)
    sys.excepthook(type(error), error, error.__traceback__)
    end_quickly(1, exit_handlers)
    sys.exit(1)
end_quickly(0, exit_handlers)
