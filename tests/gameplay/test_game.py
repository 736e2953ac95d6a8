import subprocess
import sys

import pytest

from gameplay import IllegalMove, Outcome
from gameplay.bets import parse_bet
from gameplay.log import bets, decisions
from gameplay.saving import save
from gameplay.seats import Seat
from gameplay.view import HandView
from tests.support.cases import ROOT, ROUNDS
from tests.support.games import deal, ranks, stacked


def play(game, move):
    if move in ("hit", "stand", "double", "split", "surrender"):
        game.act(move)
    else:
        game.bet(game.seats[1].stake if move == "deal" else parse_bet(move))
        game.deal()


@pytest.mark.parametrize("case", ROUNDS, ids=lambda case: case["name"])
def test_known_rounds(case):
    game = stacked(case["cards"], case["options"])
    for move in case["play"].split():
        if move.startswith("!"):
            before = save(game)
            with pytest.raises(IllegalMove):
                play(game, move[1:])
            assert save(game) == before
        else:
            play(game, move)
    assert game.seats[1].chips == int(case["chips"])
    if case["dealt"]:
        assert len(game.shoe) == 208 - int(case["dealt"])


def test_the_engine_imports_without_django():
    code = "import sys, gameplay, gameplay.odds; sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0


def test_cards_go_round_the_seats_and_then_to_the_dealer():
    game = deal(stacked("2 3 4 5 6 7 8 9", seats=3))
    assert [ranks(hand) for hand in [*game.hands, game.dealer]] == ["2 6", "3 7", "4 8", "5 9"]


def test_turns_go_in_seat_order_and_skip_a_blackjack():
    game = deal(stacked("T A 9 7 8 K 9 T", seats=3))
    assert game.seats[2].chips == 1015
    assert game.view(3).actions == game.view(None).actions == ()
    with pytest.raises(IllegalMove, match="not your turn"):
        game.act("hit", 3)
    game.act("stand", 1)
    assert game.turn.seat == 3


@pytest.mark.parametrize(
    ("options", "face_down"), [("casino", 1), ("house", 1), ("campus", 0)], ids=str
)
def test_which_card_is_face_down(options, face_down):
    dealer = deal(stacked("T 5 9 6", options)).view().dealer
    assert dealer.cards.index(None) == face_down
    assert dealer.total == (6, 5)[face_down]


@pytest.mark.parametrize("move", ["hit", "double", "surrender"])
def test_the_hidden_card_is_never_shown_once_every_hand_is_out(move):
    game = deal(stacked("TS 9S 6S 4H KS", "house surrender"))
    game.act(move)
    assert game.turn is None
    assert game.view().dealer.cards[1:] == (None,)
    assert "4H" not in repr(game.view())


def test_the_dealer_turns_over_but_draws_nothing_against_a_blackjack():
    assert len(deal(stacked("A 2 K 3")).view().dealer.face_up) == 2


def test_the_dealer_draws_for_one_hand_though_another_has_bust():
    game = deal(stacked("T T 6 6 9 T K 5", seats=2))
    game.act("hit", 1)
    game.act("stand", 2)
    assert ranks(game.dealer) == "6 T 5"


def test_a_dealers_blackjack_is_only_21_at_campus():
    game = deal(stacked("5 A 6 K T", "campus"))
    game.act("hit")
    game.act("stand")
    assert game.hands[0].outcome is Outcome.TIE


def test_a_double_may_pass_the_maximum():
    game = deal(stacked("5 T 6 7 T"), 100)
    game.act("double")
    assert game.seats[1].chips == 1200


def test_the_first_split_hand_is_played_out_before_the_second_gets_its_card():
    game = deal(stacked("K 7 T T 2 3 9", "house split surrender"))
    game.act("split")
    assert [ranks(hand) for hand in game.hands] == ["K 2", "T"]
    assert game.legal_actions() == ("hit", "stand")
    game.act("hit")
    game.act("stand")
    assert [ranks(hand) for hand in game.hands] == ["K 2 3", "T 9"]


def test_a_pair_is_split_only_once_and_only_with_the_chips():
    game = deal(stacked("8 7 8 T 8", "house split"))
    game.act("split")
    assert "split" not in game.legal_actions()
    assert deal(stacked("8 7 8 T", "house split", max_bet=600), 600).legal_actions() == (
        "hit",
        "stand",
    )


def test_one_dollar_is_broke_at_casino_but_a_riding_stake_is_not():
    game = stacked("T T 9 9 T T 8 9")
    seat = game.seats[1]
    seat.chips = 11
    deal(game).act("stand")
    assert (seat.chips, seat.stake, bool(game.seats)) == (1, 10, True)
    deal(game).act("stand")
    assert (seat.chips, bool(game.seats)) == (1, False)


def test_leaving_takes_a_tied_stake_along():
    game = deal(stacked("T T 9 9"))
    game.act("stand")
    assert game.leave().chips == 1000


def test_leaving_in_mid_hand_stands_in_turn_and_shows_nothing_early():
    game = deal(stacked("T T T 9 6 8", seats=2))
    seat = game.leave(2)
    assert 2 in game.seats
    assert None in game.view(2).dealer.cards
    game.act("stand", 1)
    assert (seat.chips, list(game.seats)) == (990, [1])


def test_leaving_stands_both_halves_of_a_split():
    game = deal(stacked("9 8 9 T T 2", "house split"))
    game.act("split")
    assert game.leave().chips == 1000
    assert [hand.outcome for hand in game.hands] == ["win", "lose"]


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda game: game.deal(), "already being played"),
        (lambda game: game.bet(10), "Bets are closed"),
        (lambda game: game.bet(10, 2), "Nobody is sitting"),
        (lambda game: game.leave(2), "Nobody is sitting"),
        (lambda game: game.sit(), "Every seat is taken"),
        (lambda game: game.sit(10.0), "whole chips"),
        (lambda game: game.take_back(), "no bet to take back"),
        (lambda game: game.take_back(2), "no bet to take back"),
        (lambda game: game.sit(-5), "whole chips"),
        (lambda game: game.act("fold"), "You can hit or stand or double"),
    ],
)
def test_a_refused_call_says_why_and_changes_nothing(mistake, cause):
    game = deal(stacked("T 9 6 8"))
    before = save(game)
    with pytest.raises(IllegalMove, match=cause):
        mistake(game)
    assert save(game) == before


def test_a_bet_is_taken_back_but_for_what_a_tie_left():
    game = stacked("T T 9 9")
    game.bet(50)
    game.take_back()
    assert game.seats[1] == Seat(1, 1000)
    deal(game).act("stand")
    game.bet(30)
    game.take_back()
    assert game.seats[1] == Seat(1, 990, stake=10)
    game.bet(30)
    assert game.leave() == Seat(1, 1000, leaving=True)


def test_a_view_and_a_log_tell_each_seats_own_round():
    game = stacked("T T 9 9 7 9", seats=2)
    assert (game.view().dealer.total, game.turned_over) == (0, False)
    game.bet(10, 1)
    game.bet(20, 2)
    game.deal()
    assert [hand.net for hand in game.view().hands] == [-10, -20]
    game.act("stand", 1)
    game.time_up()
    assert [[hand.net for hand in game.view().hands_of(n)] for n in (1, 2, 3)] == [[10], [-20], []]
    assert [event.forced for event in decisions(game.log)] == [None, "timeout"]
    assert (decisions(game.log, 2), bets(game.log)) == (decisions(game.log)[1:], {1: 10, 2: 20})


@pytest.mark.parametrize("options", ["casino", "campus"])
def test_a_view_is_whole_and_frozen_and_its_hands_are_keys(options):
    game = deal(stacked("5 A 6 9", options))
    view, rules = game.view(), game.rules
    assert (len(view), len(view.turn)) == (len(view._fields), len(view.turn._fields))
    assert {view.dealer: "found"}[HandView.of(game.dealer, rules, hidden=rules.face_down)]
    assert view.turn in set(game.view().hands)
    with pytest.raises(AttributeError):
        view.dealer.cards = ()
