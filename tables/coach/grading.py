"""Grading finished rounds in the background, a slice at a time.

The odds are worked out with no lock held. One short transaction then stores them, unless another
server got there first, so a slice that is killed or done twice does no harm.

A Skill contest's sittings are graded as they go, but into *sealed* reviews that only the contest
reads. Once it is ranked, and so has no round to come, they are graded afresh like any other, and
reach their careers.
"""

import time
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import TypeVar

from django.db.models import F, OuterRef, Q, QuerySet

from tables.coach import standings, totals
from tables.coach.marking import Marks, mark, read
from tables.common.priority import give_way
from tables.common.transactions import writing
from tables.common.turns import Share, Turns
from tables.models import Career, Day, Grades, Mistake, Result, Review, Sitting

SLICE_SECONDS = 0.05
"""Of processor time."""
SITTINGS = 25
"""The most that share a transaction."""
ROUNDS = 100
"""The most of one sitting that are read at once."""
FEW = 5
"""Sittings with no more than this to grade, as most have, are all read by one query."""

_Grades = TypeVar("_Grades", bound=Grades)
_turns = Turns()


def grade_backlog() -> bool:
    """Grade for one slice of time, in players' turns, and return whether there may be more."""
    stop = time.thread_time() + SLICE_SECONDS
    behind = _behind(Sitting.objects.all()).order_by(F("rounds") - F("graded"))
    waiting = _shares(behind) if behind.exists() else {}  # Mostly none is, which is cheap to ask.
    sealed = Review.objects.filter(sealed=True, sitting__table__contest__ranked_at__isnull=False)
    if ended := list(sealed.values_list("sitting_id", flat=True)[:SITTINGS]):
        waiting |= _shares(Sitting.objects.filter(pk__in=ended))
    if not (chosen := _turns.order(waiting)[:SITTINGS]):
        return False
    batch = sorted(_load(Sitting.objects.filter(pk__in=chosen)), key=lambda s: chosen.index(s.pk))
    runs = {one: range(review_of(one).rounds + 1, one.rounds + 1) for one in batch}
    ready = read({one: run for one, run in runs.items() if 0 < len(run) <= FEW})
    marked: dict[bool, list[Marks]] = defaultdict(list)
    for sitting in _until(stop, batch):
        start, unseal = time.thread_time(), sitting.pk in ended
        if unseal:
            marked[True].append(mark(sitting, 0, sitting.rounds))
        else:
            marked[False].append(_next_marks(sitting, stop, ready.get(sitting)))
        _turns.charge(waiting[sitting.pk], time.thread_time() - start)
    for unseal, marks in marked.items():
        _store(marks, unseal)
    # Each slice has a fixed cost, so once it has caught up it lets some gather.
    far_behind = any(sitting.rounds - sitting.graded > ROUNDS for sitting in batch)
    return far_behind or len(batch) == SITTINGS or time.thread_time() >= stop or sealed.exists()


def grade_now(sittings: QuerySet[Sitting]) -> None:
    """Bring the review of each of `sittings` up to its last round."""
    while behind := _load(_behind(sittings)):
        _store([_next_marks(sitting, float("inf")) for sitting in behind])


def review_of(owner: Career | Sitting) -> Review:
    """Return the grades of `owner` so far."""
    return getattr(owner, "review", None) or Review()


def _behind(sittings: QuerySet[Sitting]) -> QuerySet[Sitting]:
    return sittings.filter(graded__lt=F("rounds"))


def _shares(sittings: QuerySet[Sitting]) -> dict[int, Share]:
    owners = sittings.values_list("pk", "career__player", "career__player__joined_from")
    return {pk: Share.of(player, joined_from) for pk, player, joined_from in owners}


def _load(sittings: QuerySet[Sitting]) -> list[Sitting]:
    return list(
        sittings.select_related("table__contest", "review").defer("table__state")[:SITTINGS]
    )


def _until(stop: float, sittings: list[Sitting]) -> Iterable[Sitting]:
    """Yield the first of `sittings`, and more until the time `stop`, in the gaps between moves."""
    for sitting in sittings:
        yield sitting
        give_way()
        if time.thread_time() >= stop:
            return


def _next_marks(sitting: Sitting, stop: float, results: list[Result] | None = None) -> Marks:
    start = review_of(sitting).rounds
    return mark(sitting, start, min(start + ROUNDS, sitting.rounds), stop, results)


def _store(batch: list[Marks], unseal: bool = False) -> None:
    """Add `batch` to the grades. To `unseal`, each of it replaces its sitting's sealed review."""
    sittings = [marks.sitting.pk for marks in batch]
    careers = {marks.sitting.career_id for marks in batch}
    # A mistake's page needs its round's place in the career.
    totals.post({one.sitting.career_id for one in batch if one.sitting.posted < one.sitting.rounds})
    with writing():
        # In the order that posting locks them. Whoever holds a career may write its grades.
        locked = Career.objects.filter(pk__in=careers).order_by("pk").select_for_update(no_key=True)
        list(locked.values_list("pk"))
        stored = Review.objects.filter(Q(sitting__in=sittings) | Q(career__in=careers))
        reviews = {(review.sitting_id, review.career_id): review for review in stored}
        public = []
        for marks in batch:
            key, contest = (marks.sitting.pk, None), marks.sitting.table.contest
            skill = contest is not None and contest.skill
            review = reviews.setdefault(key, Review(sitting=marks.sitting, sealed=skill))
            if unseal and review.sealed:
                review = reviews[key] = Review(pk=review.pk, sitting=marks.sitting)
            elif unseal or review.rounds != marks.start:
                continue
            review.add(*marks.days.values())
            review.add_cells(marks.cells)
            if not review.sealed:
                career = marks.sitting.career_id
                whole = reviews.setdefault((None, career), Review(career_id=career))
                whole.add(*marks.days.values())
                public.append(marks)
        _save(Review, list(reviews.values()), "sealed", "cells")
        theirs = Sitting.objects.filter(pk__in=sittings)
        list(theirs.order_by("pk").select_for_update(no_key=True).values_list("pk"))
        graded = Review.objects.filter(sitting=OuterRef("pk")).values("rounds")
        theirs.update(graded=graded)
        if public:
            _publish(public)


def _publish(batch: list[Marks]) -> None:
    """Store the mistakes in `batch`, and add it to its players' days and standings."""
    Mistake.objects.bulk_create(mistake for marks in batch for mistake in marks.mistakes)
    careers = {marks.sitting.career_id for marks in batch}
    stored = Day.objects.filter(career__in=careers, date__in={d for m in batch for d in m.days})
    days = {(day.career_id, day.date): day for day in stored}
    for marks in batch:
        career = marks.sitting.career_id
        for date, sums in marks.days.items():
            days.setdefault((career, date), Day(career_id=career, date=date)).add(sums)
    _save(Day, list(days.values()))
    standings.refresh(careers)


def _save(model: type[_Grades], rows: Sequence[_Grades], *more: str) -> None:
    """Insert or update `rows` of `model`: their totals, and `more` fields."""
    model._default_manager.bulk_create(
        rows, update_conflicts=True, unique_fields=["id"], update_fields=[*Grades.TOTALS, *more]
    )
