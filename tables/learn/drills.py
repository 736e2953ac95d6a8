"""The one way in which every exercise is asked, timed, scored and scheduled."""

from datetime import datetime
from itertools import cycle, islice
from random import Random
from typing import NamedTuple

from django.db.models import F, Q
from django.utils import timezone

from tables.common.language import figure
from tables.common.transactions import writing
from tables.display.names import VERBS
from tables.learn import schedule
from tables.learn.exercises import EXERCISES, base
from tables.learn.exercises.base import DrillSetup, Exercise, Mark, Question
from tables.models import Attempt, Drill, Memory, Player, Work

KEPT = 10
"""How many drills of each exercise a player keeps. Their scores outlast them, by day."""


class Answer(NamedTuple):
    """An answer as a drill keeps it. What is said of it is drawn afresh, by `mark_of`."""

    given: str
    right: bool
    seconds: float
    cost: float

    @property
    def words(self) -> str:
        """What was given, as the reader would write it."""
        if self.given in VERBS:
            return VERBS[self.given]
        return figure(base.number(self.given), "g").replace("-", "−")


class AnswerTotals(NamedTuple):
    """The sum of some answers."""

    answers: int
    right: int
    seconds: float
    given_away: float

    @classmethod
    def of(cls, answers: list[Answer]) -> "AnswerTotals":
        """Return the sum of `answers`."""
        seconds, cost = sum(a.seconds for a in answers), sum(a.cost for a in answers)
        return cls(len(answers), sum(a.right for a in answers), seconds, cost)


def exercise_of(drill: Drill, player: Player) -> Exercise:
    """Return the exercise of `drill`, which is `player`'s, as it was set up."""
    return EXERCISES[drill.exercise](player, DrillSetup.read(drill.setup))


def answers_of(drill: Drill) -> list[Answer]:
    """Return the answers to `drill` so far."""
    # By field, since version 2.0 stored a sentence too.
    return [Answer(*(stored[name] for name in Answer._fields)) for stored in drill.answers]


def mark_of(drill: Drill, exercise: Exercise, number: int) -> Mark:
    """Return the mark for the answer that was given to question `number` of `drill`."""
    return exercise.mark(drill.questions[number], drill.answers[number]["given"])


def choose(exercise: Exercise, rng: Random) -> list[Question]:
    """Return the questions for a drill of `exercise`: the most pressing facts, shuffled."""
    player, facts = exercise.player, exercise.wanted()
    memories = schedule.memories_of(player, exercise.topic) if player.pk else {}
    if not exercise.ranked:
        rng.shuffle(facts)
    pressing = schedule.in_turn(facts, memories, timezone.now())
    # Where facts are few, a drill goes through them all, or its answers could be guessed.
    round_of_facts = cycle(dict.fromkeys([*pressing, *facts]))
    length = int(exercise.chosen("length"))
    asked = (
        question | {"fact": fact}
        for fact in (islice(round_of_facts, length) if exercise.repeats else pressing)
        if (question := exercise.ask(fact, memories.get(fact), rng))
    )
    questions = list(islice(asked, length))
    rng.shuffle(questions)
    return questions


def begin(
    exercise: Exercise,
    questions: list[Question],
    occasion: str,
    asked_at: datetime | None = None,
    attempt: Attempt | None = None,
) -> Drill:
    """Return the drill of `exercise` for `occasion`, begun with `questions` if there is none yet.

    The clock runs from `asked_at`, or else from now. For a group's work, it adds up to `attempt`.
    """
    now, drills = timezone.now(), exercise.player.drills
    with writing():
        drill, _ = drills.get_or_create(
            occasion=occasion,
            defaults={
                "exercise": exercise.name,
                "setup": exercise.setup.write(),
                "questions": questions,
                "asked_at": None if exercise.waits else asked_at or now,
                "started_at": now,
                "attempt": attempt,
            },
        )
        old = drills.filter(exercise=exercise.name).order_by("-pk")[KEPT:]
        spent = Q(attempt=None) | Q(attempt__finished_at__isnull=False)  # Work waits to be done.
        drills.filter(spent, pk__in=old.values("pk")).delete()
    return drill


def answer(drill: Drill, exercise: Exercise, number: int | None, typed: str) -> None:
    """Mark `typed` as the answer to question `number` of `drill`, and bring `drill` up to date.

    An answer to any question but the one being asked changes nothing. Raises `Unreadable`.
    """
    if number != drill.answered or drill.asked_at is None:
        return
    question, given, now = drill.questions[number], base.as_stored(typed), timezone.now()
    mark = exercise.mark(question, given)
    seconds = round(min(max((now - drill.asked_at).total_seconds(), 0), exercise.patience), 2)
    reply = Answer(given, mark.right, seconds, mark.cost)
    # After a miss the clock stops, so that the correction can be read.
    goes_on = mark.right and not exercise.waits and number + 1 < len(drill.questions)
    changes = {
        "answers": [*drill.answers, reply._asdict()],
        "answered": number + 1,
        "asked_at": now if goes_on else None,
    }
    with writing():
        first = Drill.objects.filter(pk=drill.pk, answered=number).update(**changes)
        if first:
            _remember(exercise, question, reply, now)
            _add_to_day(exercise, AnswerTotals.of([reply]), now)
            if drill.attempt_id:
                _add_to_attempt(drill, AnswerTotals.of([*answers_of(drill), reply]), now)
    if first:
        for name, value in changes.items():
            setattr(drill, name, value)
    else:
        drill.refresh_from_db()


def go_on(drill: Drill, number: int | None) -> None:
    """Ask question `number` of `drill`, if the clock is stopped just before it."""
    if number == drill.answered and drill.asked_at is None and not drill.finished:
        stopped = Drill.objects.filter(pk=drill.pk, answered=number, asked_at=None)
        with writing():
            stopped.update(asked_at=timezone.now())
        drill.refresh_from_db()


def _remember(exercise: Exercise, question: Question, reply: Answer, now: datetime) -> None:
    which = {"player": exercise.player, "topic": exercise.topic, "fact": question["fact"]}
    memory = next(iter(Memory.objects.filter(**which)), None) or Memory(**which)
    schedule.review(memory, reply.right, now)
    memory.missed = None if reply.right else question
    memory.asked += 1
    memory.misses += not reply.right
    if reply.right and (memory.fastest is None or reply.seconds < memory.fastest):
        memory.fastest = reply.seconds
    schedule.store([memory])


def _add_to_attempt(drill: Drill, so_far: AnswerTotals, now: datetime) -> None:
    attempt = Attempt.objects.filter(drill=drill)
    attempt.update(answered=so_far.answers, right=so_far.right, given_away=so_far.given_away)
    if so_far.answers == len(drill.questions):
        # Locked, so that a date which is being moved is read as it will be.
        work = Work.objects.select_for_update(no_key=True).filter(pk__in=attempt.values("work"))
        attempt.update(finished_at=now, late=work.filter(due_at__lt=now).exists())


def _add_to_day(exercise: Exercise, totals: AnswerTotals, now: datetime) -> None:
    days, today = exercise.player.practice_days, timezone.localdate(now)
    more = {name: F(name) + value for name, value in totals._asdict().items()}
    day = days.filter(exercise=exercise.name, date=today)
    if not day.update(**more):
        days.get_or_create(exercise=exercise.name, date=today)
        day.update(**more)
