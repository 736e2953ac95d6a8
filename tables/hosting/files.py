"""The system's limit on a process's open files, of which each connection is one."""

import resource
from contextlib import suppress

WANTED = 32_768
SCARCE = 4096
MAX_STREAMS = 10_000


def raise_limit() -> None:
    """Take as many files as the system allows, up to `WANTED`. Most start a process with 1,024."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (10_240, WANTED):  # The first is the most that macOS may grant.
        with suppress(ValueError, OSError):
            most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))


def limit() -> int:
    """Return how many files this process may hold open."""
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]


def are_scarce() -> bool:
    """Return whether an ordinary crowd could use up the files."""
    return limit() < SCARCE


def max_streams() -> int:
    """Return how many streams a worker holds. Each page may have a second connection for moves."""
    return min(limit() * 2 // 5, MAX_STREAMS)
