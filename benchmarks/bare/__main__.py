"""Serves the yardstick as plain WSGI on four threads, with no front and no chores."""

import os
import sys

from granian.constants import HTTPModes, Interfaces
from granian.server import Server

os.environ["DJANGO_SETTINGS_MODULE"] = "benchmarks.bare.settings"

if __name__ == "__main__":
    Server(
        "benchmarks.bare.wsgi:application",
        port=int(sys.argv[-1]),
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        websockets=False,
        blocking_threads=4,
    ).serve()
