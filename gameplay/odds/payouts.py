"""The payouts that are not even money, as the engine makes them."""

from gameplay.game import HALVES_PAID
from gameplay.hands import Outcome

BLACKJACK_GAIN = HALVES_PAID[Outcome.BLACKJACK] / 2 - 1
"""The stakes that a blackjack gains where it has a bonus."""
SURRENDER_GAIN = HALVES_PAID[Outcome.SURRENDER] / 2 - 1
"""The stakes that a surrender gains: a negative number."""
