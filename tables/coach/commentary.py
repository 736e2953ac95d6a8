"""What the coach shows at the table. With the coach off, nothing here is worked out."""

import re
from typing import NamedTuple, Protocol

from gameplay import TableView
from gameplay.sight import Count, Sight
from tables.coach.options import Coach, CoachOptions, Counting
from tables.coach.verdicts import Hint, Position, Verdict, hint_at, judge


class Pupil(Protocol):
    """What the coach needs to know of someone at a table."""

    seat: int
    bankroll: int
    dealt_in: bool
    gone: bool
    options: CoachOptions


class Commentary(NamedTuple):
    """The coach's part of one player's page."""

    hint: Hint | None
    """For the decision in hand."""
    verdicts: list[Verdict]
    """On the decisions made in the round on show."""
    hi_lo: Count | None
    quiz: bool
    """Whether to ask for the running count."""
    guess: int | None

    @classmethod
    def of(cls, me: Pupil, view: TableView, sight: str, answer: str | None) -> "Commentary | None":
        """Return what `me` asked to see of `view`, given `sight` and a quiz's `answer`."""
        if not (me.options.hinted or me.options.coach != Coach.OFF):
            return None
        position = Position(view.rules, sight, view.log, me.seat, me.bankroll)
        hint = hint_at(position) if me.options.coach == Coach.FIRST and view.actions else None
        verdicts = judge(position) if me.options.coach != Coach.OFF and me.dealt_in else []

        quiz = (
            me.options.counting == Counting.QUIZ
            and view.turn is None
            and bool(view.log)
            and not me.gone
        )
        number = re.fullmatch(r"[+-]?\d{1,3}", (answer or "").strip().replace("−", "-"))
        guess = int(number[0]) if quiz and number else None
        count = None
        if (me.options.counting == Counting.SHOW and not me.gone) or guess is not None:
            count = Sight.read(sight).count(view.rules, view.log)
        return cls(hint, verdicts, count, quiz and guess is None, guess)

    def mistakes(self, perfect: bool) -> list[Verdict]:
        """Return the verdicts that cost something against `perfect` play, or basic strategy."""
        return [verdict for verdict in self.verdicts if verdict.cost(perfect)]
