"""Who goes through to a final."""

from django.core.exceptions import ValidationError

from tables.common.fields import WholeNumberField
from tables.common.language import say
from tables.common.refusals import Refused
from tables.contests.board import Board, EntrantLine

TABLE_WINNERS = "tables"


def finalists(board: Board, top: str) -> list[EntrantLine]:
    """Return the `top` so many on the ranked `board`, or for `TABLE_WINNERS` each table's winner.

    Equals at the line all go through. Nobody takes the place of someone who has since gone.
    """
    if not board.played:
        raise Refused(say("Nobody played a round, so nobody can go through to a final."))
    if top.strip() != TABLE_WINNERS:
        last = _last_place(top)
        lines = [line for line in board.lines if line.rounds and line.rank and line.rank <= last]
    elif board.contest.skill:
        raise Refused(
            say("At Skill everyone has a table of their own. Choose how many go through.")
        )
    else:
        lines = [line for table in board.tables for line in table.winners]
    if not any(line.active and not board.is_outside(line.player_id) for line in lines):
        raise Refused(say("None of those players can take part any more. Let more go through."))
    return lines


def _last_place(top: str) -> int:
    try:
        return int(WholeNumberField(min_value=1).clean(top))
    except ValidationError:
        raise Refused(
            say("Choose who goes through: a number of places, or each table's winner.")
        ) from None
