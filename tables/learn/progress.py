"""Accuracy, speed and what is lost to mistakes, by day."""

from datetime import date
from typing import NamedTuple

from django.utils.translation import pgettext

from tables.common.language import figure, say
from tables.display import plots, wording
from tables.display.plots import Axis, Dots, Line, Plot
from tables.learn.drills import AnswerTotals
from tables.learn.exercises import EXERCISES
from tables.models import Day, Player

DAYS_SHOWN = 90
PLAY = "play"
"""The subject of real decisions, beside those of the exercises."""


class Progress(NamedTuple):
    """The latest days on which a player worked at one subject."""

    days: dict[date, AnswerTotals]
    timed: bool
    priced: bool

    @classmethod
    def of(cls, player: Player, subject: str) -> "Progress":
        """Return the progress of `player` at `subject`: an exercise's name, or `PLAY`."""
        if subject == PLAY:
            played = Day.objects.filter(career__player=player, unaided__gt=0).order_by("-date")
            days = {
                day.date: AnswerTotals(day.unaided, day.unaided_right, 0, day.unaided_cost)
                for day in played[:DAYS_SHOWN]
            }
            return cls(dict(sorted(days.items())), timed=False, priced=True)
        practised = player.practice_days.filter(exercise=subject).order_by("-date")[:DAYS_SHOWN]
        days = {
            d.date: AnswerTotals(d.answers, d.right, d.seconds, d.given_away) for d in practised
        }
        return cls(dict(sorted(days.items())), timed=True, priced=EXERCISES[subject].priced)

    @property
    def total(self) -> AnswerTotals:
        """The sum of the days."""
        return AnswerTotals(*map(sum, zip(*self.days.values(), strict=True)))

    def plots(self) -> list[Plot]:
        """Return a plot by day of each measure that the subject has."""
        axis = Axis(pgettext("share of answers", "Right"), write=plots.percent, low=0, high=1)
        measures = [(say("Accuracy"), axis, "right", 1)]
        if self.timed:
            axis = Axis(say("Seconds an answer"), write=lambda v: figure(v, ".1f"), low=0)
            measures.append((say("Speed"), axis, "seconds", 1))
        if self.priced:
            axis = Axis(say("A decision, on $100"), write=lambda v: wording.money(float(v)), low=0)
            measures.append((say("Lost to mistakes"), axis, "given_away", 100))
        drawn = []
        for title, axis, field, scale in measures:
            points = [(day, scale * getattr(s, field) / s.answers) for day, s in self.days.items()]
            summary = say("On the latest day: {figure}.", figure=axis.write(points[-1][1]))
            series = [Line(axis.label, points), Dots(axis.label, points)]
            drawn.append(Plot(title, x=Axis.days(), y=axis, series=series, summary=summary))
        return drawn


def subjects(player: Player) -> dict[str, str]:
    """Return the subjects in which `player` has anything to show, with their titles."""
    practised = set(player.practice_days.values_list("exercise", flat=True).distinct())
    found = {name: str(kind.title) for name, kind in EXERCISES.items() if name in practised}
    if Day.objects.filter(career__player=player, unaided__gt=0).exists():
        found[PLAY] = say("Unhinted play at tables")
    return found
