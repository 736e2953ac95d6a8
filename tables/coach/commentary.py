"""What the coach shows at the table. With the coach off, nothing here is worked out."""

import re
from typing import NamedTuple

from gameplay.sight import Count, Sight
from tables.coach.verdicts import Hint, Position, Verdict, hint_at, judge
from tables.play.guests import Coach, Counting
from tables.play.scene import Scene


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
    def of(cls, scene: Scene, answer: str | None) -> "Commentary | None":
        """Return what the viewer of `scene` asked to see, given their `answer` to the quiz."""
        if scene.own is None or not (scene.own.guest.hinted or scene.own.guest.coach != Coach.OFF):
            return None
        me, view = scene.own.guest, scene.view
        position = Position(view.rules, scene.sight, view.log, me.seat, me.bankroll)
        hint = hint_at(position) if me.coach == Coach.FIRST and view.actions else None
        verdicts = judge(position) if me.coach != Coach.OFF and me.dealt_in else []

        quiz = me.counting == Counting.QUIZ and view.turn is None and bool(view.log) and not me.gone
        number = re.fullmatch(r"[+-]?\d{1,3}", (answer or "").strip().replace("−", "-"))
        guess = int(number[0]) if quiz and number else None
        count = None
        if (me.counting == Counting.SHOW and not me.gone) or guess is not None:
            count = Sight.read(scene.sight).count(view.rules, view.log)
        return cls(hint, verdicts, count, quiz and guess is None, guess)

    def mistakes(self, perfect: bool) -> list[Verdict]:
        """Return the verdicts that cost something against `perfect` play, or basic strategy."""
        return [verdict for verdict in self.verdicts if verdict.cost(perfect)]
