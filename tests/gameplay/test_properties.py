"""What holds after every move of random play, in all three games and at any number of seats."""

import json
import random
from collections import Counter

from hypothesis import given

from gameplay import BlackjackGame, Hand, Shoe
from gameplay.cards import DECK
from gameplay.log import read_log, write_log
from gameplay.replay import replay
from gameplay.saving import load, save
from tests.support.games import SEEDS, TABLES, all_cards, random_move, turned_over

MOVES = 120


def new_game(table, seed):
    rules, seats = table
    return BlackjackGame(rules, Shoe(rules.decks, random.Random(seed)), seats)


def due(hand, dealer, rules):
    """What `hand` should have gained, worked out from its cards alone."""
    natural = rules.blackjack_bonus and rules.is_blackjack(hand)
    if rules.dealer_checks and rules.is_blackjack(dealer):
        return 0 if natural else -hand.stake
    if natural:
        return hand.stake * 1.5
    if hand.outcome == "surrender":
        return -hand.stake / 2
    if hand.bust or hand.total < dealer.total <= 21:
        return -hand.stake
    return 0 if hand.total == dealer.total else hand.stake


@given(TABLES, SEEDS)
def test_cards_and_chips_are_conserved(table, seed):
    game, rng = new_game(table, seed), random.Random(seed)
    seats, owed, settled = [], 0, 0
    for _ in range(MOVES):
        if seat := random_move(game, rng):
            seats.append(seat)
            owed += seat.chips
        assert all_cards(game) == Counter(DECK * game.rules.decks)
        assert len(game.shoe) > 0
        assert all(seat.chips >= 0 for seat in seats)
        if game.turn is None:
            if game.round > settled:
                settled = game.round
                owed += sum(due(hand, game.dealer, game.rules) for hand in game.hands)
            assert sum(seat.chips + seat.stake for seat in seats) == owed
    assert settled


@given(TABLES, SEEDS)
def test_saving_and_loading_at_any_point_changes_nothing(table, seed):
    steady, reloaded = new_game(table, seed), new_game(table, seed)
    rng, same_rng = random.Random(seed), random.Random(seed)
    for _ in range(MOVES // 2):
        random_move(steady, rng)
        random_move(reloaded, same_rng)
        reloaded = load(json.loads(json.dumps(save(reloaded))), reloaded.rules, reloaded.shoe.rng)
        assert reloaded.view() == steady.view()
        assert save(reloaded) == save(steady)


@given(TABLES, SEEDS)
def test_no_view_depends_on_the_hidden_card_or_the_shoes_order(table, seed):
    game, rng = new_game(table, seed), random.Random(seed)
    for _ in range(MOVES // 2):
        random_move(game, rng)
        if not game.log or turned_over(game.log):
            continue
        twin = load(save(game), game.rules)
        cards = list(twin.dealer.cards)
        cards[0 if game.rules.first_card_down else 1] = rng.choice(DECK)
        twin.dealer = Hand(cards)
        rng.shuffle(twin.shoe.cards)
        for seat in (None, *game.seats):
            assert twin.view(seat) == game.view(seat)


@given(TABLES, SEEDS)
def test_a_rounds_log_replays_to_the_same_table(table, seed):
    game, rng = new_game(table, seed), random.Random(seed)
    for _ in range(MOVES // 2):
        random_move(game, rng)
        if game.log:
            assert read_log(write_log(game.log)) == game.log
            *_, (again, _) = replay(game.rules, game.log)
            assert (again.dealer, again.hands) == (game.view().dealer, game.view().hands)
