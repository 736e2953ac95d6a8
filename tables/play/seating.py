"""Opening a table, and giving someone a seat at one."""

from collections.abc import Sequence

from django.utils import timezone

from gameplay import BlackjackGame, Rules, Shoe
from gameplay.rules import STARTING_CHIPS
from gameplay.sight import Sight
from tables.coach.methods import NO_METHOD, method_of
from tables.coach.options import CoachOptions, options_in
from tables.common.language import say
from tables.common.refusals import Refused
from tables.common.transactions import writing
from tables.models import Career, Player, Sitting, Table, name_key
from tables.models.venues import new_code
from tables.play import neighbours as computers
from tables.play.admission import why_no_seat
from tables.play.croupier import Croupier
from tables.play.ledger import Ledger
from tables.play.moves import StaleMove
from tables.play.occupants import Kit, Occupant
from tables.play.state import TableState


class NameTaken(Refused):
    """Another guest here has the same name."""


def open_table(
    host: Player,
    rules: Rules,
    seats: int = 1,
    turn_seconds: int = 30,
    listed: bool = False,
    stacked: Shoe | None = None,
    *,
    neighbours: int = 0,
    lesson: str = "",
    kit: Kit | None = None,
    practice: bool = False,
    chips: int = STARTING_CHIPS,
    screen: bool = False,
) -> Table:
    """Open and return a table with `host` seated, dealing from `stacked` if that is given.

    `host` gets their usual help and their current plan, unless a `kit` is given. At a shared
    table that is for a `screen`, they get no seat.
    """
    table = Table(
        host=host,
        seats=seats,
        neighbours=neighbours,
        turn_seconds=turn_seconds,
        listed=listed and seats > 1,
        stacked=stacked is not None,
        lesson=lesson,
        practice=practice,
        starting_chips=chips,
    )
    table.rules = rules
    if neighbours:
        computers.study(rules)
    if screen and table.shared:
        table.code = new_code()
    set_up(table, stacked, [] if table.code else [host], kit)
    return table


def set_up(
    table: Table, shoe: Shoe | None, players: Sequence[Player], kit: Kit | None = None
) -> list[Sitting]:
    """Store the new `table`, dealing from `shoe` or a new one, and return `players`' sittings."""
    size, button = max(table.seats, table.neighbours + 1), bool(table.betting)
    engine = BlackjackGame(table.rules, shoe, size, button)
    state = TableState(table, engine, [], Sight.fresh(table.rules).write(), timezone.now(), kit=kit)
    with writing():
        table.save(force_insert=True)
        ledger, croupier = Ledger(state), Croupier(state, table.contest)
        croupier.seat_computers()  # First, so that a counter sees their cards before deciding.
        sittings = [seat(croupier, player) for player in players]
        ledger.store()
    return sittings


def seat(croupier: Croupier, player: Player, follows: int | None = None) -> Sitting:
    """Start and return a sitting for `player`. If their last here is not `follows`, it is stale."""
    table = croupier.table
    # A contest seats each entrant once, and its own lock keeps their deletion from crossing that.
    career = player.career if table.contest_id else hold_career(player)
    earlier = [] if table.contest_id else list(table.sittings.filter(career=career).order_by("pk"))
    last = earlier[-1] if earlier else None
    if not table.contest_id:
        if no_seat := why_no_seat(croupier.state, player.pk, last):
            raise Refused(no_seat.sentence)
        check_name(croupier.state, player)
    if last and follows is not None and last.pk != follows:
        raise StaleMove(
            say("That page was from before your last game here, so you were not seated.")
        )
    options, method = CoachOptions(), NO_METHOD
    if not table.contest_id:
        options, own = croupier.state.kit_of(player.pk) or Kit(options_in(career))
        method = own or method_of(player.pk)
    # Someone who has been shown this shoe's count cannot become ranked by sitting down again.
    fair = table.game == "casino" and table.in_standings
    ranked = (last.ranked if last else fair) and not options.hinted
    place = croupier.find_seat()
    sitting = Sitting.objects.create(
        table=table,
        career=career,
        seat=place.number,
        chips=place.chips,
        ranked=ranked,
        started_at=croupier.state.now,
    )
    person = Occupant(
        player.plain_name,
        place.number,
        sitting.pk,
        career.pk,
        player.pk,
        player.is_guest,
        step=table.version + 1,  # Past every step of an earlier stay, so that no old form fits.
        ranked=ranked,
        buy_ins=len(earlier) + 1,
        earlier_net=sum(one.net for one in earlier),
        options=options,
        method=method,
    )
    if table.practice:
        person.last_bet = method.unit - method.unit % table.rules.bet_step
    croupier.welcome(person, place)
    return sitting


def hold_career(player: Player) -> Career:
    """Lock and return the career of `player`, unless they were deleted since they logged in."""
    career, new = Career.objects.select_for_update(no_key=True).get_or_create(player=player)
    if new and not Player.objects.filter(pk=player.pk).exists():
        raise Refused(say("Your account has been deleted."))
    return career


def check_name(state: TableState, player: Player) -> None:
    """Refuse a `player` who is a guest, and has the name of another guest at `state`."""
    others = [one for one in state.seated if one.is_guest and one.player_id != player.pk]
    guests = {name_key(one.name) for one in others}
    if player.is_guest and name_key(player.plain_name) in guests:
        raise NameTaken(
            say("Someone at this table has that name. Add an initial, or choose another.")
        )
