"""Storing what a move did: the table, each player's chips and, at a round's end, its record."""

from typing import Any

from gameplay import TableView
from gameplay.cards import write_cards
from gameplay.log import bets, decisions, write_log
from gameplay.rules import STARTING_CHIPS
from tables.models import Career, Result, Round, Sitting, Tally
from tables.play.occupants import Balance, Occupant
from tables.play.state import TableState

TALLY = Tally.COUNTS + Tally.RANKING


def store(state: TableState, before: dict[int, Balance]) -> None:
    """Write `state` back, under its lock. `before` is its `balances()` when it was loaded."""
    table = state.table
    table.state, table.seated = state.dump(), len(state.engine.seats)
    table.version += 1
    table.save(
        update_fields=["state", "version", "seated", "deadline", "active_at", "listed", "host"]
    )

    view = state.engine.view(None) if state.round_ended else None
    record = view and _record_round(state, view)
    balances = state.balances()
    # Two tables may share players, so both must lock their careers in the same order.
    for occupant in sorted(state.occupants, key=lambda occupant: occupant.career_id):
        balance = balances.get(occupant.sitting_id)
        played = state.round_ended and occupant.dealt_in
        if balance is None or not (played or balance != before.get(occupant.sitting_id, balance)):
            continue
        career = Career.objects.select_for_update(no_key=True).get(pk=occupant.career_id)
        sitting = Sitting.objects.get(pk=occupant.sitting_id)
        if played and view and record:
            _record_result(occupant, describe(view, occupant.seat), record, sitting, career)
        _book(balance, sitting, career)
        if occupant.gone:
            sitting.ending, sitting.ended_at = occupant.ending, state.now
        sitting.save(update_fields=["chips", "stake", "ranked", "ending", "ended_at", *TALLY])
        career.save(update_fields=TALLY)


def describe(view: TableView, seat: int) -> dict[str, Any]:
    """Return the fields of a `Result` that follow from the finished round in `view`, for `seat`."""
    hands = view.hands_of(seat)
    return {
        "cards": " | ".join([write_cards(hand.cards) for hand in hands]),
        "decisions": " ".join([event.action for event in decisions(view.log, seat)]),
        "outcome": " | ".join([str(hand.outcome) for hand in hands]),
        "blackjack": hands[0].blackjack,
        "bet": bets(view.log)[seat],
        "staked": sum([hand.stake for hand in hands]),
        "net": sum([hand.net for hand in hands]),
    }


def _book(balance: Balance, sitting: Sitting, career: Career) -> None:
    """Bring `sitting` and `career` up to `balance`."""
    sitting.chips, sitting.stake = balance.chips, balance.waiting + balance.in_play
    # The standing stops where it is when a sitting is unranked, so a hint undoes no loss.
    if sitting.ranked:
        change = balance.chips + balance.waiting - STARTING_CHIPS - sitting.ranked_net
        sitting.ranked_net += change
        career.ranked_net += change
    sitting.ranked = balance.ranked


def _record_round(state: TableState, view: TableView) -> Round:
    """Store and return the round that `view` shows."""
    record = Round(
        table_id=state.table.pk,
        number=view.round,
        log=write_log(view.log),
        dealer=write_cards(view.dealer.cards),
        sight=state.sight,
        finished_at=state.now,
    )
    record.save()
    return record


def _record_result(
    occupant: Occupant, facts: dict[str, Any], record: Round, sitting: Sitting, career: Career
) -> None:
    """Store the `facts` of `occupant`'s part in `record`, and add them to the totals."""
    for tally in (sitting, career):
        tally.count(facts["net"], facts["blackjack"])
        tally.ranked_rounds += sitting.ranked
    made = len(facts["decisions"].split())
    result = Result(
        round_id=record.pk,
        sitting_id=sitting.pk,
        career_id=career.pk,
        number=sitting.rounds,
        serial=career.rounds,
        chips=occupant.bankroll + facts["net"],
        career_net=career.net,
        counted_by=occupant.options.counted_by,
        unaided=made if occupant.hinted_from is None else occupant.hinted_from,
        **facts,
    )
    result.save()
