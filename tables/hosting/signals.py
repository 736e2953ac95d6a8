"""How a worker is told to stop."""

import asyncio
import atexit
import os
import signal
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager

GRACE_SECONDS = 0.5
"""For the last answers to be sent."""


@contextmanager
def stopping_once(
    end_streams: Callable[[], None], is_working: Callable[[], bool]
) -> Iterator[None]:
    """At the first signal call `end_streams`, and pass that signal alone to the event loop.

    granian would wait for streams for ever. A second signal deadlocks it, and Ctrl-C brings two.
    It would also wait for a phone that has gone, so the process ends once it `is_working` no more.
    """
    loop = asyncio.get_running_loop()
    heard, told = socket.socketpair()
    told.setblocking(False)
    loops_own = signal.set_wakeup_fd(told.detach(), warn_on_full_buffer=False)

    def stop() -> None:
        loop.remove_reader(heard)
        atexit.register(os._exit, 0)  # granian's threads can panic while Python winds up.
        end_streams()
        os.write(loops_own, heard.recv(1))
        leave(was_working=True)

    def leave(was_working: bool) -> None:
        if not (was_working or is_working()):
            os._exit(0)
        loop.call_later(GRACE_SECONDS, leave, is_working())

    loop.add_reader(heard, stop)
    with heard:
        yield
        signal.set_wakeup_fd(-1)
