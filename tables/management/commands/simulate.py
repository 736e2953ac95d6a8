"""`simulate`: many rounds, on every core."""

import json
import math
import os
import re
import secrets
from argparse import ArgumentParser, ArgumentTypeError
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from tqdm import tqdm

from gameplay import Rules
from gameplay.counting import COUNTS, HI_LO, parse_count
from gameplay.errors import InvalidNumber
from gameplay.lab import figures
from gameplay.lab.betting import parse_bankroll, play_best_ramp
from gameplay.lab.figures import Estimate, Outlook
from gameplay.lab.index_sets import ALL_INDICES, MAX_LENGTH, NO_INDICES, IndexSet, parse_indices
from gameplay.lab.ramps import Ramp, parse_ramp
from gameplay.lab.setup import Setup
from gameplay.lab.simulator import Simulator
from gameplay.lab.tally import RoundTally
from gameplay.lab.trips import MAX_HOURS, MAX_PACE, trip
from gameplay.numbers import plain, read_number
from gameplay.odds import betting_correlation
from tables.display import wording
from tables.management.engine import EngineCommand, positive, whole

MAX_WORKERS = 256
RATES = ("wins", "ties", "losses", "blackjacks", "busts")
COUNTING_OPTIONS = ("count", "ramp", "indices", "top_indices", "index_list", "best_ramp")
CHART_OPTIONS = (*COUNTING_OPTIONS, "others", "hours")
NEEDS = {
    "best_ramp": "bankroll", "risk": "best_ramp", "spread": "best_ramp", "sit_out": "best_ramp",
    "hours": "bankroll", "pace": "hours",
}  # fmt: skip
CLASHES = (("best_ramp", "ramp"), ("top_indices", "index_list"))
RISK, SPREAD, PACE = 5, 10, 100
ROUNDS = 1_000_000
RAMP_ROUNDS = 100_000_000
"""A ramp that is chosen on few rounds fits their luck, and is riskier than they say."""
TRIP = """
A trip of {hours:,g} h, or {rounds:,} rounds
Broke on the way: {ruin:.1%}
Behind at the end: {behind:.1%}
9 players in 10 end with {low:,.1f} to {high:,.1f} units, and the middle one with {median:,.1f}"""
# With disable=None, the bar shows only on a terminal.
BAR: dict[str, Any] = {"unit": " rounds", "unit_scale": True, "disable": None, "leave": False}


def _between(least: float, most: float, unit: str, text: str) -> float:
    """Read an option that is a number of some `unit`, from `least` to `most`."""
    try:
        number = float(read_number(text, unit))
    except InvalidNumber as error:
        raise ArgumentTypeError(str(error)) from None
    if not least <= number <= most:
        raise ArgumentTypeError(f"{text[:30]!r} is not from {least:,} to {most:,}")
    return number


def _as_option(ramp: Ramp) -> str:
    """Return `ramp` as `--ramp` takes it. With a minus first, it would pass for an option."""
    return f"<{ramp.steps[0][0]}:1 {ramp}" if str(ramp).startswith("-") else str(ramp)


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


class Command(EngineCommand):
    help = "Play many rounds, and report the player's gain and risk."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        add = parser.add_argument
        unset = f"{ROUNDS:,} unless set, or {RAMP_ROUNDS:,} with --best-ramp"
        add("--rounds", type=positive, metavar="N", help=unset)
        add("--strategy", default="basic", help="basic (the default), dealer, or your own FILE.py")
        add("--count", metavar="NAME", help=f"{', '.join(COUNTS)}, or tags from A to T, or by rank")
        add("--ramp", metavar="STEPS", help='the units bet from each count up, as in "2:2 3:4 4:8"')
        add("--indices", action="store_true", help="change plays with the count")
        add("--top-indices", type=positive, metavar="N", help="only the N that are worth most")
        add("--index-list", type=Path, metavar="FILE", help="only the indices that it lists")
        add("--others", type=whole, default=0, metavar="N", help="other players at the table")
        add("--bankroll", metavar="UNITS", help="gives the risk of ruin")
        add("--best-ramp", action="store_true", help="find the ramp that wins most")
        percent, hours = partial(_between, 0.01, 99, "%"), partial(_between, 0.01, MAX_HOURS, "h")
        add("--risk", type=percent, metavar="PERCENT", help=f"of ruin, at most; {RISK} unless set")
        add("--spread", type=positive, metavar="N", help=f"its top bet; {SPREAD} units unless set")
        add("--sit-out", action="store_true", help="it may sit rounds out")
        add("--hours", type=hours, metavar="H", help="gives the prospects of a trip")
        add("--pace", type=positive, metavar="ROUNDS", help=f"in an hour; {PACE} unless set")
        add("--seed", type=whole, metavar="N", help="repeats a run")
        add("--workers", type=positive, default=os.cpu_count() or 1, metavar="N")
        add("--json", action="store_true")

    def run(self, rules: Rules, options: dict[str, Any]) -> None:
        self.rules, self.options = rules, options
        given = {name for name, value in options.items() if value not in (None, False)}
        for name, other in NEEDS.items():
            if name in given and other not in given:
                raise CommandError(f"{_flag(name)} needs {_flag(other)}.")
        for name, other in CLASHES:
            if {name, other} <= given:
                raise CommandError(f"Give {_flag(name)} or {_flag(other)}, but not both.")
        if (options["pace"] or 0) > MAX_PACE:
            raise CommandError(f"--pace is {MAX_PACE:,} rounds an hour at most.")
        self.seed = secrets.randbits(32) if options["seed"] is None else options["seed"]
        self.workers = min(options["workers"], MAX_WORKERS)
        options["rounds"] = options["rounds"] or (RAMP_ROUNDS if options["best_ramp"] else ROUNDS)
        typed = options["bankroll"]
        if re.search(r"\$|dollars", plain(str(typed)).lower()):
            raise CommandError("--bankroll is in units, not money. Divide it by your unit.")
        self.bankroll = None if typed is None else parse_bankroll(str(typed))
        if options["strategy"] in ("basic", "dealer"):
            self._play_chart(self._setup())
        else:
            self._play_file(options["strategy"])

    def _setup(self) -> Setup:
        """Return what the options ask the fast simulator to play."""
        options, chosen = self.options, self._indices()
        if chosen and options["strategy"] != "basic":
            raise CommandError("--indices change the chart's plays, so they need --strategy basic.")
        return Setup(
            self.rules,
            HI_LO if options["count"] is None else parse_count(options["count"]),
            "indices" if chosen else options["strategy"],
            options["others"],
            None if options["ramp"] is None else parse_ramp(options["ramp"]),
            chosen,
        )

    def _indices(self) -> IndexSet:
        """Return the indices that the options name."""
        if top := self.options["top_indices"]:
            return IndexSet("top", top)
        if path := self.options["index_list"]:
            try:
                with path.open(encoding="utf-8-sig") as file:
                    return parse_indices(file.read(MAX_LENGTH + 1))
            except (OSError, UnicodeError) as error:
                raise CommandError(f"{path} cannot be read as UTF-8 text: {error}") from None
        return ALL_INDICES if self.options["indices"] else NO_INDICES

    def _play_chart(self, setup: Setup) -> None:
        """Play `setup`, with the best ramp if that is asked for, and report it."""
        options = self.options
        if options["best_ramp"] and self.bankroll:
            top = min(options["spread"] or SPREAD, self.bankroll)
            risk = (options["risk"] or RISK) / 100
            self._report_chart(
                *play_best_ramp(self._play, setup, top, self.bankroll, risk, options["sit_out"])
            )
        else:
            self._report_chart(setup, self._play(setup))

    def _play(self, setup: Setup) -> RoundTally:
        """Return the tally of `setup`. If it is stopped half-way, report what there is."""
        tally = RoundTally()
        try:
            with tqdm(total=self.options["rounds"], **BAR) as bar:
                simulator = Simulator(setup, self.seed)
                for batch in simulator.batches(self.options["rounds"], self.workers):
                    tally += batch
                    bar.update(batch.rounds)
        except KeyboardInterrupt:
            if tally.rounds and not (self.options["json"] or self.options["best_ramp"]):
                self._report_chart(setup, tally)
            raise CommandError("Stopped before the end.", returncode=130) from None
        return tally

    def _play_file(self, path: str) -> None:
        """Play the strategy in the file at `path` through the engine, and report it."""
        from tables.console.strategy_files import simulate_file

        if not path.lower().endswith(".py"):
            raise CommandError(f"--strategy is basic, dealer or a .py file, not {path[:60]!r}.")
        for name in CHART_OPTIONS:
            if self.options[name]:
                raise CommandError(
                    f"{_flag(name)} is for the built-in strategies. "
                    "A strategy file plays alone, and does its own counting and betting."
                )
        rounds = self.options["rounds"]
        with tqdm(total=rounds, **BAR) as bar:
            results = simulate_file(path, self.rules, rounds, self.seed, self.workers, bar.update)
        summary = results.summary()
        rates = {rate: summary[rate] for rate in RATES}
        self._report(rounds, figures.outlook_of_results(results), rates, {"counts": {}})

    def _report_chart(self, setup: Setup, tally: RoundTally) -> None:
        """Print the `tally` of `setup`, count by count if the options speak of counting."""
        counts = {
            count: {
                "share": at.share.value,
                "share_stderr": at.share.error,
                "ev": at.ev.value,
                "stderr": at.ev.error,
            }
            for count, at in figures.by_count(tally).items()
        }
        options, outlook = self.options, figures.outlook(tally, setup)
        more: dict[str, Any] = {"counts": counts}
        if options["best_ramp"]:
            more["ramp"] = setup.ramp and _as_option(setup.ramp)
        if options["hours"] and self.bankroll:
            rounds = max(round(options["hours"] * (options["pace"] or PACE)), 1)
            more["trip"] = trip(tally, setup, self.bankroll, rounds)._asdict()
        self._report(tally.rounds, outlook, figures.rates(tally), more, setup)
        if options["json"]:
            return
        if options["best_ramp"]:
            self._describe_ramp(setup.ramp, outlook)
        if "trip" in more:
            self.stdout.write(TRIP.format(hours=options["hours"], rounds=rounds, **more["trip"]))
        for one in setup.played.left_out if setup.play == "indices" else ():
            self.stdout.write(f"Left out, since these rules have no such play: {one}")
        if any(map(options.get, COUNTING_OPTIONS)):
            self._describe_counts(setup, tally)

    def _describe_ramp(self, ramp: Ramp | None, outlook: Outlook) -> None:
        """Print the best `ramp`, whose `outlook` has been printed."""
        write, risk = self.stdout.write, self.options["risk"] or RISK
        if ramp is None:
            write("No ramp within the spread wins. The figures are for a flat bet.")
            return
        write(f'Best ramp: --ramp "{_as_option(ramp)}"')
        if outlook.ruin(self.bankroll or 0).value > risk / 100:
            write(f"No ramp keeps within a risk of {risk:g}%. This is the safest.")

    def _describe_counts(self, setup: Setup, tally: RoundTally) -> None:
        """Print the `tally` of `setup`, count by count."""
        write, system = self.stdout.write, setup.count
        correlation = betting_correlation(self.rules, system)
        write(f"\n{system.title} ({system.by_rank}), betting correlation {correlation:.2f}")
        write(f"{'Count':>6}{'Units':>7}{'Share of rounds':>20}{'Gain per stake':>20}")
        usual = figures.usual_counts(tally)
        ends = {min(usual): "<=", max(usual): ">="} if len(usual) > 1 else {}
        for count, (_, share, gain) in usual.items():
            label, units = (
                f"{ends.get(count, '')}{count:+}",
                setup.ramp.units(count) if setup.ramp else 1,
            )
            write(
                f"{label:>6}{units:>7}{share.value:>11.3%} ±{share.error:7.3%}"
                f"{gain.value:>+11.3%} ±{gain.error:7.3%}"
            )

    def _report(
        self,
        rounds: int,
        outlook: Outlook,
        rates: dict[str, float],
        more: dict[str, Any],
        setup: Setup | None = None,
    ) -> None:
        """Print the `outlook` and `rates` of `rounds`, of a `setup` or a file. JSON has `more`."""
        risks = {
            "sd": outlook.sd,
            "n0": outlook.n0,
            "score": outlook.score,
            "ruin": outlook.ruin(self.bankroll) if self.bankroll else None,
        }
        shares = {name: Estimate(p, math.sqrt(p * (1 - p) / rounds)) for name, p in rates.items()}
        if not self.options["json"]:
            self._describe(rounds, outlook, shares, setup)
            return
        report: dict[str, Any] = {
            "rounds": rounds,
            "ev": outlook.ev.value,
            "stderr": outlook.ev.error,
        }
        for name, figure in (shares | risks).items():
            report[name], report[f"{name}_stderr"] = figure or (None, None)
        self.stdout.write(json.dumps(report | {"seed": self.seed} | more))

    def _describe(
        self, rounds: int, outlook: Outlook, shares: dict[str, Estimate], setup: Setup | None
    ) -> None:
        """Print the `outlook` and `shares` of `rounds` in words."""
        write, options = self.stdout.write, self.options
        flat, how = setup and setup.ramp is None, f"{options['strategy']} strategy"
        if setup and setup.play == "indices":
            how = "basic strategy with indices"
            if setup.indices != ALL_INDICES:
                how = f"basic strategy with {len(setup.played.indices)} of the indices"
        write(f"{self.rules.title}: {wording.summary(self.rules)}")
        write(f"Rounds: {rounds:,} of {how}, seed {self.seed}")
        write(
            f"Gain per round: {outlook.ev.value:+.3%} of {'the bet' if flat else 'a unit'}, "
            f"with a standard error of {outlook.ev.error:.3%}"
        )
        for name, (share, error) in shares.items():
            write(f"{name.capitalize():<11}{share:7.2%} ± {error:.4%}")
        write("Standard deviation: {:.4f} ± {:.4f} units a round".format(*outlook.sd))
        if outlook.too_close:
            write("Too close to even to call. More rounds would tell.")
        elif outlook.n0 and outlook.score:
            write("N0: {:,.0f} ± {:,.0f} rounds".format(*outlook.n0))
            write("SCORE: {:.1f} ± {:.1f}".format(*outlook.score))
            if self.bankroll:
                risk, error = outlook.ruin(self.bankroll)
                write(f"Risk of ruin with {self.bankroll:,} units: {risk:.2%} ± {error:.2%}")
        else:
            write("This game loses: in endless play, ruin is certain with any bankroll.")
