import io
import json
import math
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest
from django.core.management import CommandError, call_command

from tables.management.commands import simulate as command
from tests.support.cases import ROOT

HOUSE = ["--game=house", "--decks=6", "--split", "--surrender", "--cut-card=75", "--seed=1"]
COUNTING = [*HOUSE, "--count=Hi-Lo", "--ramp=+2:4, +3:16", "--rounds=4,000,000"]
RELEASED = {"rounds", "ev", "stderr", "wins", "ties", "losses", "blackjacks", "busts", "seed"}


def simulate(*args):
    call_command("simulate", *map(str, args), stdout=(out := io.StringIO()))
    return json.loads(out.getvalue()) if "--json" in args else out.getvalue()


@pytest.mark.parametrize("game", [HOUSE, ["--seed=1"], [*HOUSE, "--count=ko", "--spread=2"]])
def test_the_best_ramp_gives_the_same_figures_when_it_is_asked_for(game):
    asked = ["--bankroll=300", "--rounds=4000000", "--json"]
    best = simulate(*game, *asked, "--best-ramp", "--sit-out", "--risk=10%")
    again = simulate(*(o for o in game if "spread" not in o), *asked, "--ramp", best["ramp"])
    assert best == again | {"ramp": best["ramp"]}
    assert best["ev"] > 0 and best["ruin"] <= 0.1


@pytest.mark.slow
def test_a_spread_that_cannot_win_has_no_best_ramp():
    asked = [*HOUSE, "--best-ramp", "--bankroll=300", "--spread=1", "--rounds=4000000"]
    assert simulate(*asked, "--json")["ramp"] is None
    assert "No ramp within the spread wins" in simulate(*asked)


def test_a_trip_is_its_hours_times_its_pace():
    trip = simulate(*COUNTING, "--bankroll=100", "--hours=4", "--json")["trip"]
    assert list(trip) == ["ruin", "behind", "low", "median", "high"]
    assert trip["low"] == 0 < trip["ruin"] < trip["behind"] < 1 < trip["median"] < trip["high"]
    slower = [*COUNTING, "--bankroll=100", "--hours=8", "--pace=50"]
    assert simulate(*slower, "--json")["trip"] == trip
    assert f"Broke on the way: {trip['ruin']:.1%}" in simulate(*slower)


def test_only_the_indices_asked_for_are_played(tmp_path):
    (listed := tmp_path / "mine.txt").write_text("16 v 10: 0\n", encoding="utf-8-sig")
    sets = [], ["--top-indices=1"], [f"--index-list={listed}"], ["--indices"]
    none, top, own, every = (simulate("--seed=1", "--json", *one)["ev"] for one in sets)
    assert top == own and len({none, top, every}) == 3


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--best-ramp"], "--best-ramp needs --bankroll"),
        (["--hours=4"], "--hours needs --bankroll"),
        (["--sit-out"], "--sit-out needs --best-ramp"),
        (["--best-ramp", "--bankroll=9", "--ramp="], "not both"),
        (["--risk=100"], "not from 0.01 to 99"),
        (["--top-indices=3", "--strategy=dealer"], "--strategy basic"),
        (["--index-list=no-such-file"], "cannot be read"),
    ],
)
def test_options_that_do_not_go_together_are_refused(options, cause):
    with pytest.raises(CommandError, match=cause):
        simulate(*options)


def test_the_best_ramp_is_chosen_on_more_rounds_unless_they_are_given(monkeypatch):
    monkeypatch.setattr(command, "RAMP_ROUNDS", 2_000_000)
    asked = [*HOUSE, "--bankroll=300", "--json"]
    runs = ([], ["--best-ramp"], ["--best-ramp", "--rounds=500000"])
    assert [simulate(*asked, *more)["rounds"] for more in runs] == [1_000_000, 2_000_000, 500_000]


def test_a_ramps_figures_follow_from_its_counts():
    run = simulate(*COUNTING, "--bankroll=1,000", "--json")
    assert set(run) > RELEASED
    units = {count: 16 if int(count) >= 3 else 4 if count == "2" else 1 for count in run["counts"]}
    assert "-2" in units
    assert run["ev"] == pytest.approx(
        sum(units[count] * at["share"] * at["ev"] for count, at in run["counts"].items())
    )
    ratio = run["ev"] / run["sd"]
    assert (run["n0"], run["score"]) == pytest.approx((ratio**-2, 1e6 * ratio**2))
    assert run["ruin"] == pytest.approx(math.exp(-2000 * ratio / run["sd"]))
    assert run["wins"] + run["ties"] + run["losses"] == pytest.approx(1)
    assert all(run[f"{name}_stderr"] > 0 for name in ("sd", "n0", "score", "ruin", "busts"))


def test_a_counted_run_reports_in_words():
    said = simulate(*COUNTING, "--bankroll=300")
    assert all(words in said for words in ("N0", "SCORE", "ruin with 300 units", "correlation 0.9"))


def test_a_losing_game_says_so():
    options = ["--strategy=dealer", "--rounds=100000", "--bankroll=300"]
    assert "This game loses" in simulate(*options)
    run = simulate(*options, "--json")
    assert (run["n0"], run["score"], run["ruin"]) == (None, None, 1)


@pytest.mark.parametrize("rounds", [1, 1000])
def test_a_few_rounds_give_no_verdict(rounds):
    assert "Too close to even to call" in simulate(*HOUSE, "--rounds", rounds)


def test_a_tie_rides_at_casino_only_under_a_ramp():
    flat, ramped = (simulate("--seed=1", "--json", *more) for more in ([], ["--ramp=0:1"]))
    assert flat["counts"] == ramped["counts"]
    assert 1.005 < ramped["sd"] / flat["sd"] < 1.03  # Only a doubled tie raises the next bet.


def test_a_strategy_file_plays_through_the_engine(tmp_path):
    (file := tmp_path / "timid.py").write_text("def decide(view):\n    return 'stand'\n")
    asked = ["--rounds=2000", "--seed=1", "--workers=1", "--bankroll=9", "--json"]
    run = simulate("--strategy", file, *asked)
    assert (run["rounds"], run["busts"], run["ruin"]) == (2000, 0, 1)
    assert run["ev"] == pytest.approx(-0.16, abs=4 * run["stderr"])
    assert 0.003 < run["sd_stderr"] < 0.01
    assert set(run) == set(simulate("--rounds=1", "--json"))


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("--rounds=" + "9" * 30, "--rounds"),
        ("--ramp=2:4 3:x", "'3:x'"),
        ("--count=1 1 1", "ten tags"),
        ("--bankroll=lots", "'lots'"),
        ("--bankroll=$5,000", "in units, not money"),
        ("--others=7", "0 to 6"),
        ("--strategy=dealer|--indices", "--strategy basic"),
        ("--strategy=best", "basic, dealer or a .py file"),
        ("--strategy=mine.py|--ramp=2:4", "--ramp is for the built-in"),
    ],
)
def test_a_wrong_option_is_refused_with_its_cause(args, cause):
    with pytest.raises(CommandError, match=cause):
        simulate(*args.split("|"))


@pytest.mark.slow
def test_a_killed_worker_ends_the_run_of_a_strategy_file(tmp_path):
    (file := tmp_path / "doomed.py").write_text(
        "import os\ndef decide(view):\n    os.kill(os.getpid(), 9)\n"
    )
    with pytest.raises(CommandError, match=r"doomed\.py"):
        simulate("--strategy", file, "--workers=2")


@pytest.mark.slow
@pytest.mark.posix
def test_ctrl_c_ends_a_long_run_without_a_traceback():
    command = [sys.executable, ROOT / "manage.py", "simulate", f"--rounds={10**12}", "--workers=2"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    process = psutil.Popen(
        command,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        # Tests that a shell runs in the background ignore Ctrl-C, and would hand that on.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **pipes,
    )
    try:
        while process.poll() is None and process.num_threads() < 3:
            time.sleep(0.05)
        assert process.children() == []  # Its workers are threads, so none can be killed alone.
        process.send_signal(signal.SIGINT)
        _, errors = process.communicate(timeout=120)
    finally:
        if process.poll() is None:
            process.kill()
    assert (process.returncode, errors) == (130, "CommandError: Stopped before the end.\n")
