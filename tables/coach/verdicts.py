"""The coach's opinion of a decision, in dollars. It works from the public log alone."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from gameplay import Action, Rules, TableView
from gameplay.log import Decided, Event
from gameplay.odds import Advice, advise, basic_strategy, usual_plays
from gameplay.odds.strategy import cell_of
from gameplay.replay import replay
from gameplay.sight import Sight
from gameplay.view import HandView
from tables.coach import study
from tables.coach.counts import estimates, write_count
from tables.coach.methods import NO_METHOD, Method
from tables.coach.options import Yardstick
from tables.coach.reasons import Claim, Reason, claim_for
from tables.common.language import fill, say
from tables.display import wording
from tables.display.names import VERBS


class Position(NamedTuple):
    """A round up to some moment, from one seat."""

    rules: Rules
    sight: str
    """What had been seen before the round."""
    log: tuple[Event, ...]
    seat: int
    bankroll: int
    """The seat's chips before it bet, which decide whether it could double or split."""
    method: Method = NO_METHOD
    """The count and indices that were in force when the seat bet."""

    @property
    def view(self) -> TableView:
        """The table as the log leaves it."""
        *_, (view, _) = replay(self.rules, self.log, self.seat, self.bankroll)
        return view


class Hint(NamedTuple):
    """What each legal action is worth at one decision, and what each yardstick plays there."""

    advice: Advice
    rules: Rules
    hand: HandView
    row: str
    upcard: int
    basic: Action
    """What basic strategy plays."""
    usual: Action
    """What printed charts play. Where that differs, the two are a hair apart."""
    true_count: int | None = None
    """The true count, rounded down, for a player who follows indices."""
    indexed: Action | None = None
    """What their indices play at that count."""
    at_some_count: frozenset[Action] = frozenset()
    """The plays that this hand's indices choose between."""
    estimated: frozenset[Action] = frozenset()
    """Where the cards left were hidden, what the indices play with the decks judged to a half."""

    @property
    def stake(self) -> int:
        """The chips on the hand."""
        return self.hand.stake

    def dollars(self, action: Action) -> float:
        """Return the expected gain of `action`."""
        return self.advice.values[action] * self.stake

    def about(self, *actions: Action) -> bool:
        """Return whether the value of any of `actions` is an approximation."""
        return any(self.advice.margins[action] for action in actions)

    def worth(self, action: Action) -> str:
        """Return the expected gain of `action`, as a page writes it."""
        return wording.about(wording.gain(float(self.dollars(action))), self.about(action))

    def shortfall(self, action: Action, instead: Action) -> float:
        """Return the dollars by which `action` surely trails `instead`, or else 0."""
        return self.advice.cost(action, instead) * self.stake

    def near(self, action: Action) -> list[Action]:
        """Return the other plays whose gap from `action` is within the margin of error."""
        values, margins = self.advice.values, self.advice.margins
        return [
            other
            for other, value in values.items()
            if other != action and abs(value - values[action]) < margins[other] + margins[action]
        ]


@dataclass(frozen=True, slots=True)
class Verdict:
    """All that the coach says of one decision. Only `judge` makes one, so its parts agree."""

    hint: Hint
    action: Action | None
    """What was played, or `None` before the decision."""
    taught: Action
    """What the yardstick plays."""
    plays: tuple[Action, ...]
    """The play that the coach stands by, and any others that are too close to it to call."""
    cost: float
    """The dollars that `action` gave away."""
    step: int = 0
    """The decision's place among all of the round's, from 0."""
    forced: bool = False
    """Whether it was a stand made for the player: it has a cost, but shows nothing of skill."""

    @property
    def right(self) -> bool:
        """Whether the action was no mistake."""
        return not self.cost

    @property
    def star(self) -> Action | None:
        """The play to mark, or `None` if it is too close to call."""
        return self.plays[0] if len(self.plays) == 1 else None

    @property
    def reason(self) -> Reason:
        """What can truly be said for the star."""
        hint, advice, star = self.hint, self.hint.advice, self.star
        claim = claim_for(star, advice, hint.rules, hint.hand) if star else Claim.TOO_CLOSE
        return Reason(
            claim or (Claim.CHART if star in (hint.basic, hint.usual) else Claim.INDEX),
            self.plays,
            hint.hand.total,
            hint.upcard,
            advice.bust_chance,
            advice.dealer_bust_chance,
            hint.about(Action.STAND),
        )

    @property
    def outdone(self) -> bool:
        """Whether another play shows a higher figure than the star's, which needs explaining."""
        hint, star, best = self.hint, self.star, self.hint.advice.best
        return star is not None and round(hint.dollars(best), 2) > round(hint.dollars(star), 2)

    @property
    def mark(self) -> str:
        """The verdict in a word or so."""
        if self.cost:
            # Translators: "Forced." marks a stand that was made for the player.
            return say("Forced.") if self.forced else say("Mistake.")
        if self.action and self.action not in self.plays:
            # Translators: A play that was not the best, but no mistake.
            return say("Fine.")
        return say("Right.") if self.star else say("Too close to call.")

    @property
    def price(self) -> str:
        """The cost in words."""
        return wording.price(self.cost, self.hint.about(self.action or self.taught, self.taught))

    @property
    def brief(self) -> str:
        """What a mistake cost, in as few words as will do."""
        assert self.action
        move, hand = VERBS[self.action].capitalize(), wording.holding(self.hint.row)
        # Translators: As in "Hit on hard 16 cost $0.35."
        return say("{move} on {hand} cost {price}.", move=move, hand=hand, price=self.price)

    @property
    def words(self) -> str:
        """What follows the mark."""
        hint, action = self.hint, self.action
        if action is None:
            return ""
        hand = wording.situation(hint.row, hint.upcard)
        played = {"move": VERBS[action].capitalize(), "hand": hand}
        others = [VERBS[play] for play in self.plays if play != action]
        if self.cost:
            return say(
                "{move} on {hand} cost {price}. Better to {plays}.",
                **played, price=self.price, plays=wording.any_of(others),
            )  # fmt: skip
        if action not in self.plays:
            if self.taught == hint.basic:
                text = say(
                    "{move} on {hand} did no worse than the chart's {play}, "
                    "but {best} is worth {gap} more."
                )
            else:
                text = say(
                    "{move} on {hand} did no worse than your index's {play}, "
                    "but {best} is worth {gap} more."
                )
            return fill(text, **played, play=VERBS[self.taught], **self._beaten(action))
        if others:
            return say("{move} on {hand}, or {plays}.", **played, plays=wording.any_of(others))
        if action == self.taught:
            return say("{move} on {hand}.", **played)
        return say("{move} on {hand} is best for the cards left.", **played)

    @property
    def aside(self) -> str:
        """Where the chart, or the very cards left, would have it otherwise than the star."""
        hint, star = self.hint, self.star
        charted = star in (hint.basic, hint.usual)
        if not (star and self.outdone):
            return "" if charted else say("The chart says {play}.", play=VERBS[hint.basic])
        if charted:
            text = say("The chart says {play}, but for the cards left {best} is worth {gap} more.")
        else:
            text = say(
                "Your indices say {play}, but for the cards left {best} is worth {gap} more."
            )
        return fill(text, play=VERBS[star], **self._beaten(star))

    @property
    def index(self) -> str:
        """What the player's indices say, if it is news. It gives the count away."""
        hint, count, play = self.hint, self.hint.true_count, self.hint.indexed
        if count is not None and self.taught != play and self.taught in hint.estimated:
            return say("That is your indices' play with the decks left taken to the nearest half.")
        mistimed = not self.right and self.action in hint.at_some_count
        if count is None or play is None or (play == hint.basic and not mistimed):
            return ""
        text = say("At a count of {count}, your indices say {play}.")
        return fill(text, count=write_count(count), play=VERBS[play])

    def _beaten(self, action: Action) -> dict[str, str]:
        """Return the `best` play and its `gap` from `action`, for a sentence."""
        hint, best = self.hint, self.hint.advice.best
        gap = wording.price(hint.shortfall(action, best), hint.about(action, best))
        return {"best": VERBS[best], "gap": gap}


def judge(hint: Hint, action: Action | None = None, yardstick: str = Yardstick.BASIC) -> Verdict:
    """Return the verdict, star and reason on playing `action` at `hint`, held to `yardstick`.

    With no action, return the advice to give beforehand.
    """
    best = hint.advice.best
    if yardstick == Yardstick.PERFECT:
        taught = best
    elif yardstick == Yardstick.INDICES and hint.indexed:
        taught = action if action and action in hint.estimated else hint.indexed
    else:
        taught = hint.usual if action == hint.usual else hint.basic

    cost, play = 0.0, taught
    if action and action != taught:
        # Capped, so that a play which is best for this shoe is never a mistake.
        cost = min(hint.shortfall(action, taught), hint.shortfall(action, best))
        if not cost:
            beaten = hint.shortfall(action, best) and taught not in hint.near(action)
            play = best if beaten else action
    return Verdict(hint, action, taught, (play, *hint.near(play)), cost)


@lru_cache(maxsize=1024)
def hint_at(position: Position) -> Hint:
    """Return the hint for the decision that `position` is waiting on."""
    view, rules, sight = position.view, position.rules, Sight.read(position.sight)
    advice = advise(view, sight)
    assert view.turn
    row, upcard = cell_of(view)
    basic = basic_strategy(rules)(view)
    usual = usual_plays(rules).get((row, upcard)) if basic in (Action.HIT, Action.STAND) else None
    hint = Hint(advice, rules, view.turn, row, upcard, basic, usual or basic)
    if not (method := position.method).indices:
        return hint
    indices, strategy, _ = study.indices_of(rules, method)
    now = sight.during(rules, position.log).sight
    count = method.system.count(rules, now).floor
    if not (cell := [i for i in indices if (i.row, i.upcard) == (row, upcard)]):
        return hint._replace(true_count=count)
    judged = estimates(rules, now, method.system) if method.estimated else ()
    return hint._replace(
        true_count=count,
        indexed=strategy(view, count),
        estimated=frozenset(strategy(view, estimate) for estimate in judged),
        at_some_count=frozenset(play for index in cell for play in (index.below, index.above)),
    )


def decisions(position: Position) -> list[tuple[int, Decided, Position]]:
    """Return each decision that the seat has made in `position`: its step, itself, and before."""
    log = position.log
    moves = [(at, event) for at, event in enumerate(log) if isinstance(event, Decided)]
    return [
        (step, event, position._replace(log=log[:at]))
        for step, (at, event) in enumerate(moves)
        if event.seat == position.seat
    ]


def judge_round(position: Position, yardstick: str) -> list[Verdict]:
    """Return a verdict by `yardstick` on each decision that the seat has made in `position`."""
    return [
        replace(
            judge(hint_at(before), event.action, yardstick), step=step, forced=bool(event.forced)
        )
        for step, event, before in decisions(position)
    ]
