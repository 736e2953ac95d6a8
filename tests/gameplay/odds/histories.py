"""Random games through the real engine, and the decisions that come up in them."""

from itertools import product
from typing import NamedTuple

from gameplay import Action, BlackjackGame, Rules, Shoe, TableView
from gameplay.cards import DECK
from gameplay.log import Dealt
from gameplay.odds import basic_strategy
from gameplay.sight import Sight
from tests.gameplay.odds.brute_force import EMPTY, clear_table, counts_of, together, watch


def open_table(rules, shoe, seats=1):
    """Return a game with a rich player at every seat."""
    game = BlackjackGame(rules, shoe, seats)
    for _ in range(seats):
        game.sit(10**9)
    return game


def deal(game):
    """Deal a round to every seat of `game`."""
    for number, seat in game.seats.items():
        game.bet(seat.stake or 2, number)
    game.deal()


def play_at_random(game, rng, daring=2):
    """Play the decision in `game`. The more `daring`, the more hands bust and bury a card."""
    seat = game.turn.seat
    actions = game.legal_actions(seat)
    splits = (Action.SPLIT,) * 4 * (Action.SPLIT in actions)
    game.act(rng.choice(actions + splits + (Action.HIT,) * daring), seat)


def decisions(game, rng, rounds, daring=2):
    """Yield the view and the round's sight at each decision of `rounds` random rounds."""
    sight = Sight.fresh(game.rules)
    for _ in range(rounds):
        deal(game)
        while game.turn:
            yield game.view(game.turn.seat), sight
            play_at_random(game, rng, daring)
        sight = sight.after(game.rules, game.log)


def by_the_chart(rules, rng, seats=1):
    """Yield the view and the round's sight at each decision of endless play by basic strategy."""
    game = open_table(rules, Shoe(rules.decks, rng), seats)
    strategy, sight = basic_strategy(rules), Sight.fresh(rules)
    while True:
        deal(game)
        while game.turn:
            yield game.view(game.turn.seat), sight
            game.act(strategy(game.view(game.turn.seat)), game.turn.seat)
        sight = sight.after(rules, game.log)


def every_table():
    """Yield the rules and seats of each game, with each number of decks and seats it allows."""
    for decks, seats in product(range(1, 9), range(1, 8)):
        soft = bool(seats % 2)
        if decks <= 4:
            yield Rules(decks=decks, hit_soft_17=soft), seats
            yield Rules.named("campus", decks=decks), seats
        options = {"split": decks > 1 or seats <= 5, "cut_card": 90 if decks == seats else None}
        yield Rules.named("house", decks=decks, hit_soft_17=soft, surrender=True, **options), seats


class Moment(NamedTuple):
    """A decision, with what the odds and what brute force make of the history before it."""

    view: TableView
    sight: Sight
    belief: dict


def moments(rules, rng, size, rounds, seats=1, daring=2):
    """Yield each decision of `rounds` played with only `size` cards, drawn from the decks.

    The odds know only whole decks, so to them the absent cards lie face up in every round.
    """
    hands = seats * (2 if rules.split else 1)
    cards = list(DECK) * rules.decks
    rng.shuffle(cards)
    while sum(card.points for card in cards[:size]) <= 31 * hands + 26:
        rng.shuffle(cards)
    absent = tuple(Dealt(7, 0, card) for card in cards[size:])
    game = open_table(rules, Shoe(rules.decks, rng, cards[:size]), seats)
    sight, belief = Sight.fresh(rules), {(None, counts_of(cards[:size]), EMPTY): 1.0}
    for _ in range(rounds):
        deal(game)
        while game.turn:
            view = game.view(game.turn.seat)
            yield Moment(view._replace(log=absent + view.log), sight, watch(belief, view.log))
            play_at_random(game, rng, daring)
        belief = clear_table(watch(belief, game.log), game.log)
        sight = sight.after(rules, [*absent, *game.log])
        sight = sight._replace(
            unseen=together(sight.unseen, counts_of(cards[size:])), shoe=sight.shoe + len(absent)
        )
