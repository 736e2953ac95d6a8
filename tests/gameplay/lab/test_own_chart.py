"""A chart of the user's own, in the fast simulator."""

from random import Random

import pytest

from gameplay import Rules
from gameplay.counting import HI_LO, CardCounter
from gameplay.errors import InvalidRules
from gameplay.lab.setup import Setup
from gameplay.lab.simulator import simulate
from gameplay.odds import IndexedStrategy, basic_strategy, indices
from gameplay.strategies import by_indices
from tests.support.proof import prove

HOUSE = Rules.named("house", decks=2, split=True, surrender=True)


def whimsical(view):
    """A chart of plays drawn by lot, which reaches hands that no sensible one does."""
    hand = view.turn
    cell = f"{hand.total} {hand.soft} {hand.split} {view.actions} {view.upcard.points}"
    return Random(cell).choice(view.actions)


@pytest.mark.parametrize("rules", [HOUSE, Rules(decks=1), Rules.named("campus")])
def test_any_chart_is_played_as_the_engine_plays_it(rules):
    prove(Setup(rules, play=whimsical, others=1), 600)


@pytest.mark.slow
def test_a_chart_for_other_rules_is_played_with_its_indices():
    other = Rules.named("house", decks=1, split=True, hit_soft_17=True)
    prove(Setup(HOUSE, play=IndexedStrategy(basic_strategy(other), indices(other, HI_LO))), 1000)


def test_basic_strategy_as_a_chart_gives_the_same_rounds():
    own, named = (Setup(HOUSE, play=play) for play in (basic_strategy(HOUSE), "basic"))
    assert simulate(own, 100_000, 1).write() == simulate(named, 100_000, 1).write()


@pytest.mark.parametrize(
    ("play", "code"),
    [
        (lambda view: "double", "illegal_in_chart"),
        (lambda view: None, "illegal_in_chart"),
        (lambda view: "hit" if view.turn.cards[0].points == 3 else "stand", "not_a_chart"),
        (lambda view: by_indices(view, CardCounter(HI_LO)), "chart_counts"),
    ],
)
def test_a_strategy_that_is_no_chart_is_refused(play, code):
    with pytest.raises(InvalidRules) as refusal:
        simulate(Setup(Rules(), play=play), 1, 1)
    assert refusal.value.code == code
