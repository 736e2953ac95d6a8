"""Reading the standings. They go only so deep, so no page grows with the number of players."""

from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from django.db.models import F, Q, QuerySet
from django.utils.timezone import localdate

from tables.coach.standings import ENOUGH, RECENT_DAYS, RECENT_DECISIONS, monday_of
from tables.history.selectors import PAGE_SIZE
from tables.models import Career, Standing


class Line(NamedTuple):
    """One player in a ranking."""

    career: Career
    score: int
    """Cents given away, or chips gained."""
    played: int
    """The decisions, or the rounds, that the score rests on."""
    accuracy: float | None = None
    place: int | None = None
    """Equal scores share a place."""


@dataclass(frozen=True)
class Ranking:
    """The players in order of skill or of chips, this week or of all time."""

    chips: bool
    weekly: bool
    depth: ClassVar[int] = 1000
    enough: ClassVar[int] = ENOUGH
    recent: ClassVar[int] = RECENT_DECISIONS
    recent_days: ClassVar[int] = RECENT_DAYS

    def page(self, number: int) -> tuple[list[Line], bool]:
        """Return the lines on page `number`, from 1, and whether there is another page."""
        start = (number - 1) * PAGE_SIZE
        # One row more than a page says whether there is another, without counting them all.
        rows = list(self._ranked()[start : min(start + PAGE_SIZE + 1, self.depth)])
        lines = [self._line(row) for row in rows[:PAGE_SIZE]]
        places = {lines[0].score: self._place(lines[0].score)} if lines and start else {}
        for place, line in enumerate(lines, start + 1):
            places.setdefault(line.score, place)
        return [line._replace(place=places[line.score]) for line in lines], len(rows) > PAGE_SIZE

    def line_of(self, career: Career) -> Line:
        """Return the line of `career`, with a place only if it is in the ranking."""
        row = self._rows().filter(**{"pk" if self._of_careers else "career": career.pk}).first()
        line = self._line(row) if row else Line(career, 0, 0)
        if line.played < self.enough or career.barred or not career.in_standings:
            return line
        return line._replace(place=self._place(line.score))

    @property
    def _of_careers(self) -> bool:
        """Whether the rows are careers, whose chips of all time follow every move."""
        return self.chips and not self.weekly

    def _rows(self) -> QuerySet[Any]:
        """Return everyone's row, each with its `score` and how much it has `played`."""
        if self._of_careers:
            careers = Career.objects.select_related("player")
            return careers.annotate(score=F("ranked_net"), played=F("ranked_rounds"))
        week = monday_of(localdate()) if self.weekly else None
        score, played = ("net", "rounds") if self.chips else ("given_away", "decisions")
        lines = Standing.objects.filter(week=week).select_related("career__player")
        return lines.annotate(score=F(score), played=F(played))

    def _ranked(self) -> QuerySet[Any]:
        rows = self._rows().filter(played__gte=self.enough)
        if self._of_careers:
            return rows.filter(in_standings=True, barred=False).order_by("-score", "pk")
        rows = rows.filter(career__in_standings=True, career__barred=False)
        if self.chips:
            return rows.order_by("-score", "career_id")
        return rows.filter(score__gte=0).order_by("score", "-played", "career_id")

    def _place(self, score: int) -> int | None:
        better = Q(score__gt=score) if self.chips else Q(score__lt=score)
        above = self._ranked().filter(better).values("pk")[: self.depth].count()
        return above + 1 if above < self.depth else None

    def _line(self, row: Any) -> Line:
        career = row if self._of_careers else row.career
        accuracy = None if self.chips or not row.played else row.right / row.played
        return Line(career, row.score or 0, row.played, accuracy)
