"""The speed of the odds, and basic strategy against a long simulation."""

import random
import tracemalloc
from collections.abc import Callable
from functools import partial

import numpy as np

from benchmarks.measure import processor_seconds
from gameplay import Hand, Rules, Shoe
from gameplay.counting import HI_LO
from gameplay.lab.figures import outlook
from gameplay.lab.setup import Setup
from gameplay.lab.simulator import simulate
from gameplay.odds import advise, basic_strategy, evaluate
from gameplay.odds.chart import derive_strategy
from gameplay.odds.dealer import Dealer, dealer_rule, dealer_showing
from gameplay.odds.deals import best_gain
from gameplay.odds.index_plays import derive_indices
from tests.gameplay.odds import histories, recursion

SEED = 2027
CASINO = Rules()
CAMPUS = Rules.named("campus")
HOUSE = Rules.named("house", decks=8, hit_soft_17=True, split=True, surrender=True)


def run(quick: bool = False) -> None:
    """Print the results, from smaller samples if `quick`. Times are the processor's."""
    for rules in CASINO, Rules(decks=1), CAMPUS, HOUSE:
        against_recursion(rules, 10 if quick else 200)
    every_table(1 if quick else 3)
    whole_shoes(1 if quick else 5)
    campus(10_000_000)


def milliseconds(work: Callable[[], object]) -> float:
    """Return the processor time that `work` takes."""
    return 1000 * processor_seconds(work)


def megabytes(work: Callable[[], object]) -> float:
    """Return the most memory that `work` holds at once."""
    tracemalloc.start()
    work()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def against_recursion(rules: Rules, count: int) -> None:
    """Time `count` decisions in a row both ways. Neither keeps a result from one to the next.

    The recursion has the easier job: it is handed the unseen cards, and knows nothing of buried
    cards or the shoe's end.
    """
    advising, recursing = [], []
    for view, sight in histories.by_the_chart(rules, random.Random(SEED)):
        unseen = sight.during(rules, view.log).sight.unseen
        if sum(unseen) < 20:  # The recursion could run out of cards.
            continue
        ranks = [card.points for card in view.turn.face_up]
        up = view.dealer.face_up[0].points
        dealer_showing(rules, up)  # Listed once in a process's life, whatever the shoe.
        advising.append(partial(advise, view, sight))
        recursing.append(partial(recursion.solve, rules, unseen, ranks, up, view.actions))
        if len(advising) == count:
            break
    ours = np.percentile(list(map(milliseconds, advising)), [50, 99])
    plain = np.percentile(list(map(milliseconds, recursing)), [50, 99])
    parts = [
        f"{name} {a:.2f} ms against {b:.1f} ms, {b / a:.0f}x"
        for name, a, b in zip(["median", "99th"], ours, plain, strict=True)
    ]
    print(f"advice, {_name(rules)}, {count} decisions: {'; '.join(parts)}", flush=True)


def every_table(shoes: int) -> None:
    """Time the advice through about so many `shoes` of random play at every size of table."""
    rng, times = random.Random(SEED), []
    for rules, seats in histories.every_table():
        game = histories.open_table(rules, Shoe(rules.decks, rng), seats)
        rounds = shoes * rules.cards // (3 * seats + 2)
        for view, sight in histories.decisions(game, rng, rounds):
            times.append(milliseconds(partial(advise, view, sight)))
    median, high, worst = np.percentile(times, [50, 99, 100])
    print(
        f"advice, random play of every game, {len(times):,} decisions: median {median:.2f} ms, "
        f"99th {high:.1f} ms, worst {worst:.0f} ms",
        flush=True,
    )


def whole_shoes(repeats: int) -> None:
    """Time every hand against every upcard, and the calculator's hardest hand."""
    jobs = {
        "listing the dealer's hands, once a process": partial(Dealer, dealer_rule(CASINO), Hand()),
        f"calculator, {_name(HOUSE)}, A A against 2": partial(evaluate, HOUSE, "A A", "2"),
    }
    for rules in CASINO, HOUSE:
        jobs[f"house edge, {_name(rules)}"] = partial(best_gain, rules)
        jobs[f"basic strategy, {_name(rules)}"] = partial(derive_strategy, rules)
        jobs[f"Hi-Lo indices, {_name(rules)}"] = partial(derive_indices, rules, HI_LO)
    for name, work in jobs.items():
        median = np.median([milliseconds(work) for _ in range(repeats)])
        print(f"{name}: {median:.1f} ms, {megabytes(work):.0f} MB", flush=True)


def campus(rounds: int) -> None:
    """Play `rounds` of Campus by basic strategy, and compare them with its computed value."""
    strategy = basic_strategy(CAMPUS)
    played = outlook(simulate(Setup(CAMPUS), rounds, SEED), Setup(CAMPUS)).ev
    errors = (played.value - strategy.value) / played.error
    print(
        f"Campus basic strategy, {rounds:,} rounds: {played.value:.5f} against a computed "
        f"{strategy.value:.5f}, {errors:+.2f} standard errors "
        f"({'within' if abs(errors) <= 3 else 'NOT within'} three)"
    )


def _name(rules: Rules) -> str:
    """Return a short name for `rules`."""
    return f"{rules.decks}-deck {rules.title}{' with splits' * rules.split}"
