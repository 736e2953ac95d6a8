"""The odds against published figures and a plain recursion."""

import csv
import random
from pathlib import Path

import pytest

from gameplay import Action, Rules
from gameplay.odds import evaluate, round_value
from gameplay.sight import Sight
from tests.gameplay.odds import recursion

CASES = Path(__file__).parents[3] / "fixtures" / "cases"
NAMES = "A23456789T"


def cases(name):
    with (CASES / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def house(row, **options):
    return Rules.named("house", decks=int(row["decks"]), hit_soft_17=row["h17"] == "1", **options)


def seen_text(rules, unseen, shown):
    full = Sight.fresh(rules).unseen
    return " ".join(
        name
        for name, whole, left in zip(NAMES, full, unseen, strict=True)
        for _ in range(whole - left - shown.count(name))
    )


@pytest.mark.parametrize(
    "row", cases("hand_ev.csv"), ids=lambda row: f"{row['player']}v{row['up']}"
)
def test_hand_values(row):
    rules = house(row, split=True)
    unseen = map(int, row["unseen"].split())
    seen = seen_text(rules, unseen, [*row["player"].split(), row["up"]])
    expected = {action: float(row[action]) for action in Action if row.get(action)}
    advice = evaluate(rules, row["player"], row["up"], seen)
    assert advice.values == pytest.approx(expected, abs=1e-8)


@pytest.mark.parametrize("row", cases("house_edge.csv"), ids=lambda row: ",".join(row.values()))
def test_round_value(row):
    rules = house(row, split=row["split"] == "1", surrender=row["surrender"] == "1")
    assert round_value(rules) == pytest.approx(float(row["ev"]), abs=1e-8)


@pytest.mark.parametrize(
    "rules",
    [
        Rules(decks=1),
        Rules(decks=4, hit_soft_17=True),
        Rules.named("campus", decks=1),
        Rules.named("campus", decks=3),
        Rules.named("house", decks=8, split=True, surrender=True),
    ],
    ids=lambda rules: f"{rules.game}-{rules.decks}",
)
def test_random_positions_agree_with_the_recursion(rules):
    rng = random.Random(rules.decks)
    cards = [rank for rank, n in enumerate(Sight.fresh(rules).unseen, 1) for _ in range(n)]
    checked = 0
    while checked < 6:
        rng.shuffle(cards)
        up, hand = cards[0], cards[1 : rng.choice([3, 3, 4, 5])]
        if not 7 <= sum(hand) <= 20 or recursion.total(sum(hand), 1 in hand) == 21:
            continue
        left = cards[-rng.randint(15, len(cards) - 5) :]
        unseen = tuple(left.count(rank) for rank in range(1, 11))
        shown = [NAMES[rank - 1] for rank in [up, *hand]]
        advice = evaluate(rules, " ".join(shown[1:]), shown[0], seen_text(rules, unseen, shown))
        values, bust, dealer_bust = recursion.solve(rules, unseen, hand, up, advice.values)
        assert advice.values == pytest.approx(values, abs=1e-10)
        assert advice.bust_chance == pytest.approx(bust, abs=1e-10)
        assert advice.dealer_bust_chance == pytest.approx(dealer_bust, abs=1e-10)
        checked += 1


def test_the_campus_edge_is_the_mean_of_every_deal_played_best():
    rules = Rules.named("campus", decks=1)
    full = Sight.fresh(rules).unseen
    edge = 0
    for first in range(10):
        for second in range(first, 10):
            for up in range(10):
                ways = full[first] * (full[second] - (first == second)) * (2 - (first == second))
                ways *= full[up] - (first, second).count(up)
                advice = evaluate(rules, NAMES[first] + NAMES[second], NAMES[up])
                edge += ways / (52 * 51 * 50) * advice.values[advice.best]
    assert round_value(rules) == pytest.approx(edge, abs=1e-12)
