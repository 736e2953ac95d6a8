"""What each card is worth to the player, and how well a count's tags follow that."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from gameplay.counting import CountingSystem
from gameplay.odds.deals import best_gain, essentials
from gameplay.odds.draws import ONE_CARD
from gameplay.rules import Rules
from gameplay.sight import ONE_DECK, without


def effects_of_removal(rules: Rules) -> tuple[float, ...]:
    """Return what a round gains when one ace, two, ... or ten-value card leaves a single deck."""
    return _effects(replace(essentials(rules), decks=1))


def betting_correlation(rules: Rules, system: CountingSystem) -> float:
    """Return how well the tags of `system` follow the effects of removal, where 1 is perfect."""
    cards = np.repeat([system.tags, effects_of_removal(rules)], ONE_DECK, axis=1)
    return float(np.corrcoef(cards)[0, 1])


@lru_cache(maxsize=64)
def _effects(rules: Rules) -> tuple[float, ...]:
    """Return the effects of removal under the one-deck `rules`."""
    gains = np.array([best_gain(rules, without(ONE_DECK, card)) for card in ONE_CARD.tolist()])
    # Playing to each shoe adds a little to all ten, which is no effect of any one rank.
    return tuple((gains - np.average(gains, weights=ONE_DECK)).tolist())
