"""Each table: its settings, its records, and the games played at it."""

import re
from collections import defaultdict
from collections.abc import Iterator

from django.utils import timezone

from tables.hosting.audit import states
from tables.hosting.audit.careers import totals
from tables.hosting.audit.rounds import Recount, Row, records
from tables.models import Ending, Sitting, Table
from tables.models.venues import CODE_LENGTH, CODE_LETTERS, Venue
from tables.play.state import DamagedTable, TableState

TOKEN = re.compile("[0-9a-f]{32}")
CODE = re.compile(f"[{CODE_LETTERS}]{{{CODE_LENGTH}}}")


def faults(keys: list[int]) -> Iterator[str]:
    """Yield each mismatch at the tables with `keys`."""
    tables = Table.objects.select_related("contest", "first").in_bulk(keys)
    sittings = defaultdict(list)
    for sitting in Sitting.objects.filter(table__in=keys).select_related("career").order_by("pk"):
        sittings[sitting.table_id].append(sitting)
    for key, rows in records(keys):
        if table := tables.pop(key, None):
            yield from (f"Table {key}: {fault}" for fault in _table(table, sittings[key], rows))
    for key, table in tables.items():
        yield from (f"Table {key}: {fault}" for fault in _table(table, sittings[key], iter(())))


def venue_faults(venue: Venue) -> Iterator[str]:
    """Yield each mismatch in what the table or contest `venue` has in common with the other."""
    if not TOKEN.fullmatch(venue.token) or not (venue.code is None or CODE.fullmatch(venue.code)):
        yield "its address or its join code is not one that the site gives out."
    if venue.game != venue.rules.game:
        yield "its rules are those of another game."


def _table(table: Table, sittings: list[Sitting], rows: Iterator[Row]) -> Iterator[str]:
    yield from venue_faults(table)
    yield from _settings(table, sittings)
    recount = Recount(table, sittings)
    yield from recount.faults(rows)
    try:
        state = TableState.load(table, timezone.now())
    except DamagedTable:
        state = None
        yield "its state cannot be read. The command close_damaged ends its games."
    if state:
        yield from states.faults(state, recount)
    for sitting in sittings:
        yield from (f"game {sitting.pk} {fault}" for fault in _sitting(sitting, recount, state))


def _settings(table: Table, sittings: list[Sitting]) -> Iterator[str]:
    if not sittings and (table.contest_id or not table.shared):
        yield "nobody has ever sat at it."
    if (first := table.first) and not (first.pk < table.pk and _kind(first) == _kind(table)):
        yield "it is not like the table that it was opened in place of."
    if not table.shared and (table.listed or table.code or table.deadline or sittings[1:]):
        yield "it is for one player, but is set up for several."
    for sitting in [] if table.shared else sittings:
        # An account that is being deleted lets go of its tables first.
        let_go = sitting.ended_at and table.host_id is None
        if table.host_id != sitting.career.player_id and not let_go:
            yield "it does not belong to its player."
    if table.seated != sum(sitting.ended_at is None for sitting in sittings):
        yield "its count of players is not that of its open games."


def _kind(table: Table) -> tuple[object, ...]:
    return table.stored_rules, table.seats, table.contest_id


def _sitting(sitting: Sitting, recount: Recount, state: TableState | None) -> Iterator[str]:
    tally = recount.tallies[sitting.pk]
    yield from totals(sitting, tally)
    if bool(sitting.ending) != bool(sitting.ended_at):
        yield "has ended for no reason, or has a reason and has not ended."
    if sitting.ending == Ending.BROKE and sitting.chips >= recount.rules.min_bet:
        yield "ended broke, but has chips."
    if not (state or sitting.ended_at):
        return  # Part of its account is in the round that cannot be read.

    person = state and next((one for one in state.seated if one.sitting_id == sitting.pk), None)
    hands = states.hands_in_play(state, person) if state and person else []
    # In a round still being played, a blackjack or a bust may be settled already.
    gain = tally.net + sum(hand.payout - hand.stake for hand in hands if hand.outcome)
    held, right = sitting.chips + sitting.stake, recount.table.starting_chips + gain
    if held != right:
        yield f"holds ${held}, but its records give ${right}."

    bet = hands[0].stake if hands else 0
    standing = gain - sum(hand.stake for hand in hands if not hand.outcome)
    if not _may_rank(recount.table):
        fits = not (sitting.ranked or sitting.ranked_rounds or sitting.ranked_net)
    elif sitting.ranked:
        fits = (sitting.ranked_rounds, sitting.ranked_net) == (tally.rounds, standing)
    elif sitting.ranked_rounds == tally.rounds:
        # A round that was made void, by closing a damaged table, has left no record.
        void = sitting.ending == Ending.CLOSED and sitting.ranked_net < tally.net
        fits = void or _stopped_at(sitting, tally.net, bet // 2, bet, gain - tally.net)
    else:
        stop = recount.unranked_at.get(sitting.pk)
        fits = stop is not None and _stopped_at(sitting, *stop)
    if not fits:
        yield "has a standing that its records do not give."


def _may_rank(table: Table) -> bool:
    return table.game == "casino" and table.in_standings


def _stopped_at(sitting: Sitting, before: int, bet: int, staked: int, net: int) -> bool:
    """Return whether a hint, asked for before or during a round, froze the standing as it is."""
    return sitting.ranked_net - before in (0, -bet, -staked, net)
