"""An evening with friends in a glance: who is up, the biggest hand, and who played best."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from django.db.models import OuterRef, Subquery, Sum
from django.db.models.functions import Greatest

from tables.coach.grading import review_of
from tables.models import Ending, Result, Sitting, Table
from tables.models.names import marks_guests
from tables.models.players import FORMER_PLAYER
from tables.play.state import TableState

LINES = 10
"""The most that are listed. A table in the lobby can see hundreds come and go."""
STAKE = 100
"""Mistakes are priced for each this many dollars bet, so that a small bet excuses none."""


class Line(NamedTuple):
    """One person's evening, over all the times that they sat down."""

    career_id: int
    name: str
    is_guest: bool
    """Whether they are marked as one."""
    net: int
    rounds: int
    buy_ins: int
    compared: bool
    """Whether they decided something, had no hint, and let themselves be ranked."""
    mistakes: int
    lost: float
    """To mistakes against basic strategy, for each `STAKE` that they bet."""


@dataclass(frozen=True)
class Evening:
    """The finished rounds of a shared table, added up. Whoever was removed is left out."""

    lines: list[Line]
    """Of those who have played, the highest gain first."""
    biggest: Result | None
    """The round that won most or, if none won, that lost most."""
    grading: bool
    """Whether the coach is behind, so that nothing can be said of anyone's play."""

    def line_of(self, career_id: int | None) -> Line | None:
        """Return the line of `career_id`, if they have played."""
        return next((line for line in self.lines if line.career_id == career_id), None)

    def listed(self, career_id: int | None) -> list[Line]:
        """Return the first few lines, with that of `career_id` among them."""
        first, own = self.lines[:LINES], self.line_of(career_id)
        return [*first[:-1], own] if own and own not in first else first

    @property
    def rivals(self) -> list[Line]:
        """Those whose play is compared. A hand or two without a slip does not beat an evening's."""
        most = max(line.rounds for line in self.lines)
        return [line for line in self.lines if line.compared and 2 * line.rounds >= most]

    @property
    def best(self) -> list[Line]:
        """Whoever of the `rivals` lost least to mistakes, once every round is graded."""
        rivals = [] if self.grading or len(self.lines) < 2 else self.rivals
        least = min((line.lost for line in rivals), default=0)
        return [line for line in rivals if line.lost == least]


@lru_cache(maxsize=32)
def evening_at(state: TableState) -> Evening | None:
    """Return the evening at `state`, if friends have played a round there. It takes two queries."""
    table = state.table
    if table.contest_id or not table.shared:
        return None
    people = [one for one in _stays(table) if one[-1].ending != Ending.REMOVED]
    # A guest who has since taken another name elsewhere keeps the one that they played under.
    names = {score.career_id: (score.name, score.is_guest) for score in state.scoreboard}
    players = (stays[0].career.player for stays in people)
    mixed = marks_guests((player.pk, player.is_guest) for player in players if player)
    lines = [line for stays in people if (line := _line(table, stays, names, mixed)).rounds]
    if not lines:
        return None
    sittings = [sitting for stays in people for sitting in stays]
    results = Result.objects.filter(sitting__in=sittings).exclude(net=0)
    return Evening(
        sorted(lines, key=lambda line: -line.net),
        results.order_by(Greatest("net", 0).desc(), "net", "pk").first(),
        grading=any(review_of(sitting).rounds < sitting.rounds for sitting in sittings),
    )


def _stays(table: Table) -> list[list[Sitting]]:
    """Return each person's sittings at `table`, with how many decisions were made `unaided`."""
    results = Result.objects.filter(sitting=OuterRef("pk")).values("sitting")
    unaided = Subquery(results.annotate(total=Sum("unaided")).values("total"))
    sittings = table.sittings.select_related("career__player", "review").annotate(unaided=unaided)
    by_career = defaultdict[int, list[Sitting]](list)
    for sitting in sittings.order_by("pk"):
        by_career[sitting.career_id].append(sitting)
    return list(by_career.values())


def _line(
    table: Table, stays: list[Sitting], names: dict[int, tuple[str, bool]], mixed: bool
) -> Line:
    career, reviews = stays[0].career, [review_of(sitting) for sitting in stays]
    name, is_guest = FORMER_PLAYER, False
    if player := career.player:
        name, is_guest = names.get(career.pk, (player.plain_name, player.is_guest))
    decisions = sum(review.decisions for review in reviews)
    unaided = sum(getattr(sitting, "unaided", None) or 0 for sitting in stays)
    # A stand by the clock is no decision of theirs. A stacked deck's reviews do not tell which is.
    own = sum(review.unaided for review in reviews) if table.in_standings else decisions
    wagered = sum(review.wagered for review in reviews)
    return Line(
        career.pk,
        name,
        is_guest and mixed,
        net=sum(sitting.net for sitting in stays),
        rounds=sum(sitting.rounds for sitting in stays),
        buy_ins=len(stays),
        compared=career.in_standings and own > 0 and decisions <= unaided,
        mistakes=sum(review.mistakes_basic for review in reviews),
        # Rounded, so that the order of the sums cannot part two who played alike.
        lost=round(STAKE * sum(review.cost_basic for review in reviews) / (wagered or 1), 4),
    )
