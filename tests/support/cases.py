"""The known right answers in fixtures/cases, and decks written as ranks."""

import csv
from collections import Counter
from pathlib import Path

from gameplay import Rules

ROOT = Path(__file__).parents[2]
with (ROOT / "fixtures/cases/rounds.csv").open() as file:
    ROUNDS = list(csv.DictReader(file))


def suited(ranks):
    """Give suits to bare ranks, using each suit in turn: `T T 9` is `TS TD 9S`."""
    used = Counter()
    cards = []
    for word in ranks.split():
        cards.append(word if len(word) > 1 else word + "SDHC"[used[word] % 4])
        used[word] += 1
    return " ".join(cards)


def rules_of(options, **more):
    """`house split` is House with splitting on."""
    game, *switches = options.split()
    return Rules.named(game, **dict.fromkeys(switches, True), **more)
