"""Blackjack odds, from what a player has seen. Every value is a gain per first stake."""

from gameplay.odds.advice import Advice, advise
from gameplay.odds.calculator import evaluate, evaluate_round
from gameplay.odds.chart import basic_strategy
from gameplay.odds.strategy import Strategy
from gameplay.odds.top import round_value

__all__ = [
    "Advice", "Strategy", "advise", "basic_strategy", "evaluate", "evaluate_round", "round_value",
]  # fmt: skip
