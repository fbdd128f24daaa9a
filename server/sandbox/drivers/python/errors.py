"""Prints a failure with the user's own frames, and reports all of it to the server."""

from __future__ import annotations

import json
import os
import re
import sys
import traceback

from . import channel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_DRIVER = os.path.dirname(__file__)
_WORKSPACE = os.environ["PWD"] + os.sep


def _is_library(file: str) -> bool:
    if file.startswith("<"):
        return not file.startswith(("<block", "<state"))
    # Compiled modules name their Cython source, by a relative path.
    if file.endswith((".pyx", ".pxi", ".pxd")):
        return True
    return "-packages/" in file or (os.path.isabs(file) and not file.startswith(_WORKSPACE))


def _frames(error: BaseException, own: str) -> list[dict[str, Any]]:
    places = [(f.filename, f.lineno, f.name, f.line) for f in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno, "<module>", error.text))

    def shown(file: str) -> str:
        if file.startswith("<block"):
            return "<block>" if file == own else "<earlier block>"
        return file[len(_WORKSPACE) :] if file.startswith(_WORKSPACE) else file

    return [
        dict(file=shown(file), line=line or 0, function=name, code=(code or "").strip(), library=_is_library(file))
        for file, line, name, code in places
        if not file.startswith(_DRIVER)
    ]


def _print(error: BaseException, own: str, seen: set[int]) -> None:
    seen.add(id(error))
    cause = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    if cause and id(cause) not in seen and any(not frame["library"] for frame in _frames(cause, own)):
        _print(cause, own, seen)
        print("\nThat led to:\n", file=sys.__stderr__)
    frames = [frame for frame in _frames(error, own) if not frame["library"]]
    if isinstance(error, SyntaxError) and frames:
        frames.pop()
    if frames:
        stack = [traceback.FrameSummary(f["file"], f["line"], f["function"], line=f["code"]) for f in frames]
        print("Traceback (most recent call last):\n", *traceback.format_list(stack), sep="", end="", file=sys.__stderr__)
    ending = "".join(traceback.format_exception_only(type(error), error))
    # The number counts runs, and would be read as the block's place on the page.
    ending = re.sub(r'^  File "<block \d+>"', '  File "<block>"', ending)
    print(ending.replace("_damogran.state.", ""), end="", file=sys.__stderr__)
    for inner in getattr(error, "exceptions", ()):
        _print(inner, own, seen)


def report(error: BaseException, own: str) -> int:
    frames = _frames(error, own)
    lines = [frame["line"] for frame in frames if frame["file"] in ("<block>", own)]
    if lines:
        channel.put("line", str(lines[-1]))
    if isinstance(error, SystemExit):
        if isinstance(error.code, int):
            return error.code & 255 or 1
        print(error.code, file=sys.__stderr__)
        channel.put("error", str(error.code))
        return 1

    _print(error, own, set())
    name, message = type(error).__name__, str(error.msg if isinstance(error, SyntaxError) else error)[:10_000]
    part = next((frame for frame in frames[:1] if frame["file"].startswith("<state")), None)
    where = f"In the {part['file'][1:-1]}, line {part['line']}: " if part else ""
    channel.put("error", f"{where}{name}: {message}" if message else where + name)
    details = {"name": name, "message": message, "frames": frames[-200:]}
    missing = re.match(r"name '(\w+)' is not defined", message) if isinstance(error, NameError) else None
    channel.put("traceback", json.dumps({**details, "missingName": missing[1]} if missing else details))
    return 1
