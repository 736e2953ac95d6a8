"""The count at a table: what it is, how to say it, and how to read a player's."""

import math
import random
from collections.abc import Sequence
from typing import NamedTuple

from gameplay import Rules
from gameplay.cards import DECK
from gameplay.counting import CountingSystem
from gameplay.errors import InvalidNumber
from gameplay.log import Event, Shuffled
from gameplay.numbers import read_number
from gameplay.sight import Sight
from tables.common.language import decimal_mark, figure, plural, say
from tables.display import wording

ASK_WITHIN = 4
"""The count is asked for once in each run of this many rounds."""


class Reading(NamedTuple):
    """The count of the cards seen since the last shuffle."""

    system: CountingSystem
    running: float
    true: float
    unseen: int

    @property
    def brief(self) -> str:
        """The count in a sentence that does not tell how many cards are left."""
        # Down, as bets and indices take it: +1.96 shown as +2.0 would call for the wrong ones.
        tenths = math.floor(round(10 * self.true, 9))
        running, true = write_count(self.running), figure(tenths / 10, "+.1f").replace("-", "−")
        if self.system.balanced:
            return say("Running count {running}, true {true}.", running=running, true=true)
        return say("Running count {running}.", running=running)

    @property
    def working(self) -> str:
        """Where the true count comes from."""
        if self.system.balanced:
            return plural(
                self.unseen,
                "That is {running} × 52 ÷ {n} unseen card.",
                "That is {running} × 52 ÷ {n} unseen cards.",
                running=write_count(self.running),
            )
        return say("{system} is not divided.", system=wording.count_name(self.system))

    @property
    def words(self) -> str:
        """The count, and its working."""
        return f"{self.brief} {self.working}"


def reading(
    rules: Rules, sight: str, log: Sequence[Event], system: CountingSystem, between: bool = False
) -> Reading:
    """Return the count by `system` after `sight` and `log`. `between` rounds, it is the next's."""
    before = Sight.read(sight)
    now = before.after(rules, log) if between else before.during(rules, log).sight
    return Reading(system, *system.count(rules, now), sum(now.unseen))


def estimates(rules: Rules, sight: Sight, system: CountingSystem) -> list[int]:
    """Return the counts, rounded down, that come of taking the decks left to the nearest half.

    The cards left may be taken as those not seen or, as the eye has it, those in the shoe.
    """
    if not system.balanced:
        return []
    running, half = system.count(rules, sight).running, len(DECK) // 2
    halves = {
        max(nearest, 1)
        for left in (sum(sight.unseen), sight.shoe)
        # Just between two halves, either is the nearest.
        for nearest in (math.ceil(left / half - 0.5), math.floor(left / half + 0.5))
    }
    return sorted({math.floor(2 * running / number) for number in halves})


def shuffle_note(rules: Rules, log: Sequence[Event], system: CountingSystem, between: bool) -> str:
    """Return what a shuffle in the round `log` has done to the count by `system`, if any has."""
    start = write_count(system.start(rules.decks))
    if rules.shuffle_each_deal:
        note = say("Every deal is shuffled, so the count starts again at {start}.", start=start)
        return note if between else ""
    if not any(isinstance(event, Shuffled) for event in log):
        return ""
    # With a cut card, the whole shoe is shuffled once the round is over.
    if between and rules.cut_card:
        return say("Reshuffled: the count starts again at {start}.", start=start)
    return say(
        "Reshuffled: the count began again at {start}, plus the cards on the table.", start=start
    )


def is_asked(rules: Rules, sitting_id: int, round: int) -> bool:
    """Return whether to ask for the count after `round`: always the same answer, but irregular."""
    if rules.shuffle_each_deal or round < 1:
        return False
    run, place = divmod(round - 1, ASK_WITHIN)
    # The first round is always asked about, so that a learner sees at once that the quiz is on.
    return place == (run and random.Random(f"{sitting_id} {run}").randrange(ASK_WITHIN))


def write_count(count: float) -> str:
    """Return a count as `+2`, `0` or `−1.5`."""
    return figure(count, "+g").replace("-", "−") if count else "0"


def read_count(text: str, sign: str = "") -> float | None:
    """Return the count typed as `text`, or `None`. A `sign` of `-` stands in for a minus key."""
    try:
        count = read_number(text, point=decimal_mark())
    except InvalidNumber:
        return None
    if abs(count) >= 10_000 or count * 100 % 1:  # No count is so large, or so fine.
        return None
    return float(-abs(count) if sign == "-" else count)
