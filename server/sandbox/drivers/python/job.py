"""Runs one script as `__main__`."""

from __future__ import annotations

import _ast
import builtins
import itertools
import linecache
import os
import signal
import sys
from types import ModuleType

from . import channel, printing, processes, results

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ASYNC = 0x80
_runs = itertools.count(1)


def folder_of(request: dict[str, Any]) -> str:
    return os.path.abspath(os.path.dirname(str(request.get("file", ""))))


def begin(request: dict[str, Any]) -> ModuleType:
    kind: type[ModuleType] = ModuleType
    if "file" not in request and not request["lasting"]:
        # multiprocessing starts its workers from this file. The script itself sees no `__file__`.
        channel.put("block.py", request["code"])
        kind = type("module", (ModuleType,), {"__file__": os.path.join(channel.JOB, "block.py")})
    main = sys.modules["__main__"] = kind("__main__")
    vars(main)["__builtins__"] = builtins
    sys.path.insert(0, folder_of(request))
    return main


def _evaluate(tree: _ast.Module | _ast.Expression, filename: str, names: dict[str, Any]) -> object:
    mode = "eval" if isinstance(tree, _ast.Expression) else "exec"
    code = compile(tree, filename, mode, _ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    value = eval(code, names)
    if not code.co_flags & _ASYNC:
        return value
    from . import awaiting

    return awaiting.wait_for(value)


def _execute(source: str, filename: str, names: dict[str, Any], show_last: bool = False) -> None:
    linecache.cache[filename] = (len(source), None, [f"{line}\n" for line in source.split("\n")], filename)
    tree = compile(source, filename, "exec", _ast.PyCF_ONLY_AST, dont_inherit=True)
    shows = show_last and tree.body and isinstance(tree.body[-1], _ast.Expr) and not source.rstrip().endswith(";")
    last = _ast.Expression(tree.body.pop().value) if shows else None
    _evaluate(tree, filename, names)
    if last:
        results.display_last(_evaluate(last, filename, names))


def run(request: dict[str, Any], main: ModuleType) -> int:
    names, stored, pid = vars(main), request.get("state"), os.getpid()
    filename = request.get("file") or (f"<block {next(_runs)}>" if request["lasting"] else "<block>")
    os.environ.update(request["env"])
    sys.argv = [filename]
    printing.buffer_lines_in_a_flood()
    results.enable(request["rich"])
    if "file" in request:
        names["__file__"] = os.path.abspath(filename)
    if "params" in request:
        names["params"] = request["params"]
    try:
        try:
            signal.signal(signal.SIGINT, signal.default_int_handler)
            if stored:
                from . import state

                names["state"] = state.load(stored["cache"])
                _execute(stored["header"], "<state header>", names)
            _execute(request["code"], filename, names, request["rich"] and "file" not in request)
            if stored:
                _execute(stored["footer"], "<state footer>", names)
        except SystemExit as leaving:
            if leaving.code not in (None, 0):
                raise
        finally:
            signal.signal(signal.SIGINT, signal.SIG_IGN)
            results.show_figures()
        if stored and os.getpid() == pid:
            state.save(names.get("state"))
        return 0
    except BaseException as error:
        if request["lasting"] and isinstance(error, KeyboardInterrupt):
            processes.end_the_rest()
        from . import errors

        return errors.report(error, filename)


def run_lasting(request: dict[str, Any], main: ModuleType) -> int:
    """A block's variables stay, but the environment and secrets that it was given do not."""
    pid, before = os.getpid(), {name: os.environ.get(name) for name in request["env"]}
    # An earlier block may have written a module within the same tick of the clock.
    sys.path_importer_cache.pop(folder_of(request), None)
    code = run(request, main)
    if os.getpid() != pid:
        os._exit(code)
    for name, value in before.items():
        os.environ.pop(name, None)
        if value is not None:
            os.environ[name] = value
    return code
