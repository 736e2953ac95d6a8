"""A group's work as its hosts see it: how many members have finished each piece."""

from typing import NamedTuple

from django.db.models import Count, F, Q
from django.utils import timezone

from tables.groups.work.agenda import name_of, works_of
from tables.models import Attempt, Entrant, Group, Work


class Piece(NamedTuple):
    """One piece of work, counting those who are on the roster now."""

    work: Work
    begun: int
    """Those who have finished included."""
    finished: int

    @property
    def name(self) -> str:
        """What the work is called."""
        return name_of(self.work)

    @property
    def current(self) -> bool:
        """Whether it is before its date, or a live contest that has not ended."""
        if self.work.due:
            return self.work.due > timezone.now()
        return not (self.work.contest and self.work.contest.ended_at)


def pieces_of(group: Group) -> list[Piece]:
    """Return the work of `group`, the latest set first."""
    # Read piece by piece, as they are stored. Member by member takes several times as long.
    attempts = Attempt.objects.filter(
        work__in=group.works.values("pk"), member__departure=""
    ).values_list("work")
    entrants = Entrant.objects.filter(
        contest__in=group.contests.values("pk"), member__departure="", removed=False
    ).values_list("contest")
    # Once it is ranked, a last round that the end cut short is known not to count.
    whole = Q(rounds=F("contest__rounds")) | Q(
        contest__ranked_at=None, sitting__rounds=F("contest__rounds")
    )
    by_work, by_contest = (
        {key: (begun, finished) for key, begun, finished in rows}
        for rows in (
            attempts.annotate(Count("pk"), Count("finished_at")),
            entrants.annotate(Count("pk"), finished=Count("pk", filter=whole)),
        )
    )
    return [
        Piece(work, *(by_contest.get(work.contest_id) or by_work.get(work.pk) or (0, 0)))
        for work in works_of([group])
    ]
