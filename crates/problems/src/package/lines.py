"""lines.py INPUT ANSWER: exits with 42 if standard input has the answer's lines, else with 43.

White space counts, except at the end of a line or of the output.
"""

import sys
from pathlib import Path


def lines(text: bytes) -> list[bytes]:
    return [line.rstrip() for line in text.rstrip().split(b"\n")]


answer = Path(sys.argv[2]).read_bytes()
sys.exit(42 if lines(sys.stdin.buffer.read()) == lines(answer) else 43)
