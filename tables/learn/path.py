"""Where a learner stands, and what to do next."""

from collections import defaultdict
from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from tables.coach.guide import HANDS
from tables.history.selectors import career_of
from tables.learn.exercises import EXERCISES
from tables.learn.exercises.base import DrillSetup, Exercise
from tables.learn.lessons import FIRST_HANDS
from tables.learn.schedule import Mastery
from tables.models import Drill, Memory, Player, Sitting

SEASONED = 20
"""After this many rounds, nobody is sent to the first hands."""
RESUMED_WITHIN = timedelta(hours=12)


class Step(NamedTuple):
    """An exercise, and how far the learner has got with it."""

    exercise: Exercise
    mastery: Mastery


class Path(NamedTuple):
    """All the steps of one learner."""

    steps: dict[str, Step]
    """Those that apply, by the name of the exercise."""
    introduced: bool
    """Whether they have played the first hands, or are past needing them."""
    unfinished: Drill | None

    @classmethod
    def of(cls, player: Player, setup: DrillSetup) -> "Path":
        """Return the path of `player` under `setup`. One who is not yet saved is at its start."""
        exercises = [one for kind in EXERCISES.values() if (one := kind(player, setup)).applies]
        now, topics = timezone.now(), [exercise.topic for exercise in exercises]
        memories: dict[str, dict[str, Memory]] = defaultdict(dict)
        for memory in Memory.objects.filter(player=player.pk or 0, topic__in=topics):
            memories[memory.topic][memory.fact] = memory
        steps = {
            one.name: Step(one, Mastery.of(*one.progress(memories[one.topic]), now))
            for one in exercises
        }
        if player.pk is None:
            return cls(steps, False, None)
        latest = player.drills.filter(started_at__gt=now - RESUMED_WITHIN).order_by("pk").last()
        unfinished = latest if latest and latest.exercise in steps and _can_go_on(latest) else None
        return cls(steps, _is_introduced(player), unfinished)

    @property
    def next(self) -> Step | None:
        """The step to take now: the first with facts due, or else the first not yet complete.

        There is none for someone who should play the first hands.
        """
        steps = list(self.steps.values())
        if not self.introduced:
            return None
        due = [step for step in steps if step.mastery.due]
        return [*due, *(step for step in steps if not step.mastery.complete), steps[-1]][0]


def _can_go_on(drill: Drill) -> bool:
    part_way = bool(drill.answered) and not drill.finished
    return part_way and not (drill.attempt and drill.attempt.member.departure)


def _is_introduced(player: Player) -> bool:
    lessons = Sitting.objects.filter(career__player=player, table__lesson=FIRST_HANDS)
    return (
        player.practice_days.exists()
        or player.plans.exists()
        or career_of(player).rounds >= SEASONED
        or lessons.filter(rounds__gte=len(HANDS)).exists()
    )
