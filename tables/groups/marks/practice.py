"""What a group's hosts see of a member's practice: totals for each exercise of Learn."""

from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Count, Max, Q, Sum
from django.utils import timezone

from tables.display import times
from tables.learn.exercises import EXERCISES
from tables.models import Member, PracticeDay


class Practice(NamedTuple):
    """All of one member's answers in one exercise, whether or not it was set as work."""

    title: str
    answers: int
    right: int
    lately: int
    """The answers of today and the six days before."""
    days: int
    last: date

    @property
    def last_day(self) -> str:
        """That date, in short."""
        return times.day(self.last)


def practice_of(member: Member) -> list[Practice]:
    """Return the practice of `member`, in the order in which the exercises are learned."""
    lately = Q(date__gt=timezone.localdate() - timedelta(days=7))
    days = PracticeDay.objects.filter(player=member.player_id or 0).values_list("exercise")
    sums = days.annotate(
        all_answers=Sum("answers"),
        all_right=Sum("right"),
        lately=Sum("answers", filter=lately, default=0),
        days=Count("pk"),
        last=Max("date"),
    )
    found = {name: figures for name, *figures in sums}
    return [
        Practice(str(kind.title), *found[name]) for name, kind in EXERCISES.items() if name in found
    ]
