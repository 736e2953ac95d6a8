"""Indices, against published ones and against the exact odds of real shoes."""

import random
from dataclasses import replace

import pytest

from gameplay import Action, Rules
from gameplay.cards import read_cards
from gameplay.counting import COUNTS, HI_LO, parse_count
from gameplay.odds import Index, IndexedStrategy, Row, basic_strategy, evaluate, indices
from gameplay.sight import RANK_NAMES
from tests.gameplay.odds.test_cases import cases

HIT, STAND, DOUBLE, SPLIT, SURRENDER = Action
HOUSE = Rules.named("house", decks=6, split=True, cut_card=75)
SURRENDERS = replace(HOUSE, surrender=True)


def found(rules, system, hand, up):
    cell = [i for i in indices(rules, system) if (i.row, RANK_NAMES[i.upcard - 1]) == (hand, up)]
    return {(index.below, index.above): index for index in cell}


@pytest.mark.parametrize("case", cases("indices.csv"), ids=lambda case: ",".join(case.values()))
def test_published_indices(case):
    rules = SURRENDERS if case["surrender"] == "1" else HOUSE
    index = found(rules, HI_LO, case["hand"], case["up"])[case["below"], case["above"]]
    assert int(case["lowest"]) <= index.index <= int(case["highest"])


def test_the_most_valuable_comes_first_and_none_comes_twice():
    listed = indices(HOUSE, HI_LO)
    worths = [index.worth for index in listed]
    assert (listed[0].row, listed[0].upcard) == ("Hard 16", 10)
    assert worths == sorted(worths, reverse=True) and worths[-1] > 0
    assert len({(i.row, i.upcard, frozenset([i.below, i.above])) for i in listed}) == len(listed)


@pytest.mark.parametrize("name", ["hi-lo", "ko"])
@pytest.mark.slow
def test_an_index_and_its_worth_are_those_of_real_shoes(name):
    rules, system, rng = Rules.named("house", decks=2, cut_card=70), COUNTS[name], random.Random(1)
    index = found(rules, system, "Hard 10", "T")[HIT, DOUBLE]
    leads = []
    for hand in ["6 4", "7 3", "8 2"] * 400:
        cards = list("A23456789TTTT" * 8)
        for card in (shown := [*hand.split(), "T"]):
            cards.remove(card)
        seen = rng.sample(cards, rng.randrange(73))
        count = system.start(2) + sum(system.tags[RANK_NAMES.index(c)] for c in seen + shown)
        count *= 52 / (101 - len(seen)) if system.balanced else 1
        values = evaluate(rules, hand, "T", " ".join(seen)).values
        leads.append((count, values[DOUBLE] - values[HIT]))

    def gain(start):
        return sum(lead for count, lead in leads if count >= start) / len(leads)

    assert max(range(-10, 15), key=gain) == pytest.approx(index.index, abs=1)
    dealt = 6 * 8 * 8 * 32 / (104 * 103 * 102) * (1 - 8 / 101) * (1 + 7 / 48)  # 5,5 as well.
    assert index.worth == pytest.approx(dealt * gain(index.index), rel=0.25)


@pytest.mark.parametrize(
    ("cards", "upcard", "actions", "plays"),
    [
        ("TS 5D", 10, (HIT, STAND, DOUBLE, SURRENDER), {-1: HIT, 0: SURRENDER, 9: SURRENDER}),
        ("TS 3D 2C", 10, (HIT, STAND), {3: HIT, 4: STAND}),
        ("TS 4D", 10, (HIT, STAND, DOUBLE, SURRENDER), {2: HIT, 3: SURRENDER, 30: SURRENDER}),
        ("7S 5D 4C", 10, (HIT, STAND), {-1: HIT, -0.1: HIT, 0: STAND}),
        ("TS KD", 5, tuple(Action), {4: STAND, 5: SPLIT}),
        ("6S 4D", 10, (HIT, STAND, SURRENDER), {9: HIT}),
        ("TS 9D", 6, (HIT, STAND, DOUBLE), {-30: STAND, 30: STAND}),
    ],
)
def test_playing_by_the_indices(cards, upcard, actions, plays):
    strategy = IndexedStrategy(basic_strategy(SURRENDERS), indices(SURRENDERS, HI_LO))
    assert {n: strategy.choose(read_cards(cards), upcard, actions, n) for n in plays} == plays


def test_one_change_can_lead_to_another():
    row = Row.named("Pair 8")
    chain = [Index(row, 10, 9, SURRENDER, STAND, 0), Index(row, 10, 1, SPLIT, SURRENDER, 0)]
    strategy = IndexedStrategy(basic_strategy(SURRENDERS), chain)
    assert [strategy.play(row, 10, tuple(Action), n) for n in (0, 1, 9)] == [
        SPLIT,
        SURRENDER,
        STAND,
    ]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("rules", "tags"),
    [
        (Rules.named("campus", decks=1), "zen"),
        (Rules(decks=1, hit_soft_17=True), "halves"),
        (Rules(decks=2), "20 0 0 0 0 0 0 0 0 0"),
        (Rules(), "1 -1 -1 -1 -1 -1 0 0 0 1"),
    ],
)
@pytest.mark.slow
def test_any_rules_and_tags_have_indices_that_can_be_played(rules, tags):
    listed, chart = indices(rules, parse_count(tags)), basic_strategy(rules)
    strategy = IndexedStrategy(chart, listed)
    assert listed
    for i in listed:
        actions = tuple({HIT, STAND, i.below, i.above})
        assert strategy.play(i.row, i.upcard, actions, i.index - 1) is i.below
        assert strategy.play(i.row, i.upcard, actions, i.index) is i.above


@pytest.mark.slow
def test_doubled_tags_double_the_indices_and_keep_their_worth():
    halves = COUNTS["halves"]
    doubled = parse_count(" ".join(str(2 * tag) for tag in halves.tags))
    plain, twice = (found(Rules(), one, "Hard 15", "T")[HIT, STAND] for one in (halves, doubled))
    assert twice.index == pytest.approx(2 * plain.index, abs=1)
    assert twice.worth == pytest.approx(plain.worth, rel=0.05)


@pytest.mark.parametrize(("name", "gain"), [("hi-lo", 0.00077), ("ko", 0.00055)])
@pytest.mark.slow
def test_all_the_indices_are_worth_what_the_simulator_gains_by_them(name, gain):
    """The gains are from 200 million rounds of `simulate` with `--indices`, and without."""
    assert sum(i.worth for i in indices(HOUSE, COUNTS[name])) == pytest.approx(gain, rel=0.06)
