"""A table's records, replayed in order."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import groupby, islice
from operator import itemgetter
from typing import Any

from gameplay import DamagedData, TableView
from gameplay.cards import write_cards
from gameplay.duplicate import follows
from gameplay.log import Event, read_log
from gameplay.replay import final_view
from gameplay.sight import Sight
from tables.hosting.audit.careers import differs
from tables.models import Round, Sitting, Table
from tables.play.ledger import describe

BATCH = 100
ROUND = ("table_id", "number", "log", "dealer", "sight", "computers")
FACTS = ("cards", "decisions", "outcome", "blackjack", "bet", "staked", "net")
FOLLOWING = (*FACTS, "number", "chips", "career_id")
"""The columns of a result that follow from its round and its sitting."""
RESULT = ("sitting_id", "unaided", *FOLLOWING)

# Plain tuples, since making a model of each row would take longer than replaying it.
Row = tuple[Any, ...]
_facts = itemgetter(*FACTS)


def records(tables: list[int]) -> Iterator[tuple[int, Iterator[Row]]]:
    """Yield each of `tables` that has records, with a row for each result, in order of rounds."""
    rounds = Round.objects.filter(table__in=tables).order_by("table_id", "number")
    rows = rounds.values_list(*ROUND, *(f"results__{name}" for name in RESULT))
    return groupby(rows.iterator(), itemgetter(0))


class Recount:
    """What the records of one table give."""

    def __init__(self, table: Table, sittings: list[Sitting]) -> None:
        """Start before the first round of `table`, which has had `sittings`."""
        self.table, self.rules = table, table.rules
        self.secret = table.contest.secret if table.contest and table.contest.skill else None
        self.sittings = {sitting.pk: sitting for sitting in sittings}
        self.tallies: dict[int, Sitting] = defaultdict(Sitting)
        """By sitting."""
        self.unranked_at: dict[int, tuple[int, int, int, int]] = {}
        """By sitting: the gain before its first unranked round, and that one's bet, stake, gain."""
        self.rounds = 0
        self.has_button = bool(table.betting)
        self.went_first: int | None = 0
        """The seat that went first in the latest round, or `None` if that cannot be told."""
        self.last_log: tuple[Event, ...] | None = ()
        self.last_players: dict[int, int] = {}
        """What each sitting in the latest round gained by it."""
        self.sight: Sight | None = Sight.fresh(self.rules)
        """After the latest round. This and `last_log` are `None` if its log cannot be read."""

    def faults(self, rows: Iterator[Row]) -> Iterator[str]:
        """Replay the rounds in `rows`, and yield each mismatch."""
        rounds = (
            (record, [row[len(ROUND) :] for row in joined if row[len(ROUND)] is not None])
            for record, joined in groupby(rows, itemgetter(slice(len(ROUND))))
        )
        # The engine runs a good deal faster when no other work comes between its rounds.
        while batch := list(islice(rounds, BATCH)):
            views = [self._replayed(log) for (_, _, log, *_), _ in batch]
            for ((_, number, _, *record), results), view in zip(batch, views, strict=True):
                if number != self.rounds + 1:
                    yield f"round {self.rounds + 1} is missing."
                    self.sight = self.went_first = None
                self.rounds, self.last_players = number, {}
                for fault in self._round(view, results, *record):
                    yield f"round {number} {fault}"

    def goes_first(self, first: int, seats: Collection[int]) -> bool:
        """Return whether, of these `seats`, the next round may start from `first`."""
        after = self.went_first if self.has_button else 0
        if after is None:
            return True
        return first == min(seats, key=lambda seat: (seat <= after, seat), default=1)

    def knew(self, stored: str) -> bool:
        """Return whether the next round may start from the `stored` sight, and go on from there."""
        if self.sight and self.sight.write() == stored:
            return True
        try:
            sight = Sight.read(stored)
        except DamagedData:
            return False
        # Closing a damaged table gives it a new shoe.
        if self.sight and sight != Sight.fresh(self.rules):
            return False
        self.sight = sight
        return True

    def _replayed(self, log: str) -> TableView | None:
        try:
            return final_view(self.rules, read_log(log))
        except DamagedData:
            return None

    def _round(
        self, view: TableView | None, results: list[Row], dealer: str, sight: str, computers: str
    ) -> Iterator[str]:
        if not self.knew(sight):
            yield "has a sight of the shoe that the rounds before it do not give."
        if view is None:
            yield "has a log that cannot be replayed."
            self.last_log = self.sight = self.went_first = None
        else:
            self.last_log = log = view.log
            self.sight = self.sight and self.sight.after(self.rules, log)
            if view.turn or write_cards(view.dealer.cards) != dealer:
                yield "does not end as its log says."
            if not self.goes_first(view.hands[0].seat, [hand.seat for hand in view.hands]):
                yield "was not dealt from the seat whose turn it was to go first."
            self.went_first = view.hands[0].seat
            if self.secret and not follows(self.rules.decks, self.secret, self.rounds, log):
                yield "is not the deal that its contest gives."

        seats = list(computers)
        if computers and not self.table.neighbours:
            yield "has computer players, but its table has none."
        for result in results:
            if sitting := self.sittings.get(result[0]):
                seats.append(str(sitting.seat))
                yield from self._result(sitting, view, result[1], result[2:])
            else:
                yield "has a result of a game at another table."
        if view and sorted(seats) != sorted({str(hand.seat) for hand in view.hands}):
            yield "does not have one result for each player dealt in."

    def _result(
        self, sitting: Sitting, view: TableView | None, unaided: int, stored: Row
    ) -> Iterator[str]:
        # Where the log is no help the result is taken on trust, so that one fault is told once.
        dealt_in = view and view.hands_of(sitting.seat)
        facts = _facts(describe(view, sitting.seat)) if view and dealt_in else stored[: len(FACTS)]
        _, decisions, _, blackjack, bet, staked, net = facts
        tally = self.tallies[sitting.pk]
        if tally.rounds == sitting.ranked_rounds:
            self.unranked_at[sitting.pk] = tally.net, bet, staked, net
        tally.count(net, blackjack)
        self.last_players[sitting.pk] = net

        right = (*facts, tally.rounds, self.table.starting_chips + tally.net, sitting.career_id)
        if stored != right:
            for name, ours, theirs in zip(FOLLOWING, stored, right, strict=True):
                if ours != theirs:
                    yield differs(name, ours, theirs)
        made = len(decisions.split())
        if unaided > made or (unaided < made and tally.rounds <= sitting.ranked_rounds):
            yield differs("unaided", unaided, made)
