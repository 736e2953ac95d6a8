"""Who may enter a contest. Its pages and its services ask the same functions."""

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop

from tables.common.refusals import Reason
from tables.models import Contest, Entrant
from tables.play import clock
from tables.play.admission import OUT_OF_CONTEST

MAX_ENTRANTS = 300


class NoEntry(Reason):
    """Why someone cannot enter."""

    REMOVED = OUT_OF_CONTEST
    CANCELLED = gettext_noop("This contest was cancelled.")
    OVER = gettext_noop("This contest is over.")
    FINAL = gettext_noop("This is a final. Only those who went through can play.")
    CLOSED = gettext_noop("This homework has closed.")
    STARTED = gettext_noop("This contest has started. Nobody can join a Chips contest late.")
    LOCKED = gettext_noop("The host has locked this contest.")
    FULL = gettext_noop("This contest is full: it takes {most} entrants."), MAX_ENTRANTS


def why_no_entry(contest: Contest, entrants: int, invited: bool) -> NoEntry | None:
    """Return what keeps a newcomer, `invited` or not, from joining the `entrants` of `contest`."""
    if contest.phase == "cancelled":
        return NoEntry.CANCELLED
    if clock.is_over(contest, timezone.now()):
        return NoEntry.CLOSED if contest.homework else NoEntry.OVER
    if contest.is_final and not invited:
        return NoEntry.FINAL
    if contest.started_at and not contest.skill:
        return NoEntry.STARTED
    if contest.locked and not invited:
        return NoEntry.LOCKED
    return NoEntry.FULL if entrants >= MAX_ENTRANTS else None


def invitations(player_id: int | None) -> set[int]:
    """Return the keys of the contests that a player is `invited_to`."""
    entries = Entrant.objects.filter(career__player=player_id, removed=False)
    sequels = entries.values_list("contest__rematch", "contest__final", "through")
    return {key for again, final, through in sequels for key in (again, through and final) if key}


def invited_to(contest: Contest) -> QuerySet[Entrant]:
    """Return those whom no lock keeps out of `contest`: the people whose rematch or final it is."""
    whose = Q(contest__rematch=contest) | Q(contest__final=contest, through=True)
    return Entrant.objects.filter(whose, removed=False)
