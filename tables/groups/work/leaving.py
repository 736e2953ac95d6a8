"""What becomes of a group's contests when a member goes, or the work or the group is deleted.

Call these outside the group's lock, which a rematch takes after its contest's.
"""

from collections.abc import Collection
from contextlib import suppress

from tables.contests import services as contests
from tables.contests.locking import locked
from tables.models import Contest, Ending, Entrant, Group, Member, Work
from tables.play import services as play


def see_off(group: Group, keys: Collection[int]) -> None:
    """Take the former members `keys` out of the live contests of `group`, so that nobody waits.

    Homework is left as it is, out of their reach unless they come back.
    """
    gone = group.members.filter(pk__in=keys).exclude(departure="")
    entries = Entrant.objects.filter(
        member__in=gone, removed=False, contest__ended_at=None, contest__closes_at=None
    )
    for token in set(entries.filter(sitting=None).values_list("contest__token", flat=True)):
        with locked(token) as contest:
            entries.filter(contest=contest, sitting=None).delete()
    for entrant in list(entries.select_related("sitting__table")):
        if entrant.sitting and not entrant.sitting.ended_at:
            with suppress(play.DamagedTable):
                play.close_sitting(entrant.sitting, Ending.LEFT)


def erase_results(member: Member) -> None:
    """Take `member`, who is being deleted, out of their group's contests, name and all."""
    for key, token in list(
        member.entries.filter(removed=False).values_list("pk", "contest__token")
    ):
        contests.remove(token, [key])


def discard(token: str) -> None:
    """Delete the work that is the contest at `token`.

    Its rounds are records, and stay in their players' own histories. So the contest stays too,
    stopped, in no group, and with no title, name or rank left in it.
    """
    contests.stop(token)
    at_chips = Entrant.objects.filter(contest__token=token, sitting__table__seats__gt=1)
    for entrant in list(at_chips.select_related("career__player", "sitting__table")):
        if entrant.sitting and (player := entrant.career.player):
            with suppress(play.DamagedTable):
                play.forget(entrant.sitting.table.token, player, Ending.REMOVED)
    with locked(token) as contest:
        contest.entrants.update(
            removed=True, member=None, rank=None, points=None, **contests.NAMELESS
        )
        Work.objects.filter(contest=contest).delete()
        for link in ("rematch", "final"):
            Contest.objects.filter(**{link: contest}).update(**{link: None})
        contest.group = contest.rematch = contest.final = None
        contest.title, contest.discarded = "", True


def discard_all(group: Group) -> None:
    """Discard every contest of `group`, which must be taking no new ones."""
    for token in list(group.contests.values_list("token", flat=True)):
        discard(token)
