"""The true odds, by following every way that the hidden cards can lie.

A *world* is the hole card, the shoe and the hopper, the last two as counts. A *belief* gives
each world's chance. Nothing here knows of sights, weights or conventions: both hands of a split
are played for their joint gain, and other seats really draw.
"""

from collections import defaultdict
from functools import cache, lru_cache

from gameplay import Action
from gameplay.log import FACE_DOWN, Dealt, TurnedOver
from tests.gameplay.odds.recursion import BUST, dealer_stands, gain, total, without
from tests.support.games import turned_over

EMPTY = (0,) * 10


def counts_of(cards):
    """Return the counts of the ranks of `cards`."""
    points = [card.points for card in cards]
    return tuple(map(points.count, range(1, 11)))


def together(some, others):
    """Return two counts added up."""
    return tuple(a + b for a, b in zip(some, others, strict=True))


@lru_cache(maxsize=4096)
def deal_one(shoe, hopper):
    """Return each rank that can come next, its chance, and the shoe and hopper after it."""
    cards = sum(shoe)
    if cards == 1:
        return [(shoe.index(1) + 1, 1.0, hopper, EMPTY)]
    return [(rank, n / cards, without(shoe, rank), hopper) for rank, n in enumerate(shoe, 1) if n]


def by_next_card(belief):
    """Return, for each rank, the worlds after it is dealt. Their chances add up to the rank's."""
    after = defaultdict(lambda: defaultdict(float))
    for (hole, shoe, hopper), weight in belief.items():
        for rank, chance, left, used in deal_one(shoe, hopper):
            after[rank][hole, left, used] += weight * chance
    return after


def scaled(belief):
    """Return `belief` with its chances adding up to one."""
    whole = sum(belief.values())
    return {world: weight / whole for world, weight in belief.items()}


def watch(belief, log):
    """Return `belief` after the events of `log`, in a game with a check and no cut card."""
    up = None
    for event in log:
        if event == FACE_DOWN:
            belief = {
                (rank, shoe, hopper): weight
                for rank, worlds in by_next_card(belief).items()
                for (_, shoe, hopper), weight in worlds.items()
            }
        elif isinstance(event, TurnedOver):
            belief = {world: p for world, p in belief.items() if world[0] == event.card.points}
        elif isinstance(event, Dealt):
            belief = by_next_card(belief)[event.card.points]
            up = up or (event.seat == 0 and event.card.points)
    if not turned_over(log):
        belief = {world: p for world, p in belief.items() if {world[0], up} != {1, 10}}
    return scaled(belief)


def clear_table(belief, log):
    """Return `belief` once the cards of the finished round in `log` are in the hopper."""
    shown = counts_of([e.card for e in log if isinstance(e, Dealt | TurnedOver) and e.card])
    turned = turned_over(log)
    after = defaultdict(float)
    for (hole, shoe, hopper), weight in belief.items():
        hidden = tuple(int(rank == hole and not turned) for rank in range(1, 11))
        after[None, shoe, together(together(hopper, shown), hidden)] += weight
    return after


def held(hand):
    """Return the hard total of a hand on the table, and whether it has an ace."""
    ranks = [card.points for card in hand.face_up]
    return sum(ranks), 1 in ranks


def later_hands(view):
    """Return the hands that other seats have yet to play, who split any pair but aces."""
    hands = []
    for hand in view.hands:
        if hand.seat > view.turn.seat and hand.outcome is None:
            first, second = (card.points for card in hand.face_up)
            splits = view.rules.split and first == second != 1
            hands += [(first, False)] * 2 if splits else [held(hand)]
    return tuple(hands)


class Solver:
    """The true values of the decision in one view."""

    def __init__(self, view, others_hit):
        """Solve `view`, where later seats hit whenever `others_hit(hard, ace, upcard)`."""
        self.view, self.rules, self.others_hit = view, view.rules, others_hit
        self.up = view.dealer.face_up[0].points
        self.later = later_hands(view)
        self.ends, self.gain_in = cache(self.ends), cache(self.gain_in)
        self.known = {}

    def values(self, belief):
        """Return the gain of all of the seat's hands that are in play, for each action."""
        view = self.view
        twins = [h for h in view.hands_of(view.turn.seat) if not h.active and not h.outcome]
        done = tuple(h.total for h in twins if len(h.cards) > 1)
        second = next((held(h)[0] for h in twins if len(h.cards) == 1), None)
        hand, pair = held(view.turn), view.turn.face_up[0].points

        def one_card(belief, hand):
            return self.settle(belief, (total(*hand),))

        worth = {
            Action.STAND: lambda: self.stop(belief, hand, done, second),
            Action.HIT: lambda: self.draw(belief, hand, self.best, done, second),
            Action.DOUBLE: lambda: 2 * self.draw(belief, hand, one_card),
            Action.SPLIT: lambda: self.start_half(belief, pair, (), pair),
            Action.SURRENDER: lambda: -0.5,
        }
        return {action: worth[action]() for action in view.actions}

    def bust_chances(self, belief):
        """Return the chance that the next card busts the hand, and that the dealer busts."""
        return (
            self.draw(belief, held(self.view.turn), lambda _, hand: hand[0] > 21),
            sum(p * self.ends_of(world).get(BUST, 0) for world, p in belief.items()),
        )

    def draw(self, belief, hand, then, *rest):
        """Return the mean of `then` over the next card to `hand`."""
        return sum(
            sum(worlds.values())
            * then(scaled(worlds), (hand[0] + rank, hand[1] or rank == 1), *rest)
            for rank, worlds in by_next_card(belief).items()
        )

    def start_half(self, belief, rank, done, second):
        """Return the gain once a split card of `rank` gets its second card."""
        then = self.stop if rank == 1 else self.best
        return self.draw(belief, (rank, rank == 1), then, done, second)

    def best(self, belief, hand, done, second):
        """Return the gain with best play of `hand`, after `done` and before any `second` half."""
        key = frozenset((w, round(p, 13)) for w, p in belief.items()), hand, done, second
        if key not in self.known:
            value = self.stop(belief, hand, done, second)
            if hand[0] <= 21 and not (total(*hand) == 21 and self.rules.stands_on_21):
                value = max(value, self.draw(belief, hand, self.best, done, second))
            self.known[key] = value
        return self.known[key]

    def stop(self, belief, hand, done, second):
        """Return the gain once `hand` stands or has bust."""
        done = (*done, min(total(*hand), BUST))
        return self.start_half(belief, second, done, None) if second else self.settle(belief, done)

    def settle(self, belief, totals):
        """Return the gain of the finished `totals`, once everybody else has played."""
        if min(totals) > 21:
            return -len(totals)
        return sum(p * self.gain_in(world, mine) for world, p in belief.items() for mine in totals)

    def gain_in(self, world, mine):
        """Return the gain of the finished total `mine` in `world`."""
        return sum(chance * gain(mine, end) for end, chance in self.ends_of(world).items())

    def ends_of(self, world):
        """Return the chance of each final total of the dealer's in `world`."""
        hole, shoe, hopper = world
        return self.ends((*self.later, (self.up + hole, 1 in (self.up, hole))), shoe, hopper)

    def ends(self, hands, shoe, hopper):
        """Return the chance of each final total of the last of `hands`, which is the dealer's."""
        (hard, ace), *rest = hands
        if rest and not self.others_hit(hard, ace, self.up):
            return self.ends(tuple(rest), shoe, hopper)
        if not rest and dealer_stands(self.rules, hard, ace):
            return {min(total(hard, ace), BUST): 1.0}
        ends = defaultdict(float)
        for rank, chance, *cards in deal_one(shoe, hopper):
            for end, later in self.ends(((hard + rank, ace or rank == 1), *rest), *cards).items():
                ends[end] += chance * later
        return ends


def like_the_dealer(hard, ace, up):
    """Hit below 17."""
    return total(hard, ace) < 17


def by_the_book(hard, ace, up):
    """Hit much as basic strategy does."""
    if total(hard, ace) != hard:
        return total(hard, ace) < (19 if up in (9, 10, 1) else 18)
    return hard < (12 if 4 <= up <= 6 else 13 if up in (2, 3) else 17)


def never_bust(hard, ace, up):
    """Hit only when no card can bust the hand."""
    return total(hard, ace) < 12


HABITS = (by_the_book, like_the_dealer, never_bust)
"""Ways in which other seats may play."""
