"""Top-level `await`. Blocks that share variables share one loop, since a client or a queue is tied to the loop it was made in."""

from __future__ import annotations

import asyncio
import atexit
from typing import Any, Coroutine

_loop = asyncio.new_event_loop()


def _cancel(tasks: set[asyncio.Task[Any]]) -> None:
    for task in tasks:
        task.cancel()
    if tasks:
        _loop.run_until_complete(asyncio.wait(tasks))


def wait_for(work: Coroutine[Any, Any, object]) -> object:
    task = _loop.create_task(work)
    try:
        return _loop.run_until_complete(task)
    finally:
        # After Stop, the block must not go on when a later one turns the loop.
        if not task.done():
            _cancel({task})


@atexit.register
def _close() -> None:
    _cancel(asyncio.all_tasks(_loop))
    _loop.run_until_complete(_loop.shutdown_asyncgens())
    _loop.close()
