"""Playing many rounds of the real game, at a flat bet and with endless chips."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import TypeAlias

from gameplay.game import HIT, STAND, BlackjackGame
from gameplay.hands import Outcome
from gameplay.log import Action
from gameplay.rules import Rules
from gameplay.shoe import Shoe, Shuffler

BET = 2
"""The smallest bet for which every payout is whole."""

Player: TypeAlias = Callable[[BlackjackGame], Action]
"""Chooses the decision for the hand whose turn it is."""


@dataclass
class Results:
    """What some rounds came to. Results add up with `+`."""

    nets: Counter[int] = field(default_factory=Counter)
    """How many rounds gained each number of chips."""
    blackjacks: int = 0
    """Rounds in which the player was dealt a blackjack."""
    busts: int = 0
    """Rounds in which a hand of the player's bust."""

    def __add__(self, other: "Results") -> "Results":
        """Return these results together with `other`."""
        return Results(
            self.nets + other.nets, self.blackjacks + other.blackjacks, self.busts + other.busts
        )

    def summary(self) -> dict[str, float]:
        """Return the rounds, the gain per first stake with its standard error, and the rates."""
        rounds = self.nets.total()
        ev = sum(net * n for net, n in self.nets.items()) / BET / rounds
        squares = math.fsum((net / BET - ev) ** 2 * n for net, n in self.nets.items())
        return {
            "rounds": rounds,
            "ev": ev,
            "stderr": math.sqrt(squares / max(rounds - 1, 1) / rounds),
            "wins": sum(n for net, n in self.nets.items() if net > 0) / rounds,
            "ties": self.nets[0] / rounds,
            "losses": sum(n for net, n in self.nets.items() if net < 0) / rounds,
            "blackjacks": self.blackjacks / rounds,
            "busts": self.busts / rounds,
        }


def copy_the_dealer(game: BlackjackGame) -> Action:
    """Return what the dealer would do with the hand whose turn it is in `game`."""
    return HIT if game.turn and game.rules.dealer_draws(game.turn) else STAND


def simulate(rules: Rules, rounds: int, rng: Shuffler, player: Player = copy_the_dealer) -> Results:
    """Return the results of `rounds` played by `player` under `rules`, shuffled by `rng`."""
    # Flat betting takes a tied stake back, where a Casino player would have to let it ride.
    game = BlackjackGame(replace(rules, tie_rides=False), Shoe(rules.decks, rng))
    seat = game.sit(2 * BET * (rounds + 1))
    results = Results()
    nets, bust = defaultdict[int, int](int), Outcome.BUST  # A Counter is slower to add to.
    for _ in range(rounds):
        chips = seat.chips
        game.bet(BET)
        game.deal()
        if game.hands[0].total == 21 and rules.is_blackjack(game.hands[0]):
            results.blackjacks += 1
        while game.turn:
            game.act(player(game))
        nets[seat.chips - chips] += 1
        if game.hands[0].outcome is bust or game.hands[-1].outcome is bust:
            results.busts += 1
    results.nets.update(nets)
    return results
