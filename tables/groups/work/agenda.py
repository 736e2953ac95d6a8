"""What is set for a member, and how far they have got. It takes a fixed number of queries."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from tables.contests.admission import invitations, why_no_entry
from tables.learn.exercises import EXERCISES
from tables.models import Attempt, Dropped, Ending, Entrant, Group, Member, Player, Work
from tables.play import clock

LATELY = 3
"""How much of what is done the lobby shows."""


class Task(NamedTuple):
    """One piece of work, as it stands for one member."""

    work: Work
    state: str
    """`new`, `begun`, `done`, or once a contest is over, `unfinished` or `missed`."""
    played: int = 0
    """The rounds finished or the questions answered."""
    right: int = 0
    late: bool = False
    """For an exercise: whether it was finished after its date, or is overdue."""

    @property
    def name(self) -> str:
        """What the work is called."""
        return name_of(self.work)

    @property
    def to_do(self) -> bool:
        """Whether there is something to press."""
        return self.state in ("new", "begun")


@dataclass
class Agenda:
    """A member's tasks, in one group or several."""

    tasks: list[Task]
    """The latest set first."""

    @classmethod
    def of(cls, members: Sequence[Member]) -> "Agenda":
        """Return the tasks of `members`, who are one player's places in their groups."""
        places, now = {member.group_id: member for member in members}, timezone.now()
        works = list(works_of(list(places)).select_related("group"))
        if not works:
            return cls([])
        attempts = {one.work_id: one for one in Attempt.objects.filter(member__in=members)}
        entries = Entrant.objects.filter(
            career__player=members[0].player_id, contest__group__in=places
        )
        entrants = {one.contest_id: one for one in entries.select_related("sitting")}
        invited = invitations(members[0].player_id)
        tasks = []
        for work in works:
            if work.contest_id:
                task = _at_contest(work, entrants.get(work.contest_id), invited, now)
            else:
                task = _at_exercise(work, attempts.get(work.pk), now)
            member, due = places[work.group_id], work.due
            excused = due and (due < member.joined_at or kept_out(member.absences, due))
            if task and not (excused and task.state in ("new", "missed")):
                tasks.append(task)
        return cls(tasks)

    @classmethod
    def for_lobby(cls, player: Player) -> "Agenda":
        """Return the tasks of `player` in the groups that are not archived."""
        members = list(Member.objects.current().filter(player=player, group__archived=False))
        return cls.of(members) if members else cls([])

    @property
    def live(self) -> list[Task]:
        """The live contests to join or go back to."""
        return [task for task in self.tasks if task.to_do and not task.work.due]

    @property
    def due(self) -> list[Task]:
        """The homework and exercises still to finish, the most pressing first."""
        dated = [(task.work.due, task) for task in self.tasks if task.to_do and task.work.due]
        return [task for _, task in sorted(dated, key=lambda pair: pair[0])]

    @property
    def past(self) -> list[Task]:
        """What is done, or can no longer be."""
        return [task for task in self.tasks if not task.to_do]

    @property
    def lately_done(self) -> list[Task]:
        """The last few that are done."""
        return [task for task in self.tasks if task.state == "done"][:LATELY]


def name_of(work: Work) -> str:
    """Return the title that `work` was given, or else the site's, in the language being spoken."""
    return work.contest.name if work.contest else work.title or str(EXERCISES[work.exercise].title)


def works_of(groups: Sequence[Group | int]) -> QuerySet[Work]:
    """Return the work of `groups`, the latest set first, without what is long or secret."""
    works = Work.objects.filter(group__in=groups).select_related("contest").order_by("-pk")
    return works.defer("questions", "setup", "contest__secret", "contest__stored_rules")


def kept_out(absences: Sequence[Sequence[float]], due: datetime) -> bool:
    """Return whether work was `due` during one of a member's `absences`."""
    return any(start <= due.timestamp() < end for start, end in absences)


def _at_exercise(work: Work, attempt: Attempt | None, now: datetime) -> Task:
    if attempt and attempt.finished_at:
        return Task(work, "done", attempt.answered, attempt.right, attempt.late)
    overdue = work.due_at is not None and work.due_at < now
    if attempt:
        return Task(work, "begun", attempt.answered, late=overdue)
    return Task(work, "new", late=overdue)


def _at_contest(
    work: Work, entrant: Entrant | None, invited: set[int], now: datetime
) -> Task | None:
    """Return nothing for a contest that is not theirs to play, or a live one that they missed."""
    contest = work.contest
    assert contest
    if contest.phase == "cancelled" or (entrant and entrant.removed):
        return None
    if entrant is None:
        if not why_no_entry(contest, 0, contest.pk in invited):
            return Task(work, "new")
        return Task(work, "missed") if contest.homework else None
    sitting = entrant.sitting
    played = entrant.rounds if contest.ranked_at else sitting.rounds if sitting else 0
    if not (clock.is_over(contest, now) or (sitting and sitting.ended_at)):
        return Task(work, "begun", played)
    if not played:
        return Task(work, "missed")
    # Who dropped out is written only with the ranking.
    left = not contest.ranked_at and sitting and sitting.ending == Ending.LEFT
    stayed = entrant.dropped in ("", Dropped.BROKE) and not left
    whole = played >= contest.rounds if contest.skill else stayed
    return Task(work, "done" if whole else "unfinished", played)
