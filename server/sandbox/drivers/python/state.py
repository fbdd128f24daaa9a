from __future__ import annotations

import json

from . import channel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class StateError(Exception):
    pass


def load(cache: str | None) -> object:
    try:
        return json.loads(cache or "{}")
    except ValueError as error:
        raise StateError(f"the stored state is not JSON ({error}). Reset it with init: true.") from None


def _plain(value: Any, where: str) -> object:
    if type(value).__module__ == "numpy" and getattr(value, "shape", None) == ():
        value = value.item()
    if value is None or isinstance(value, (str, int, float)):
        return value
    if isinstance(value, (list, tuple)):
        return [_plain(item, f"{where}[{index}]") for index, item in enumerate(value)]
    if not isinstance(value, dict):
        raise StateError(
            f"{where} is a {type(value).__name__}. State keeps only text, numbers, booleans, None, lists and dicts."
        )
    for key in value:
        if not isinstance(key, str):
            raise StateError(f"{where} has the key {key!r}. State keeps only keys that are text.")
    return {key: _plain(item, f"{where}[{key!r}]") for key, item in value.items()}


def save(state: object) -> None:
    if not isinstance(state, dict):
        raise StateError(f"state must stay a dict, but it is now a {type(state).__name__}.")
    channel.put("cache", json.dumps(_plain(state, "state"), ensure_ascii=False))
