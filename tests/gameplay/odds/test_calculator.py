"""Hands as people type them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gameplay import Action, InvalidCards, Rules
from gameplay.odds import Advice, evaluate, evaluate_round, round_value
from gameplay.sight import Sight
from tests.gameplay.odds import recursion

HIT, STAND, DOUBLE, SPLIT, SURRENDER = Action
CASINO = Rules(decks=1)
CAMPUS = Rules.named("campus", decks=1)
HOUSE = Rules.named("house", decks=1, split=True, surrender=True)


def all_but(*kept):
    """Return the text of one deck without the ranks in `kept`."""
    cards = list("A23456789TTTT" * 4)
    for rank in "".join(kept):
        cards.remove(rank)
    return " ".join(cards)


@pytest.mark.parametrize(
    "hand", ["10,6", "t 6", "QD 6h", "K6", " 6;J ", "10♠️ 6♥", "106", "T+6", "HK,S6"]
)
def test_ways_to_write_a_hand(hand):
    assert evaluate(CASINO, hand, "kc") == evaluate(CASINO, "T 6", "T")


@pytest.mark.parametrize(
    ("hand", "up", "seen", "cause"),
    [
        ("A A", "A", "A A", "Too many aces: that makes 5, and 1 deck holds only 4"),
        ("6 6", "6", "6 6", "Too many sixes"),
        ("T 6", "5", "T " * 15 + "K", "Too many ten-value cards: that makes 17, and 1 deck"),
        ("K K", "K", "KS K", "Too many kings: that makes 5"),
        ("AS AS", "5", "", "One AS too many: 1 deck holds only 1"),
        ("T 6", "5", "10H TH", "One TH too many"),
        ("T 6 9", "5", "", "bust, at 25"),
        ("T", "5", "", "at least two cards"),
        ("", "5", "", "at least two cards"),
        ("T 6", "", "", "exactly one card"),
        ("T 6", "5 5", "", "exactly one card"),
        ("T 1", "5", "", "'1' is not a card"),
        ("T 6", "5", "joker", "'joker' is not a card"),
        ("T 6", "5", " " * 3000, "too long"),
        ("T 6", "5", all_but("T65"), "Too few cards"),
        ("T 6", "5", all_but("T65", "223"), "Too few cards"),
        ("T 6", "A", all_but("T6A", "TTTT"), "gives the dealer a blackjack"),
    ],
    ids=range(17),
)
def test_impossible_input_names_its_cause(hand, up, seen, cause):
    with pytest.raises(InvalidCards, match=cause):
        evaluate(CASINO, hand, up, seen)


def test_a_t_alone_is_any_ten_value_card_that_the_others_leave():
    mixed = evaluate(CASINO, "T 6", "5", "10 " * 7 + "TS TD TH TC K K K K")
    assert mixed == evaluate(CASINO, "T 6", "5", "T" * 15)


def test_a_split_needs_cards_enough_for_both_hands():
    seen = all_but("886", "TTT")
    assert evaluate(CASINO, "8 8", "6", seen).values[STAND] == pytest.approx(1)
    with pytest.raises(InvalidCards, match="Too few cards are left to value a split: 3 unseen"):
        evaluate(HOUSE, "8 8", "6", seen)


def test_a_few_cards_are_enough_if_they_must_finish_the_hand():
    advice = evaluate(CASINO, "T 9", "8", all_but("T98", "TT"))
    assert advice.values == pytest.approx({HIT: -1, STAND: 1, DOUBLE: -2})
    assert (advice.bust_chance, advice.dealer_bust_chance) == (1, 0)


@pytest.mark.parametrize(
    ("rules", "hand", "actions"),
    [
        (CASINO, "8 8", {HIT, STAND, DOUBLE}),
        (CASINO, "7 7 7", {HIT, STAND}),
        (CASINO, "A K", {STAND}),
        (CAMPUS, "5 6", {HIT, STAND}),
        (CAMPUS, "A K", {HIT, STAND}),
        (HOUSE, "K T", set(Action)),
        (HOUSE, "9 7", {HIT, STAND, DOUBLE, SURRENDER}),
        (HOUSE, "T A A", {HIT, STAND}),
        (HOUSE, "7 7 7", {STAND}),
        (HOUSE, "A 5 5", {STAND}),
    ],
)
def test_only_legal_actions_have_values(rules, hand, actions):
    advice = evaluate(rules, hand, "6")
    assert set(advice.values) == set(advice.margins) == actions


def test_a_blackjack_is_worth_its_bonus_only_where_there_is_one():
    assert evaluate(HOUSE, "A K", "T").values == {STAND: 1.5}
    assert 0.5 < evaluate(CAMPUS, "A K", "T").values[STAND] < 1


@pytest.mark.parametrize(("hand", "ranks"), [("7 7 7", [7, 7, 7]), ("A 5 5", [1, 5, 5])])
def test_21_agrees_with_the_recursion(hand, ranks):
    unseen = Sight.fresh(CASINO).unseen
    for rank in *ranks, 10:
        unseen = recursion.without(unseen, rank)
    values, _, _ = recursion.solve(CASINO, unseen, ranks, 10, [HIT, STAND])
    assert evaluate(CASINO, hand, "T").values == pytest.approx(values, abs=1e-10)


def test_only_a_split_is_approximate():
    margins = evaluate(HOUSE, "8 8", "T").margins
    assert [action for action in margins if margins[action]] == [SPLIT]


def test_a_cost_is_charged_only_beyond_the_margins():
    advice = Advice({HIT: -0.5, STAND: -0.51, SPLIT: -0.48}, {HIT: 0, STAND: 0, SPLIT: 0.025}, 0, 0)
    assert advice.best is SPLIT
    assert advice.cost(STAND, HIT) == pytest.approx(0.01)
    assert advice.cost(HIT, STAND) == advice.cost(HIT, SPLIT) == 0
    assert advice.cost(STAND, SPLIT) == pytest.approx(0.03)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(
    st.text("A23456789T", min_size=2, max_size=3),
    st.sampled_from("A23456789T"),
    st.text("A23456789T", max_size=7),
)
def test_any_small_remainder_gives_the_recursions_values_or_a_message(hand, up, left):
    if any((hand + up + left).count(rank) > 4 for rank in "A23456789"):
        return
    try:
        advice = evaluate(CASINO, hand, up, all_but(hand, up, left))
    except InvalidCards:
        return
    ranks = ["A23456789T".index(rank) + 1 for rank in hand + up]
    if sorted(ranks[:-1]) != [1, 10]:
        unseen = tuple(left.count(rank) for rank in "A23456789T")
        values, _, _ = recursion.solve(CASINO, unseen, ranks[:-1], ranks[-1], advice.values)
        assert advice.values == pytest.approx(values, abs=1e-10)


@pytest.mark.parametrize("options", [{"game": "campus"}, {"game": "house", "split": True}])
def test_a_round_from_four_decks_less_three_is_worth_one_from_one_deck(options):
    value = evaluate_round(Rules.named(**options), "A23456789TJQK " * 12)
    assert value == pytest.approx(round_value(Rules.named(**options, decks=1)), abs=1e-12)


def test_a_round_from_a_shoe_that_lacks_some_ranks():
    rules = Rules.named("house", decks=1, split=True)
    assert evaluate_round(rules, "AAAA 2222 3333 4444 5555 6666 7777 8888 9999") == 0
    with pytest.raises(InvalidCards, match="Too few cards"):
        evaluate_round(rules, "TJQK 9876 " * 4)


def test_the_fewest_points_that_must_last_a_split_or_a_round():
    assert SPLIT in evaluate(HOUSE, "8 8", "6", all_but("886", "TTTTT7")).values
    with pytest.raises(InvalidCards, match="to value a split"):
        evaluate(HOUSE, "8 8", "6", all_but("886", "TTTTT6"))
    for rules, tens, last in (CASINO, 6, 2), (HOUSE, 9, 3):
        assert abs(evaluate_round(rules, all_but("T" * tens, str(last)))) < 1
        with pytest.raises(InvalidCards, match="to finish a round"):
            evaluate_round(rules, all_but("T" * tens, "A2"[last - 2]))


@pytest.mark.parametrize(("up", "left"), [("A", "26"), ("2", "A6")])
def test_a_dealers_soft_total_can_finish_the_hand(up, left):
    assert evaluate(CASINO, "T 6 5", up, all_but("T65", up, left)).values[STAND] == pytest.approx(1)
