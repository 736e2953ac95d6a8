"""Changes to an account, whether its player or an admin asks for them."""

import logging
from contextlib import suppress

from axes.models import AccessAttempt
from django.contrib.admin.models import LogEntry
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext_noop

from tables.accounts.lockout import digest
from tables.common.language import say
from tables.common.refusals import Refused
from tables.common.transactions import writing
from tables.contests import services as contests
from tables.groups import services as groups
from tables.groups.selectors import groups_of
from tables.joining.guests import VISIT, forget_browsers
from tables.models import (
    Allowance,
    Career,
    Contest,
    Entrant,
    LoginCard,
    Member,
    Player,
    Receipt,
    SiteKey,
    Sitting,
    Table,
    name_key,
)
from tables.models.players import FORMER_PLAYER, GUEST_KEPT
from tables.play import services as play
from tables.push.logins import end_streams

SWEPT_AT_ONCE = 3
MANAGED = gettext_noop(
    "Ask a host of your group to release you. Then you can add a password, or delete yourself."
)

log = logging.getLogger(__name__)


def set_in_standings(player: Player, shown: bool) -> None:
    """Choose whether `player` is `shown` in the standings."""
    with writing():
        career, _ = Career.objects.get_or_create(player=player)
        Career.objects.filter(pk=career.pk).update(in_standings=shown)


def promote(guest: Player, account: Player) -> None:
    """Give `guest` the name and password of the unsaved `account`, if they are still a guest."""
    found = Player.objects.filter(pk=guest.pk, is_guest=True)
    name = {"username": account.username, "name_key": name_key(account.username)}
    no_guest = {"is_guest": False, "guest_name": "", "seen_at": None}
    with writing():
        if not found.update(password=account.password, **name, **no_guest):
            raise Refused(say("You are no longer a guest. Log in instead."))
        # Asked only now that they are locked, since they may be joining a group in another tab.
        if guest.is_managed:
            raise Refused(say(MANAGED))
        LoginCard.objects.filter(player=guest).delete()
        Career.objects.filter(player=guest).update(barred=False)
        guest.refresh_from_db()


def see_out(player: Player) -> None:
    """Let no old form log `player` in again. A guest with no way back gives up hosting too."""
    with writing():
        Receipt.objects.filter(player=player).delete()
    if player.is_guest and not (player.has_card or player.is_managed):
        contests.step_down(player)
        forget_browsers(player)


def spread_name(player: Player) -> None:
    """Let tables know `player`, who is no longer a guest. A contest keeps the name it has."""
    for token in play.open_tokens(player):
        with suppress(play.DamagedTable):
            play.rename(token, player)


def suspend(player: Player) -> None:
    """Shut `player` out, of the standings and of shared tables too. Their other games wait."""
    with writing():
        Player.objects.filter(pk=player.pk).update(is_active=False)
        end_streams(player.pk)
        Career.objects.filter(player=player).update(barred=True)
    with writing():
        Table.objects.filter(host=player, seats__gt=1).update(host=None, listed=False)
    contests.give_up_places(player)
    shared = Sitting.objects.filter(career__player=player, ended_at=None, table__seats__gt=1)
    for sitting in shared:
        with suppress(play.DamagedTable):
            play.close_sitting(sitting)


def reinstate(player: Player) -> None:
    """Let `player` log in again, after a suspension or too many wrong passwords."""
    with writing():
        Player.objects.filter(pk=player.pk).update(is_active=True)
        Career.objects.filter(player=player).update(barred=player.is_guest)
        forget_guesses(player)


def delete_account(player: Player, expired: bool = False) -> None:
    """Settle the games of `player` and delete them. Their rounds stay, under no name.

    A guest who has only `expired` keeps their name in contests' results, and their marks.
    Raises `DamagedTable`, and keeps the account, if a table that names them is past repair.
    """
    while True:
        places = _places(player)
        groups.forget(player, keep_marks=expired)
        contests.forget(player, keep_name=expired)
        tables = Table.objects.filter(sittings__career__player=player).only("token").distinct()
        hosted = Table.objects.filter(host=player, seats__gt=1).only("token")
        for table in dict.fromkeys([*tables, *hosted]):
            try:
                play.forget(table.token, player)
            except play.DamagedTable:
                play.close_damaged(table)
        with writing():
            # This locks the career, without which no other tab of theirs can sit down or enter.
            Career.objects.filter(player=player).update(barred=True)
            # And this locks the player, without which they can come into no group.
            list(Player.objects.filter(pk=player.pk).select_for_update(no_key=True))
            if _places(player) != places or groups_of(player).exists():
                continue
            forget_guesses(player)
            mentions = LogEntry.objects.filter(
                content_type__model__in=("player", "guest"), object_id=str(player.pk)
            )
            mentions.update(object_repr=FORMER_PLAYER)
            Player.objects.filter(pk=player.pk).delete()
            return


def _places(player: Player) -> list[int]:
    """Return how often `player` has sat down, and entered a contest."""
    return [model.objects.filter(career__player=player).count() for model in (Sitting, Entrant)]


def forget_guesses(player: Player) -> None:
    """Forget the wrong passwords tried for `player`, which lifts any lock."""
    # A server counts under the database's key, and a command may have the data folder's.
    for key in ("", *SiteKey.objects.values_list("value", flat=True)):
        AccessAttempt.objects.filter(username__startswith=digest(player.username, key)).delete()


def sweep() -> bool:
    """Delete a few guests whose time is up, and what has expired. Return whether more wait."""
    now = timezone.now()
    recent = Contest.objects.filter(Q(ended_at=None) | Q(ended_at__gt=now - GUEST_KEPT))
    entries = Entrant.objects.filter(contest__in=recent, removed=False)
    away = Player.objects.filter(
        ~Exists(recent.filter(host=OuterRef("pk"))),
        ~Exists(entries.filter(career__player=OuterRef("pk"))),
        ~Exists(Member.objects.current().filter(player=OuterRef("pk"))),
        is_guest=True,
        seen_at__lt=now - GUEST_KEPT - VISIT,
    )
    guests = list(away.order_by("seen_at")[:SWEPT_AT_ONCE])
    for guest in guests:
        try:
            delete_account(guest, expired=True)
        except Exception:
            # To the back of the queue, so that one who cannot be deleted holds up no other.
            log.exception("Guest %s could not be deleted.", guest.pk)
            away.filter(pk=guest.pk).update(seen_at=now - GUEST_KEPT)
    if len(guests) == SWEPT_AT_ONCE:
        return True
    with writing():
        Receipt.objects.filter(expires_at__lte=now).delete()
        Allowance.objects.filter(expires_at__lte=now).delete()
    return False
