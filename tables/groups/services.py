"""What hosts do to a group as a whole. Each is safe to do twice."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.shortcuts import get_object_or_404
from django.utils import timezone

from tables.common.language import say
from tables.common.refusals import Refused
from tables.common.transactions import writing
from tables.groups.work import leaving
from tables.models import Group, Player
from tables.models.venues import new_code

MAX_GROUPS = 100
"""For each host, archived ones included."""
MAX_HOSTS = 20


@contextmanager
def locked(group: Group) -> Iterator[Group]:
    """Yield `group` as it is now, in a transaction that holds its lock."""
    with writing():
        yield get_object_or_404(Group.objects.select_for_update(no_key=True), pk=group.pk)


def open_group(name: str, host: Player) -> Group:
    """Make and return a group called `name` for `host`."""
    with writing():
        if host.hosted_groups.count() >= MAX_GROUPS:
            raise Refused(
                say("You host {most} groups, which is the most. Delete one first.", most=MAX_GROUPS)
            )
        group = Group.objects.create(name=name)
        group.hosts.add(host)
    return group


def change(group: Group, **settings: object) -> None:
    """Give `group` these `settings`, and leave its others as they are."""
    with writing():
        Group.objects.filter(pk=group.pk).update(**settings)


def change_code(group: Group, old: str) -> None:
    """Replace the join code of `group`, if it is still `old`."""
    with locked(group) as group:
        if group.code == old:
            change(group, code=new_code())


def add_host(group: Group, name: str) -> None:
    """Make the account called `name` a host of `group`."""
    with locked(group):
        named = Player.objects.called(name)
        # Locked, so that this cannot cross their deletion.
        found = Player.objects.filter(pk=named.pk if named else 0, is_active=True)
        if (host := found.select_for_update(no_key=True).first()) is None:
            raise Refused(say("No account has that name. A host needs one, with a password."))
        if group.is_host(host):
            return
        if group.hosts.count() >= MAX_HOSTS:
            raise Refused(say("A group can have {most} hosts at most.", most=MAX_HOSTS))
        if host.hosted_groups.count() >= MAX_GROUPS:
            raise Refused(say("They host {most} groups, which is the most.", most=MAX_GROUPS))
        group.hosts.add(host)


def remove_host(group: Group, player_id: int) -> None:
    """Let `group` go on without the host `player_id`, unless that is its last."""
    with locked(group):
        if not group.hosts.exclude(pk=player_id).exists():
            raise Refused(say("A group needs a host. Add another first, or delete the group."))
        group.hosts.remove(player_id)


def delete_group(group: Group) -> None:
    """Delete `group` with its work and marks. Its members are released, and keep their own play."""
    with writing():
        Group.objects.filter(pk=group.pk).update(archived=True)  # So that no contest is added.
    leaving.discard_all(group)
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
            group = Group.objects.filter(pk=key).select_for_update(no_key=True).first()
            if group and group.hosts.exclude(pk=player.pk).exists():
                group.hosts.remove(player)
                continue
        if group:
            delete_group(group)
    if not keep_marks:
        leaving.erase_results(list(player.memberships.all()))
    with writing():
        (player.memberships.current() if keep_marks else player.memberships.all()).delete()
