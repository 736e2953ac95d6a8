"""What a table shows to everyone. It is worked out once for each change, however many look."""

from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from math import ceil

from gameplay import TableView
from gameplay.log import Shuffled
from tables.common.language import Words
from tables.display.dealing import DealingOrder
from tables.models import Contest
from tables.models.names import marks_guests
from tables.play.occupants import Occupant, ScoreLine
from tables.play.places import Place, places_at
from tables.play.state import TableState
from tables.play.tournament import Race, race_at


@dataclass(slots=True)
class Overview:
    """A table from behind the rail. It holds no hidden card, and no sealed bet.

    Readers of every language share it, so it holds nothing that is translated yet.
    """

    url: str
    version: int
    now: datetime
    shared: bool
    free_seats: int
    turn_seconds: int
    starting_chips: int
    stacked: bool
    lesson: str
    practice: bool
    in_standings: bool
    can_watch: bool
    contest: Contest | None
    betting: str
    """The `Betting` of a tournament's table, and otherwise empty."""
    button: int | None
    """The seat that goes first there: in the round in play, or else in the next."""
    bettor: Occupant | None
    """Whose turn it is to bet, where bets are made in turn."""
    race: Race | None
    """How a Chips contest stands."""
    locked: bool
    listed: bool
    view: TableView
    order: DealingOrder
    places: list[tuple[Occupant, Place]]
    names: Words
    """Whose the hands on show are, by seat."""
    host: Occupant | None
    scores: tuple[ScoreLine, ...]
    marks_guests: bool
    seated: dict[int, Occupant]
    """Who is seated, by career."""
    deserted: bool
    """Whether only those who are away are left, and will soon be cashed out."""
    winding_down: bool
    """Whether the evening will end by itself, unless someone presses something."""
    seconds_left: int
    """0 when no timer is running for a bet or a decision."""
    shuffled_at: int | None
    """Where in this round's log the cards were reshuffled, unless every deal is."""


@lru_cache(maxsize=32)
def overview(state: TableState) -> Overview:
    """Return what anyone may see of `state`, which must change no more."""
    table, view = state.table, state.view()
    order = DealingOrder.of(view.log)
    seconds = (table.deadline - state.now).total_seconds() if table.deadline else None
    winding_down = state.winding_down
    shuffles = (at for at, event in enumerate(view.log) if isinstance(event, Shuffled))
    scores = tuple(state.scoreboard) if table.shared else ()
    mixed = marks_guests((score.player_id, score.is_guest) for score in scores)
    return Overview(
        url=table.url,
        version=table.version,
        now=state.now,
        shared=table.shared,
        free_seats=state.free_seats,
        turn_seconds=table.turn_seconds,
        starting_chips=table.starting_chips,
        stacked=table.stacked,
        lesson=table.lesson,
        practice=table.practice,
        in_standings=table.in_standings,
        can_watch=table.can_watch,
        contest=table.contest,
        betting=table.betting,
        button=state.engine.button,
        bettor=state.bettor,
        race=race_at(state, view),
        locked=table.locked,
        listed=table.listed,
        view=view,
        order=order,
        places=places_at(state, view, order, mixed),
        names=Words({one.seat: one for one in state.occupants if one.dealt_in}),
        host=state.host,
        scores=scores,
        marks_guests=mixed,
        seated={one.career_id: one for one in state.seated},
        deserted=state.deserted,
        winding_down=winding_down,
        seconds_left=0 if seconds is None or winding_down else max(ceil(seconds), 1),
        shuffled_at=None if view.rules.shuffle_each_deal else next(shuffles, None),
    )
