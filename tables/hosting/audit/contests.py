"""Each contest: its tables, its entrants and its ranking. Its deals are checked with the rounds."""

from collections.abc import Iterator
from dataclasses import replace

from django.db.models import F

from gameplay.duplicate import duplicate_rules
from tables.contests import ranking
from tables.hosting.audit.careers import differs
from tables.hosting.audit.tables import venue_faults
from tables.models import Betting, Contest, Ending, Entrant, Sitting


def faults(keys: list[int]) -> Iterator[str]:
    """Yield each mismatch in the contests with `keys`."""
    for contest in Contest.objects.filter(pk__in=keys):
        entrants = list(contest.entrants.all())
        played = Sitting.objects.filter(table__contest=contest).select_related("table")
        sittings = list(played.defer("table__state"))
        for fault in (
            *venue_faults(contest),
            *_terms(contest, entrants),
            *_games(contest, entrants, sittings),
            *_ranking(contest, entrants, not played.filter(graded__lt=F("rounds")).exists()),
            *_points(contest, entrants),
        ):
            yield f"Contest {contest.pk}: {fault}"


def _terms(contest: Contest, entrants: list[Entrant]) -> Iterator[str]:
    if contest.betting not in (("",) if contest.skill else ("", *Betting)):
        yield "its way of betting is not one that its format has."
    through = {one.career_id for one in entrants if one.through}
    if bool(through) != bool(contest.final_id):
        yield "it has a final that nobody went through to, or finalists and no final."
    elif final := contest.final:
        let_in = final.entrants.filter(removed=False).exclude(career__in=through)
        if not final.is_final or let_in.exists():
            yield "its final is not closed to those who did not go through."


def _games(contest: Contest, entrants: list[Entrant], sittings: list[Sitting]) -> Iterator[str]:
    seated = {(one.sitting_id, one.career_id) for one in entrants if one.sitting_id}
    if seated != {(sitting.pk, sitting.career_id) for sitting in sittings}:
        yield "its entrants are not the players at its tables."
    if sittings and not contest.started_at:
        yield "it has tables, but has not started."
    if contest.ranked_at and not (contest.ended_at and all(one.ended_at for one in sittings)):
        yield "it has a result, but has not ended."
    rules = contest.rules
    rules = duplicate_rules(rules) if contest.skill else replace(rules, tie_rides=False)
    for sitting in sittings:
        if (sitting.table.rules, sitting.table.shared) != (rules, not contest.skill):
            yield f"game {sitting.pk} is not played by its rules."
        early = sitting.ending == Ending.FINISHED and sitting.rounds < contest.rounds
        if sitting.rounds > contest.rounds or (early and not contest.ended_at):
            yield f"game {sitting.pk} does not have its number of rounds."


def _points(contest: Contest, entrants: list[Entrant]) -> Iterator[str]:
    """Check the season's points against one another. Those removed since have kept theirs."""
    scored = [(one, one.points) for one in entrants if one.points is not None]
    if scored and not (contest.group_id and contest.ranked_at and not contest.homework):
        yield "it gives points, but is not a group's live contest with a result."
    for one, points in scored:
        counted = points == sum(theirs <= points for _, theirs in scored)
        in_order = all(
            (other.rank < one.rank) == (theirs > points)
            for other, theirs in scored
            if one.rank and other.rank
        )
        if not (counted and in_order):
            yield f"entrant {one.pk} has points that do not follow from its ranking."


def _ranking(contest: Contest, entrants: list[Entrant], graded: bool) -> Iterator[str]:
    if not contest.ranked_at:
        if any(one.rank for one in entrants):
            yield "it has ranks, but no result."
    elif graded:  # An upgrade may have left every round to be graded again.
        right = {one.pk: one for one in ranking.ranked(contest)}
        for one in entrants:
            for name in ("rank",) if one.removed else ranking.FIGURES:
                stored, worked_out = getattr(one, name), getattr(right.get(one.pk), name, None)
                if stored != worked_out:
                    yield f"entrant {one.pk} {differs(name, stored, worked_out)}"
