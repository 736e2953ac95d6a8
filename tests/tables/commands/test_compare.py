"""Strategy files, as a class would hand them in."""

import csv
import json
import multiprocessing
import re
import statistics
from itertools import islice
from pathlib import Path

import pytest
from django.core.management import CommandError

from gameplay import Rules
from gameplay.duplicate import DuplicateShoe, duplicate_rules
from gameplay.simulation import Results, copy_the_dealer, play
from gameplay.strategies import basic
from tables.common.refusals import Refused
from tables.console import strategy_files
from tables.console.names import names_of
from tables.console.strategy_files import run_jobs, simulate_file
from tables.console.strategy_worker import Job
from tests.support.cases import ROOT
from tests.tables.commands.test_engine_commands import run

BASIC = "from gameplay.strategies import basic as decide\n"
DEALER = "from gameplay.strategies import copy_the_dealer as decide\n"
RANDOM = "import random\ndef decide(view):\n    print('hm')\n    return random.choice(view.actions)"
BROKEN = {
    "crash": ("def decide(view):\n    x = 0\n    return 1 / x", "ZeroDivisionError at line 3"),
    "syntax": ("\ndef decide(view)\n", "SyntaxError at line 2"),
    "illegal": (
        "def decide(view):\n    if view.turn.total < 12:\n        return 'hit'\n    return 'split'",
        "IllegalMove at line 4: decide(view) returned 'split'. You cannot split now.",
    ),
    "silent": ("def decide(view):\n    pass", "at line 2: decide(view) returned None. Is a return"),
    "truthful": ("def decide(view):\n    return True", "returned True. That is not a decision."),
    "peeks": ("def decide(view):\n    return view.shoe", "AttributeError at line 2"),
    "exits": ("import sys\nsys.exit(3)", "SystemExit at line 2: 3"),
    "asks": ("def decide(view):\n    return input()", "EOFError at line 2"),
    "dies": ("import os\nos._exit(1)", "Crash: its process ended"),
    "deep": ("def decide(view):\n    return decide(view)", "RecursionError at line 2"),
    "spent": ("def decide(view):\n    return next(iter([]))", "StopIteration at line 2"),
    "noisy": ("raise ValueError('a\\nb\\x1b[2J' * 999)", "ValueError at line 1: a b [2J"),
    "unasked": ("\ndef decide():\n    return 'hit'", "TypeError at line 2"),
    "empty": ("", "no function decide(view)"),
    "missing": (None, "cannot be read. No such file"),
}


@pytest.fixture
def write(tmp_path):
    def write(**sources):
        for name, source in sources.items():
            if source is not None:
                (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
                (tmp_path / f"{name}.py").write_text(source, encoding="utf-8")
        return [tmp_path / f"{name}.py" for name in sources]

    return write


def compared(*args):
    return {row["name"]: row for row in json.loads(run("compare", *args, "--json"))}


def test_files_are_ranked_with_the_error_of_their_gap_to_basic_strategy(write):
    files = write(dealer=DEALER, book=BASIC, windows="\ufeff# é\r\n" + BASIC)
    rows = compared(*files, "--rounds=1,000", "--seed=7")
    assert [(name, row["rank"]) for name, row in rows.items()] == [
        ("book", 1),
        ("windows", 1),
        ("dealer", 3),
    ]
    assert (rows["book"]["gap"], rows["book"]["stderr"], rows["book"]["error"]) == (0, 0, None)
    book, dealer = (
        list(islice(play(duplicate_rules(Rules()), DuplicateShoe(4, "7"), Results(), how), 1000))
        for how in (basic, copy_the_dealer)
    )
    gaps = [(theirs - ours) / 2 for ours, theirs in zip(book, dealer, strict=True)]
    assert rows["dealer"]["ev"] == pytest.approx(statistics.mean(dealer) / 2)
    assert rows["dealer"]["gap"] == pytest.approx(statistics.mean(gaps))
    assert rows["dealer"]["stderr"] == pytest.approx(statistics.stdev(gaps) / 1000**0.5)


def test_a_broken_file_gets_its_error_and_line_and_spoils_no_other(write):
    vandal = "from gameplay import Rules\nRules.payout = lambda *_: 0\n" + BASIC
    files = write(**{name: case[0] for name, case in BROKEN.items()}, vandal=vandal, book=BASIC)
    rows = compared(*files, "--rounds=50", "--seed=1")
    for name, (_, error) in BROKEN.items():
        assert error in rows[name]["error"]
        assert rows[name]["ev"] is rows[name]["rank"] is None
        assert len(rows[name]["error"]) <= 300
    assert (next(iter(rows)), rows["book"]["gap"]) == ("book", 0)
    assert multiprocessing.active_children() == []


def test_a_file_that_hangs_or_crawls_is_stopped_at_its_line(write):
    files = write(
        waits="import time\ndef decide(view):\n    time.sleep(600)",
        loading="import time\n\ntime.sleep(600)",
        crawls="import time\ndef decide(view):\n    time.sleep(0.2); return 'stand'",
    )
    jobs = [Job(file, Rules(), 1000, "1", False, patience=1) for file in files]
    errors = [report.error for _, report in run_jobs(jobs, 3)]
    assert [error.partition(":")[0] for error in errors] == ["Timeout at line 3"] * 3


@pytest.mark.slow
def test_a_seed_repeats_a_run_and_prints_stay_out_of_it(write, capfd):
    one, two, other = (
        compared(*write(coin=RANDOM), "--rounds=200", "--seed", seed, "--workers", workers)
        for seed, workers in ((1, 1), (1, 2), (2, 2))
    )
    assert one == two != other
    assert capfd.readouterr() == ("", "")


@pytest.mark.slow
def test_counting_changes_the_bets_only_where_shoes_last(write):
    files = [*write(book=BASIC), *sorted((ROOT / "examples").glob("*.py"))]
    fresh = compared(*files, "--rounds=300", "--seed=1")
    lasting = compared(*files, "--rounds=1000", "--seed=1", "--lasting")
    assert [row["error"] for row in [*fresh.values(), *lasting.values()]] == [None] * 6
    assert fresh["hi_lo"]["mean_bet"] == 2 < lasting["hi_lo"]["mean_bet"]
    assert lasting["book"]["stderr"] == 0 < lasting["never_bust"]["stderr"]


@pytest.mark.slow
def test_bets_are_flat_unless_shoes_last(write):
    bets = {"never": "return 0", "high": "return 100", "greedy": "return 500", "silent": "pass"}
    files = write(**{name: f"{BASIC}def bet(view):\n    {line}" for name, line in bets.items()})
    flat = compared(*files, "--rounds=50", "--seed=1").values()
    assert [(row["rank"], row["gap"], row["mean_bet"]) for row in flat] == [(1, 0, 2)] * 4
    rows = compared(*files, "--rounds=50", "--seed=1", "--lasting")
    assert (rows["high"]["rank"], rows["high"]["mean_bet"] >= 100) == (1, True)
    assert (rows["never"]["rank"], rows["never"]["error"][:22]) == (None, "It sat out every round")
    assert "IllegalBet at line 3: bet(view) returned 500" in rows["greedy"]["error"]
    assert "bet(view) returned None. Is a return missing?" in rows["silent"]["error"]


@pytest.mark.parametrize(
    "names",
    [
        {"mine.py": "mine", "examples/never_bust.py": "never_bust", "./mine.py": "mine"},
        {"in/ada/a.py": "ada/a", "in/bo/a.py": "bo/a", "in/cy/src/b.py": "cy/src/b"},
        {
            "in/Ada King_41_assignsubmission_file_/strategy.py": "Ada King",
            "in/Zoë O'Neil_42_assignsubmission_file/src/strategy.py": "Zoë O'Neil",
            "in/Cy Young_43_assignsubmission_file_strategy.py": "Cy Young",
            "in/Di Wu_44_assignsubmission_file/one.py": "Di Wu/one",
            "in/Di Wu_44_assignsubmission_file/two.py": "Di Wu/two",
            "in/Li Na_45_assignsubmission_file/a.py": "Li Na_45_assignsubmission_file/a",
            "in/Li Na_46_assignsubmission_file/a.py": "Li Na_46_assignsubmission_file/a",
        },
        {"kingada_4101_998877_mine.py": "kingada", "wudi_LATE_4102_998878_mine-1.py": "wudi"},
        {"Week_2 lab_0012345_attempt_2030-06-01-17-00-00_my_plan.py": "0012345"},
    ],
    ids=["plain", "folders", "Moodle", "Canvas", "Blackboard"],
)
def test_a_row_says_whose_file_it_is(names):
    assert names_of([Path(file) for file in names]) == list(names.values())


def test_a_students_own_modules_come_first_and_reach_nobody_else(write):
    uses_own = "import tables, statistics\nfrom json.plays import HIT\n" + (
        "def decide(view):\n    from random import choice\n    return choice(tables.MOVES)"
    )
    ada, *_ = write(
        **{
            "ada/mine": uses_own,
            "ada/tables": "from statistics import STAND\nMOVES = [STAND]",
            "ada/statistics": "import fractions\nSTAND = 'stand'",
            "ada/json/__init__": "",
            "ada/json/plays": "HIT = 'hit'",
            "ada/gameplay": "1/0",
        }
    )
    classmates = write(random=RANDOM, coin=RANDOM, stands="decide = lambda view: 'stand'")
    rows = compared(ada, *classmates, "--rounds=50", "--seed=1")
    assert [row["error"] for row in rows.values()] == [None] * 4
    assert rows["mine"]["ev"] == rows["stands"]["ev"] != rows["coin"]["ev"] == rows["random"]["ev"]


def test_a_students_number_stays_text_in_the_spreadsheet(write, tmp_path):
    files = write(**dict.fromkeys(["0012345", "1e5", "March 3", "ada"], DEALER))
    run("compare", *files, "--rounds=1", "--csv", tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as sheet:
        rows = list(csv.DictReader(sheet))
    assert [row["name"] for row in rows] == ["'0012345", "'1e5", "'March 3", "ada"]
    assert [Path(row["file"]) for row in rows] == files


def test_the_table_and_the_spreadsheet(write, tmp_path):
    files = write(**{"=1+1": DEALER, "oops": "1/0"})
    said = run("compare", *files, "--rounds=1", "--seed=1", "--csv", tmp_path / "out.csv")
    assert "seed 1" in said and "oops      ZeroDivisionError at line 1" in said
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as sheet:
        first, second = csv.DictReader(sheet)
    assert (first["name"], first["rank"], float(first["mean_bet"])) == ("'=1+1", "1", 2)
    assert (second["ev"], second["error"][:17]) == ("", "ZeroDivisionError")


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("--csv=mine.py", "would write over mine.py"),
        ("--csv=" + "x" * 300, "cannot be written. (File name too long|No such file|Invalid)"),
        ("--rounds=" + "9" * 30, "too large"),
        ("--patience=9999", "at most 3600"),
    ],
)
def test_a_wrong_option_is_refused_before_any_file_runs(option, cause):
    with pytest.raises(CommandError, match=cause):
        run("compare", "any.py", option)


@pytest.mark.slow
def test_one_file_is_simulated_alike_on_any_number_of_workers(write, monkeypatch):
    monkeypatch.setattr(strategy_files, "BATCH", 100)
    good, bad = write(good=BASIC, bad="1/0")
    done = []
    one, two = (simulate_file(good, Rules(), 250, 1, n, done.append) for n in (1, 2))
    assert (one, one.nets.total(), sum(done)) == (two, 250, 500)
    with pytest.raises(Refused, match=r"bad\.py: ZeroDivisionError at line 1"):
        simulate_file(bad, Rules(), 10**12, 1, 2)
    assert multiprocessing.active_children() == []


@pytest.mark.slow
def test_the_strategies_in_the_handout_run(write):
    page = (ROOT / "docs/strategies.md").read_text(encoding="utf-8")
    sources = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    rows = compared(*write(**{f"s{n}": text for n, text in enumerate(sources)}), "--rounds=100")
    assert [row["error"] for row in rows.values()] == [None] * 3
