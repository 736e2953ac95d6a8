"""Moves go first. Threads share one interpreter, so other work would slow each of their queries."""

import threading

GIVE_WAY_SECONDS = 0.05
"""The longest that a step of other work waits."""

no_moves = threading.Event()
"""The front clears this while it has a move in hand."""
no_moves.set()


def give_way() -> None:
    """Let the moves in hand finish. Call it between steps of long work, outside transactions."""
    no_moves.wait(GIVE_WAY_SECONDS)
