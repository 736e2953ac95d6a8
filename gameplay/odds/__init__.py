"""Blackjack odds, from what a player has seen. Every value is a gain per first stake."""

from gameplay.odds.advice import Advice, advise
from gameplay.odds.calculator import evaluate, evaluate_round
from gameplay.odds.chart import basic_strategy, usual_plays
from gameplay.odds.deals import round_value
from gameplay.odds.edges import edge
from gameplay.odds.index_plays import Index, IndexedStrategy, indices
from gameplay.odds.removal import betting_correlation, effects_of_removal
from gameplay.odds.strategy import Row, Strategy

__all__ = [
    "Advice", "Index", "IndexedStrategy", "Row", "Strategy", "advise", "basic_strategy",
    "betting_correlation", "edge", "effects_of_removal", "evaluate", "evaluate_round",
    "indices", "round_value", "usual_plays",
]  # fmt: skip
