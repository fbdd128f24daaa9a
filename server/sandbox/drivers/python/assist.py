"""Answers questions about a namespace: its variables, completions and help."""

from __future__ import annotations

import ast
import builtins
import importlib
import inspect
import json
import keyword
import re
import reprlib
import signal
import sys

from . import channel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MISSING = object()
_SECONDS = 5


class _TooSlow(BaseException):
    pass


def _imports(code: str) -> dict[str, tuple[str, str]]:
    """The names that the code's import lines bind, each with its module and attribute."""
    found = {}
    for line in re.findall(r"^\s*((?:import|from) .+)", code, re.MULTILINE):
        try:
            statement = ast.parse(line).body[0]
        except SyntaxError:
            continue
        for alias in getattr(statement, "names", ()):
            if isinstance(statement, ast.ImportFrom):
                found[alias.asname or alias.name] = (statement.module or "", alias.name)
            else:
                module = alias.name if alias.asname else alias.name.partition(".")[0]
                found[alias.asname or module] = (module, "")
    return found


def _load(module: str, attribute: str = "") -> object:
    # Installed packages only: importing one of the workspace's own modules would run it.
    path, sys.path = sys.path, [folder for folder in sys.path if folder in channel.LIBRARY_PATH]
    try:
        loaded = importlib.import_module(module)
        if attribute and not hasattr(loaded, attribute):
            return importlib.import_module(f"{module}.{attribute}")
        return getattr(loaded, attribute) if attribute else loaded
    except Exception:
        return _MISSING
    finally:
        sys.path = path


def _member(owner: object, name: str) -> object:
    static = inspect.getattr_static(owner, name, _MISSING)
    own = getattr(type(owner), "__module__", "") == "__main__"
    if own and not inspect.isroutine(static):
        return static
    try:
        return getattr(owner, name)
    except Exception:
        return static


def _resolve(dotted: str, names: dict[str, Any], code: str) -> Any:
    first, *rest = dotted.split(".")
    imported = _imports(code).get(first)
    value = _load(*imported) if imported else _MISSING
    if value is _MISSING:
        value = names.get(first, getattr(builtins, first, _MISSING))
    for name in rest:
        value = _MISSING if value is _MISSING else _member(value, name)
    return value


def _kind(value: object) -> str:
    if inspect.ismodule(value):
        return "module"
    return "class" if inspect.isclass(value) else "function" if inspect.isroutine(value) else "variable"


def _name_before(text: str) -> str:
    return re.split(r"[^\w.]", text[-500:])[-1]


def complete(request: dict[str, Any], names: dict[str, Any]) -> list[dict[str, Any]]:
    before, code = request["before"], request["before"] + request["after"]
    owner, dot, prefix = _name_before(before).rpartition(".")
    source = re.search(r"^\s*from ([\w.]+) import [\w, ]*$", before.rpartition("\n")[2])
    if dot or source:
        value = _load(source[1]) if source else _resolve(owner, names, code)
        members = [] if value is _MISSING else [name for name in dir(value) if name.startswith(prefix)]
        kinds = {name: _kind(inspect.getattr_static(value, name, None)) for name in members}
    else:
        kinds = dict.fromkeys(re.findall(r"^\s*(?:def |class |for )?(\w+) *(?:=|\(.*:$|in )", code, re.M), "variable")
        kinds.update(dict.fromkeys(_imports(code), "module"))
        kinds.update({name: _kind(value) for name, value in {**vars(builtins), **names}.items()})
        kinds.update(dict.fromkeys(keyword.kwlist, "keyword"))
    shown = [name for name in kinds if name.startswith(prefix) and (prefix or not name.startswith("_"))]
    return [{"label": name, "kind": kinds[name]} for name in sorted(shown)[:2000]]


def help(request: dict[str, Any], names: dict[str, Any]) -> dict[str, Any] | None:
    dotted = _name_before(request["before"]) + re.split(r"\W", request["after"], maxsplit=1)[0]
    value = _resolve(dotted, names, request["before"] + request["after"])
    if value is _MISSING:
        return None
    if _kind(value) == "variable" and not callable(value):
        return {"signature": f"{dotted}: {type(value).__name__}", "documentation": _summary(value)}
    try:
        signature = dotted + _readable(inspect.signature(value))
    except (TypeError, ValueError):
        signature = dotted
    return {"signature": signature, "documentation": (inspect.getdoc(value) or "")[:20_000]}


def _readable(signature: inspect.Signature) -> str:
    """With its types, a signature such as read_csv's fills the whole box and pushes the documentation out."""
    if len(str(signature)) <= 300:
        return str(signature)
    bare = [one.replace(annotation=one.empty) for one in signature.parameters.values()]
    return str(signature.replace(parameters=bare))


def _summary(value: Any) -> str:
    shape = _member(value, "shape")
    if isinstance(shape, tuple) and shape:
        return " × ".join(format(size, ",") if isinstance(size, int) else str(size) for size in shape)
    if type(value) in (list, tuple, set, dict) and len(value) > 6:
        return f"{len(value):,} items"
    short = reprlib.Repr()
    # A text that is cut short could be half of a secret, which nobody can mask.
    if isinstance(value, (str, bytes)) and len(value) > 80:
        return f"{len(value):,} {'characters' if isinstance(value, str) else 'bytes'}"
    short.maxstring = short.maxother = 10_000
    text = short.repr(value)
    return text if len(text) <= 200 else ""


def variables(_request: dict[str, Any], names: dict[str, Any]) -> list[dict[str, Any]]:
    return [
        {"name": name, "type": type(value).__name__, "summary": _summary(value) if _kind(value) == "variable" else ""}
        for name, value in sorted(names.items())
        if not name.startswith("_") and not inspect.ismodule(value)
    ]


def _give_up(*_details: object) -> None:
    raise _TooSlow


def answer(request: dict[str, Any], names: dict[str, Any]) -> None:
    previous = signal.signal(signal.SIGALRM, _give_up)
    signal.alarm(_SECONDS)
    try:
        question = {"complete": complete, "help": help, "variables": variables}[request["op"]]
        channel.put("answer", json.dumps(question(request, names)))
    except BaseException:
        pass  # No answer is better than losing the variables.
    finally:
        signal.alarm(0)
        signal.signal(signal.SIGALRM, previous)
