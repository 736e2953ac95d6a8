"""Same again: a new table like one that has closed, to which the same people are invited."""

from contextlib import suppress

from tables.common.decks import site_shoe
from tables.common.language import say
from tables.common.limits import NEW_TABLES
from tables.common.refusals import Refused
from tables.models import Player, Table
from tables.models.venues import new_code
from tables.play import services
from tables.play.admission import check_viewer, is_invited, successor
from tables.play.locking import locked
from tables.play.seating import set_up

SETTINGS = (
    "game", "stored_rules", "seats", "neighbours", "turn_seconds", "starting_chips", "listed",
    "locked",
)  # fmt: skip


def reopen(token: str, player: Player) -> Table:
    """Return the table that carries on from the one at `token`, opening it if `player` is first.

    Nobody is seated there by this.
    """
    table = services.look(token, player).table
    if table.contest_id or not table.shared or not is_invited(table, player.pk):
        raise Refused(say("Only those who played at this table with friends can open it again."))
    stacked = site_shoe(table.rules.decks)
    while True:
        # Every press locks the latest table, so of two at once the second finds the first's.
        with locked((successor(table) or table).token) as croupier:
            check_viewer(croupier.state, player.pk)
            table = croupier.table
            if not table.closed:
                return table
            if successor(table):
                continue
            NEW_TABLES.use(player.pk)
            again = Table(
                **{name: getattr(table, name) for name in SETTINGS},
                host_id=table.host_id or player.pk,
                first_id=table.first_id or table.pk,
                code=new_code(),
                stacked=stacked is not None,
            )
            set_up(again, stacked, [])
            return again


def sit_again(token: str, player: Player) -> Table:
    """Do as `reopen` does, and seat `player`. If they cannot be, that table's page says why."""
    table = reopen(token, player)
    with suppress(Refused):
        services.enter(table.token, player)
    return table
