"""Basic strategy and the house edge."""

import pickle
import random
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from gameplay import Action, Hand, InvalidCards, InvalidRules, Outcome, Rules, Shoe
from gameplay.cards import read_cards
from gameplay.odds import Row, basic_strategy, evaluate, round_value, usual_plays
from gameplay.sight import SAMPLES, Sight
from gameplay.simulation import simulate
from tests.gameplay.odds.histories import decisions, open_table
from tests.gameplay.odds.recursion import without

HIT, STAND, DOUBLE, SPLIT, SURRENDER = Action
HOUSE = Rules.named("house", decks=6, split=True, surrender=True)
CAMPUS = Rules.named("campus", decks=1)
EVERY_GAME = [Rules(), Rules(decks=1, hit_soft_17=True), CAMPUS, HOUSE]
LETTERS = dict(zip(Action, "HSDPR", strict=True))

# The published multi-deck chart for S17, with late surrender and no double after a split.
CHART = {
    "Hard 5": "HHHHHHHHHH", "Hard 6": "HHHHHHHHHH", "Hard 7": "HHHHHHHHHH",
    "Hard 8": "HHHHHHHHHH", "Hard 9": "HDDDDHHHHH", "Hard 10": "DDDDDDDDHH",
    "Hard 11": "DDDDDDDDDH", "Hard 12": "HHSSSHHHHH", "Hard 13": "SSSSSHHHHH",
    "Hard 14": "SSSSSHHHHH", "Hard 15": "SSSSSHHHRH", "Hard 16": "SSSSSHHRRR",
    "Hard 17": "SSSSSSSSSS", "Hard 18": "SSSSSSSSSS", "Hard 19": "SSSSSSSSSS",
    "Hard 20": "SSSSSSSSSS", "Soft 13": "HHHDDHHHHH", "Soft 14": "HHHDDHHHHH",
    "Soft 15": "HHDDDHHHHH", "Soft 16": "HHDDDHHHHH", "Soft 17": "HDDDDHHHHH",
    "Soft 18": "SDDDDSSHHH", "Soft 19": "SSSSSSSSSS", "Soft 20": "SSSSSSSSSS",
    "Pair 2": "HHPPPPHHHH", "Pair 3": "HHPPPPHHHH", "Pair 4": "HHHHHHHHHH",
    "Pair 5": "DDDDDDDDHH", "Pair 6": "HPPPPHHHHH", "Pair 7": "PPPPPPHHHH",
    "Pair 8": "PPPPPPPPPP", "Pair 9": "PPPPPSPPSS", "Pair T": "SSSSSSSSSS",
    "Pair A": "PPPPPPPPPP",
}  # fmt: skip
HIT_SOFT_17 = {
    "Hard 11": "DDDDDDDDDD", "Hard 15": "SSSSSHHHRR", "Hard 17": "SSSSSSSSSR",
    "Soft 18": "DDDDDSSHHH", "Soft 19": "SSSSDSSSSS", "Pair 8": "PPPPPPPPPR",
}  # fmt: skip
ONE_DECK_NO_SURRENDER = {
    "Hard 8": "HHHDDHHHHH", "Hard 9": "DDDDDHHHHH", "Hard 11": "DDDDDDDDDD",
    "Hard 15": "SSSSSHHHHH", "Hard 16": "SSSSSHHHHH", "Soft 13": "HHDDDHHHHH",
    "Soft 14": "HHDDDHHHHH", "Soft 17": "DDDDDHHHHH", "Soft 18": "SDDDDSSHHS",
    "Soft 19": "SSSSDSSSSS", "Pair 2": "HPPPPPHHHH", "Pair 4": "HHHDDHHHHH",
    "Pair 6": "PPPPPHHHHH", "Pair 7": "PPPPPPHHSH",
}  # fmt: skip


@pytest.mark.parametrize(
    ("rules", "changes"),
    [
        (HOUSE, {}),
        (replace(HOUSE, hit_soft_17=True), HIT_SOFT_17),
        (replace(HOUSE, decks=1, surrender=False), ONE_DECK_NO_SURRENDER),
    ],
)
def test_the_derived_chart_is_the_published_one(rules, changes):
    rows = basic_strategy(rules).rows
    derived = {name: "".join(LETTERS[plays[0]] for plays in rows[name].values()) for name in CHART}
    assert derived == CHART | changes


@pytest.mark.parametrize(
    ("cards", "upcard", "actions", "row", "play"),
    [
        ("AS 7D", 4, (HIT, STAND, DOUBLE, SURRENDER), "Soft 18", DOUBLE),
        ("AS 3D 4C", 4, (HIT, STAND), "Soft 18", STAND),
        ("5S 6D", 6, (HIT, STAND, SURRENDER), "Hard 11", HIT),
        ("8S 8D", 10, tuple(Action), "Pair 8", SPLIT),
        ("8S 8D", 10, (HIT, STAND, SURRENDER), "Hard 16", SURRENDER),
        ("AS AD", 6, (HIT, STAND), "Soft 12", HIT),
        ("2S 2D", 6, (HIT, STAND), "Hard 4", HIT),
        ("AS 6D TC", 1, (HIT, STAND), "Hard 17", STAND),
    ],
)
def test_the_first_legal_play_of_the_row_is_chosen(cards, upcard, actions, row, play):
    strategy = basic_strategy(HOUSE)
    assert strategy.row_of(read_cards(cards), actions) == row
    assert strategy.choose(read_cards(cards), upcard, actions) is play


@pytest.mark.parametrize("rules", EVERY_GAME)
def test_the_simulated_player_and_choose_agree(rules):
    rng, strategy = random.Random(1), basic_strategy(rules)
    game = open_table(rules, Shoe(rules.decks, rng), 2)
    for view, _ in decisions(game, rng, 300):
        chosen = strategy.choose(view.turn.face_up, view.dealer.face_up[0].points, view.actions)
        assert strategy(view) is chosen
        assert chosen in view.actions


@pytest.mark.parametrize("rules", EVERY_GAME)
def test_the_chart_is_a_little_short_of_best_play(rules):
    assert 0 < round_value(rules) - basic_strategy(rules).value < 0.001


@pytest.mark.slow
def test_the_value_is_that_of_following_the_chart_hand_by_hand():
    strategy, full = basic_strategy(CAMPUS), Sight.fresh(CAMPUS).unseen

    @cache
    def follow(ranks, up, left):
        cards = [SAMPLES[rank - 1] for rank in ranks]
        if Hand(cards).bust:
            return -1
        if len(ranks) >= 2 and strategy.choose(cards, up, (HIT, STAND)) is STAND:
            hand = " ".join(card.rank for card in cards)
            return evaluate(CAMPUS, hand, SAMPLES[up - 1].rank).values[STAND]
        return sum(
            count / sum(left) * follow(tuple(sorted((*ranks, rank))), up, without(left, rank))
            for rank, count in enumerate(left, 1)
            if count
        )

    value = sum(n / 52 * follow((), up, without(full, up)) for up, n in enumerate(full, 1))
    assert strategy.value == pytest.approx(value, abs=1e-12)


@pytest.mark.parametrize("rules", [CAMPUS, replace(HOUSE, decks=1, shuffle_each_deal=True)])
def test_a_simulation_has_the_computed_mean_and_deviation(rules):
    strategy, rounds = basic_strategy(rules), 20_000
    played = simulate(rules, rounds, np.random.default_rng(1), strategy).summary()
    assert played["ev"] == pytest.approx(strategy.value, abs=4 * played["stderr"])
    assert played["stderr"] * rounds**0.5 == pytest.approx(strategy.deviation, rel=0.012)


def test_gaps_are_what_the_best_play_is_ahead_by():
    strategy, values = basic_strategy(HOUSE), evaluate(HOUSE, "9 9", "7").values
    assert strategy.gaps["Pair 9", 7] == pytest.approx(values[STAND] - values[SPLIT], abs=1e-4)
    assert strategy.gaps["Hard 12", 4] < 0.01 < 1 < strategy.gaps["Hard 20", 6]
    assert set(strategy.gaps) == {(name, up) for name, row in strategy.rows.items() for up in row}


def test_a_chart_holds_only_what_its_game_allows():
    rows = basic_strategy(CAMPUS).rows
    assert {play for row in rows.values() for cell in row.values() for play in cell} == {HIT, STAND}
    assert not any(name.startswith("Pair") for name in rows)


def test_options_that_leave_the_odds_alone_share_one_strategy():
    assert basic_strategy(replace(HOUSE, max_bet=500, cut_card=75)) is basic_strategy(HOUSE)


def test_a_strategy_can_be_sent_to_another_process():
    assert pickle.loads(pickle.dumps(basic_strategy(HOUSE))) == basic_strategy(HOUSE)


def test_rules_that_need_tens_told_from_court_cards_are_refused():
    with pytest.raises(InvalidRules):
        round_value(Rules(ten_makes_blackjack=False))


@pytest.mark.parametrize(
    ("name", "parts"),
    [("Hard 16", ("Hard", 16, "16")), ("Pair T", ("Pair", 10, "T")), ("Pair A", ("Pair", 1, "A"))],
)
def test_a_row_has_named_parts_and_is_found_by_its_name(name, parts):
    row = pickle.loads(pickle.dumps(Row.named(name)))
    assert (row, (row.kind, row.number, row.label)) == (name, parts)
    assert basic_strategy(HOUSE).rows[name] is basic_strategy(HOUSE).rows[row]
    with pytest.raises(InvalidCards, match="no row 'Hard 3'"):
        Row.named("Hard 3")


def test_printed_charts_hit_the_long_16_that_ours_stands_on():
    assert basic_strategy(HOUSE).rows["Hard 16"][10][:2] == (SURRENDER, STAND)
    assert usual_plays(HOUSE) == {("Hard 16", 10): HIT}
    assert usual_plays(replace(HOUSE, surrender=False)) == {}


class Meaner(Rules):
    """The dealer wins ties, only 10 and 11 may double, and blackjack pays even money."""

    def outcome(self, hand, dealer):
        outcome = super().outcome(hand, dealer)
        return Outcome.LOSE if outcome is Outcome.TIE and not self.pays_at_once(hand) else outcome

    def legal_actions(self, hand, can_match_stake=True):
        return super().legal_actions(hand, can_match_stake and hand.total in (10, 11))

    def payout(self, outcome, stake):
        return super().payout(Outcome.WIN if outcome is Outcome.BLACKJACK else outcome, stake)


def test_a_rule_changed_in_one_place_changes_the_game_the_odds_and_the_chart():
    rules = Meaner(decks=1, shuffle_each_deal=True)
    strategy = basic_strategy(rules)
    played = simulate(rules, 8000, np.random.default_rng(1), strategy).summary()
    assert played["ev"] == pytest.approx(strategy.value, abs=3 * played["stderr"])
    assert strategy.value < round_value(rules) < -0.1
    assert DOUBLE not in strategy.rows["Hard 9"][6] + tuple(evaluate(rules, "5 4", "6").values)
    assert (rules.blackjack_pays, evaluate(rules, "A K", "6").values) == ("1:1", {STAND: 1})
