"""Closing a table whose state cannot be read, from its records alone."""

from django.db.models import Max, Sum
from django.utils import timezone

from gameplay import BlackjackGame
from gameplay.rules import MAX_SEATS
from gameplay.sight import Sight
from tables.common.transactions import writing
from tables.models import Ending, Round, Sitting, Table
from tables.play import ledger
from tables.play.occupants import Balance
from tables.play.state import UNREADABLE, DamagedTable, TableState


def close_damaged(table: Table) -> None:
    """Cash everyone at `table` out as of its last finished round. A round in play is void.

    The table is left empty and locked, with a new shoe. Raises `DamagedTable` if even its rules
    are lost, since its records mean nothing without them.
    """
    with writing():
        table = Table.objects.select_for_update(no_key=True).get(pk=table.pk)
        try:
            seats = min(max(table.seats, table.neighbours + 1), MAX_SEATS)
            engine = BlackjackGame(table.rules, seats=seats, button=bool(table.betting))
        except UNREADABLE:
            raise DamagedTable(f"Table {table.pk} has lost its rules. Restore a backup.") from None
        engine.round = Round.objects.filter(table=table).aggregate(last=Max("number"))["last"] or 0
        state = TableState(table, engine, [], Sight.fresh(table.rules).write(), timezone.now())
        books = ledger.Ledger(state)
        for sitting in table.sittings.filter(ended_at=None).order_by("pk"):
            chips = table.starting_chips + (sitting.results.aggregate(net=Sum("net"))["net"] or 0)
            balance = Balance(chips, 0, chips if sitting.ranked else None, gone=True)
            Sitting.objects.filter(pk=sitting.pk).update(
                ending=Ending.CLOSED,
                ended_at=state.now,
                **ledger.entries(balance, table.starting_chips),
            )
        table.deadline, table.code, table.listed, table.locked = None, None, False, True
        books.store()
