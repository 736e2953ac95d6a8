"""The coach's opinion of a decision, in dollars. It works from the public log alone."""

from functools import lru_cache
from typing import NamedTuple

from gameplay import Action, Rules
from gameplay.log import Decided, Event, read_log
from gameplay.odds import Advice, advise, basic_strategy
from gameplay.replay import replay
from gameplay.sight import Sight
from tables.models import Result


class Position(NamedTuple):
    """A round up to some moment, from one seat."""

    rules: Rules
    sight: str
    """What had been seen before the round."""
    log: tuple[Event, ...]
    seat: int
    bankroll: int
    """The seat's chips before it bet, which decide whether it could double or split."""


class Hint(NamedTuple):
    """What each legal action is worth at one decision."""

    advice: Advice
    stake: int
    basic: Action
    """What basic strategy plays."""
    row: str
    upcard: int

    def dollars(self, action: Action) -> float:
        """Return the expected gain of `action`."""
        return self.advice.values[action] * self.stake

    def about(self, *actions: Action) -> str:
        """Return `about ` if the value of any of `actions` is an approximation."""
        return "about " if any(self.advice.margins[action] for action in actions) else ""

    def better(self, perfect: bool) -> Action:
        """Return the play to be measured against: the `perfect` one, or basic strategy's."""
        return self.advice.best if perfect else self.basic


class Verdict(NamedTuple):
    """A decision that has been made."""

    step: int
    """Its place among all of the round's decisions, from 0."""
    action: Action
    hint: Hint
    forced: bool = False
    """Whether it was a stand made for the player: it has a cost, but shows nothing of skill."""

    def cost(self, perfect: bool) -> float:
        """Return the dollars given away, against `perfect` play or else basic strategy."""
        advice = self.hint.advice
        # Capped so that a play which is best for this shoe is never a mistake.
        costs = (advice.cost(self.action, self.hint.better(p)) for p in (perfect, True))
        return min(costs) * self.hint.stake


@lru_cache(maxsize=1024)
def hint_at(position: Position) -> Hint:
    """Return the hint for the decision that `position` is waiting on."""
    *_, (view, _) = replay(position.rules, position.log, position.seat, position.bankroll)
    assert view.turn
    cards, upcard = view.turn.face_up, view.dealer.face_up[0].points
    strategy = basic_strategy(position.rules)
    return Hint(
        advise(view, Sight.read(position.sight)),
        view.turn.stake,
        strategy.choose(cards, upcard, view.actions),
        strategy.row_of(cards, view.actions),
        upcard,
    )


def judge(position: Position) -> list[Verdict]:
    """Return a verdict on each decision that the seat has made in `position`."""
    log = position.log
    moves = [(at, event) for at, event in enumerate(log) if isinstance(event, Decided)]
    return [
        Verdict(step, move.action, hint_at(position._replace(log=log[:at])), bool(move.forced))
        for step, (at, move) in enumerate(moves)
        if move.seat == position.seat
    ]


def judge_result(result: Result) -> list[Verdict]:
    """Return a verdict on each of the player's decisions in the stored `result`."""
    record, sitting = result.round, result.sitting
    log = tuple(read_log(record.log))
    return judge(
        Position(sitting.table.rules, record.sight, log, sitting.seat, result.chips - result.net)
    )
