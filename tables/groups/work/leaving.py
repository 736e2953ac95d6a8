"""What becomes of a group's contests when a member goes, or the work or the group is deleted.

Call these outside the group's lock, which a rematch takes after its contest's.
"""

from collections.abc import Collection, Iterable
from contextlib import suppress

from tables.common.transactions import writing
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


def erase_results(members: Collection[Member]) -> None:
    """Take `members`, who are being deleted, out of their groups' contests, names and all."""
    entries = Entrant.objects.filter(member__in=members, removed=False)
    # A place that they are only waiting in is given up as they go, and so bars no return.
    entries = entries.exclude(sitting=None, contest__ended_at=None, contest__closes_at=None)
    for token, keys in _gathered(entries.values_list("contest__token", "pk")).items():
        contests.remove(token, keys)


def discard(token: str) -> None:
    """Delete the work that is the contest at `token`.

    Its rounds are records, and stay in their players' own histories. So the contest stays too,
    stopped, in no group, and with no title, name or rank left in it.
    """
    contests.stop(token)
    at_chips = Entrant.objects.filter(contest__token=token, sitting__table__seats__gt=1)
    seated = at_chips.exclude(career__player=None)
    by_table = _gathered(seated.values_list("sitting__table__token", "career__player"))
    for table, player_ids in by_table.items():
        with suppress(play.DamagedTable):
            play.forget_all(table, player_ids, Ending.REMOVED)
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
    """Delete the work of `group`, which must be taking no more.

    It goes a piece at a time, so that nobody's move waits for the whole of a large group.
    """
    for token in list(group.contests.values_list("token", flat=True)):
        discard(token)
    for key in list(group.works.filter(contest=None).values_list("pk", flat=True)):
        with writing():
            Work.objects.filter(pk=key).delete()


def _gathered(pairs: Iterable[tuple[str, int]]) -> dict[str, list[int]]:
    """Return the keys in `pairs` by their token, so that each lock is taken once."""
    keys: dict[str, list[int]] = {}
    for token, key in pairs:
        keys.setdefault(token, []).append(key)
    return keys
