"""Each group's work: that its contests and marks are its own, and that the marks add up."""

from collections.abc import Iterator
from math import isclose

from django.db.models import F, Q

from tables.learn.drills import AnswerTotals, answers_of
from tables.models import Attempt, Contest, Drill, Entrant, Work


def faults(keys: list[int]) -> Iterator[str]:
    """Yield each mismatch in the work of the groups with `keys`."""
    for contest in Contest.objects.filter(group__in=keys).exclude(work__group=F("group")):
        yield f"Contest {contest.pk}: it is not among its group's work."
    theirs = Q(contest__group=F("member__group")) & (
        Q(member__player=None) | Q(member__player=F("career__player"))
    )
    for entrant in Entrant.objects.filter(member__group__in=keys).exclude(theirs):
        yield f"Contest {entrant.contest_id}: entrant {entrant.pk} is marked as another member."
    for work in Work.objects.filter(group__in=keys).select_related("contest"):
        if work.contest and work.contest.group_id != work.group_id:
            yield f"Work {work.pk}: its contest is not its group's."
        if bool(work.contest) == bool(work.exercise) or work.length != len(work.questions):
            yield f"Work {work.pk}: it is neither a contest nor a whole exercise."
        drills = {one.attempt_id: one for one in Drill.objects.filter(attempt__work=work)}
        for attempt in work.attempts.select_related("member"):
            for fault in _mark(work, attempt, drills.get(attempt.pk)):
                yield f"Work {work.pk}: the mark of member {attempt.member_id} {fault}"


def _mark(work: Work, attempt: Attempt, drill: Drill | None) -> Iterator[str]:
    """Yield what is wrong with `attempt` at `work`, given its `drill` unless that is pruned."""
    finished_at = attempt.finished_at
    if attempt.member.group_id != work.group_id or not work.exercise:
        yield "is for other work."
    if attempt.right > attempt.answered or bool(finished_at) != (attempt.answered >= work.length):
        yield "does not fit the number of questions."
    if attempt.late != bool(finished_at and work.due_at and finished_at > work.due_at):
        yield "is wrong about being late."
    if drill:
        totals = AnswerTotals.of(answers_of(drill))
        stored = (attempt.member.player_id, attempt.answered, attempt.right)
        same = stored == (drill.player_id, totals.answers, totals.right)
        if not (same and isclose(attempt.given_away, totals.given_away, abs_tol=1e-6)):
            yield "is not that of their drill."
