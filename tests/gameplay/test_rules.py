import pytest

from gameplay import BlackjackGame, Hand, IllegalBet, InvalidRules, Outcome, Rules, Shoe
from gameplay.cards import parse_deck
from gameplay.rules import GAMES
from tests.support.cases import rules_of


@pytest.mark.parametrize(
    ("game", "options", "cause"),
    [
        ("poker", {}, "no game 'poker'"),
        ("casino", {"decks": 0}, "1 to 4 decks"),
        ("casino", {"decks": 5}, "1 to 4 decks"),
        ("house", {"decks": 9}, "1 to 8 decks"),
        ("casino", {"split": True}, "needs the game house"),
        ("casino", {"max_bet": 300}, "needs the game house"),
        ("campus", {"hit_soft_17": True}, "casino or house"),
        ("house", {"insurance": True}, "no option insurance"),
        ("house", {"max_bet": 1002}, r"\$1000 at most"),
        ("house", {"max_bet": 51}, r"steps of \$2"),
        ("house", {"max_bet": 0}, r"at least \$2"),
        ("house", {"cut_card": 49}, "50% to 90%"),
        ("house", {"cut_card": 91}, "50% to 90%"),
    ],
)
def test_rules_that_make_no_game_are_refused(game, options, cause):
    with pytest.raises(InvalidRules, match=cause):
        Rules.named(game, **options)


@pytest.mark.parametrize("rules", [*GAMES.values(), Rules.named("house", split=True, cut_card=75)])
def test_rules_come_back_from_their_options(rules):
    assert Rules.named(**rules.options) == rules


@pytest.mark.parametrize(
    ("amount", "chips", "riding", "cause"),
    [
        (-10, 1000, 0, "negative"),
        (0, 1000, 0, r"minimum bet is \$2"),
        (7, 1000, 0, "odd"),
        (102, 1000, 0, r"maximum bet is \$100"),
        (50, 49, 0, r"only \$49"),
        (10.0, 1000, 0, "whole number"),
        (True, 1000, 0, "whole number"),
        (10, 1000, 20, "not lowered"),
        (202, 1000, 200, "played as it is"),
        (40, 10, 20, r"only \$30"),
    ],
)
def test_a_wrong_bet_says_which_rule_it_breaks(amount, chips, riding, cause):
    with pytest.raises(IllegalBet, match=cause):
        Rules().check_bet(amount, chips, riding)


@pytest.mark.parametrize("seats", [0, 8])
def test_a_table_has_one_to_seven_seats(seats):
    with pytest.raises(InvalidRules, match="1 to 7 seats"):
        BlackjackGame(seats=seats)


def test_a_table_that_could_take_every_card_is_refused():
    rules = Rules.named("house", decks=1, split=True)
    assert BlackjackGame(rules, seats=5).size == 5
    assert BlackjackGame(Rules(decks=1), seats=7).size == 7
    with pytest.raises(InvalidRules, match="all 52 cards"):
        BlackjackGame(rules, seats=6)


def test_the_shoe_must_suit_the_rules():
    with pytest.raises(InvalidRules, match="decks=4, but the shoe has decks=2"):
        BlackjackGame(Rules(), Shoe(2))


def hand(text):
    """A hand of these ranks. A star makes it half of a split."""
    made = Hand(parse_deck(text.strip("*"), 4))
    made.split = "*" in text
    return made


@pytest.mark.parametrize(
    ("options", "cards", "with_chips", "without"),
    [
        ("casino", "8 8", "hit stand double", "hit stand"),
        ("casino", "7 7 7", "hit stand", "hit stand"),
        ("casino", "A T", "", ""),
        ("casino", "T T 2", "", ""),
        ("campus", "A K", "hit stand", "hit stand"),
        ("house split surrender", "K T", "hit stand double split surrender", "hit stand surrender"),
        ("house split", "9 T", "hit stand double", "hit stand"),
        ("house", "7 7 7", "", ""),
        ("house", "7 7 6", "hit stand", "hit stand"),
        ("house split surrender", "8 8*", "hit stand", "hit stand"),
        ("house split", "8 A*", "hit stand", "hit stand"),
        ("house split", "A 2*", "", ""),
        ("house split", "T A*", "", ""),
    ],
)
def test_legal_actions(options, cards, with_chips, without):
    rules = rules_of(options)
    assert " ".join(rules.legal_actions(hand(cards))) == with_chips
    assert " ".join(rules.legal_actions(hand(cards), can_match_stake=False)) == without
    assert rules.must_stand(hand(cards)) == (not with_chips)
    assert not rules.must_stand(hand("A*"))


@pytest.mark.parametrize(
    ("cards", "dealer", "casino", "campus"),
    [
        ("T T 2", "T 6 T", "bust", "bust"),
        ("T 2", "T 6 6", "win", "win"),
        ("T 9", "T 8", "win", "win"),
        ("T 8", "A 7", "tie", "tie"),
        ("T T", "7 7 7", "lose", "lose"),
        ("A K", "7 7 7", "blackjack", "tie"),
        ("A K*", "7 7 7", "tie", "tie"),
        ("7 7 7", "A K", "lose", "tie"),
        ("A T", "K A", "tie", "tie"),
    ],
)
def test_outcomes(cards, dealer, casino, campus):
    assert GAMES["casino"].outcome(hand(cards), hand(dealer)) == casino
    assert GAMES["campus"].outcome(hand(cards), hand(dealer)) == campus


def test_payouts():
    assert [Rules().payout(outcome, 10) for outcome in Outcome] == [25, 20, 10, 0, 0, 5]
    assert [Rules().gain(outcome) for outcome in Outcome] == [1.5, 1, 0, -1, -1, -0.5]
    assert [rules.blackjack_pays for rules in GAMES.values()] == ["3:2", "1:1", "3:2"]


def test_the_cut_card():
    rules = Rules.named("house", decks=1, cut_card=75)
    assert [rules.past_cut_card(left) for left in (14, 13)] == [False, True]
    assert not Rules().past_cut_card(0)


def test_the_largest_maximum_is_allowed_and_a_free_bet_is_not():
    assert Rules.named("house", max_bet=1000).max_bet == 1000
    with pytest.raises(InvalidRules, match=r"at least \$1"):
        Rules(min_bet=0)
