import csv
import io
import json
import random
import re
from urllib.parse import parse_qs, urlsplit

import pytest

from gameplay.lab import figures, trips
from gameplay.lab.figures import Estimate
from gameplay.lab.ramps import parse_ramp
from gameplay.lab.setup import Setup
from gameplay.lab.simulator import BATCH
from gameplay.lab.simulator import simulate as play
from gameplay.rules import Rules
from tables.lab import runs
from tables.lab.forms import LabForm
from tables.lab.report import roughly
from tables.models import LabRun
from tests.support.pages import HTMX


@pytest.fixture
def answered(ann, simulate):
    ann.get("/lab/")
    simulate(3)
    return ann.get("/lab/")


def figure(visitor, name):
    return visitor.read(f"[data-testid={name}]")


def test_the_page_waits_then_sharpens_then_rests(ann, simulate, monkeypatch):
    monkeypatch.setattr(runs, "BATCHES", 2)
    assert "Dealing the first rounds" in ann.get("/lab/").text
    assert "no insurance and no double after split" in ann.text
    poll = ann.page.select_one(".progress")["hx-get"]
    assert ann.get(poll, headers=HTMX).status == 204
    simulate()
    assert "From 2,000,000 rounds" in ann.get(poll, headers=HTMX).text
    assert not ann.page.select("form")
    simulate()
    assert "From 4,000,000 rounds" in ann.get(poll, headers=HTMX).text
    assert (ann.page.select("[hx-get]"), runs.next_run()) == ([], None)


def test_the_page_and_its_download_give_the_simulators_figures_in_dollars(answered):
    rules = Rules.named("house", decks=6, split=True, surrender=True, cut_card=75)
    setup = Setup(rules, ramp=parse_ramp("<0:0 2:3 4:5"))
    outlook = figures.outlook(play(setup, 3 * BATCH, seed=0), setup)
    typed = {"ramp": "<0:0, +2:3, +4:5", "unit": "$20", "bankroll": "$10,000", "pace": "64"}
    answered.get("/lab/", data=typed)
    win = outlook.ev.times(20 * 64)
    assert figure(answered, "win") == " ± ".join(roughly(win, "$"))
    assert len(answered.page.select("figure table")) == 3

    answered.get(answered.page.select_one("#download")["href"])
    rows = list(csv.DictReader(io.StringIO(answered.body.removeprefix("\ufeff"))))
    values = {row["name"]: row["value"] for row in rows}
    assert float(values["win_per_hour"]) == pytest.approx(win.value)
    assert float(values["sd_per_hour"]) == pytest.approx(outlook.sd.value * 20 * 8)
    assert float(values["risk_of_ruin"]) == pytest.approx(outlook.ruin(500).value)
    assert float(values["bankroll_for_risk"]) == pytest.approx(20 * outlook.bankroll_for(0.05)[0])
    shares = [float(row["value"]) for row in rows if row["name"] == "share_at_count"]
    assert sum(shares) == pytest.approx(1)
    assert values["ramp"].startswith("'")


def test_a_new_ramp_bankroll_or_player_is_answered_from_the_same_run(answered, bob):
    assert "This game wins" in figure(answered, "verdict")
    bob.get("/lab/", data={"ramp": "", "bankroll": "5k", "max_bet": "500"})
    assert "This game loses" in figure(bob, "verdict")
    assert (figure(bob, "ruin"), figure(bob, "score")) == ("Certain", "None")
    assert "never bets" in figure(bob.get("/lab/", data={"ramp": "<99:0"}), "verdict")
    assert LabRun.objects.count() == 1


def test_at_casino_each_ramp_has_its_own_run(ann):
    for ramp, bankroll in (("2:4", 1000), ("+2:4", 2000), ("2:6", 1000)):
        ann.get("/lab/", data={"game": "casino", "ramp": ramp, "bankroll": bankroll})
    assert LabRun.objects.count() == 2


def test_a_suggested_ramp_fits_the_table_and_can_be_taken_to_one(answered):
    answered.get(answered.page.select_one(".suggestion a")["href"])
    assert (answered.alert, "This is your ramp" in answered.text) == ("", True)
    ramp = answered.page.select_one("[name=ramp]")["value"]
    link = answered.page.select_one("#practise")["href"]
    assert parse_qs(urlsplit(link).query)["ramp"] == [ramp]


def test_a_bankroll_in_units_is_not_taken_for_dollars(answered):
    in_dollars = figure(answered.get("/lab/", data={"bankroll": "$10,000"}), "ruin")
    assert figure(answered.get("/lab/", data={"bankroll": "1000 units"}), "ruin") == in_dollars


def test_any_whole_unit_is_worked_out_and_the_tables_steps_are_mentioned(answered):
    answered.get("/lab/", data={"unit": "$25", "max_bet": "500"})
    assert "This game wins" in figure(answered, "verdict")
    assert "steps of $2" in answered.read("#results")


def test_suggestions_keep_within_the_largest_spread(answered):
    def tops(**typed):
        answered.get("/lab/", data={"max_bet": "1000", "bankroll": "200k"} | typed)
        return [parse_ramp(one.text).top for one in answered.page.select(".suggestion code")]

    assert max(tops()) == 100
    assert max(tops(spread="12")) == 12


def test_a_small_bankroll_is_not_told_that_no_ramp_is_safe(answered):
    every, sitting = answered.get("/lab/", data={"bankroll": "1500"}).page.select(".suggestion")
    assert "No ramp that plays every round" in every.text
    assert "No ramp" not in sitting.text


def test_a_trip_is_plotted_from_hour_0_to_its_end(answered):
    setup = LabForm.from_address({}).setup
    trip = trips.trip(play(setup, 3 * BATCH, seed=0), setup, 100, 7 * 100)
    answered.get("/lab/", data={"hours": "7", "bankroll": "1000"})
    assert figure(answered, "trip-ruin") == f"{trip.ruin:.0%}"
    assert figure(answered, "trip-behind") == f"{trip.behind:.0%}"
    assert figure(answered, "trip-range") == f"$0 to ${10 * trip.high:.0f}"
    hours = [cell.text for cell in answered.page.select_one("figure").select("tbody th")]
    assert (hours[0], hours[-1]) == ("0", "7")


def test_the_share_of_usual_hours_follows_the_ramp(answered):
    def share(**typed):
        return int(re.search(r"(\d+)% of hours", answered.get("/lab/", data=typed).text)[1])

    assert (share(pace="100"), share(ramp="")) == pytest.approx((76, 68), abs=1)


def test_a_pasted_list_is_played_and_shown_back(ann, simulate):
    typed = {"game": "casino", "indices": "list", "index_list": "16 vs 10 0\r\n10,10 vs 5 +5"}
    ann.get("/lab/", data=typed)
    assert "left out: T,T v 5: +5 split" in ann.text
    simulate()
    assert ann.get("/lab/", data=typed).read(".indices") == "16 v 10 hit 0 stand"
    assert len(Setup.read(LabRun.objects.get().setup).played.indices) == 1


@pytest.mark.parametrize(("typed", "play"), [("on", "indices"), ("1", "indices"), ("", "basic")])
def test_an_older_address_still_asks_for_all_indices_or_none(typed, play):
    assert LabForm.from_address({"indices": typed}).setup.write().endswith(f'"{play}", 0, null]')


@pytest.mark.parametrize(("address", "kept"), [("/lab/", True), ("/lab/?game=casino", False)])
def test_a_run_stored_by_2_0_opens_or_is_made_again(ann, simulate, address, kept):
    ann.get(address)
    simulate()
    LabRun.objects.update(tally=json.dumps(json.loads(LabRun.objects.get().tally)[:4]))
    assert ("From 2,000,000 rounds" in ann.get(address).text) == kept
    simulate()
    assert f"From {2 + 2 * kept},000,000 rounds" in ann.get(address).text


def test_campus_has_one_count_and_no_ramp_to_suggest(ann, simulate):
    ann.get("/lab/?game=campus")
    simulate()
    assert "shuffles before every deal" in ann.get("/lab/?game=campus").text
    assert not ann.page.select(".suggestion")


@pytest.mark.parametrize(
    ("typed", "chosen"), [("Hi-Opt II", "hi-opt-2"), ("-1 1 1 1 2 1 0 0 -1 -1", "own")]
)
def test_an_address_may_give_a_count_as_the_command_line_does(ann, typed, chosen):
    ann.get("/lab/", data={"count": typed})
    assert (ann.alert, ann.page.select_one("[name=count] [selected]")["value"]) == ("", chosen)


@pytest.mark.parametrize(
    ("typed", "field", "cause"),
    [
        ({"ramp": "2:4, 3:<b>"}, "ramp", "'3:<b>'"),
        ({"ramp": "2:11"}, "ramp", "11 × $10, is over the table's maximum of $100"),
        ({"unit": "1"}, "unit", "minimum bet is $2"),
        ({"indices": "top", "top": "0"}, "top", "1 to 300"),
        ({"indices": "list", "index_list": "16 v 10"}, "index_list", "'16 v 10'"),
        ({"indices": "list"}, "index_list", "Give each index a line"),
        ({"indices": "list", "index_list": "16 v 10: 0\n" * 400}, "index_list", "at most"),
        ({"hours": "0"}, "hours", "1"),
        ({"bankroll": "lots"}, "bankroll", "'lots'"),
        ({"bankroll": "50"}, "bankroll", "does not cover the top bet"),
        ({"count": "own", "tags": "1 2 x"}, "tags", "'x'"),
        ({"count": "own"}, "tags", "ten tags"),
        ({"decks": "1", "others": "6"}, "others", "Add a deck"),
        ({"risk": "100%"}, "risk", "99"),
    ],
)
def test_a_bad_setting_is_refused_at_its_field_and_starts_nothing(ann, typed, field, cause):
    assert cause in ann.get("/lab/", data=typed).read(f"#id_{field}_error")
    assert cause in ann.get("/lab/", data=typed, headers=HTMX).alert
    assert ann.get("/lab/results.csv", data=typed).status == 400
    assert not LabRun.objects.exists()


def test_any_text_in_any_setting_is_answered(answered):
    rng = random.Random(4)
    words = ["", "0", "1", "2", "99", "-1", "0.01", "nan", "1e9", "9" * 5000, "٣", "\x00", "on"]
    words += ["own", "campus", "ko", "$1,000,000,000", "10000", "<9:0", "-99:10", "5%", "²"]
    for _ in range(80):
        typed = {name: rng.choice(words) for name in rng.sample(list(LabForm.base_fields), 2)}
        page = rng.choice(["/lab/", "/lab/results.csv"])
        assert answered.client.get(page, typed).status_code < 500, typed


@pytest.mark.parametrize(
    ("value", "error", "before", "written"),
    [
        (17_048.3, 430, "", ("17,050", "860")),
        (-3.14159, 0.6, "$", ("−$3.14", "$1.20")),
        (58.66, 0.7, "", ("58.7", "1.4")),
        (250.001, 0.0001, "$", ("$250.00", "$0.01")),
    ],
)
def test_a_figure_is_written_to_the_digits_that_are_known(value, error, before, written):
    assert roughly(Estimate(value, error), before) == written


def test_the_mean_bet_says_that_it_takes_in_rounds_sat_out(answered):
    assert "counts as a bet of $0" in answered.get("/lab/", data={"ramp": "<+1:0 +1:4"}).text
    assert "counts as a bet of $0" not in answered.get("/lab/", data={"ramp": "+1:4"}).text
