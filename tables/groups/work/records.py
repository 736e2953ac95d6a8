"""A player's part in groups' work, for their data download."""

from typing import Any

from tables.models import Attempt, Player, Work

SET = (
    *("group__name", "created_at", "title", "exercise", "setup", "length", "due_at"),
    *("contest_id", "contest__title", "contest__format", "contest__rounds", "contest__closes_at"),
)
"""Neither a contest's secret nor an exercise's questions, and nobody's marks."""
DONE = (
    *("work__group__name", "work__title", "work__exercise", "work__length", "work__due_at"),
    *("answered", "right", "given_away", "finished_at", "late"),
)


def export(player: Player) -> dict[str, Any]:
    """Return the marks of `player` at exercises, and the work of the groups that they host."""
    attempts = Attempt.objects.filter(member__player=player).order_by("pk")
    hosted = Work.objects.filter(group__hosts=player).order_by("pk")
    return {"exercises_set": list(attempts.values(*DONE)), "work_hosted": list(hosted.values(*SET))}
