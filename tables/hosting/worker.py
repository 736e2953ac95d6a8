"""The start and the end of each process that serves pages."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from typing import Any

STOP = {signal.SIGINT, signal.SIGTERM}


def load_worker() -> Any:
    """Return the WSGI application, warmed up, in a new worker process."""
    signal.pthread_sigmask(signal.SIG_BLOCK, STOP)  # Threads started from here on inherit this.
    for watch in (_stop_once, _stop_with_parent):
        threading.Thread(target=watch, daemon=True).start()
    # A move should not wait five milliseconds for the interpreter at each of its queries.
    sys.setswitchinterval(0.001)

    from django.urls import reverse

    from blackjack_site.wsgi import application

    reverse("healthz")  # Imports every view.
    gc.freeze()  # Django itself is never garbage, and scanning it would stall a move.
    return application


def _stop_once() -> None:
    """Hand granian the first signal to stop. A second can deadlock it, and Ctrl-C brings two."""
    signal.sigwait(STOP)
    if callable(finish_requests := signal.getsignal(signal.SIGTERM)):
        finish_requests(signal.SIGTERM, None)
    else:
        os._exit(0)  # It is still loading, so there is nothing to finish.


def _stop_with_parent() -> None:
    """End this worker if its server is killed outright, rather than hold the port for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
