"""Giving entrants their tables. It goes a few at a time, and can be taken up after a restart."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil
from random import SystemRandom

from django.db.models import Q, QuerySet

from gameplay import InvalidRules, Rules
from gameplay.duplicate import DuplicateShoe, duplicate_rules
from gameplay.rules import MAX_SEATS, STARTING_CHIPS
from tables.common.priority import give_way
from tables.contests.locking import locked, tell_pages
from tables.models import Contest, Entrant, Player, Table
from tables.play.seating import set_up

SKILL_TABLES = 10
"""Opened in one transaction."""
WAITING = Q(removed=False, sitting=None, career__player__isnull=False)
"""The entrants who have yet to get a table."""


def unseated(contest: Contest) -> QuerySet[Entrant]:
    """Return the entrants of `contest` who are waiting for a table."""
    return contest.entrants.filter(WAITING)


def seat_entrants(contest: Contest) -> None:
    """Seat whoever is waiting in `contest`, if it has started. Call it outside transactions."""
    while contest.started_at and unseated(contest).exists():
        give_way()  # On SQLite, the moves of those who are seated wait for each batch.
        with locked(contest.token, quietly=True) as contest:
            if contest.ended_at:
                return
            waiting = unseated(contest).select_related("career__player")
            if contest.skill:
                for entrant in waiting.order_by("pk")[:SKILL_TABLES]:
                    _seat_alone(contest, entrant)
            elif keys := list(waiting.order_by("pk").values_list("pk", flat=True)):
                tables = ceil(len(keys) / most_seats(contest.rules))
                drawn = SystemRandom().sample(keys, ceil(len(keys) / tables))
                entrants = waiting.in_bulk(drawn)
                _seat_together(contest, [entrants[key] for key in drawn if key in entrants])
            # Only now, or every batch would draw every board, and race the pages that it opened.
            if not unseated(contest).exists():
                tell_pages(contest.token)


def most_seats(rules: Rules) -> int:
    """Return the size of the largest table that the decks of `rules` can serve."""
    for seats in range(MAX_SEATS, 1, -1):
        try:
            rules.check_seats(seats)
        except InvalidRules:
            continue
        return seats
    return 1


def _seat_alone(contest: Contest, entrant: Entrant) -> None:
    # Enough to lose two stakes in every round, and still double in the last.
    chips = max(STARTING_CHIPS, 2 * (contest.flat_bet or 0) * (contest.rounds + 1))
    table = Table(contest=contest, host=entrant.career.player, starting_chips=chips)
    table.rules = duplicate_rules(contest.rules)
    _seat(table, DuplicateShoe(table.rules.decks, contest.secret), [entrant])


def _seat_together(contest: Contest, entrants: Sequence[Entrant]) -> None:
    # Even a lone entrant's table is shared, since only those have a clock.
    table = Table(contest=contest, seats=max(len(entrants), 2), turn_seconds=contest.turn_seconds)
    table.rules = replace(contest.rules, tie_rides=False)
    _seat(table, None, entrants)


def _seat(table: Table, shoe: DuplicateShoe | None, entrants: Sequence[Entrant]) -> None:
    players = [_as_entered(entrant) for entrant in entrants]
    for entrant, sitting in zip(entrants, set_up(table, shoe, players), strict=True):
        entrant.sitting = sitting
        entrant.save(update_fields=["sitting"])


def _as_entered(entrant: Entrant) -> Player:
    """Return the player of `entrant`, under the name that the host has seen. It is not saved."""
    player = entrant.career.player
    assert player
    player.is_guest = entrant.is_guest
    player.guest_name = player.username = entrant.name
    return player
