"""Plots, worked out here and drawn by `parts/plots.html`.

Every position is a percentage of the plotting area, so a plot fits any width while its text keeps
its size.
"""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from itertools import pairwise
from typing import Any, ClassVar, NamedTuple

from tables.common.language import figure, say
from tables.display import times, wording

MOST_STEPS = 5
"""Between an axis's first tick and its last."""
MOST_LETTERS = 20
"""In the labels along the bottom. More would collide on a phone, so every second one goes."""
BAR_SHARE = 0.8
"""How much of its slot a bar fills."""


def number(value: float) -> str:
    """Return `value` with thousands marked and at most two decimals: `1,250`, `−0.5`."""
    return figure(round(value, 2) or 0, ",.10g").replace("-", "−")


def signed(value: float) -> str:
    """Return `value` with its sign: `+2`, `0`, `−1`."""
    return "+" * (round(value, 2) > 0) + number(value)


def percent(share: float) -> str:
    """Return a `share` of one as `12.5%`."""
    return as_percent(number(100 * share))


def as_percent(digits: str) -> str:
    """Return `digits` with the sign for a percentage, placed as the language places it."""
    return figure(0, ".0%").replace("0", digits)


def dollars(amount: float) -> str:
    """Return a place on an axis as money, with cents only if it has any."""
    cents = round(100 * amount)
    return wording.money(cents / 100 if cents % 100 else cents // 100)


@dataclass(frozen=True)
class Axis:
    """What one direction of a plot measures."""

    label: str
    write: Callable[[Any], str] = number
    """Writes a value for the table of numbers."""
    tick: Callable[[Any], str] | None = None
    """Writes a value beside the axis, if `write` is too long or too exact for that."""
    whole: bool = False
    """Whether ticks fall only on whole numbers."""
    low: float | None = None
    high: float | None = None
    """With `low`, values that the axis reaches whatever the data, and does not pass without it."""

    @classmethod
    def days(cls) -> "Axis":
        """Return an axis whose values are dates."""
        return cls(say("Day"), lambda day: times.day(date.fromordinal(day)), whole=True)


@dataclass(frozen=True)
class Series:
    """Named points, each an x and then its y. A point with `None` in it is left out."""

    name: str
    points: Iterable[Sequence[Any]]
    margins: Mapping[Any, float] = field(default_factory=dict)
    """How far off the y at each x may be. The table of numbers shows it."""
    kind: ClassVar[str]


class Line(Series):
    """Points joined in order."""

    kind = "line"


class Dots(Series):
    """Points marked singly. Give it the name of a `Line` to mark that line's points."""

    kind = "dots"


class Bars(Series):
    """A bar from the baseline to each point."""

    kind = "bars"


class Band(Series):
    """The area between two lines. Each point is an x, a low y and a high y."""

    kind = "band"


class Tick(NamedTuple):
    """A labelled place on an axis."""

    at: float
    text: str


class Shape(NamedTuple):
    """A series as it is drawn."""

    kind: str
    name: str
    colour: int
    marks: list[tuple[float, ...]]
    """An x and a y for each corner or dot; an x, y, width and height for each bar."""


class Scale(NamedTuple):
    """The stretch of an axis that is on show."""

    low: float
    high: float
    ticks: list[float]

    @classmethod
    def of(cls, axis: Axis, values: list[float], widen: bool) -> "Scale":
        """Return a scale for `values` with round ticks, which `widen` takes out to the next."""
        values = values + [end for end in (axis.low, axis.high) if end is not None]
        low, high = min(values), max(values)
        if low == high:
            low, high = low - (axis.low != low), high + (axis.high != high or axis.low == low)
        step = _step((high - low) / MOST_STEPS, axis.whole)
        first, last = round(low / step, 9), round(high / step, 9)
        if widen and low != axis.low:
            low = (first := math.floor(first)) * step
        if widen and high != axis.high:
            high = (last := math.ceil(last)) * step
        return cls(low, high, [n * step for n in range(math.ceil(first), math.floor(last) + 1)])

    def place(self, value: float) -> float:
        """Return how far along `value` lies, as a percentage."""
        return round(100 * (value - self.low) / (self.high - self.low), 2)


@dataclass(frozen=True)
class Plot:
    """Some series on one pair of axes. It is false if it has no point to draw."""

    title: str
    x: Axis
    y: Axis
    series: Sequence[Series]
    baseline: float | None = None
    """A level to mark with a dashed line. Bars grow from it, or else from zero."""
    summary: str = ""
    """What the plot shows, for someone who cannot see it."""

    def __bool__(self) -> bool:
        """Return whether there is anything to draw."""
        return any(self._points)

    @property
    def x_ticks(self) -> list[Tick]:
        """The labels along the bottom."""
        write = self.x.tick or self.x.write
        ticks = [Tick(self._across.place(x), write(x)) for x in self._across.ticks]
        return ticks[::2] if sum(len(tick.text) for tick in ticks) > MOST_LETTERS else ticks

    @property
    def y_ticks(self) -> list[Tick]:
        """The labels up the side."""
        write = self.y.tick or self.y.write
        return [Tick(self.down(y), write(y)) for y in self._up.ticks]

    @property
    def shapes(self) -> list[Shape]:
        """The series, ready to draw. Those of one name share a colour."""
        names = list(dict.fromkeys(series.name for series in self.series))
        return [
            Shape(series.kind, series.name, names.index(series.name), self._marks(series, points))
            for series, points in zip(self.series, self._points, strict=True)
        ]

    @property
    def numbers(self) -> list[list[str]]:
        """A row of headings, and then a row for each x."""
        columns = {
            series.name: {x: self._cell(ys, series.margins.get(x)) for x, *ys in points}
            for series, points in zip(self.series, self._points, strict=True)
        }
        rows = [[self.x.write(x), *(c.get(x, "–") for c in columns.values())] for x in self._xs]
        return [[self.x.label, *columns], *rows]

    def down(self, y: float) -> float:
        """Return how far from the top `y` lies, as a percentage."""
        return round(100 - self._up.place(y), 2)

    def _cell(self, ys: list[float], margin: float | None) -> str:
        low, *high = map(self.y.write, ys)
        text = say("{low} to {high}", low=low, high=high[0]) if high else low
        return text if margin is None else f"{text} ± {self.y.write(margin).removeprefix('+')}"

    def _marks(self, series: Series, points: list[tuple[float, ...]]) -> list[tuple[float, ...]]:
        across = self._across.place
        if series.kind == "bars":
            half, foot = BAR_SHARE * self._slot / 2, self.down(self.baseline or 0)
            width = across(self._across.low + 2 * half)
            ends = [(across(x - half), *sorted([foot, self.down(y)])) for x, y in points]
            return [(left, top, width, round(bottom - top, 2)) for left, top, bottom in ends]
        there = [(across(point[0]), self.down(point[1])) for point in points]
        if series.kind == "band":
            return [*there, *((across(x), self.down(high)) for x, _, high in reversed(points))]
        return [*there]

    @cached_property
    def _points(self) -> list[list[tuple[float, ...]]]:
        return [
            [
                (x.toordinal() if isinstance(x, date) else x, *ys)
                for x, *ys in series.points
                if None not in ys
            ]
            for series in self.series
        ]

    @cached_property
    def _xs(self) -> list[float]:
        return sorted({point[0] for points in self._points for point in points})

    @cached_property
    def _slot(self) -> float:
        """The width that each bar has to itself, or 0 if there are none."""
        if not any(series.kind == "bars" for series in self.series):
            return 0
        return min((right - left for left, right in pairwise(self._xs)), default=1)

    @cached_property
    def _across(self) -> Scale:
        ends = [self._xs[0] - self._slot / 2, self._xs[-1] + self._slot / 2]
        return Scale.of(self.x, ends, widen=False)

    @cached_property
    def _up(self) -> Scale:
        ys = [y for points in self._points for _, *levels in points for y in levels]
        if self.baseline is not None or self._slot:
            ys.append(self.baseline or 0)
        return Scale.of(self.y, ys, widen=True)


def _step(least: float, whole: bool) -> float:
    """Return the smallest of 1, 2 or 5 times a power of ten that is at `least` that."""
    power: float = 10 ** math.floor(math.log10(max(least, 1) if whole else least))
    return next(n * power for n in (1, 2, 5, 10) if n * power >= least * (1 - 1e-9))
