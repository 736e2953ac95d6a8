"""Setting up games of the engine, and playing them at random."""

import random
from collections import Counter

from hypothesis import strategies as st

from gameplay import BlackjackGame, Rules, Shoe
from gameplay.cards import write_cards
from gameplay.log import TurnedOver
from tests.support.cases import rules_of, suited

TABLES = st.one_of(
    st.builds(Rules.named, st.just("casino"), decks=st.integers(1, 4), hit_soft_17=st.booleans()),
    st.builds(Rules.named, st.just("campus"), decks=st.integers(1, 4)),
    st.builds(
        Rules.named,
        st.just("house"),
        decks=st.sampled_from([1, 1, 2, 8]),
        hit_soft_17=st.booleans(),
        split=st.sampled_from([True, True, False]),
        surrender=st.booleans(),
        cut_card=st.sampled_from([None, None, 50, 90]),
    ),
).flatmap(
    lambda rules: st.tuples(
        st.just(rules), st.integers(1, 5 if rules.split and rules.decks == 1 else 7)
    )
)
SEEDS = st.integers(0, 2**32)


def stacked(ranks, options="casino", seats=1, **more):
    """A game with every seat taken, that deals `ranks` first."""
    rules = rules_of(options, **more)
    game = BlackjackGame(rules, Shoe.stacked(suited(ranks), rules.decks, random.Random(1)), seats)
    for _ in range(seats):
        game.sit()
    return game


def deal(game, bet=10):
    for seat in game.seats:
        game.bet(bet, seat)
    game.deal()
    return game


def ranks(hand):
    return " ".join(code[0] for code in write_cards(hand.cards).split())


def turned_over(log):
    return any(isinstance(event, TurnedOver) for event in log)


def all_cards(game):
    return Counter(game.all_cards())


def random_move(game, rng):
    """Make one legal move. Return the seat, if the move gave one out."""
    rules, roll = game.rules, rng.random()
    if len(game.seats) < game.size and (roll < 0.3 or not game.seats):
        return game.sit(rng.choice([7, 30, 1000]))
    if roll > 0.97:
        game.leave(rng.choice(list(game.seats)))
    elif game.turn:
        actions = game.legal_actions(game.turn.seat)
        game.act("split" if "split" in actions else rng.choice(actions), game.turn.seat)
    elif (late := [s for s in game.seats.values() if not s.ready]) and (
        roll < 0.9 or len(late) == len(game.seats)
    ):
        seat = rng.choice(late)
        most = min(seat.chips + seat.stake, 100)
        bets = range(max(seat.stake, rules.min_bet), most + 1, rules.bet_step)
        game.bet(rng.choice(bets or [seat.stake]), seat.number)
    else:
        game.deal()
    return None
