"""Storing what a move did: the table, each player's chips and, at a round's end, its record."""

from typing import Any

from gameplay import Action, TableView
from gameplay.log import write_log
from gameplay.rules import STARTING_CHIPS
from tables import rows
from tables.models import Career, Game, Result, Round, Tally
from tables.play.guests import Balance, Guest
from tables.play.live import LiveTable
from tables.words import written

TALLY = Tally.COUNTS + Tally.RANKING


def store(live: LiveTable, before: dict[int, Balance]) -> None:
    """Write `live` back, under its lock. `before` is its `balances()` when it was loaded."""
    table = live.table
    table.state, table.seated = live.dump(), len(live.game.seats)
    table.version += 1
    rows.update(table, "state", "version", "seated", "deadline", "active_at", "listed", "host")

    view = live.game.view(None) if live.round_ended else None
    record = view and _record_round(live, view)
    balances = live.balances()
    # Two tables may share players, so both must lock their careers in the same order.
    for guest in sorted(live.guests, key=lambda guest: guest.career_id):
        balance = balances.get(guest.game_id)
        played = live.round_ended and guest.dealt_in
        if balance is None or not (played or balance != before.get(guest.game_id, balance)):
            continue
        career = rows.fetch(Career, "id", guest.career_id, lock=True)
        game = rows.fetch(Game, "id", guest.game_id)
        if played and view and record:
            _record_result(guest, describe(view, guest.seat), record, game, career)
        _book(balance, game, career)
        if guest.gone:
            game.ending, game.ended_at = guest.ending, live.now
        rows.update(game, "chips", "stake", "ranked", "ending", "ended_at", *TALLY)
        rows.update(career, *TALLY)


def describe(view: TableView, seat: int) -> dict[str, Any]:
    """Return the fields of a `Result` that follow from the finished round in `view`, for `seat`."""
    hands = view.hands_of(seat)
    moves = [what for who, _, what in view.log if who == seat]
    return {
        "cards": " | ".join([written(hand) for hand in hands]),
        "decisions": " ".join([what for what in moves if isinstance(what, Action)]),
        "outcome": " | ".join([str(hand.outcome) for hand in hands]),
        "blackjack": hands[0].blackjack,
        "bet": moves[0],
        "staked": sum([hand.stake for hand in hands]),
        "net": sum([hand.net for hand in hands]),
    }


def _book(balance: Balance, game: Game, career: Career) -> None:
    """Bring `game` and `career` up to `balance`."""
    game.chips, game.stake = balance.chips, balance.waiting + balance.in_play
    # The standing stops where it is when a game is unranked, so a hint undoes no loss.
    if game.ranked:
        change = balance.chips + balance.waiting - STARTING_CHIPS - game.ranked_net
        game.ranked_net += change
        career.ranked_net += change
    game.ranked = balance.ranked


def _record_round(live: LiveTable, view: TableView) -> Round:
    """Store and return the round that `view` shows."""
    record = Round(
        table_id=live.table.pk,
        number=view.round,
        log=write_log(view.log),
        dealer=written(view.dealer),
        sight=live.sight,
        finished_at=live.now,
    )
    rows.insert(record)
    return record


def _record_result(
    guest: Guest, facts: dict[str, Any], record: Round, game: Game, career: Career
) -> None:
    """Store the `facts` of `guest`'s part in `record`, and count them in `game` and `career`."""
    for tally in (game, career):
        tally.count(facts["net"], facts["blackjack"])
        tally.ranked_rounds += game.ranked
    decisions = len(facts["decisions"].split())
    result = Result(
        round_id=record.pk,
        game_id=game.pk,
        career_id=career.pk,
        number=game.rounds,
        serial=career.rounds,
        chips=guest.bankroll + facts["net"],
        career_net=career.net,
        unaided=decisions if guest.hinted_from is None else guest.hinted_from,
        **facts,
    )
    rows.insert(result)
