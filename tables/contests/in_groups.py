"""What a group asks of its contests: room for more work, and entrants from its roster."""

from contextlib import suppress

from django.db.models import F

from tables.common.language import say
from tables.common.refusals import Refused
from tables.common.transactions import writing
from tables.models import Group, Member, Player
from tables.models.work import MAX_WORK
from tables.play import services as play


def why_no_work(group: Group) -> str:
    """Return why `group` can be set nothing more, if it cannot."""
    if group.archived:
        return say("This group is archived, so it takes no new work.")
    if group.works.count() >= MAX_WORK:
        return say(
            "A group can have {most} pieces of work, contests included. "
            "Delete some, or start another group.",
            most=MAX_WORK,
        )
    return ""


def make_room(group_id: int) -> None:
    """Lock a group for the transaction that sets it work, or refuse."""
    group = Group.objects.select_for_update(no_key=True).filter(pk=group_id).first()
    if refusal := why_no_work(group) if group else say("This group has been deleted."):
        raise Refused(refusal)


def show_whole_rankings(group: Group, whole: bool) -> None:
    """Let the members of `group` see `whole` rankings, or not. Open boards follow in seconds."""
    with writing():
        Group.objects.filter(pk=group.pk).update(whole_rankings=whole)
    with writing():  # Apart, since a contest's lock comes before its group's.
        group.contests.update(version=F("version") + 1)


def spread_name(member: Member, name: str) -> None:
    """Have boards, and the tables at which `member` is seated, show their new `name`."""
    entries = member.entries.filter(removed=False)
    with writing():
        member.group.contests.filter(pk__in=entries.values("contest")).update(
            version=F("version") + 1
        )
    seated = entries.filter(sitting__isnull=False, sitting__ended_at=None)
    for token, player_id in list(seated.values_list("sitting__table__token", "career__player")):
        with suppress(play.DamagedTable):
            play.rename_member(token, player_id, name)


def place_in(group: Group, player: Player) -> Member | None:
    """Return `player` as a member of `group`, or nothing for a host. Anyone else is refused."""
    member = group.member(player)
    if not (member or group.is_host(player)):
        raise Refused(say("This contest is for the members of its group."))
    return member
