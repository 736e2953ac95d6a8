"""Checking the books: every round replayed, every balance recomputed, every card counted."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet, Sum
from django.db.models.functions import Coalesce
from django.utils import timezone

from gameplay.cards import DECK, write_cards
from gameplay.log import read_log
from gameplay.replay import replay
from gameplay.rules import STARTING_CHIPS
from gameplay.view import TableView
from tables.common.transactions import snapshot
from tables.models import Career, Result, Round, Sitting, Table, Tally
from tables.play.ledger import describe
from tables.play.state import TableState

BATCH = 500
UNREADABLE = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError)


class Audit:
    """One pass over the whole database, as it is at one moment. No message names a hidden card."""

    def __init__(self) -> None:
        """Start with nothing checked."""
        self.checked = {"tables": 0, "games": 0, "rounds": 0}

    def faults(self) -> Iterator[str]:
        """Yield a line for each mismatch."""
        with snapshot():
            for table in _each(Table.objects.all(), "pk"):
                try:
                    yield from (f"Table {table.pk}: {fault}" for fault in self._table(table))
                except UNREADABLE as error:
                    yield f"Table {table.pk}: its data cannot be read ({type(error).__name__})."
            for career in _each(_careers(), "pk"):
                yield from (f"Career {career.pk}: {fault}" for fault in _career(career))

    def _table(self, table: Table) -> Iterator[str]:
        """Yield each mismatch in the cards, rounds and sittings of `table`."""
        state = TableState.load(table, timezone.now())
        sittings = {sitting.pk: sitting for sitting in table.sittings.all()}
        recounts = {pk: Sitting() for pk in sittings}
        self.checked["tables"] += 1
        self.checked["games"] += len(sittings)
        yield from _cards(state)

        played = 0
        for record, results in _rounds(table):
            played += 1
            if record.number != played:
                yield f"round {played} is missing."
                played = record.number
            for fault in _round(table, record, results, sittings, recounts):
                yield f"round {record.number} {fault}"
        self.checked["rounds"] += played
        if played != state.engine.round - bool(state.engine.turn):
            yield f"{state.engine.round} rounds were dealt, but {played} are on record."
        yield from _balances(state, sittings, recounts)


def _cards(state: TableState) -> Iterator[str]:
    engine = state.engine
    on_felt = [engine.dealer, *engine.hands] if engine.turn else []
    cards = Counter(engine.shoe.cards + engine.shoe.hopper + [c for h in on_felt for c in h.cards])
    if cards != Counter(DECK * engine.rules.decks):
        yield f"its {cards.total()} cards are not exactly {engine.rules.decks} decks."
    if engine.log and _felt(engine.view(None)) != _felt(_replayed(state.table, engine.log)):
        yield "the hands on the felt do not follow from the round's log."


def _round(
    table: Table,
    record: Round,
    results: list[Any],
    sittings: dict[int, Sitting],
    recounts: dict[int, Sitting],
) -> Iterator[str]:
    view = _replayed(table, read_log(record.log))
    if view.turn or write_cards(view.dealer.cards) != record.dealer:
        yield "does not end as its log says."
    if sorted(sittings[result.sitting_id].seat for result in results) != sorted(
        {h.seat for h in view.hands}
    ):
        yield "does not have one result for each seat dealt in."
        return
    for result in results:
        facts = describe(view, sittings[result.sitting_id].seat)
        recount = recounts[result.sitting_id]
        recount.count(facts["net"], facts["blackjack"])
        facts |= {"number": recount.rounds, "chips": STARTING_CHIPS + recount.net}
        for name, right in facts.items():
            if getattr(result, name) != right:
                yield f"has {name} {getattr(result, name)!r}, but its cards give {right!r}."


def _balances(
    state: TableState, sittings: dict[int, Sitting], recounts: dict[int, Sitting]
) -> Iterator[str]:
    balances = state.balances()
    if balances.keys() != {pk for pk, sitting in sittings.items() if sitting.ended_at is None}:
        yield "its open games are not those of the players seated."
    for pk, sitting in sittings.items():
        recount, balance = recounts[pk], balances.get(pk)
        # In a round still being played, a blackjack or a bust may be settled already.
        playing = state.engine.hands if balance and state.engine.turn else []
        settled = sum(h.payout - h.stake for h in playing if h.seat == sitting.seat and h.outcome)
        right = STARTING_CHIPS + recount.net + settled
        if sitting.chips + sitting.stake != right:
            yield f"game {pk} holds ${sitting.chips + sitting.stake}, not its records' ${right}."
        if balance and (sitting.chips, sitting.stake) != (
            balance.chips,
            balance.waiting + balance.in_play,
        ):
            yield f"game {pk} and its seat disagree about its chips."
        standing = right - STARTING_CHIPS - (balance.in_play if balance else 0)
        if sitting.ranked and (sitting.ranked_net, sitting.ranked_rounds) != (
            standing,
            recount.rounds,
        ):
            yield f"game {pk} has a standing that its records do not give."
        yield from (f"game {pk} {fault}" for fault in _totals(sitting, recount))


def _careers() -> QuerySet[Career]:
    sums = {f"sittings_{name}": Coalesce(Sum(f"sittings__{name}"), 0) for name in Tally.RANKING}
    return Career.objects.annotate(**sums)


def _career(career: Career) -> Iterator[str]:
    recount = Career()
    rows = career.results.values_list("serial", "net", "blackjack", "career_net", named=True)
    for result in _each(rows, "serial"):
        recount.count(result.net, result.blackjack)
        if (result.serial, result.career_net) != (recount.rounds, recount.net):
            yield f"its running total breaks at round {result.serial}."
            return
    yield from _totals(career, recount)
    if any(getattr(career, name) != getattr(career, f"sittings_{name}") for name in Tally.RANKING):
        yield "its standing is not the sum of its games'."


def _totals(stored: Tally, recount: Tally) -> Iterator[str]:
    for name in Tally.COUNTS:
        if (right := getattr(recount, name)) != getattr(stored, name):
            yield f"has {name} {getattr(stored, name)}, but its records give {right}."


def _replayed(table: Table, log: Any) -> TableView:
    *_, (view, _) = replay(table.rules, log)
    return view


def _felt(view: TableView) -> object:
    return view.dealer, view.hands


def _rounds(table: Table) -> Iterator[tuple[Round, list[Result]]]:
    """Yield each round of `table` in order, with its results."""
    for batch in _batches(Round.objects.filter(table=table), "number"):
        results = defaultdict(list)
        for result in Result.objects.filter(round__in=[record.pk for record in batch]):
            results[result.round_id].append(result)
        yield from ((record, results[record.pk]) for record in batch)


def _each(rows: QuerySet[Any, Any], key: str) -> Iterator[Any]:
    for batch in _batches(rows, key):
        yield from batch


def _batches(rows: QuerySet[Any, Any], key: str) -> Iterator[list[Any]]:
    """Yield `rows` in order of the unique `key`, a few at a time so that memory stays flat."""
    batch = list(rows.order_by(key)[:BATCH])
    while batch:
        yield batch
        if len(batch) < BATCH:
            return
        batch = list(rows.filter(**{f"{key}__gt": getattr(batch[-1], key)}).order_by(key)[:BATCH])
