"""The start and the end of each process that serves pages."""

import multiprocessing
import os
import signal
import threading
from typing import Any


def load_worker() -> Any:
    """Return the application, in a new worker process."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # While loading, there is nothing to finish.
    threading.Thread(target=_stop_with_parent, daemon=True).start()

    from blackjack_site.asgi import application

    return application


def _stop_with_parent() -> None:
    """End this worker if its server is killed outright, rather than hold the port for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
