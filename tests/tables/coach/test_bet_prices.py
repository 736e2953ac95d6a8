"""The price of a bet near the end of a shoe, in new grades and in those that 2.0 stored."""

from importlib import import_module
from random import Random

from django.apps import apps

from gameplay import Rules
from gameplay.cards import DECK, write_cards
from gameplay.log import bets as dealt_in
from gameplay.log import read_log
from gameplay.odds import basic_strategy
from gameplay.sight import Sight
from tables.coach import bets, recount
from tables.coach.methods import Method
from tables.hosting.audit import grades
from tables.models import Career, Mistake, Result
from tests.support.grades import grade_all

MIGRATION = import_module("tables.migrations.0017_price_bets_again")


def test_hands_are_counted_in_the_order_of_the_deal():
    log = read_log("5:10 7:10 1:10 2:10")
    assert [bets.others_dealt(log, seat) for seat in dealt_in(log)] == [
        (0, 3), (1, 2), (2, 1), (3, 0),
    ]  # fmt: skip


def test_a_bet_whose_edge_is_unknown_is_off_the_ramp_and_has_no_price():
    rich = Sight((2, 1, 1, 0, 1, 1, 1, 1, 1, 5), shoe=14)
    alone, first_of_seven = (
        bets.judge_bet(Rules(), rich, Method(ramp="+1:8"), 10, 1000, others=others)
        for others in ((0, 0), (0, 6))
    )
    assert (alone.right, alone.cost) == (False, 0)
    assert "cannot be priced" in alone.words
    assert first_of_seven.cost > 0


def test_the_upgrade_prices_bets_again_and_keeps_the_mistakes(ann, monkeypatch):
    cards = write_cards(Random(1).sample(DECK, len(DECK)))
    ann.open(cards, rules=Rules(decks=1))
    for _ in range(12):
        ann.play("2")
        if "stand" in ann.buttons:
            ann.play("stand")
    as_stored_by_2_0 = {"yardstick": "basic", "count": "hi-lo", "ramp": "<0:3 0:4", "unit": 10}
    Result.objects.update(counted_by=as_stored_by_2_0)
    with monkeypatch.context() as old:
        old.setattr(bets, "edge", lambda rules, *_: basic_strategy(rules).value)
        old.setattr(bets.BetVerdict, "cost", 2.04)
        grade_all()
    career, before = Career.objects.get(), dict(Mistake.objects.values_list("pk", "cost_bet"))
    assert list(recount.faults(career))
    MIGRATION.price_again(apps, None)
    assert [*recount.faults(Career.objects.get()), *grades.faults([career.pk])] == []
    assert dict(Mistake.objects.values_list("pk", "cost_bet")).keys() == before.keys()
