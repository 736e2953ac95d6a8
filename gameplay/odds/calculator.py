"""The odds of a hand that somebody types in."""

import re
from dataclasses import replace

import numpy as np

from gameplay.cards import BY_CODE, RANKS, Card
from gameplay.errors import InvalidCards
from gameplay.game import BlackjackGame
from gameplay.hands import Hand
from gameplay.log import Action
from gameplay.odds.advice import Advice, weigh
from gameplay.odds.dealer import dealer_showing
from gameplay.odds.draws import DRAWS, FITTING, HANDS, LIMIT, RANK_POINTS, Ints
from gameplay.odds.payouts import BLACKJACK_GAIN
from gameplay.odds.top import best_gain
from gameplay.rules import Rules
from gameplay.shoe import Shoe
from gameplay.sight import ACE, Glimpse, Sight, hole_weights

MAX_LENGTH = 2500
"""The longest text of cards: room for eight decks written as `10H, `."""

_WORD = re.compile(r"[^\s,;+]+")
_CARD = re.compile(r"(10|[A2-9TJQK])(?:[SDHC♠♦♥♣♤♢♡♧][\ufe0e\ufe0f]?)?")


def evaluate(rules: Rules, hand: str, up: str, seen: str = "") -> Advice:
    """Return the advice for `hand` against the upcard `up`, once the `seen` cards are gone too.

    Cards are ranks, with or without suits: `T 6`, `10,6`, `QD 6h` or `A6`. A hand that leaves
    no decision, a blackjack or a 21 that stands by itself, has a value for standing alone.
    """
    held, shown, gone = Hand(read_ranks(hand)), read_ranks(str(up)), read_ranks(seen)
    if len(held.cards) < 2:
        raise InvalidCards("A hand has at least two cards, such as T 6.")
    if len(shown) != 1:
        raise InvalidCards("The dealer shows exactly one card, such as T.")
    out = _counts([*held.cards, *shown, *gone])
    unseen = _take_from_decks(rules, out)
    if held.bust:
        raise InvalidCards(f"That hand is bust, at {held.total}.")
    actions = _legal_actions(rules, held)
    if _runs_short(rules, unseen, held, shown[0]):
        raise InvalidCards(f"Too few cards are left to finish the hand: {unseen.sum()} unseen.")
    if Action.SPLIT in actions and not _covers_a_split(rules, unseen, held, shown[0]):
        raise InvalidCards(f"Too few cards are left to value a split: {unseen.sum()} unseen.")
    hole = hole_weights(rules, shown[0])
    if not unseen @ hole:
        raise InvalidCards("Every unseen card gives the dealer a blackjack, which ends the round.")
    sight = Sight(tuple(unseen.tolist()), int(unseen.sum()) - 1)
    advice = weigh(rules, Glimpse(sight, hole, tuple(out.tolist())), shown[0], held, actions)
    if _paid_at_once(rules, held):
        return replace(advice, values={Action.STAND: BLACKJACK_GAIN})
    return advice


def evaluate_round(rules: Rules, seen: str = "") -> float:
    """Return the expected gain of the next round with best play, once the `seen` cards are gone."""
    unseen = _take_from_decks(rules, _counts(read_ranks(seen)))
    hands = 3 if rules.split else 2
    if unseen @ RANK_POINTS < hands * (LIMIT + 10):
        raise InvalidCards(f"Too few cards are left to finish a round: {unseen.sum()} unseen.")
    return best_gain(rules, tuple(unseen.tolist()))


def read_ranks(text: str) -> list[Card]:
    """Return a spade of each rank that `text` names. Suits do not change the odds."""
    if len(text) > MAX_LENGTH:
        raise InvalidCards(f"That is too long: cards take at most {MAX_LENGTH} characters.")
    cards = []
    for word in _WORD.findall(text):
        if _CARD.sub("", word.upper()):
            raise InvalidCards(
                f"{word[:20]!r} is not a card. Write each card's rank (A, 2-10, T, J, Q or K), "
                "such as T 6 for a 16."
            )
        cards += [BY_CODE[rank.replace("10", "T") + "S"] for rank in _CARD.findall(word.upper())]
    return cards


def _counts(cards: list[Card]) -> Ints:
    """Return how many of `cards` there are of each rank."""
    return np.bincount(np.array([card.points - 1 for card in cards], np.intp), minlength=10)


def _take_from_decks(rules: Rules, out: Ints) -> Ints:
    """Return what the decks of `rules` hold without the cards `out`, which they must have had."""
    full: Ints = np.array(Sight.fresh(rules).unseen)
    for name, wanted, held in zip(RANKS.values(), out, full, strict=False):
        if wanted > held:
            kind = {"Six": "sixes", "Ten": "ten-value cards"}.get(name, f"{name.lower()}s")
            hold = "1 deck holds" if rules.decks == 1 else f"{rules.decks} decks hold"
            raise InvalidCards(f"Too many {kind}: that makes {wanted}, and {hold} only {held}.")
    return full - out


def _legal_actions(rules: Rules, hand: Hand) -> tuple[Action, ...]:
    """Return what the engine lets a player with ample chips do with `hand`, or else a stand."""
    if _paid_at_once(rules, hand) or (hand.total == LIMIT and rules.stands_on_21):
        return (Action.STAND,)
    game = BlackjackGame(rules, Shoe(rules.decks, cards=[]))
    game.turn = Hand(hand.cards, game.sit(rules.min_bet).number, rules.min_bet)
    return game.legal_actions()


def _paid_at_once(rules: Rules, hand: Hand) -> bool:
    """Return whether `hand` is a blackjack that `rules` pay at the deal."""
    return rules.blackjack_bonus and rules.is_blackjack(hand)


def _covers_a_split(rules: Rules, unseen: Ints, pair: Hand, upcard: Card) -> bool:
    """Return whether `unseen` must last through both halves of `pair` and `upcard`'s hand."""
    drawn = 2 * (LIMIT + 10) - pair.hard
    return bool(unseen @ RANK_POINTS > drawn + dealer_showing(rules, upcard.points).most)


def _runs_short(rules: Rules, unseen: Ints, hand: Hand, upcard: Card) -> bool:
    """Return whether some way of playing `hand` against `upcard` needs more cards than `unseen`."""
    room = LIMIT - hand.hard
    if unseen @ RANK_POINTS > room + LIMIT:
        return False
    left = unseen - DRAWS[: FITTING[room]]
    for cards in left[(left >= 0).all(axis=1)]:
        dealer = HANDS.get(
            (upcard.points + cards @ RANK_POINTS, upcard.points == 1 or cards[ACE] > 0)
        )
        if cards.sum() <= 1 or (dealer and rules.dealer_draws(dealer)):
            return True
    return False
