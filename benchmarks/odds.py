"""The speed of the odds, their errors, and basic strategy against a long simulation."""

import random
import time
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from benchmarks import odds_errors
from gameplay import Rules, Shoe, TableView
from gameplay.odds import advise, basic_strategy
from gameplay.odds.chart import derive_strategy
from gameplay.odds.dealer import dealer_showing
from gameplay.odds.top import best_gain
from gameplay.sight import Sight
from gameplay.simulation import simulate
from tests.gameplay.odds import histories, recursion

CASINO = Rules()
HOUSE = Rules.named("house", decks=8, hit_soft_17=True, split=True, surrender=True)


def run(quick: bool = False) -> None:
    """Print the results, from smaller samples if `quick`. Times are the processor's."""
    for rules in CASINO, HOUSE:
        against_recursion(rules, 100 if quick else 1500)
    live_shoes(500 if quick else 20_000)
    whole_shoes(3 if quick else 21)
    odds_errors.run(quick)
    campus(100_000 if quick else 10_000_000)


def milliseconds(work: Callable[[], object]) -> float:
    """Return the processor time that `work` takes."""
    start = time.process_time()
    work()
    return 1000 * (time.process_time() - start)


def positions(rules: Rules, seats: int, count: int) -> Iterator[tuple[TableView, Sight]]:
    """Yield `count` decisions in a row, as they come to players of basic strategy."""
    game = histories.open_table(rules, Shoe(rules.decks, random.Random(1)), seats)
    strategy, sight = basic_strategy(rules), Sight.fresh(rules)
    while count > 0:
        histories.deal(game)
        while game.turn and count > 0:
            count -= 1
            yield game.view(game.turn.seat), sight
            game.act(strategy(game), game.turn.seat)
        if not game.turn:
            sight = sight.after(rules, game.log)


def against_recursion(rules: Rules, count: int) -> None:
    """Time `count` decisions both ways. Neither keeps a result from one to the next.

    The recursion has the easier job: it knows nothing of buried cards or the shoe's end.
    """
    advising, recursing = [], []
    for view, sight in positions(rules, 1, count):
        unseen = sight.during(rules, view.log).sight.unseen
        if sum(unseen) < 20:  # The recursion could run out of cards.
            continue
        ranks = [card.points for hand in view.hands if hand.active for card in hand.face_up]
        up = view.dealer.face_up[0].points
        dealer_showing(rules, up)  # Listed once in a process's life, whatever the shoe.
        advising.append(partial(advise, view, sight))
        recursing.append(partial(recursion.solve, rules, unseen, ranks, up, view.actions))
    ours, plain = list(map(milliseconds, advising)), list(map(milliseconds, recursing))
    parts = [
        f"{name} {a:.2f} ms against {b:.1f} ms, {b / a:.0f}x"
        for name, rank in (("median", 50), ("99th", 99))
        for a, b in [(np.percentile(ours, rank), np.percentile(plain, rank))]
    ]
    print(f"advice, {_name(rules)}, {len(ours)} decisions: {'; '.join(parts)}", flush=True)


def live_shoes(count: int) -> None:
    """Time `count` decisions at each of some tables, ends of shoes and splits included."""
    for rules, seats in (Rules(decks=1), 1), (Rules(decks=1), 7), (HOUSE, 1):
        times = [milliseconds(partial(advise, *found)) for found in positions(rules, seats, count)]
        median, high, worst = np.percentile(times, [50, 99, 100])
        print(
            f"advice, {_name(rules)}, {seats} seated: median {median:.2f} ms, "
            f"99th {high:.1f} ms, worst {worst:.0f} ms",
            flush=True,
        )


def whole_shoes(repeats: int) -> None:
    """Time every hand against every upcard, by the median of `repeats`."""
    for rules in CASINO, HOUSE:
        edge, chart = (
            np.median([milliseconds(partial(work, rules)) for _ in range(repeats)])
            for work in (best_gain, derive_strategy)
        )
        print(f"whole shoe, {_name(rules)}: edge {edge:.1f} ms, strategy {chart:.0f} ms")


def campus(rounds: int) -> None:
    """Play `rounds` of Campus by basic strategy, and compare them with its computed value."""
    rules = Rules.named("campus")
    strategy = basic_strategy(rules)
    played = simulate(rules, rounds, np.random.default_rng(1), strategy).summary()
    print(
        f"Campus basic strategy, {rounds:,} rounds: {played['ev']:.5f} against a computed "
        f"{strategy.value:.5f}, {(played['ev'] - strategy.value) / played['stderr']:+.2f} "
        f"standard errors; deviation {played['stderr'] * rounds**0.5:.4f} against "
        f"{strategy.deviation:.4f}"
    )


def _name(rules: Rules) -> str:
    """Return a short name for `rules`."""
    return f"{rules.decks}-deck {rules.title}{' with splits' * rules.split}"


if __name__ == "__main__":
    run()
