"""Ends what a script started, and spares what the box itself needs."""

from __future__ import annotations

import os
import signal

from . import channel

_SERVER = os.getpid()
_BOX_GROUP = os.getpgid(os.getppid())


def end_the_rest() -> bool:
    """Whether there was any process left to end."""
    if not channel.CONFINED:
        previous = signal.signal(signal.SIGTERM, signal.SIG_IGN)
        os.killpg(0, signal.SIGTERM)
        signal.signal(signal.SIGTERM, previous)
        return False
    found = False
    for pid in {int(name) for name in os.listdir("/proc") if name.isdigit()} - {1, _SERVER, os.getpid()}:
        try:
            if os.getpgid(pid) != _BOX_GROUP:
                os.kill(pid, signal.SIGKILL)
                found = True
        except ProcessLookupError:
            pass
    return found
