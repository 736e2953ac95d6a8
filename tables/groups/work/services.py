"""Setting, starting, moving and deleting work."""

from datetime import datetime
from random import SystemRandom

from django.shortcuts import get_object_or_404

from tables.common.transactions import writing
from tables.contests import in_groups
from tables.groups.work import leaving
from tables.learn import drills
from tables.learn.exercises import EXERCISES
from tables.learn.exercises.base import DrillSetup
from tables.models import Attempt, Drill, Group, Member, Player, Work
from tables.models.venues import new_token


def set_exercise(group: Group, work: Work) -> None:
    """Give `group` the unsaved `work`."""
    with writing():
        in_groups.make_room(group.pk)
        work.group = group
        work.save()


def take_up(work: Work, member: Member, player: Player) -> Drill | None:
    """Return the drill in which `player`, as `member`, does `work`, having begun it if need be.

    A finished one may have been pruned.
    """
    with writing():
        work = _hold(work)
        attempt, is_new = Attempt.objects.get_or_create(work=work, member=member)
        if not is_new:
            return player.drills.filter(attempt=attempt).first()
        exercise = EXERCISES[work.exercise](player, DrillSetup.read(work.setup))
        questions = SystemRandom().sample(work.questions, work.length)
        return drills.begin(exercise, questions, new_token(), attempt=attempt)


def move_date(work: Work, due_at: datetime, zone: str) -> None:
    """Make the exercise `work` due at `due_at`, which is to come, so nobody is late any more."""
    with writing():
        Work.objects.filter(pk=work.pk).update(due_at=due_at, zone=zone)
        work.attempts.filter(late=True).update(late=False)


def delete(work: Work) -> None:
    """Delete `work` and its marks."""
    if work.contest:
        leaving.discard(work.contest.token)
    else:
        with writing():
            Work.objects.filter(pk=work.pk).delete()


def _hold(work: Work) -> Work:
    return get_object_or_404(Work.objects.select_for_update(no_key=True), pk=work.pk)
