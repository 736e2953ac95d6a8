"""Working out a player's indices and the edge of their bets, which is too slow for a move."""

import threading
from collections import deque

from gameplay import Rules
from gameplay.counting import CountingSystem
from gameplay.odds import effects_of_removal
from gameplay.strategies import indexed_strategy
from tables.coach.options import Coach, CoachOptions

KEPT = 64
"""As many as the engine keeps."""

_Subject = tuple[Rules, CountingSystem | None, bool]
_known: deque[_Subject] = deque(maxlen=KEPT)
_desk = threading.Lock()


def prepare(rules: Rules, options: CoachOptions) -> None:
    """Work out what the coach needs for `options` under `rules`. Never call it under a lock."""
    if subject := _unknown(rules, options):
        with _desk:
            if subject not in _known:
                _, system, bets = subject
                if system:
                    indexed_strategy(rules, system)
                if bets:
                    effects_of_removal(rules)
                _known.append(subject)


def is_prepared(rules: Rules, options: CoachOptions) -> bool:
    """Return whether that is done. If not, it is begun on a thread of its own, one at a time."""
    if not _unknown(rules, options):
        return True
    if not _desk.locked():
        threading.Thread(target=prepare, args=(rules, options), name="study", daemon=True).start()
    return False


def _unknown(rules: Rules, options: CoachOptions) -> _Subject | None:
    subject = rules, options.indexed_by, bool(options.ramp)
    needed = options.coach != Coach.OFF and any(subject[1:])
    return subject if needed and subject not in _known else None
