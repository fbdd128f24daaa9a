"""Printed text shows at once, half a line included. That costs a system call for each argument of `print`."""

from __future__ import annotations

import io
import sys

_UNBUFFERED_WRITES = 5000


def buffer_lines_in_a_flood() -> None:
    """A script that prints a great deal goes on line by line, as it would in a terminal."""
    text = sys.stdout
    if not isinstance(text, io.TextIOWrapper) or text.closed or not isinstance(text.buffer, io.FileIO):
        return
    file, left, reconfigure = text.buffer, _UNBUFFERED_WRITES, text.reconfigure

    def write(data: bytes) -> int:
        nonlocal left
        written = io.FileIO.write(file, data)
        left -= 1
        if left == 0:
            del vars(file)["write"]
            reconfigure(line_buffering=True, write_through=False)
        return written

    if text.line_buffering:
        reconfigure(line_buffering=False, write_through=True)
    vars(file)["write"] = write
