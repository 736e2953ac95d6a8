"""The coach's opinion of a bet, for a player who follows a ramp."""

from collections.abc import Iterable
from typing import NamedTuple

from gameplay import Outcome, Rules
from gameplay.log import Event, bets
from gameplay.odds import edge
from gameplay.sight import Sight
from tables.coach.counts import estimates, write_count
from tables.coach.methods import Method
from tables.common.language import fill, say
from tables.display import wording
from tables.models import Result


class BetVerdict(NamedTuple):
    """A bet beside the one that the ramp called for."""

    bet: int
    wanted: int
    """The ramp's bet, as far as the table could take it. 0 is to watch the round."""
    true_count: int
    """The true count before the deal, rounded down."""
    edge: float | None
    """About what the round was worth for each dollar bet, unless its cards were too few or odd."""
    obstacle: str = ""
    """Why the table could not take the bet as planned, if it could not."""

    @property
    def right(self) -> bool:
        """Whether the bet followed the ramp."""
        return self.bet == self.wanted

    @property
    def cost(self) -> float:
        """The expected dollars given away. Too large a bet on a good shoe costs only risk.

        Nothing is counted for a round whose edge is unknown.
        """
        return max((self.wanted - self.bet) * (self.edge or 0.0), 0.0)

    @property
    def advice(self) -> str:
        """What the ramp calls for."""
        count = write_count(self.true_count)
        if self.obstacle:
            return say("The count for the bet: {count}. {why}", count=count, why=self.obstacle)
        if not self.wanted:
            return say("At a count of {count}, your ramp sits out.", count=count)
        bet = wording.money(self.wanted)
        return say("At a count of {count}, your ramp bets {bet}.", count=count, bet=bet)

    @property
    def words(self) -> str:
        """What follows the verdict's mark."""
        if self.right:
            text = say("Your {bet} bet followed your ramp.")
        elif self.cost:
            text = say("Your {bet} bet cost {cost}.")
        elif self.bet > self.wanted:
            text = say("Your {bet} bet risked more than you planned.")
        elif self.edge is None:
            text = say("Your {bet} bet cannot be priced from the cards that were left.")
        else:
            text = say("Your {bet} bet cost nothing here.")
        bet, cost = wording.money(self.bet), wording.price(self.cost, approximate=True)
        why = self.obstacle if self.right else self.advice
        return f"{fill(text, bet=bet, cost=cost)} {why}".strip()


def judge_bet(
    rules: Rules,
    sight: Sight,
    method: Method,
    bet: int,
    bankroll: int,
    riding: int = 0,
    others: tuple[int, int] = (0, 0),
    may_watch: bool = False,
) -> BetVerdict:
    """Return the verdict on `bet` after `sight`, from a `bankroll` that includes a `riding` stake.

    It is held to the exact count, unless the decks had to be judged and a fair estimate gives it.
    The `others` are as `others_dealt` gives them.
    """

    def at(count: int) -> BetVerdict:
        planned = method.steps.units(count) * method.unit
        wanted, obstacle = nearest_bet(rules, planned, bankroll, riding, may_watch)
        return BetVerdict(bet, wanted, count, worth, obstacle)

    worth = edge(rules, sight, *others)
    exact = at(method.system.count(rules, sight).floor)
    judged = estimates(rules, sight, method.system) if method.estimated else ()
    return next((one for one in (exact, *map(at, judged)) if one.right), exact)


def nearest_bet(
    rules: Rules, planned: int, bankroll: int, riding: int = 0, may_watch: bool = False
) -> tuple[int, str]:
    """Return the bet `planned`, brought within what a table allows, and why if that changed it."""
    most = min(planned, bankroll, rules.max_bet or bankroll)
    least = 0 if may_watch and not planned else rules.min_bet
    bet = max(most - most % rules.bet_step, least, riding)
    if bet == planned:
        return bet, ""
    if not planned and riding:
        why = say("Your ramp sits out, but the tied {bet} has to be played.")
    elif not planned:
        why = say("Your ramp sits out, and the least that you can bet is {bet}.")
    elif planned < riding:
        why = say("Your ramp bets {planned}, but the tied {bet} cannot be lowered.")
    elif most < riding and most == rules.max_bet:
        why = say("Your ramp bets {planned}, but the tied {bet} is over the maximum already.")
    elif planned < rules.min_bet:
        why = say("Your ramp bets {planned}, but this table's minimum is {bet}.")
    elif most == planned:
        why = say(
            "Your ramp bets {planned}, but bets here go in steps of {step}, which makes it {bet}."
        )
    elif most == rules.max_bet:
        why = say("Your ramp bets {planned}, but this table takes {bet} at most.")
    else:
        why = say("Your ramp bets {planned}, but your chips cover only {bet}.")
    amounts = {"bet": bet, "planned": planned, "step": rules.bet_step}
    return bet, fill(why, **{name: wording.money(one) for name, one in amounts.items()})


def others_dealt(log: Iterable[Event], seat: int) -> tuple[int, int]:
    """Return how many hands the round in `log` deals before that of `seat`, and after it."""
    seats = list(bets(log))
    return seats.index(seat), seats[::-1].index(seat)


def riding_into(rules: Rules, sitting_id: int, round: int) -> int:
    """Return the tied stake that a sitting brought to its table's `round`, or 0."""
    if not rules.tie_rides:
        return 0
    earlier = Result.objects.filter(sitting_id=sitting_id, round__number__lt=round)
    last = earlier.order_by("number").values_list("outcome", "staked").last()
    return last[1] if last and last[0] == Outcome.TIE else 0
