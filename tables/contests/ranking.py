"""A contest's result, which follows from its tables' records and is stored once."""

from collections.abc import Sequence

from django.utils import timezone

from tables.coach.grading import grade_now, review_of
from tables.contests.locking import locked
from tables.models import Contest, Ending, Entrant, Sitting
from tables.play import services as play

FIGURES = ("rank", "mistakes", "given_away", "seconds")


def decide(contest: Contest) -> None:
    """Close the tables of `contest`, which has ended, and rank it. Doing so twice does no harm."""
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
    for entrant in entrants:
        if (sitting := entrant.sitting) and sitting.rounds and sitting.ended_at:
            review = review_of(sitting)
            # Rounded, so that the order of the sums cannot part two who played alike.
            entrant.mistakes, entrant.given_away = (
                review.mistakes_basic,
                round(review.cost_basic, 4),
            )
            # Tables are closed one by one after the end, and that order must rank nobody.
            stopped = min(sitting.ended_at, contest.ended_at or sitting.ended_at)
            taken = (stopped - sitting.started_at).total_seconds() - entrant.paused
            entrant.seconds = round(max(taken, 0), 1)

    def merit(entrant: Entrant) -> tuple[float, ...]:
        rounds, net = (entrant.sitting.rounds, entrant.sitting.net) if entrant.sitting else (0, 0)
        return (-rounds, entrant.given_away, entrant.seconds) if contest.skill else (-net,)

    entrants.sort(key=merit)
    ranks: dict[tuple[float, ...], int] = {}
    for place, entrant in enumerate(entrants, 1):
        entrant.rank = ranks.setdefault(merit(entrant), place)
    return entrants
