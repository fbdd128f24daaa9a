"""Requests come in on descriptor 3. Messages go out between the printed text, and anything long goes in a file."""

from __future__ import annotations

import json
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

JOB, MARK, MODE = sys.argv[1:]
CONFINED = MODE == "confined"
LIBRARY_PATH = tuple(sys.path)
_output = os.dup(1)
os.set_inheritable(3, False)


def receive() -> dict[str, Any]:
    # Unbuffered, because the next request may be for another process.
    chunks = [b""]
    while not chunks[-1].endswith(b"\n"):
        chunks.append(os.read(3, 1 << 16))
        if not chunks[-1]:
            os._exit(0)
    return dict(json.loads(b"".join(chunks)))


def flush() -> None:
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except (AttributeError, OSError, ValueError):
            pass


def send(**message: object) -> None:
    flush()
    os.write(_output, f"{MARK}{json.dumps(message)}\n".encode())


def put(name: str, *parts: str | bytes) -> None:
    with open(os.path.join(JOB, name), "wb") as file:
        for part in parts:
            file.write(part.encode(errors="replace") if isinstance(part, str) else part)


def empty(folder: str) -> None:
    for entry in os.scandir(folder):
        try:
            if entry.is_dir(follow_symlinks=False):
                os.chmod(entry.path, 0o700)
                empty(entry.path)
                os.rmdir(entry.path)
            else:
                os.unlink(entry.path)
        except OSError:
            pass  # An interpreter that the operator keeps under /tmp is mounted there.
