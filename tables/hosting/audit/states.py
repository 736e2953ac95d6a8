"""A table's present state, against its records and its games."""

from collections import Counter
from collections.abc import Iterator

from gameplay import DamagedData
from gameplay.cards import DECK
from gameplay.duplicate import DuplicateShoe, dealt, follows
from gameplay.hands import Hand
from gameplay.log import bets
from gameplay.replay import final_view
from gameplay.sight import Sight
from tables.hosting.audit.careers import differs
from tables.hosting.audit.rounds import Recount
from tables.models import Ending, Sitting
from tables.play.occupants import REACTIONS, Occupant
from tables.play.state import TableState


def faults(state: TableState, recount: Recount) -> Iterator[str]:
    """Yield each way in which `state` does not follow from `recount`."""
    yield from _cards(state, recount)
    yield from _round_on_show(state, recount)
    yield from _seats(state, recount)
    yield from _button(state, recount)
    yield from _scores(state, recount)
    for one in state.occupants:
        if not one.computer:
            yield from (f"seat {one.seat} {fault}" for fault in _person(one, state, recount))


def hands_in_play(state: TableState, person: Occupant) -> list[Hand]:
    """Return the hands that `person` has in a round that is not over."""
    playing = state.engine.turn and person.dealt_in
    return [hand for hand in state.engine.hands if playing and hand.seat == person.seat]


def _cards(state: TableState, recount: Recount) -> Iterator[str]:
    engine, decks = state.engine, state.engine.rules.decks
    cards = Counter(engine.all_cards())
    if cards != dict.fromkeys(DECK, decks):
        yield f"its {cards.total()} cards are not exactly {decks} decks."
    seen = Sight.read(state.sight).during(engine.rules, engine.log).sight
    left = Counter(card.points for card in engine.shoe.cards)
    if len(engine.shoe) != seen.shoe or any(n > seen.unseen[k - 1] for k, n in left.items()):
        yield "its shoe does not hold what the cards seen would leave."

    secret = engine.shoe.secret if isinstance(engine.shoe, DuplicateShoe) else None
    if not state.seated:
        return
    if secret != recount.secret:
        yield "its shoe is not that of its contest."
    elif secret and engine.log:
        hand = engine.dealer.cards
        as_dealt = hand == dealt(decks, secret, engine.round)[1][: len(hand)]
        if not (as_dealt and follows(decks, secret, engine.round, engine.log)):
            yield "the round on show is not the deal that its contest gives."


def _round_on_show(state: TableState, recount: Recount) -> Iterator[str]:
    engine = state.engine
    if recount.rounds != engine.round - bool(engine.turn):
        yield f"{engine.round} rounds were dealt, but {recount.rounds} are on record."
    if engine.turn or not engine.log:
        if not recount.knew(state.sight):
            yield "its sight of the shoe is not what its rounds give."
    elif recount.last_log is not None:
        sight = Sight.read(state.sight).after(engine.rules, engine.log)
        if tuple(engine.log) != recount.last_log or sight != (recount.sight or sight):
            yield "the round on show is not the last on record."
    if not _follows_log(state):
        yield "the hands on the felt do not follow from the round's log."
    if sorted(one.seat for one in state.occupants if one.dealt_in) != sorted(bets(engine.log)):
        yield "the hands on the felt are not those of the players dealt in."


def _follows_log(state: TableState) -> bool:
    engine = state.engine
    if not engine.log:
        return not (engine.hands or engine.dealer.cards)
    try:
        ours, theirs = engine.view(None), final_view(engine.rules, engine.log)
    except DamagedData:
        return False
    return (ours.dealer, ours.hands) == (theirs.dealer, theirs.hands)


def _seats(state: TableState, recount: Recount) -> Iterator[str]:
    table, engine = state.table, state.engine
    if engine.size != max(table.seats, table.neighbours + 1) or state.free_seats < 0:
        yield "it does not have the seats that it was opened with."
    if len(state.computers) > table.neighbours:
        yield "it has more computer players than it was opened with."
    holders = [one.seat for one in state.seated + state.computers]
    # A computer that has given its seat up is still there until its hand is settled.
    lingering = set(bets(engine.log)) if engine.turn else set()
    if len(set(holders)) != len(holders) or engine.seats.keys() - {*holders, *lingering}:
        yield "its seats are not those of its players."
    open_games = [key for key, sitting in recount.sittings.items() if sitting.ended_at is None]
    if sorted(one.sitting_id for one in state.seated) != open_games:
        yield "its open games are not those of the players seated."
    if table.shared and engine.turn and not table.deadline:
        yield "a hand is in play, but its clock has stopped."


def _button(state: TableState, recount: Recount) -> Iterator[str]:
    engine = state.engine
    if (engine.button is not None) != recount.has_button:
        yield "it has a button that it should not, or lacks one that it should have."
    elif engine.button and not recount.goes_first(engine.button, engine.seats):
        yield "its button is not where its rounds leave it."


def _person(one: Occupant, state: TableState, recount: Recount) -> Iterator[str]:
    if (sitting := recount.sittings.get(one.sitting_id)) is None:
        yield "has a game that is not at this table."
        return
    earlier = [other for other in _stays(recount, sitting.career_id) if other.pk < sitting.pk]
    right: dict[str, object] = {
        "seat": sitting.seat,
        "career_id": sitting.career_id,
        "ranked": sitting.ranked and not one.options.hinted,
        "gone": sitting.ended_at is not None,
        "buy_ins": len(earlier) + 1,
    }
    if one.player_id or not one.ending:  # An account that is being deleted leaves first.
        right["player_id"] = sitting.career.player_id
    if one.earlier_net:  # A seat taken under version 1.0 has none.
        right["earlier_net"] = sum(other.net for other in earlier)
    if one.dealt_in and recount.last_log is not None:
        on_show = 0 if state.engine.turn else recount.last_players.get(sitting.pk, 0)
        right["bankroll"] = state.table.starting_chips + recount.tallies[sitting.pk].net - on_show
    for name, value in right.items():
        if getattr(one, name) != value:
            yield differs(name, getattr(one, name), value)
    if one.ending not in ("", *Ending) or one.reaction not in ("", *REACTIONS):
        yield "has an ending or a reaction that is none of those possible."
    if one.gone:
        return

    seat, balance = state.seat_of(one), state.balances()[sitting.pk]
    if (sitting.chips, sitting.stake) != (balance.chips, balance.stake):
        yield f"and game {sitting.pk} disagree about its chips."
    if seat.leaving != bool(one.ending):
        yield "is leaving for no reason, or has a reason and is not leaving."


def _scores(state: TableState, recount: Recount) -> Iterator[str]:
    for score in state.departed:
        stays = _stays(recount, score.career_id)
        # A seat taken under version 1.0 did not know of the player's earlier games.
        gains = {sum(stay.net for stay in stays), *(stay.net for stay in stays[-1:])}
        players = {None, *(stay.career.player_id for stay in stays)}
        known = score.buy_ins == len(stays) > 0 and score.player_id in players
        if not (known and score.gone and score.net in gains):
            yield "its scoreboard does not follow from its games."


def _stays(recount: Recount, career_id: int) -> list[Sitting]:
    return [sitting for sitting in recount.sittings.values() if sitting.career_id == career_id]
