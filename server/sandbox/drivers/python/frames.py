"""Writes a pandas or polars frame column by column, in the form that frame.ts reads."""

from __future__ import annotations

import json
import sys
from array import array
from typing import Any, Iterator

MIME = "application/vnd.damogran.frame"
_EXACT = 2**53
_MISSING = "\x01"


def _texts(values: list[object]) -> bytes:
    texts = [_MISSING if value is None else str(value) for value in values]
    joined = "\0".join(texts)
    if joined.count("\0") >= len(texts) > 0:
        joined = "\0".join(text.replace("\0", "\ufffd") for text in texts)
    return joined.encode(errors="replace")


def _pandas_column(column: Any) -> tuple[str, bytes]:
    kind = column.dtype.kind
    if kind in "iu" and column.notna().any() and max(-int(column.min()), int(column.max())) > _EXACT:
        kind = "O"
    if kind in "iufb":
        numbers = column.to_numpy(dtype="float64", na_value=float("nan"))
        return "boolean" if kind == "b" else "number", numbers.tobytes()
    if kind == "M" and type(column.dtype).__module__.startswith("numpy"):
        times = column.to_numpy().astype("datetime64[us]").view("int64") / 1000
        times[column.isna().to_numpy()] = float("nan")
        return "datetime", times.tobytes()
    values = column.to_numpy(dtype=object, copy=True)
    values[column.isna().to_numpy()] = None
    return "text", _texts(values.tolist())


def _pandas_columns(frame: Any) -> Iterator[tuple[str, str, str, bytes]]:
    frame = frame.to_frame() if frame.ndim == 1 else frame
    index = frame.index
    # An index that only counts the rows says nothing that the table does not.
    counts = index.name is None and index.equals(sys.modules["pandas"].RangeIndex(len(frame)))
    labels = [] if counts else [index.get_level_values(level) for level in range(index.nlevels)]
    named = [("" if level.name is None else level.name, level.to_series()) for level in labels]
    for name, column in [*named, *frame.items()]:
        title = " ".join(map(str, name)).strip() if isinstance(name, tuple) else str(name)
        yield (title, str(column.dtype), *_pandas_column(column))


def _polars_column(column: Any) -> tuple[str, bytes]:
    polars, dtype = sys.modules["polars"], column.dtype
    if dtype == polars.Datetime and dtype.time_zone is None:
        kind, column = "datetime", column.dt.epoch("us") / 1000
    elif dtype == polars.Boolean:
        kind = "boolean"
    elif dtype.is_float() or (dtype.is_integer() and max(-(column.min() or 0), column.max() or 0) <= _EXACT):
        kind = "number"
    else:
        return "text", _texts(column.to_list())
    numbers = column.cast(polars.Float64).fill_null(float("nan"))
    # Not through numpy, without which polars works, but panics when it is asked for an array.
    return kind, array("d", numbers.to_list()).tobytes()


def _polars_columns(frame: Any) -> Iterator[tuple[str, str, str, bytes]]:
    for column in frame.get_columns() if hasattr(frame, "get_columns") else [frame]:
        yield (column.name, str(column.dtype), *_polars_column(column))


def encode(frame: Any) -> list[str | bytes]:
    is_pandas = hasattr(frame, "iloc")
    columns = list(_pandas_columns(frame) if is_pandas else _polars_columns(frame))
    described = [dict(name=name, dtype=dtype, type=kind, bytes=len(data)) for name, dtype, kind, data in columns]
    return [json.dumps({"rows": len(frame), "columns": described}) + "\n", *(column[-1] for column in columns)]
