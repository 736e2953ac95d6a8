"""What a player can send to a table, and how one that comes late or twice is known."""

from typing import NamedTuple

from django.utils.translation import gettext_noop

from gameplay import Action
from tables.common.language import say
from tables.common.refusals import Refused
from tables.play import clock
from tables.play.occupants import Occupant
from tables.play.state import TableState

IN_A_ROUND = ("deal", "take_back", "sit_out", "deal_now", *Action)
"""Moves that answer one step of one round."""
REMOVALS = ("remove", "remove_and_lock")
AT_A_STEP = ("leave", "new_code", *REMOVALS)
"""Moves that are played once, but that a neighbour's deal does not overtake."""
AT_ANY_TIME = ("back", "react", "lock", "unlock", "list", "unlist")
"""Moves that do no harm if they come late, or twice."""
FOR_THE_HOST = ("deal_now", "new_code", "lock", "unlock", "list", "unlist", *REMOVALS)
MOVES = ("join", *IN_A_ROUND, *AT_A_STEP, *AT_ANY_TIME)

OUT_OF_DATE = gettext_noop(
    "That page was out of date, so nothing was played. This is the table now."
)
OVERTAKEN = {
    "deal": gettext_noop("The cards were dealt before your bet arrived, so it was not placed."),
    "take_back": gettext_noop("The cards were dealt before you could take your bet back."),
    "sit_out": gettext_noop("The cards were dealt before you asked to sit out."),
    "deal_now": gettext_noop("The cards had already been dealt."),
}


class Move(NamedTuple):
    """A player's answer to one decision."""

    action: str
    """One of `MOVES`."""
    round: int | None = None
    """The rounds that had been dealt when the form was drawn."""
    step: int | None = None
    """The seat's step when the form was drawn. For `join`, their last sitting here, if any."""
    bet: str = ""
    """For `deal`: the whole stake, as typed."""
    target: int | None = None
    """For a removal: a sitting of the player to go."""
    reaction: str = ""


class StaleMove(Refused):
    """The form answers a decision that has passed: a repeat, or an old page."""


def why_stale(move: Move, person: Occupant, state: TableState) -> str:
    """Return why `move` from the seated `person` comes too late, or nothing if it is in time."""
    contest = state.table.contest
    if move.action == "join":
        return say("You already have a seat here.")
    if contest and clock.is_over(contest, state.now):
        if contest.homework:
            return say("This homework closed before that move arrived.")
        return say("The contest was over before that move arrived.")
    if contest and contest.homework and move.action == "leave":
        return say("Your place is kept. Close this page, and carry on whenever you like.")
    if person.ending:
        return say("You are leaving, so you have no more moves here.")
    if move.action in AT_ANY_TIME or move.step == person.step:
        overtaken = move.action in IN_A_ROUND and move.round != state.engine.round
        return say(OVERTAKEN.get(move.action, OUT_OF_DATE)) if overtaken else ""
    if move.step is not None and move.step == person.stood_at:
        return say("Time ran out before that move arrived, so your hand stood.")
    if move.step == person.step - 1:
        return say(
            "Your move was already played, from this page or another. This is the table now."
        )
    return say(OUT_OF_DATE)
