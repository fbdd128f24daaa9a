"""Keeps libraries loaded and forks a fresh child for each script. Without a sandbox, it serves one script itself."""

from __future__ import annotations

import gc
import importlib
import os
import signal
import sys
import time

from . import channel, job, processes, shutdown

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_bare = set(sys.modules)
_preloaded: set[str] = set()


def _packages() -> list[int]:
    """Changes when a package is installed, upgraded or removed."""
    return [os.stat(folder).st_mtime_ns for folder in sys.path if os.path.isdir(folder)]


_packages_at_start = _packages()


def _preload(names: list[str]) -> None:
    for name in names:
        try:
            importlib.import_module(name)
        except Exception:
            pass  # The script's own import will report it.
    _preloaded.update(name.partition(".")[0] for name in set(sys.modules) - _bare)


def _is_stale(request: dict[str, Any]) -> bool:
    """Whether a new interpreter would import something other than what this one has loaded."""
    if _packages() != _packages_at_start:
        return True
    if not _preloaded:
        return False
    folder = job.folder_of(request)
    for name in os.listdir(folder):
        stem, _, extension = name.partition(".")
        if stem in _preloaded and (extension == "py" or os.path.exists(f"{folder}/{name}/__init__.py")):
            return True
    return False


def _serve(to_parent: int | None) -> None:
    lasting = None
    while True:
        request = channel.receive()
        if request["op"] == "preload" and to_parent is not None:
            os.write(to_parent, " ".join(request["modules"]).encode())
            os._exit(0)
        channel.empty(channel.JOB)
        code = 0
        if request["op"] == "preload":
            _preload(request["modules"])
        elif request["op"] == "exit":
            shutdown.close_files()
            os._exit(0)
        elif request["op"] != "run":
            from . import assist

            assist.answer(request, vars(lasting) if lasting else {})
        elif lasting is None and _is_stale(request):
            channel.send(type="stale")
            continue
        elif request["lasting"]:
            lasting = lasting or job.begin(request)
            code = job.run_lasting(request, lasting)
        else:
            module = job.begin(request)
            shutdown.leave(job.run(request, module), module)
        channel.send(type="done", code=code, sameProcess=True)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if not channel.CONFINED:
        _serve(None)
    from_child, to_parent = os.pipe()
    os.set_blocking(from_child, False)
    while True:
        # What is loaded by now is never garbage, and not looking at it keeps its memory shared.
        gc.freeze()
        child = os.fork()
        if child == 0:
            if "numpy.random" in sys.modules:
                sys.modules["numpy.random"].seed()
            _serve(to_parent)
        status = os.waitpid(child, 0)[1]
        while processes.end_the_rest():
            time.sleep(0.0005)
        try:
            _preload(os.read(from_child, 4096).decode().split())
        except BlockingIOError:
            pass
        code = 128 + os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status)
        channel.send(type="done", code=code, sameProcess=False)
        channel.empty("/tmp")
        channel.empty("/dev/shm")
