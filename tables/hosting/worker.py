"""The start of each process that serves pages."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from typing import Any


def load_worker() -> Any:
    """Return the WSGI application, warmed up, in a new worker process."""
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    # A move should not wait five milliseconds for the interpreter at each of its queries.
    sys.setswitchinterval(0.001)

    from django.urls import resolve

    from blackjack_site.wsgi import application

    resolve("/")
    gc.freeze()  # Django itself is never garbage, and scanning it would stall a move.
    return application


def _stop_with_parent() -> None:
    """End this worker if its server is killed outright, rather than hold the port for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
