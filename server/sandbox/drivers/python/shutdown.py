"""What Python does at exit, less the tearing down of loaded libraries, which would take longer than most scripts."""

from __future__ import annotations

import atexit
import gc
import io
import os
import sys
from types import ModuleType

from . import channel

# The native class under io.IOBase, which is far quicker to test for.
_FILE = io.IOBase.__mro__[1]


def _each_open_file(action: str) -> None:
    standard = (sys.stdout, sys.stderr)
    # Newest first, so that a wrapper is done before the file beneath it.
    for item in reversed(gc.get_objects()):
        if issubclass(type(item), _FILE) and item not in standard:
            try:
                if item.writable() and item.fileno() > 2:
                    getattr(item, action)()
            except Exception:
                pass


def close_files() -> None:
    _each_open_file("flush")
    _each_open_file("close")


def leave(code: int, main: ModuleType) -> None:
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    _each_open_file("flush")
    names = vars(main)
    for name in reversed(list(names)):
        if name != "__builtins__":
            names.pop(name, None)
    gc.collect()
    close_files()
    channel.flush()
    os._exit(code)
