"""The start of a process that does part of a command's work. Django is not yet set up here."""

import multiprocessing
import os
import signal
import threading

import django


def start_process() -> None:
    """Set Django up, leave Ctrl-C to the command, and end when the command does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    django.setup()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
