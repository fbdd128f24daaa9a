"""Rich results: `display()`, the last expression and matplotlib's figures."""

from __future__ import annotations

import builtins
import io
import itertools
import json
import os
import sys
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType

from . import channel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Sequence

_FORMS = {
    "text/html": "_repr_html_",
    "text/markdown": "_repr_markdown_",
    "image/svg+xml": "_repr_svg_",
    "image/png": "_repr_png_",
    "image/jpeg": "_repr_jpeg_",
    "text/latex": "_repr_latex_",
    "application/json": "_repr_json_",
}
_enabled = False
_count = itertools.count()


def enable(rich: bool) -> None:
    global _enabled
    _enabled = rich


def _send(mime: str, *parts: str | bytes) -> None:
    name = f"result-{os.getpid()}-{next(_count)}"
    channel.put(name, *parts)
    channel.send(type="result", mime=mime, file=name)


def _is(value: object, module: str, *classes: str) -> bool:
    return any(isinstance(value, getattr(sys.modules.get(module), name, ())) for name in classes)


def _call(value: object, method: str, **arguments: object) -> Any:
    # Asking the class keeps out objects that claim to have every attribute.
    if not callable(getattr(type(value), method, None)):
        return None
    try:
        form = getattr(value, method)(**arguments)
    except NotImplementedError:
        return None
    return form[0] if isinstance(form, tuple) else form


def _show_rich(value: Any) -> bool:
    if _is(value, "pandas", "DataFrame", "Series") or _is(value, "polars", "DataFrame", "Series"):
        from . import frames

        _send(frames.MIME, *frames.encode(value))
        return True
    if _is(value, "matplotlib.figure", "Figure"):
        image = io.BytesIO()
        value.savefig(image, format="png", bbox_inches="tight")
        _send("image/png", image.getvalue())
        if "matplotlib.pyplot" in sys.modules:
            sys.modules["matplotlib.pyplot"].close(value)
        return True
    bundle = _call(value, "_repr_mimebundle_", include=None, exclude=None) or {}
    for mime, method in _FORMS.items():
        form = bundle.get(mime) or _call(value, method)
        if form is None:
            continue
        if mime in ("image/png", "image/jpeg") and isinstance(form, str):
            import base64

            form = base64.b64decode(form)
        _send(mime, form if isinstance(form, (str, bytes)) else json.dumps(form))
        return True
    return False


def _as_text(value: object) -> str:
    """As Jupyter writes it: a class by its name, and a wide container with a line for each item."""
    if type(value) is type:
        return f"{value.__module__}.{value.__qualname__}".removeprefix("builtins.")
    text = repr(value)
    if type(value) not in (list, tuple, dict, set) or not 79 < len(text) < 20_000:
        return text
    import pprint

    return pprint.pformat(value, width=79, sort_dicts=False)


def display(*values: object, **_options: object) -> None:
    """Shows each value under the block, in its richest form."""
    for value in values:
        if not (_enabled and _show_rich(value)):
            print(_as_text(value))


def display_last(value: object) -> None:
    # What a plotting call returns is noise beside the figure that it drew.
    first = value[0] if isinstance(value, list) and value else value
    drawn = _is(first, "matplotlib.artist", "Artist") and not _is(first, "matplotlib.figure", "Figure")
    if value is not None and not drawn and not _is(value, "matplotlib.container", "Container"):
        display(value)


def show_figures(*_arguments: object, **_options: object) -> None:
    pyplot: Any = sys.modules.get("matplotlib.pyplot")
    for number in pyplot.get_fignums() if pyplot and _enabled else ():
        figure = pyplot.figure(number)
        pyplot.close(figure)
        if figure.get_axes():
            display(figure)


def _adapt_pyplot(pyplot: Any) -> None:
    pyplot.show = show_figures
    pyplot.Figure.show = lambda figure, warn=True: display(figure) if _enabled else None


def _adapt_display(module: Any) -> None:
    module.display = display


_ADAPTERS = {"matplotlib.pyplot": _adapt_pyplot, "IPython.display": _adapt_display}


class _Adapter:
    """Adapts a library as it is imported. A matplotlib backend of our own would break the script's subprocesses."""

    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(fullname, path) if fullname in _ADAPTERS else None
        if spec:
            loader: Any = spec.loader
            load = loader.exec_module
            loader.exec_module = lambda module: load(module) or _ADAPTERS[fullname](module)
        return spec


sys.meta_path.insert(0, _Adapter())
_adapt_display(builtins)
