"""Changes to an account, whether its player or an admin asks for them."""

from axes.models import AccessAttempt
from django.contrib.admin.models import LogEntry

from tables.accounts.lockout import digest
from tables.common.transactions import writing
from tables.models import Career, Player, Table
from tables.models.players import FORMER_PLAYER
from tables.play import services as play


def set_in_standings(player: Player, shown: bool) -> None:
    """Choose whether `player` is `shown` in the standings."""
    with writing():
        career, _ = Career.objects.get_or_create(player=player)
        Career.objects.filter(pk=career.pk).update(in_standings=shown)


def suspend(player: Player) -> None:
    """Shut `player` out and take them off the standings. Their sittings are kept."""
    with writing():
        Player.objects.filter(pk=player.pk).update(is_active=False)
        Career.objects.filter(player=player).update(barred=True)


def reinstate(player: Player) -> None:
    """Let `player` log in again, after a suspension or too many wrong passwords."""
    with writing():
        Player.objects.filter(pk=player.pk).update(is_active=True)
        Career.objects.filter(player=player).update(barred=False)
        forget_guesses(player)


def delete_account(player: Player) -> None:
    """Settle the sittings of `player` and delete them. Their rounds stay, under no name."""
    tables = Table.objects.filter(sittings__career__player=player).distinct()
    for token in list(tables.values_list("token", flat=True)):
        play.forget(token, player)
    with writing():
        Career.objects.filter(player=player).update(barred=True)
        forget_guesses(player)
        mentions = LogEntry.objects.filter(content_type__model="player", object_id=str(player.pk))
        mentions.update(object_repr=FORMER_PLAYER)
        player.delete()


def forget_guesses(player: Player) -> None:
    """Forget the wrong passwords tried for `player`, which lifts any lock."""
    AccessAttempt.objects.filter(username__startswith=digest(player.username)).delete()


def promote(guest: Player, account: Player) -> Player | None:
    """Give `guest` the name and password of the unsaved `account`, if they are still a guest."""
    with writing():
        found = Player.objects.filter(pk=guest.pk, is_guest=True)
        if player := found.select_for_update().first():
            player.username, player.password = account.username, account.password
            player.is_guest, player.guest_name, player.seen_at = False, "", None
            player.save()
    return player


def spread_name(player: Player) -> None:
    """Let tables and the standings know `player`, who is no longer a guest."""
    with writing():
        Career.objects.filter(player=player).update(barred=False)
