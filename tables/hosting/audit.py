"""Checking the books: every round replayed, every balance recomputed, every card counted."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet, Sum
from django.db.models.functions import Coalesce
from django.utils import timezone

from gameplay.cards import DECK
from gameplay.log import read_log
from gameplay.replay import replay
from gameplay.rules import STARTING_CHIPS
from gameplay.view import TableView
from tables.models import Career, Game, Result, Round, Table, Tally
from tables.play.ledger import describe
from tables.play.live import LiveTable
from tables.transactions import snapshot
from tables.words import written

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
        """Yield each mismatch in the cards, rounds and games of `table`."""
        live = LiveTable.load(table, timezone.now())
        games = {game.pk: game for game in table.games.all()}
        recounts = {pk: Game() for pk in games}
        self.checked["tables"] += 1
        self.checked["games"] += len(games)
        yield from _cards(live)

        played = 0
        for record, results in _rounds(table):
            played += 1
            if record.number != played:
                yield f"round {played} is missing."
                played = record.number
            for fault in _round(table, record, results, games, recounts):
                yield f"round {record.number} {fault}"
        self.checked["rounds"] += played
        if played != live.game.round - bool(live.game.turn):
            yield f"{live.game.round} rounds were dealt, but {played} are on record."
        yield from _balances(live, games, recounts)


def _cards(live: LiveTable) -> Iterator[str]:
    game = live.game
    on_felt = [game.dealer, *game.hands] if game.turn else []
    cards = Counter(game.shoe.cards + game.shoe.hopper + [c for h in on_felt for c in h.cards])
    if cards != Counter(DECK * game.rules.decks):
        yield f"its {cards.total()} cards are not exactly {game.rules.decks} decks."
    if game.log and _felt(game.view(None)) != _felt(_replayed(live.table, game.log)):
        yield "the hands on the felt do not follow from the round's log."


def _round(
    table: Table,
    record: Round,
    results: list[Any],
    games: dict[int, Game],
    recounts: dict[int, Game],
) -> Iterator[str]:
    view = _replayed(table, read_log(record.log))
    if view.turn or written(view.dealer) != record.dealer:
        yield "does not end as its log says."
    if sorted(games[result.game_id].seat for result in results) != sorted(
        {h.seat for h in view.hands}
    ):
        yield "does not have one result for each seat dealt in."
        return
    for result in results:
        facts = describe(view, games[result.game_id].seat)
        recount = recounts[result.game_id]
        recount.count(facts["net"], facts["blackjack"])
        facts |= {"number": recount.rounds, "chips": STARTING_CHIPS + recount.net}
        for name, right in facts.items():
            if getattr(result, name) != right:
                yield f"has {name} {getattr(result, name)!r}, but its cards give {right!r}."


def _balances(live: LiveTable, games: dict[int, Game], recounts: dict[int, Game]) -> Iterator[str]:
    balances = live.balances()
    if balances.keys() != {pk for pk, game in games.items() if game.ended_at is None}:
        yield "its open games are not those of the players seated."
    for pk, game in games.items():
        recount, balance = recounts[pk], balances.get(pk)
        # In a round still being played, a blackjack or a bust may be settled already.
        playing = live.game.hands if balance and live.game.turn else []
        settled = sum(h.payout - h.stake for h in playing if h.seat == game.seat and h.outcome)
        right = STARTING_CHIPS + recount.net + settled
        if game.chips + game.stake != right:
            yield f"game {pk} holds ${game.chips + game.stake}, but its records give ${right}."
        if balance and (game.chips, game.stake) != (
            balance.chips,
            balance.waiting + balance.in_play,
        ):
            yield f"game {pk} and its seat disagree about its chips."
        standing = right - STARTING_CHIPS - (balance.in_play if balance else 0)
        if game.ranked and (game.ranked_net, game.ranked_rounds) != (standing, recount.rounds):
            yield f"game {pk} has a standing that its records do not give."
        yield from (f"game {pk} {fault}" for fault in _totals(game, recount))


def _careers() -> QuerySet[Career]:
    sums = {f"games_{name}": Coalesce(Sum(f"games__{name}"), 0) for name in Tally.RANKING}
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
    if any(getattr(career, name) != getattr(career, f"games_{name}") for name in Tally.RANKING):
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
