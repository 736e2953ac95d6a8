import math
import random

import pytest

from gameplay import Blackjack, BlackjackEngine, BlackjackError, Card, IllegalBet, IllegalMove
from gameplay.cards import read_cards, write_cards
from tests.support.cases import suited


class JavaRandom:
    """java.util.Random, with Collections.shuffle."""

    def __init__(self, seed):
        self.state = seed ^ 0x5DEECE66D
        self.given = []

    def next_int(self, bound):
        while True:
            self.state = (self.state * 0x5DEECE66D + 11) % 2**48
            bits = self.state >> 17
            if bound & (bound - 1) == 0:
                return bound * bits >> 31
            if bits - bits % bound + bound - 1 < 2**31:
                return bits % bound

    def shuffle(self, cards):
        self.given.append(write_cards(cards))
        for size in range(len(cards), 1, -1):
            other = self.next_int(size)
            cards[size - 1], cards[other] = cards[other], cards[size - 1]


class Stacker:
    def __init__(self, ranks):
        self.top = read_cards(suited(ranks))

    def shuffle(self, cards):
        cards[:] = self.top + [card for card in cards if card not in self.top]


def dealt(ranks):
    game = Blackjack(Stacker(ranks), 1)
    game.deal()
    return game


def test_the_start():
    rng = JavaRandom(1)
    game = Blackjack(rng, 2)
    assert isinstance(game, BlackjackEngine)
    assert (game.get_account_amount(), game.get_bet_amount()) == (200, 5)
    assert (game.get_number_of_decks(), game.get_game_deck()) == (2, None)
    assert (game.get_game_status(), game.get_player_cards(), rng.given) == (None, [], [])
    names = "DRAW LESS_THAN_21 BUST BLACKJACK HAS_21 DEALER_WON PLAYER_WON GAME_IN_PROGRESS"
    assert [getattr(Blackjack, name) for name in names.split()] == list(range(1, 9))


def test_the_decks_are_laid_out_in_order_and_shuffled_once_a_deal():
    rng = JavaRandom(1)
    game = Blackjack(rng, 2)
    game.deal()
    game.player_stand()
    assert rng.given == [" ".join([r + s for s in "SDHC" for r in "A23456789TJQK"] * 2)]


def test_the_cards_are_those_that_java_deals():
    # Collections.shuffle(deck, new Random(1234567)), as printed by OpenJDK 17.
    java = read_cards("JD QD 7H JC TC TS 6D 3C 6S 3S")
    game = Blackjack(JavaRandom(1234567), 1)
    game.deal()
    assert game.get_player_cards() == java[0:4:2]
    assert game.get_dealer_cards() == java[1:4:2]
    assert game.get_game_deck()[:6] == java[4:]
    assert len(game.get_game_deck()) == 48


def test_the_dealers_first_card_is_face_down_until_the_player_stands():
    game = dealt("T QD 9 7")
    assert [(str(card), card.face_up) for card in game.get_dealer_cards()] == [
        ("QD", False),
        ("7S", True),
    ]
    assert Card("Q", "D").face_up
    game.player_stand()
    assert all(card.face_up for card in game.get_dealer_cards())


@pytest.mark.parametrize(
    ("ranks", "totals", "evaluation"),
    [
        ("A A 6 6", [7, 17], Blackjack.LESS_THAN_21),
        ("A A K Q", [11, 21], Blackjack.BLACKJACK),
        ("A A T T", [11, 21], Blackjack.HAS_21),
    ],
)
def test_totals_and_evaluations(ranks, totals, evaluation):
    game = dealt(ranks)
    assert game.get_player_cards_total() == game.get_dealer_cards_total() == totals
    assert game.get_player_cards_evaluation() == game.get_dealer_cards_evaluation() == evaluation
    assert game.get_game_status() == Blackjack.GAME_IN_PROGRESS


@pytest.mark.parametrize(
    ("ranks", "status", "account"),
    [
        ("T T 7 6", Blackjack.PLAYER_WON, 205),
        ("T T 2 5 K", Blackjack.PLAYER_WON, 205),
        ("T T 8 8", Blackjack.DRAW, 200),
        ("A 5 K 6 T", Blackjack.DRAW, 200),
        ("T A 5 5", Blackjack.DEALER_WON, 195),
    ],
)
def test_standing(ranks, status, account):
    game = dealt(ranks)
    game.player_stand()
    assert (game.get_game_status(), game.get_account_amount()) == (status, account)


def test_a_bust():
    game = dealt("T 2 9 3 5")
    game.player_hit()
    assert (game.get_game_status(), game.get_account_amount()) == (Blackjack.DEALER_WON, 195)
    assert game.get_player_cards_total() is None
    assert game.get_player_cards_evaluation() == Blackjack.BUST


@pytest.mark.parametrize("move", ["player_hit", "player_stand"])
def test_a_move_out_of_turn_is_refused(move):
    finished = dealt("T T 9 8")
    finished.player_stand()
    for game, account in ((Blackjack(random.Random(), 1), 200), (finished, 205)):
        with pytest.raises(IllegalMove, match="no hand to play"):
            getattr(game, move)()
        assert game.get_account_amount() == account


def test_a_new_bet_applies_from_the_next_deal_and_dealing_again_forfeits():
    game = dealt("T T 9 8")
    assert game.set_bet_amount(50)
    game.player_stand()
    game.deal()
    game.deal()
    assert game.get_account_amount() == 105


def test_a_deal_needs_the_bet_in_the_account():
    game = dealt("T T 9 8")
    game.set_account_amount(4.99)
    with pytest.raises(IllegalBet, match="cannot cover"):
        game.deal()
    assert game.get_account_amount() == 4.99


@pytest.mark.parametrize("amount", [math.nan, math.inf, -math.inf, -1])
def test_impossible_amounts_are_refused(amount):
    game = Blackjack(random.Random(), 1)
    assert not any(game.set_bet_amount(bet) for bet in (amount, 0, 200.01))
    with pytest.raises(BlackjackError):
        game.set_account_amount(amount)
    assert (game.get_account_amount(), game.get_bet_amount()) == (200, 5)


def test_cents_never_drift():
    game = Blackjack(Stacker("T T 9 8"), 1)
    game.set_account_amount(0.3)
    game.set_bet_amount(0.1)
    for _ in range(100):
        game.deal()
        game.player_stand()
    assert game.get_account_amount() == 10.3
