"""Who may come into a group. Its pages and its services ask the same functions."""

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext_noop

from tables.common.language import say
from tables.common.refusals import Reason
from tables.joining.returning import without_other_ties
from tables.models import Departure, Group, Player
from tables.models.groups import MAX_MEMBERS


class NoPlace(Reason):
    """Why someone cannot join."""

    REMOVED = gettext_noop("A host removed you from this group.")
    ARCHIVED = gettext_noop("This group is archived, so it takes no new members.")
    LOCKED = gettext_noop("The host has locked this group.")
    FULL = gettext_noop("This group is full: it takes {most} members."), MAX_MEMBERS
    MANAGED = gettext_noop(
        "Your login is managed by another group's host. Ask them to release you, and then add a "
        "password to join this one."
    )
    TIED = gettext_noop(
        "Add a password before you join. This group's hosts could log in as a guest of theirs, "
        "and you host something, or are in someone else's contest, group or table."
    )


def why_no_place(group: Group, player: Player | AnonymousUser) -> NoPlace | None:
    """Return what keeps `player`, who is not in `group`, from joining it by its code."""
    known = isinstance(player, Player)
    if known and group.members.filter(player=player.pk, departure=Departure.REMOVED).exists():
        return NoPlace.REMOVED
    if group.archived:
        return NoPlace.ARCHIVED
    if group.locked:
        return NoPlace.LOCKED
    if not room_in(group):
        return NoPlace.FULL
    if not (isinstance(player, Player) and player.is_guest):
        return None
    hosts = list(group.hosts.all())
    if managed := player.memberships.filter(managed=True):
        return NoPlace.MANAGED if managed.exclude(group__hosts__in=hosts) else None
    return None if without_other_ties(hosts).filter(pk=player.pk) else NoPlace.TIED


def why_no_list(group: Group, host: Player) -> str:
    """Return what keeps `host` from adding members to `group` from a list, if anything does."""
    if group.archived:
        return NoPlace.ARCHIVED.sentence
    if settings.SIGNUP == "closed" and not host.has_perm("tables.make_members"):
        return say(
            "Sign-up is closed on this site, so adding members from a list takes a permission "
            "from its admin. People who have accounts can still join by the code."
        )
    return "" if room_in(group) else NoPlace.FULL.sentence


def room_in(group: Group) -> int:
    """Return how many more members `group` can take."""
    return max(MAX_MEMBERS - group.roster.count(), 0)
