"""Working out a player's indices and the edge of their bets, which is too slow for a move."""

import time

from gameplay import Rules
from gameplay.lab.index_sets import Resolved, parse_indices, resolve
from gameplay.odds import edge
from gameplay.sight import Sight
from tables.coach.methods import Method
from tables.coach.options import Coach, CoachOptions, Yardstick
from tables.common.turns import Share, Turns
from tables.models import Player

KEPT = 256
"""They are held here, since a run of charts or replays empties the engine's cache."""

_Subject = tuple[Rules, Method | None, bool]
_known: dict[_Subject, Resolved | None] = {}
_wanted: dict[int | None, _Subject] = {}
"""By player, the latest that each is waiting for."""
_turns = Turns()


def prepare(rules: Rules, options: CoachOptions, method: Method) -> None:
    """Work out what the coach needs for `options` and `method`. Never call it under a lock."""
    if subject := _unknown(rules, options, method):
        _work_out(subject)


def is_prepared(rules: Rules, options: CoachOptions, method: Method, player_id: int | None) -> bool:
    """Return whether that is done. If not, it is left for the next turn of `player_id`."""
    if subject := _unknown(rules, options, method):
        _wanted[player_id] = subject
    return not subject


def prepare_next() -> bool:
    """Work out what is wanted by the player whose turn it is, and return whether more wait."""
    wanted = list(_wanted)
    origins = dict(Player.objects.filter(pk__in=wanted).values_list("pk", "joined_from"))
    waiting = {player: Share.of(player, origins.get(player or 0)) for player in wanted}
    for player in _turns.order(waiting)[:1]:
        start = time.thread_time()
        _work_out(_wanted.pop(player))
        _turns.charge(waiting[player], time.thread_time() - start)
    return bool(_wanted)


def indices_of(rules: Rules, method: Method) -> Resolved:
    """Return the indices of `method` and the strategy that they make: at once, if prepared."""
    key = _choosing_indices(method)
    held = _known.get((rules, key, False)) or _known.get((rules, key, True))
    ramp = method.steps if method.ramp else None
    return held or resolve(parse_indices(method.indices), rules, method.system, ramp)


def _choosing_indices(method: Method) -> Method:
    """Return as much of `method` as decides which indices are played."""
    return Method(method.count, method.indices, method.ramp)


def _work_out(subject: _Subject) -> None:
    rules, method, bets = subject
    if bets:
        edge(rules, Sight.fresh(rules))
    _known[subject] = indices_of(rules, method) if method else None
    for oldest in list(_known)[:-KEPT]:
        _known.pop(oldest, None)


def _unknown(rules: Rules, options: CoachOptions, method: Method) -> _Subject | None:
    indexed = options.yardstick == Yardstick.INDICES and method.indices
    subject = rules, _choosing_indices(method) if indexed else None, bool(method.ramp)
    needed = options.coach != Coach.OFF and any(subject[1:])
    return subject if needed and subject not in _known else None
