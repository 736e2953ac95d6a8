"""A contest's result, which follows from its tables' records and is stored once."""

import threading
from collections import defaultdict
from collections.abc import Sequence

from django.db.models import Q
from django.utils import timezone

from tables.coach.grading import grade_now, review_of
from tables.contests.locking import locked
from tables.models import Contest, Dropped, Ending, Entrant, Result, Sitting
from tables.play import services as play

FIGURES = ("rank", "rounds", "dropped", "mistakes", "given_away", "seconds")
LAST_ROUNDS = 3
"""At Chips, whoever is away for this many at the end has not stayed."""

_deciding = threading.Lock()
"""A host's End and the site's loop may both come to a contest. The second finds the work done."""


def decide(contest: Contest) -> None:
    """Close the tables of `contest`, which has ended, and rank it. Doing so twice does no harm."""
    with _deciding:
        for table in contest.tables.filter(seated__gt=0).defer("state"):
            try:
                play.close_table(table.token, Ending.FINISHED)
            except play.DamagedTable:
                play.close_damaged(table)
        grade_now(Sitting.objects.filter(table__contest=contest))
        with locked(contest.token) as contest:
            if contest.ranked_at is None:
                contest.ranked_at = timezone.now()
                store_ranks(contest)
                if contest.group_id and not contest.homework:
                    _award_points(contest)


def store_ranks(contest: Contest) -> None:
    """Store the figures and the rank of each entrant of the locked `contest`."""
    entrants = ranked(contest)
    # One statement, where bulk_update would build a clause for every figure.
    Entrant.objects.bulk_create(
        entrants, update_conflicts=True, unique_fields=["id"], update_fields=FIGURES
    )


def ranked(contest: Contest) -> Sequence[Entrant]:
    """Return the entrants of the graded `contest`, best first, with their `FIGURES` worked out."""
    entrants = list(contest.entrants.filter(removed=False).select_related("sitting__review"))
    missed = _missed(contest)
    for entrant in entrants:
        if not ((sitting := entrant.sitting) and sitting.ended_at):
            continue
        _count_rounds(contest, entrant, sitting, missed[sitting.pk])
        if entrant.rounds:
            review = review_of(sitting)
            # Rounded, so that the order of the sums cannot part two who played alike.
            entrant.mistakes = review.mistakes_basic
            entrant.given_away = round(review.cost_basic, 4)
            # Tables are closed one by one after the end, and that order must rank nobody.
            stopped = min(sitting.ended_at, contest.ended_at or sitting.ended_at)
            taken = (stopped - sitting.started_at).total_seconds() - entrant.paused
            entrant.seconds = round(max(taken, 0), 1)

    entrants.sort(key=lambda entrant: _merit(contest, entrant))
    ranks: dict[tuple[float, ...], int] = {}
    for place, entrant in enumerate(entrants, 1):
        entrant.rank = ranks.setdefault(_merit(contest, entrant), place)
    return entrants


def _award_points(contest: Contest) -> None:
    """Store the season's points for the members in `contest`. No later removal changes them."""
    entrants = contest.entrants.filter(removed=False)
    if not entrants.filter(rounds__gt=0).exists():  # Then there are no places.
        return
    members = list(entrants.filter(member__departure=""))
    ranks = [entrant.rank or 0 for entrant in members]
    for entrant, rank in zip(members, ranks, strict=True):
        entrant.points = sum(other >= rank for other in ranks)
    Entrant.objects.bulk_update(members, ["points"])


def _missed(contest: Contest) -> defaultdict[int, set[int]]:
    """Return, by sitting, the numbers of the rounds of `contest` that its player did not play."""
    unplayed = Q(cut_short=True) if contest.skill else Q(away=True)
    results = Result.objects.filter(unplayed, sitting__table__contest=contest)
    missed = defaultdict(set)
    for sitting_id, number in results.values_list("sitting_id", "number"):
        missed[sitting_id].add(number)
    return missed


def _count_rounds(contest: Contest, entrant: Entrant, sitting: Sitting, missed: set[int]) -> None:
    """Work out how far `entrant` got in `contest`, from their `sitting` and the rounds `missed`."""
    entrant.dropped = ""
    if not (contest.skill or contest.by_chips_alone):
        last = set(range(1, sitting.rounds + 1)[-LAST_ROUNDS:])
        if sitting.ending == Ending.BROKE:
            entrant.dropped = Dropped.BROKE
        elif sitting.ending != Ending.FINISHED:
            entrant.dropped = Dropped.LEFT
        elif last and last <= missed:
            entrant.dropped = Dropped.AWAY
    # Someone who came back and stayed has answered for the rounds between with their chips.
    entrant.rounds = sitting.rounds - (len(missed) if contest.skill or entrant.dropped else 0)


def _merit(contest: Contest, entrant: Entrant) -> tuple[float, ...]:
    """Return what `entrant` is ranked by in `contest`. Less is better."""
    if contest.skill:
        return -entrant.rounds, entrant.given_away, entrant.seconds if contest.race else 0
    if contest.by_chips_alone or (entrant.rounds and not entrant.dropped):
        return 0, -(entrant.sitting.net if entrant.sitting else 0)
    return 1, -entrant.rounds
