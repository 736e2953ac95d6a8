"""`simulate`: many rounds of the real game, on every core."""

import json
import os
import secrets
import signal
from argparse import ArgumentParser
from collections.abc import Iterator
from functools import partial
from multiprocessing import Pool
from typing import Any

from django.core.management import CommandError
from numpy.random import default_rng
from tqdm import tqdm

from gameplay import Rules
from gameplay.simulation import Player, Results, copy_the_dealer, simulate
from tables.display import wording
from tables.management.engine import EngineCommand, positive

BATCH = 25_000
"""Rounds to a shoe and seed of their own, so that a run is the same on any number of workers."""
MAX_WORKERS = 256


class Command(EngineCommand):
    help = "Play many rounds at a flat bet, and report the player's gain per round."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--rounds", type=positive, default=1_000_000, metavar="N")
        parser.add_argument("--strategy", choices=["dealer", "basic"], default="basic")
        parser.add_argument("--seed", type=int, metavar="N", help="repeats a run")
        parser.add_argument("--workers", type=positive, default=os.cpu_count() or 1, metavar="N")
        parser.add_argument("--json", action="store_true")

    def run(self, rules: Rules, options: dict[str, Any]) -> None:
        player: Player = copy_the_dealer
        if options["strategy"] == "basic":
            from gameplay.odds import basic_strategy

            player = basic_strategy(rules)
        rounds = options["rounds"]
        seed = secrets.randbits(32) if options["seed"] is None else options["seed"]
        results = Results()
        try:
            # With disable=None, the bar shows only on a terminal.
            with tqdm(
                total=rounds, unit=" rounds", unit_scale=True, disable=None, leave=False
            ) as bar:
                for batch in _batches(rules, player, seed, rounds, options["workers"]):
                    results += batch
                    bar.update(batch.nets.total())
        except KeyboardInterrupt:
            if results.nets and not options["json"]:
                self._report(rules, results, seed, options)
            raise CommandError("Stopped before the end.", returncode=130) from None
        self._report(rules, results, seed, options)

    def _report(self, rules: Rules, results: Results, seed: int, options: dict[str, Any]) -> None:
        """Print the `results` of playing by `rules` from `seed`, in the form that `options` ask."""
        figures = results.summary()
        if options["json"]:
            self.stdout.write(json.dumps(figures | {"seed": seed}))
            return
        self.stdout.write(f"{rules.title}: {wording.summary(rules)}")
        self.stdout.write(
            f"Rounds: {figures['rounds']:,} of {options['strategy']} strategy, seed {seed}"
        )
        self.stdout.write(
            f"Gain per round: {figures['ev']:+.3%} of the bet, "
            f"with a standard error of {figures['stderr']:.3%}"
        )
        for rate in ("wins", "ties", "losses", "blackjacks", "busts"):
            self.stdout.write(f"{rate.capitalize():<11}{figures[rate]:7.2%}")


def _batches(
    rules: Rules, player: Player, seed: int, rounds: int, workers: int
) -> Iterator[Results]:
    starts = range(0, rounds, BATCH)
    play = partial(_play, rules, player, seed, rounds)
    workers = min(workers, len(starts), MAX_WORKERS)
    if workers == 1:
        yield from map(play, starts)
        return
    # Ctrl-C is for the parent, which then ends the pool.
    with Pool(workers, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap_unordered(play, starts)


def _play(rules: Rules, player: Player, seed: int, rounds: int, start: int) -> Results:
    rng = default_rng([abs(seed), seed < 0, start])
    return simulate(rules, min(BATCH, rounds - start), rng, player)
