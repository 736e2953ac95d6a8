from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tables.display import plots
from tables.display.plots import Axis, Band, Bars, Dots, Line, Plot

X, Y = Axis("Round", whole=True), Axis("Chips", plots.dollars)


def texts(ticks):
    return " ".join(tick.text for tick in ticks)


def test_ticks_are_round_and_hold_every_point():
    plot = Plot("", X, Y, [Line("Chips", [(0, 1000), (7, 1367), (23, 940)])])
    assert texts(plot.y_ticks) == "$900 $1000 $1100 $1200 $1300 $1400"
    assert texts(plot.x_ticks) == "0 5 10 15 20"
    assert plot.shapes[0].marks == [(0, 80), (30.43, 6.6), (100, 92)]


def test_bars_grow_from_zero_either_way():
    [bars] = Plot("", X, Y, [Bars("Gain", [(0, -1), (1, 3)])]).shapes
    assert bars.marks == [(5, 75, 40, 25), (55, 0, 40, 75)]


def test_a_share_of_one_never_gets_a_tick_past_its_end():
    axis = Axis("Right", plots.percent, high=1)
    plot = Plot("", Axis.days(), axis, [Dots("Right", [(date(2027, 1, 2), 1.0)])])
    assert plot.y_ticks[-1] == (0, "100%")
    assert texts(plot.x_ticks) == "1 Jan 2 Jan 3 Jan"


def test_the_table_has_a_column_for_each_name_and_marks_gaps():
    line = [(0, 5), (1, None), (2, 7.5)]
    series = [Band("Likely", [(0, 5, 5), (1, -2, 9)]), Line("Mean", line), Dots("Mean", line)]
    assert Plot("", X, Y, series).numbers == [
        ["Round", "Likely", "Mean"],
        ["0", "$5 to $5", "$5"],
        ["1", "−$2 to $9", "–"],
        ["2", "–", "$7.50"],
    ]


def test_the_table_shows_margins():
    plot = Plot("", X, Axis("Gain", plots.signed), [Bars("Gain", [(1, 2), (2, 3)], {1: 0.5})])
    assert plot.numbers[1:] == [["1", "+2 ± 0.5"], ["2", "+3"]]


def test_a_plot_of_nothing_is_false():
    assert not Plot("", X, Y, [Line("Chips", [(1, None)])])


@pytest.mark.parametrize("kind", [Line, Bars])
@given(
    st.lists(st.tuples(st.integers(-99, 10**6), st.decimals(-(10**7), 10**7, places=3)), min_size=1)
)
def test_every_mark_is_inside_the_frame(kind, points):
    plot = Plot("", X, Y, [kind("", [(x, float(y)) for x, y in points])])
    assert all(0 <= place <= 100 for mark in plot.shapes[0].marks for place in mark)
    assert 2 <= len(plot.y_ticks) <= 7
    assert 1 <= len(plot.x_ticks) <= 6
