"""How far the odds are from the truth, where they are exact and where they say "about"."""

import random
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import combinations, islice
from math import ceil
from typing import Any, NamedTuple

import numpy as np

from gameplay import Action, Hand, Rules, TableView
from gameplay.odds import Advice, advise
from gameplay.odds.advice import weigh
from gameplay.odds.draws import Ints
from gameplay.odds.hand import HandOdds, hand_odds
from gameplay.sight import SAMPLES, Counts, MidRoundSight, Sight, hole_weights, without
from tests.gameplay.odds import brute_force, histories, recursion

SEED = 2027
ROUNDING = 1e-8
PLAYOUTS = 40_000
ONE_DECK = Rules(decks=1)
SPLITS = Rules.named("house", decks=1, split=True)
TABLES = [(Rules(), 1), (Rules(), 7), (ONE_DECK, 7), (Rules.named("house", decks=6, split=True), 1)]


class Miss(NamedTuple):
    """One value beside the truth."""

    error: float
    """How far apart they are."""
    margin: float
    """How far apart the odds said that they could be."""


def run(quick: bool = False) -> None:
    """Print the error of each part of the model, from smaller samples if `quick`."""
    with ProcessPoolExecutor(2) as pool:
        lines = [
            (name, pool.submit(line, ceil(size / 30) if quick else size))
            for name, line, size in samples()
        ]
        for name, line in lines:
            print(f"{name}: {line.result()}", flush=True)


def samples() -> Iterator[tuple[str, Callable[[int], str], int]]:
    """Yield each sample's name, what describes one of any size, and its size. Slow ones lead."""
    for rules, seats, sizes in (SPLITS, 2, range(24, 33)), (ONE_DECK, 3, range(20, 33)):
        name = f"stands at {seats} seats{' that split' * rules.split}, small shoes"
        yield name, partial(errors, stands, rules, seats, sizes), 200
    yield "split, shoe lasts", partial(errors, lasting_splits), 72
    yield "one seat, tiny shoes", partial(errors, tiny_shoes, ONE_DECK, 1, range(12, 25)), 60
    about = partial(errors, partial(tiny_shoes, about=True))
    yield "split, tiny shoes", partial(about, SPLITS, 1, range(14, 19)), 60
    for seats, sizes in (2, range(15, 23)), (3, range(19, 25)):
        yield f"{seats} seats, tiny shoes", partial(about, ONE_DECK, seats, sizes), 6
    for rules, seats in (ONE_DECK, 7), (SPLITS, 5):
        name = f"2-{seats} seats{' that split' * rules.split}, one deck, sampled"
        yield name, partial(errors, full_tables, rules, seats), 48
    for rules, seats in TABLES:
        name = f"{rules.decks}-deck {rules.title}{' with splits' * rules.split}, {seats} seated"
        yield name, partial(how_often, rules, seats), 12_000


def errors(find: Callable[..., Iterator[Miss]], *args: Any) -> str:
    """Return a line on the misses that `find` yields for `args`."""
    gaps, margins = np.array(list(find(*args, random.Random(SEED)))).T
    line = (
        f"{len(gaps)} values, error median {np.median(gaps):.2g}, "
        f"99th {np.percentile(gaps, 99):.2g}, worst {gaps.max():.2g}; "
        f"{(gaps > margins + ROUNDING).sum()} beyond their margin"
    )
    if margins.any():
        line += f", at most {(gaps / (margins + ROUNDING)).max():.0%} of it used"
    return line


def how_often(rules: Rules, seats: int, count: int) -> str:
    """Return a line on how many of `count` decisions by basic strategy come with a margin."""
    found = histories.by_the_chart(rules, random.Random(SEED), seats)
    widest = np.array([max(advise(*pair).margins.values()) for pair in islice(found, count)])
    return (
        f"{(widest > 0).mean():.1%} of {count} decisions have a margin, "
        f"{(widest > 0.01).mean():.1%} one over 0.01"
    )


def tiny_shoes(
    rules: Rules, seats: int, sizes: range, games: int, rng: random.Random, about: bool = False
) -> Iterator[Miss]:
    """Yield the misses against brute force in `games`: all, or only where the odds say `about`."""
    for _ in range(games):
        for view, sight, belief in histories.moments(rules, rng, rng.choice(sizes), 12, seats):
            advice = advise(view, sight)
            if about and not any(advice.margins.values()):
                continue
            truth = brute_force.Solver(view, rng.choice(brute_force.HABITS)).values(belief)
            yield from (miss for miss in _misses(view, advice, truth) if miss.margin or not about)


def _misses(view: TableView, advice: Advice, truth: dict[Action, float]) -> Iterator[Miss]:
    """Yield how far `advice` is from the `truth` in `view`."""
    values, margins = advice.values, advice.margins
    if not view.turn or not view.turn.split:
        yield from (Miss(abs(values[a] - truth[a]), margins[a]) for a in values)
        return
    # The truth is for both hands of a split and the advice for one, so only their gaps compare.
    for a, b in combinations(values, 2):
        yield Miss(abs(values[a] - values[b] - truth[a] + truth[b]), margins[a] + margins[b])


def stands(
    rules: Rules, seats: int, sizes: range, games: int, rng: random.Random
) -> Iterator[Miss]:
    """Yield the misses of stands before other seats play. Brute force reaches further for these."""
    for _ in range(games):
        for view, sight, belief in histories.moments(rules, rng, rng.choice(sizes), 5, seats, 0):
            if view.turn and view.turn.seat < seats and not view.turn.split:
                view = view._replace(actions=(Action.STAND,))
                truth = brute_force.Solver(view, rng.choice(brute_force.HABITS)).values(belief)
                yield from _misses(view, advise(view, sight), truth)


def lasting_splits(pairs: int, rng: random.Random) -> Iterator[Miss]:
    """Yield the misses of splits from 15 to 400 unseen cards, against the best joint play."""
    rules = Rules.named("house", decks=8, split=True)
    full = Sight.fresh(rules).unseen
    for _ in range(pairs):
        cards = [rank for rank, count in enumerate(full, 1) for _ in range(count)]
        rng.shuffle(cards)
        pair, up = rng.randint(1, 10), cards.pop()
        cards.remove(pair)
        cards.remove(pair)
        left = cards[: round(15 * (400 / 15) ** rng.random())]
        while sum(left) < 80:  # Enough for both hands and the dealer.
            left = cards[: len(left) + 1]
        unseen = tuple(left.count(rank) for rank in range(1, 11))
        known = _lasting(rules, unseen, up)
        hand = Hand([SAMPLES[pair - 1]] * 2)
        advice = weigh(rules, known, SAMPLES[up - 1], hand, [Action.SPLIT])
        error = joint_split(rules, unseen, pair, up) - advice.values[Action.SPLIT]
        yield Miss(abs(error), advice.margins[Action.SPLIT])


def _lasting(rules: Rules, unseen: Counts, up: int) -> MidRoundSight:
    """Return a known of `unseen` cards with no hopper behind them, under the upcard `up`."""
    gone = without(Sight.fresh(rules).unseen, unseen)
    return MidRoundSight(Sight(unseen, sum(unseen) - 1), hole_weights(rules, SAMPLES[up - 1]), gone)


def joint_split(rules: Rules, unseen: Counts, pair: int, up: int) -> float:
    """Return the gain of a split when each hand is played with the other's cards in mind.

    The second hand's draws leave the first hand's chances as they are, so the two add up.
    """
    half, hole = SAMPLES[pair - 1], hole_weights(rules, SAMPLES[up - 1])

    def odds(left: Counts, hand: Hand) -> HandOdds:
        """Return the odds of `hand` alone, with the cards `left`."""
        return hand_odds(rules, _lasting(rules, left, up), up, hand)

    def draw(left: Counts) -> float:
        """Return the joint gain if the first hand takes one of the cards `left`."""
        holes = float(np.dot(left, hole))
        chances = [n * (1 - w / holes) / (sum(left) - 1) for n, w in zip(left, hole, strict=True)]
        return sum(p * best(recursion.without(left, r)) for r, p in enumerate(chances, 1) if p > 0)

    @cache
    def best(left: Counts) -> float:
        """Return the joint gain once the first hand has drawn down to the cards `left`."""
        drawn = zip(SAMPLES, unseen, left, strict=True)
        first = Hand([half, *(card for card, was, now in drawn for _ in range(was - now))])
        second = odds(left, Hand([half]))
        if first.bust:
            return second.hit - 1
        own = odds(left, first)
        if pair == 1:
            return own.stand + second.one_card
        # A hit that gives away this much cannot be made up for by what the card tells.
        if first.total == 21 or own.hit < own.stand - 0.25:
            return own.stand + second.hit
        return max(own.stand + second.hit, draw(left))

    return draw(unseen)


def full_tables(rules: Rules, seats: int, games: int, rng: random.Random) -> Iterator[Miss]:
    """Yield the misses of stands and doubles at one-deck tables, less five standard errors."""
    generator = np.random.default_rng(rng.getrandbits(32))
    for game in range(games):
        for view, sight, belief in histories.moments(rules, rng, 52, 8, 2 + game % (seats - 1), 0):
            advice = advise(view, sight)
            if not advice.margins[Action.STAND] or (view.turn and view.turn.split):
                continue
            habit = rng.choice(brute_force.HABITS)
            for action in Action.STAND, Action.DOUBLE:
                if action in advice.values:
                    gains = play_out(view, belief, habit, action is Action.DOUBLE, generator)
                    error = abs(gains.mean() - advice.values[action])
                    noise = 5 * gains.std() / len(gains) ** 0.5
                    yield Miss(max(error - noise, 0), advice.margins[action])


def play_out(
    view: TableView,
    belief: dict[Any, float],
    habit: Callable[[int, bool, int], bool],
    double: bool,
    generator: np.random.Generator,
) -> Ints:
    """Return the gains of many stands, or doubles, in `view`, with cards laid out by `belief`."""
    layouts = []
    shares = generator.multinomial(PLAYOUTS, list(belief.values()))
    for (hole, *piles), share in zip(belief, shares, strict=True):
        parts = [np.tile(np.repeat(np.arange(1, 11), pile), (share, 1)) for pile in piles]
        shuffled = [generator.permuted(part, axis=1) for part in parts]
        layouts.append(np.hstack([np.full((share, 1), hole), *shuffled]))
    cards, rows = np.vstack(layouts), np.arange(PLAYOUTS)
    dealt, up = np.ones(PLAYOUTS, np.intp), view.dealer.face_up[0].points

    def play(hard: Any, ace: Any, hits: Callable[[int, bool], bool]) -> Ints:
        """Return the totals that a hand comes to, drawing for as long as it `hits`."""
        table = np.array([[hits(points, soft) for soft in (False, True)] for points in range(32)])
        hard, ace = hard + 0 * rows, ace + 0 * rows
        while (drawing := table[hard, ace]).any():
            card = cards[rows, dealt] * drawing
            hard, ace = hard + card, ace | (card == 1)
            dealt[:] += drawing
        return np.asarray(hard + 10 * (ace & (hard <= 11)))

    start, ace = brute_force.held(view.turn)
    mine = play(start, ace, lambda hard, _: double and hard == start)
    for hand in brute_force.later_hands(view):
        play(*hand, lambda hard, ace: habit(hard, ace, up))
    dealer = play(
        up + cards[:, 0],
        (cards[:, 0] == 1) | (up == 1),
        lambda hard, ace: not recursion.dealer_stands(view.rules, hard, ace),
    )
    return (1 + double) * np.where(mine > 21, -1, np.where(dealer > 21, 1, np.sign(mine - dealer)))
