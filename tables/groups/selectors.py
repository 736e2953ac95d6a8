"""Finding groups and members."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Count, Q, QuerySet

from tables.models import Group, LoginCard, Member, Player, name_key


def groups_of(player: Player) -> QuerySet[Group]:
    """Return the groups that `player` hosts or is in, by name, with the archived ones last."""
    places = Member.objects.current().filter(player=player).values("group")
    theirs = Q(pk__in=places) | Q(pk__in=player.hosted_groups.values("pk"))
    return Group.objects.filter(theirs).order_by("archived", "name", "pk")


def in_order(members: Iterable[Member]) -> list[Member]:
    """Return `members` by name, whatever the letter case."""
    return sorted(members, key=lambda member: name_key(member.name))


def hosted_alone(player: Player) -> QuerySet[Group]:
    """Return the groups that have no host but `player`."""
    hosted = Group.objects.filter(pk__in=player.hosted_groups.values("pk"))
    return hosted.alias(all_hosts=Count("hosts")).filter(all_hosts=1).order_by("pk")


def export(player: Player) -> dict[str, Any]:
    """Return what groups hold about `player`, and nothing about anyone else or that lets one in."""
    places = player.memberships.order_by("pk")
    hosted = player.hosted_groups.order_by("pk")
    return {
        "groups": list(
            places.values(
                "group__name", "name", "managed", "departure", "joined_at", "left_at", "absences"
            )
        ),
        "groups_hosted": list(
            hosted.values("name", "locked", "archived", "card_language", "created_at")
        ),
        "login_card": LoginCard.objects.filter(player=player).values("issued_at").first(),
    }
