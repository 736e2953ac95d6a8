"""Copying work: a link to the form that sets it, filled in, so that a host can change the date."""

from typing import Any

from django.urls import reverse
from django.utils import timezone

from tables.common.dates import as_typed
from tables.learn.exercises.base import DrillSetup
from tables.models import Group, Work

OF_A_CONTEST = ("title", "format", "rounds", "minutes", "race", "betting", "turn_seconds")


def address(work: Work, group: Group) -> str:
    """Return the address that sets the like of `work` for `group`."""
    fields: dict[str, Any] = {}
    if work.due and work.due > timezone.now():
        fields |= as_typed(work.due, work.due_zone)
    if contest := work.contest:
        fields |= contest.rules.options | {name: getattr(contest, name) for name in OF_A_CONTEST}
        fields |= {"group": group.token, "homework": contest.homework}
        return reverse("new_contest", query=_given(fields))
    setup = DrillSetup.read(work.setup)
    fields |= setup.rules.options | dict(setup.choices)
    fields |= {"title": work.title, "count": setup.count, "ramp": setup.ramp}
    return reverse("set_exercise", args=[group.token, work.exercise], query=_given(fields))


def _given(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}
