"""What hosts do to a group as a whole. Each is safe to do twice."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.shortcuts import get_object_or_404
from django.utils import timezone

from tables.common.refusals import Refused
from tables.common.transactions import writing
from tables.models import Group, Player

MAX_GROUPS = 100
"""For each host, archived ones included."""


@contextmanager
def locked(group: Group) -> Iterator[Group]:
    """Yield `group` as it is now, in a transaction that holds its lock."""
    with writing():
        yield get_object_or_404(Group.objects.select_for_update(no_key=True), pk=group.pk)


def open_group(name: str, host: Player) -> Group:
    """Make and return a group called `name` for `host`."""
    with writing():
        if host.hosted_groups.count() >= MAX_GROUPS:
            raise Refused(f"You host {MAX_GROUPS} groups, which is the most. Delete one first.")
        group = Group.objects.create(name=name)
        group.hosts.add(host)
    return group


def delete_group(group: Group) -> None:
    """Delete `group` with its work and marks. Its members are released, and keep their own play."""
    with writing():
        if not Group.objects.filter(pk=group.pk).select_for_update():
            return
        # A guest's days are counted from now, however long they have been away.
        guests = Player.objects.filter(pk__in=group.roster.values("player"), is_guest=True)
        guests.update(seen_at=timezone.now())
        Group.objects.filter(pk=group.pk).delete()


def forget(player: Player, keep_marks: bool) -> None:
    """Let groups go on without `player`. One that they alone host is deleted."""
    for key in list(player.hosted_groups.order_by("pk").values_list("pk", flat=True)):
        with writing():
            for group in Group.objects.filter(pk=key).select_for_update():
                group.hosts.remove(player)
                if not group.hosts.exists():
                    delete_group(group)
    if not keep_marks:
        with writing():
            player.memberships.all().delete()
