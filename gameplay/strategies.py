"""Building blocks for a strategy: each takes the player's view, as `decide` and `bet` do."""

from functools import lru_cache

from gameplay.counting import COUNTS, HI_LO, CardCounter, CountingSystem, parse_count
from gameplay.log import Action
from gameplay.odds import IndexedStrategy, Strategy, basic_strategy, indices
from gameplay.rules import Rules
from gameplay.simulation import copy_the_dealer
from gameplay.view import TableView

__all__ = [
    "COUNTS", "HI_LO", "CardCounter", "basic", "by_indices", "copy_the_dealer", "parse_count",
]  # fmt: skip


def basic(view: TableView) -> Action:
    """Return basic strategy's decision for the hand whose turn it is in `view`."""
    return _chart(view.rules)(view)


def by_indices(view: TableView, counter: CardCounter) -> Action:
    """Return basic strategy's decision in `view`, unless the count of `counter` changes it."""
    return indexed_strategy(view.rules, counter.system)(view, counter.see(view).floor)


@lru_cache(maxsize=64)
def indexed_strategy(rules: Rules, count: CountingSystem) -> IndexedStrategy:
    """Return the chart for `rules` with all the indices of this `count`."""
    return IndexedStrategy(basic_strategy(rules), indices(rules, count))


@lru_cache(maxsize=64)
def _chart(rules: Rules) -> Strategy:
    """Return `basic_strategy(rules)`, quickly enough to ask at every decision."""
    return basic_strategy(rules)
