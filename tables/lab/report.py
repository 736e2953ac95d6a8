"""What a run means for one player's ramp, unit and bankroll: figures, plots and a download."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import pgettext

from gameplay.lab import figures
from gameplay.lab.betting import best_ramp, outlook_of_ramp
from gameplay.lab.figures import SURE, Estimate
from gameplay.lab.ramps import COUNT_RANGE, MAX_UNITS, Ramp
from gameplay.lab.tally import RoundTally
from gameplay.lab.trips import Trip, Walks, walks
from tables.common.language import fill, say
from tables.common.spreadsheets import as_text
from tables.display.plots import Axis, Band, Bars, Line, Plot, as_percent, dollars, percent, signed
from tables.display.wording import in_digits
from tables.lab.forms import LabForm

TRIP_ROWS = (
    "ruin_by_hour", "behind_at_hour", "bankroll_low_at_hour", "bankroll_middle_at_hour",
    "bankroll_high_at_hour",
)  # fmt: skip
"""The download's names for the fields of a `Trip`."""
BAND_STEPS = 20
HOUR_STEPS = (0.25, 0.5, 1, 2, 5, 10, 25, 50, 100, 250, 500, 1000, 2500, 5000)
COLUMNS = ("name", "at", "value", "standard_error")
"""Of the download. `at` is the count, hour or risk that a row is for."""


class Suggestion(NamedTuple):
    """A ramp, and what it would come to."""

    ramp: Ramp
    per_hour: Estimate
    ruin: Estimate
    is_safe: bool
    """Whether that is within the risk that the player accepts."""


class Report:
    """The figures, in dollars and hours."""

    def __init__(self, form: LabForm, tally: RoundTally) -> None:
        """Work out what `tally` means for the valid `form`."""
        data = form.cleaned_data
        self.setup, self.tally = form.setup, tally
        self.unit: int = data["unit"]
        self.bankroll: int = data["bankroll"]
        self.pace: int = data["pace"]
        self.hours: int = data["hours"]
        self.spread: int | None = data["spread"]
        self.risk: float = data["risk"] / 100
        self.outlook = outlook = figures.outlook(tally, self.setup)
        self.per_hour = outlook.ev.times(self.unit * self.pace)
        self.sd_per_hour = outlook.sd.times(self.unit * math.sqrt(self.pace))
        self.average_bet = figures.average_bet(tally, self.setup).times(self.unit)
        self.ruin = outlook.ruin(self.bankroll / self.unit)
        needed = outlook.bankroll_for(self.risk)
        self.needed = needed and needed.times(self.unit)
        self.counts = figures.usual_counts(tally)

    @property
    def verdict(self) -> str:
        """`wins`, `loses`, or `close` where the margin covers both. If no bet was made, `idle`."""
        if not self.average_bet.value:
            return "idle"
        if self.outlook.too_close:
            return "close"
        return "wins" if self.per_hour.value > 0 else "loses"

    @cached_property
    def top(self) -> int:
        """The most units that the table, the bankroll and the largest spread let a ramp bet."""
        limit = min(self.setup.rules.max_bet or self.bankroll, self.bankroll)
        return min(limit // self.unit, self.spread or MAX_UNITS)

    @cached_property
    def suggestions(self) -> dict[bool, list[Suggestion]]:
        """By whether it may sit out: the best ramp if one wins, and any simpler that is as safe."""
        found: dict[bool, list[Suggestion]] = {}
        for sit_out in (False, True):
            best = self._suggest(sit_out, simple=False)
            if best and not (sit_out and best.ramp.units(COUNT_RANGE[0])):
                simple = self._suggest(sit_out, simple=True)
                found[sit_out] = [best]
                if simple and simple.ramp != best.ramp and simple.is_safe == best.is_safe:
                    found[sit_out].append(simple)
        return found

    @cached_property
    def trips(self) -> dict[float, Trip]:
        """Some hours from 0 to the trip's last, each with the prospects by then, in dollars."""
        trips = {}
        for hour in self._band_hours:
            ruin, behind, *lines = self._walks[hour].trip(self.bankroll / self.unit)
            trips[hour] = Trip(ruin, behind, *(round(line * self.unit) for line in lines))
        return trips

    @property
    def usual_hours(self) -> float:
        """The share of hours that end within a standard deviation of the average."""
        hour = self.per_hour.value / self.unit, self.sd_per_hour.value / self.unit
        return self._walks[1].within(*hour)

    @property
    def _band_hours(self) -> list[float]:
        step = next(step for step in HOUR_STEPS if step * BAND_STEPS >= self.hours)
        return [*(n * step for n in range(math.ceil(self.hours / step))), self.hours]

    @cached_property
    def _walks(self) -> dict[float, Walks]:
        rounds = {hour: round(hour * self.pace) for hour in (1, *self._band_hours)}
        found = walks(self.tally, self.setup, rounds.values())
        return {hour: found[length] for hour, length in rounds.items()}

    def _suggest(self, sit_out: bool, simple: bool) -> Suggestion | None:
        units = self.bankroll / self.unit
        if not (ramp := best_ramp(self.tally, self.top, units, self.risk, sit_out, simple)):
            return None
        outlook = outlook_of_ramp(self.tally, replace(self.setup, ramp=ramp))
        if outlook.ev.value <= 0 or outlook.too_close:
            return None
        ruin = outlook.ruin(units)
        # Where ties ride, the search and these figures can differ in their last digits.
        is_safe = ruin.value <= self.risk * (1.01 if self.setup.ties_ride else 1)
        return Suggestion(ramp, outlook.ev.times(self.unit * self.pace), ruin, is_safe)

    @property
    def plots(self) -> list[Plot]:
        """The bankroll over the trip, and the gain and the frequency at each count."""
        counts, trips = self.counts, self.trips
        ends = {min(counts): say("{count} or less"), max(counts): say("{count} or more")}

        def write(count: int) -> str:
            is_end = count in ends and len(counts) > 1
            return fill(ends[count], count=signed(count)) if is_end else signed(count)

        name = say("True count") if self.setup.count.balanced else say("Running count")
        across = Axis(name, write, signed, whole=True)
        last = trips[self.hours]
        return [
            Plot(
                say("Where the bankroll is likely to be"),
                Axis(say("Hours"), whole=self.hours > 2),
                Axis(say("Bankroll"), dollars, low=0 if last.low < self.bankroll / 2 else None),
                [
                    Band(
                        say("9 players in 10"),
                        [(hour, at.low, at.high) for hour, at in trips.items()],
                    ),
                    Line(
                        say("The middle player"), [(hour, at.median) for hour, at in trips.items()]
                    ),
                ],
                baseline=self.bankroll,
                summary=say(
                    "At hour {hour:,}, 9 players in 10 have {low} to {high}.",
                    hour=self.hours,
                    low=dollars(last.low),
                    high=dollars(last.high),
                ),
            ),
            Plot(
                say("Gain at each count"),
                across,
                Axis(say("Of the bet"), percent),
                [_bars(say("Gain"), {count: at.ev for count, at in counts.items()})],
                baseline=0,
            ),
            Plot(
                say("How often each count comes"),
                across,
                Axis(say("Of rounds"), percent),
                [
                    _bars(
                        pgettext("proportion", "Share"),
                        {count: at.share for count, at in counts.items()},
                    )
                ],
            ),
        ]

    def rows(self) -> Iterator[tuple[object, ...]]:
        """Yield the download's rows: the settings, the figures, and each plot's numbers."""
        setup, outlook = self.setup, self.outlook
        chosen = setup.rules.options | {
            "others": setup.others,
            "count": as_text(setup.count.name),
            "indices": setup.play == "indices",
            "index_set": as_text("; ".join(str(setup.indices).splitlines())),
            "ramp": as_text(str(setup.ramp) or "flat"),
            "unit": self.unit,
            "bankroll": self.bankroll,
            "rounds_per_hour": self.pace,
            "rounds_simulated": self.tally.rounds,
        }
        yield from ((name, "", value, "") for name, value in chosen.items())
        measured = [
            ("win_per_hour", "", self.per_hour),
            ("sd_per_hour", "", self.sd_per_hour),
            ("average_bet", "", self.average_bet),
            ("n0", "", outlook.n0),
            ("score", "", outlook.score),
            ("risk_of_ruin", "", self.ruin),
            ("bankroll_for_risk", self.risk, self.needed),
            *(("gain_at_count", count, at.ev) for count, at in self.counts.items()),
            *(("share_at_count", count, at.share) for count, at in self.counts.items()),
        ]
        for name, at, figure in measured:
            yield name, at, *([f"{part:.8g}" for part in figure] if figure else ["", ""])
        for place, name in enumerate(TRIP_ROWS):
            yield from ((name, f"{hour:g}", trip[place], "") for hour, trip in self.trips.items())


def _bars(name: str, shares: dict[int, Estimate]) -> Bars:
    # A margin too small to be written must not read as none.
    margins = {count: max(SURE * share.error, 0.0001) for count, share in shares.items()}
    return Bars(name, [(count, share.value) for count, share in shares.items()], margins)


def roughly(figure: Estimate, before: str = "", after: str = "") -> tuple[str, str]:
    """Return `figure` and its margin, each between `before` and `after`, to the digits known."""
    margin = SURE * figure.error
    places = min(1 - math.floor(math.log10(margin)), 2) if margin else 0
    places = 2 if before == "$" and places == 1 else places

    def write(amount: float) -> str:
        digits = in_digits(abs(round(amount, places)), max(places, 0))
        digits = as_percent(digits) if after == "%" else digits + after
        return "−" * (round(amount, places) < 0) + before + digits

    return write(figure.value), write(max(margin, 10**-places))
