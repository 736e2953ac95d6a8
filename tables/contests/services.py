"""What hosts and entrants do to a contest. Each is safe to do twice."""

from collections.abc import Collection
from contextlib import suppress
from copy import copy
from datetime import datetime, timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from tables.common.language import say
from tables.common.limits import NEW_TABLES
from tables.common.refusals import Refused
from tables.common.transactions import writing
from tables.contests import in_groups, ranking
from tables.contests.admission import NoEntry, invited_to, why_no_entry
from tables.contests.board import Board
from tables.contests.finals import finalists
from tables.contests.locking import locked
from tables.contests.seating import seat_entrants
from tables.models import Betting, Contest, Ending, Entrant, Player, Work, name_key
from tables.models.players import FORMER_PLAYER
from tables.models.venues import new_code
from tables.play import clock
from tables.play import services as play
from tables.play.seating import NameTaken, hold_career

SETTINGS = (
    "title", "game", "stored_rules", "format", "rounds", "minutes", "race", "turn_seconds",
    "locked", "is_final",
)  # fmt: skip
NAMELESS = {"name": FORMER_PLAYER, "is_guest": False}


def open_contest(draft: Contest, host: Player) -> Contest:
    """Open and return a contest for `host`, or for their group, set up as `draft` is."""
    settings = {name: getattr(draft, name) for name in SETTINGS}
    settings["betting"] = "" if draft.skill else draft.betting or Betting.SEALED
    if draft.homework and not draft.pk:  # A rematch of homework is played live.
        settings |= {"closes_at": draft.closes_at, "zone": draft.zone, "started_at": timezone.now()}
    with writing():
        NEW_TABLES.use(host.pk)
        if draft.group_id is None:
            return Contest.objects.create(**settings, host=host, code=new_code())
        in_groups.make_room(draft.group_id)
        contest = Contest.objects.create(**settings, group_id=draft.group_id)
        Work.objects.create(group_id=draft.group_id, contest=contest)
        return contest


def enter(token: str, player: Player) -> None:
    """Put `player` in the contest at `token`. Until the start, entering again corrects a name.

    It seats nobody, since it may share a transaction with the making of a guest.
    """
    with locked(token) as contest:
        career = hold_career(player)
        member = in_groups.place_in(contest.group, player) if contest.group else None
        entrant = contest.entrants.filter(career=career).first()
        if entrant and entrant.removed:
            raise Refused(NoEntry.REMOVED.sentence)
        if entrant and contest.phase != "gathering":
            return
        others = contest.entrants.filter(removed=False).exclude(career=career)
        names = list(others.values_list("name", "is_guest"))
        closed = contest.locked or contest.is_final
        invited = invited_to(contest).filter(career=career).first() if closed else None
        if entrant is None:
            if reason := why_no_entry(contest, len(names), invited is not None):
                raise Refused(reason.sentence)
            entrant = Entrant(contest=contest, career=career)
        guests = {name_key(name) for name, is_guest in names if is_guest}
        entrant.name, entrant.is_guest = player.plain_name, player.is_guest
        if member:  # A host vouches for a roster name, so it is not marked as a guest's.
            entrant.member, entrant.name, entrant.is_guest = member, member.name, False
        # A password added since changes no finalist's name, for the room knows them by it.
        finalist = invited if contest.is_final and not player.is_guest else None
        if finalist and finalist.is_guest and name_key(finalist.name) not in guests:
            entrant.name, entrant.is_guest = finalist.name, True
        if entrant.is_guest and name_key(entrant.name) in guests:
            raise NameTaken(
                say("Someone in this contest has that name. Add an initial, or choose another.")
            )
        entrant.save()


def withdraw(token: str, player: Player) -> None:
    """Take `player` out of the contest at `token`, which must not have started."""
    with locked(token) as contest:
        entry = contest.entrants.filter(career__player=player, removed=False)
        if contest.started_at and entry.exists():
            raise Refused(say("The contest has started, so it is too late to withdraw."))
        entry.delete()


def start(token: str) -> None:
    """Start the contest at `token`, and seat its entrants."""
    with locked(token) as contest:
        if contest.phase != "gathering":
            return
        if not contest.entrants.filter(removed=False).exists():
            raise Refused(say("A contest needs at least one entrant before it can start."))
        contest.started_at = contest.ticked_at = timezone.now()
        if contest.minutes:
            contest.deadline = contest.started_at + timedelta(minutes=contest.minutes)
    seat_entrants(contest)


def stop(token: str) -> Contest:
    """Stop play at the contest at `token`, and return it. The site's loop will rank it."""
    with locked(token) as contest:
        now = timezone.now()
        contest.ended_at = contest.ended_at or min(
            now, contest.deadline or contest.closes_at or now
        )
        if contest.homework:
            contest.closes_at = contest.ended_at
    return contest


def close_if_due(token: str) -> None:
    """Stop the homework at `token`, unless its date has just been moved."""
    with locked(token, quietly=True) as contest:
        if clock.is_over(contest, timezone.now()):
            contest.ended_at = contest.ended_at or contest.closes_at


def check_still_open(homework: Contest) -> None:
    """Refuse to move the date of `homework` once it has passed."""
    if clock.is_over(homework, timezone.now()):
        raise Refused(say("This homework has closed, so its date can no longer be moved."))


def move_date(token: str, closes_at: datetime, zone: str) -> None:
    """Keep the homework at `token` open until `closes_at`, which was typed in `zone`."""
    with locked(token) as contest:
        check_still_open(contest)
        contest.closes_at, contest.zone = closes_at, zone


def end(token: str) -> None:
    """Stop play at the contest at `token`, and store its result."""
    ranking.decide(stop(token))


def set_locked(token: str, shut: bool) -> None:
    """Turn newcomers away from the contest at `token` if it is `shut`, or let them in again."""
    with locked(token) as contest:
        contest.locked = shut


def change_code(token: str, old: str) -> None:
    """Replace the join code of the contest at `token`, if it is still `old`."""
    with locked(token) as contest:
        if contest.code == old:
            contest.code = new_code()


def remove(token: str, entrant_ids: Collection[int]) -> None:
    """Take the entrants `entrant_ids` out of the contest at `token` for good, names and all."""
    with locked(token) as contest:
        chosen = contest.entrants.filter(pk__in=entrant_ids)
        chosen.update(removed=True, rank=None, **NAMELESS)
        if contest.ranked_at:
            ranking.store_ranks(contest)
    for entrant in list(chosen.select_related("career__player", "sitting__table")):
        if entrant.sitting and (player := entrant.career.player):
            with suppress(play.DamagedTable):
                play.forget(entrant.sitting.table.token, player, Ending.REMOVED)


def rematch(token: str, host: Player) -> Contest:
    """Return a contest for `host` like the decided one at `token`, whose people are invited.

    It keeps the lock and the removals. Nobody is in it until they accept, as `host` does by this.
    A contest has one rematch, unless that is cancelled.
    """
    with locked(token) as contest:
        if contest.phase != "decided":
            raise Refused(say("A rematch comes when this contest has a result."))
        if contest.rematch is None or contest.rematch.phase == "cancelled":
            contest.rematch = _open_sequel(contest, host, Q())
        return contest.rematch


def final(token: str, host: Player, top: str) -> Contest:
    """Return the final of the decided contest at `token`, for its `top` as `finalists` reads it.

    It is an invitation, as a rematch is. A contest has one final, unless that is cancelled.
    """
    with locked(token) as contest:
        if contest.phase != "decided":
            raise Refused(say("A final comes when this contest has a result."))
        if contest.final is None or contest.final.phase == "cancelled":
            through = [line.id for line in finalists(Board.load(token), top)]
            contest.entrants.filter(through=True).update(through=False)
            contest.entrants.filter(pk__in=through).update(through=True)
            draft = copy(contest)
            draft.is_final = True
            contest.final = _open_sequel(draft, host, Q(through=True))
        return contest.final


def _open_sequel(contest: Contest, host: Player, invited: Q) -> Contest:
    """Open a contest like `contest`, with its removals, and with `host` if they are `invited`."""
    sequel = open_contest(contest, host)
    kept = contest.entrants.filter(
        Q(removed=True, career__player__isnull=False) | Q(invited, career__player=host)
    )
    Entrant.objects.bulk_create(
        Entrant(contest=sequel, **person)
        for person in kept.values("career_id", "member_id", "name", "is_guest", "removed")
    )
    return sequel


def step_down(player: Player) -> None:
    """Leave each unfinished contest of `player`, who has logged out for good, for others to run."""
    for token in list(_theirs(player).filter(ended_at=None).values_list("token", flat=True)):
        with locked(token) as contest:
            entry = contest.entrants.filter(career__player=player, removed=False)
            if contest.host_id == player.pk:
                contest.host = None
                entry.filter(sitting=None).delete()  # No other host could link them back.
            entry.update(logged_out=True)


def give_up_places(player: Player) -> None:
    """Take `player` out of each contest that has yet to seat them."""
    waiting = Entrant.objects.filter(
        career__player=player, removed=False, sitting=None, contest__ended_at=None
    )
    for token in list(waiting.values_list("contest__token", flat=True)):
        with locked(token) as contest:
            waiting.filter(contest=contest).delete()


def forget(player: Player, keep_name: bool) -> None:
    """Let contests go on without `player`. Their results stay, nameless unless they `keep_name`."""
    give_up_places(player)
    for token in list(_theirs(player).values_list("token", flat=True)):
        with locked(token) as contest:
            if contest.host_id == player.pk:
                contest.host = None
            if not keep_name:
                contest.entrants.filter(career__player=player).update(**NAMELESS)


def _theirs(player: Player) -> QuerySet[Contest]:
    """Return the contests that `player` hosts or is in."""
    entered = Entrant.objects.filter(career__player=player, removed=False).values("contest")
    hosted = Contest.objects.filter(host=player).values("pk")
    return Contest.objects.filter(pk__in=hosted.union(entered))
