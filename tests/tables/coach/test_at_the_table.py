import pytest

from gameplay import Action, Rules
from gameplay.counting import COUNTS
from gameplay.log import SHUFFLE
from gameplay.odds import evaluate
from gameplay.sight import Sight
from tables.coach import bets, commentary, counts, verdicts
from tables.coach.methods import Method
from tables.coach.options import CoachOptions, options_of
from tables.display.wording import gain, money
from tests.factories import PlanFactory
from tests.support.grades import grade_all

STANDS_ON_11 = "6 T 5 9"
SMALL_CARDS = "2 3 4 5 4 5 5 4 3 2 "
"""A round of `hit hit hit stand` that counts +10."""


def test_with_the_coach_off_no_odds_are_worked_out(ann, monkeypatch):
    monkeypatch.setattr(verdicts, "hint_at", None)
    monkeypatch.setattr(commentary, "hint_at", None)
    assert not ann.open(STANDS_ON_11).play("10 stand").read("#coach")


def test_show_me_first_leads_with_the_play_and_prices_each_move(ann):
    ann.open("K 9 Q 8  T 7 6 9").choose("first").play("10 stand 100")
    assert ann.read("#coach").startswith("★ Hit. Standing on 16 wins only if the dealer busts")
    for action, value in evaluate(Rules(), "T 6", "7", "K 9 Q 8").values.items():
        assert ann.read(f"button.{action} small").endswith(gain(100 * value))


@pytest.mark.parametrize(("yardstick", "star"), [("basic", "stand"), ("perfect", "hit")])
def test_the_button_and_the_panel_star_the_same_play(ann, yardstick, star):
    ann.open("T 4 2 Q K").choose("first", yardstick=yardstick).play("10")
    assert [button["value"] for button in ann.page.select("button.advised")] == [star]
    assert "★" in ann.read(f"button.{star}")
    assert ann.read("#coach").startswith(f"★ {star.title()}.")


@pytest.mark.parametrize("view", [{}, {"realistic": "on"}])
def test_a_star_on_a_lower_figure_is_explained_on_every_screen(ann, view):
    ann.open("T 4 2 Q K").choose("first", **view).play("100")
    for left_out in ann.page.select("#coach .more"):
        left_out.decompose()
    said = "★ Stand. The chart says stand, but for the cards left hit is worth $0.24 more."
    assert ann.read("#coach") == said


def test_an_approximate_value_says_about(ann):
    ann.open("8 7 8 T", "house split").choose("first").play("10")
    assert "about" in ann.read("button.split")
    assert "about" not in ann.read("button.hit")


def test_a_mistake_is_priced_afterwards_and_in_the_replay(ann):
    assert "★" not in ann.open(STANDS_ON_11).choose("after").play("100").text
    values = evaluate(Rules(), "6 5", "T").values
    verdict = (
        f"cost {money(100 * (values[Action.DOUBLE] - values[Action.STAND]))}. Better to double."
    )
    assert verdict in ann.play("stand").read("#coach")
    assert verdict in ann.get("/history/1/").text


def test_every_page_uses_the_players_yardstick(ann):
    ann.open("TH 4D 2C QC KS").choose("after", yardstick="perfect").play("100 stand")
    assert "Mistake" in ann.read("#coach")
    grade_all()
    assert "1 wrong play in 1 decision" in ann.get("/coach/").text
    assert "Mistake" in ann.get("/history/1/").text
    assert "✗ 1 mistake" in ann.get("/history/").text
    assert ann.get("/history/rounds.csv").body.split(",")[-2] == "1"
    assert "Well played" in ann.get("/coach/?against=basic").text
    assert "Right" in ann.get("/history/1/?against=basic").text


def test_options_carry_over_and_a_new_yardstick_reaches_open_games(ann):
    first = ann.open("T 4 2 Q K").choose("after").play("10 stand").url
    assert "Right" in ann.open("T 4 2 Q K").play("10 stand").read("#coach")
    ann.choose("off", yardstick="perfect")
    assert "Mistake" in ann.get(first).read("#coach")


def test_the_count_is_hidden_until_asked_for_and_shows_its_working(ann):
    ann.open("2 3 4 5 6 K  T 4 6 A").play("10 hit stand 10")
    assert "count" not in ann.read("#coach")
    said = ann.choose(counting="show").read("#coach")
    assert said == "Running count +5, true +1.3. That is +5 × 52 ÷ 199 unseen cards."


@pytest.mark.parametrize(
    ("count", "said"),
    [
        ("ko", "Running count −8. KO is not divided."),
        ("halves", "Running count +4, true +1.0"),
        ("0 0 0 0 0 9 0 0 0 -2.5", "Running count +18.5."),
    ],
)
def test_any_count_can_be_shown(ann, count, said):
    PlanFactory(player=ann.player, count=count)
    ann.open("2 3 4 5 6 K").choose(counting="show").play("10 hit stand")
    assert said in ann.read("#coach")


def test_the_count_at_campus_starts_again_before_each_bet(ann):
    ann.open("2 3 4 5 6 K", "campus").choose(counting="show").play("10 hit")
    assert "Running count +4" in ann.read("#coach")
    said = ann.play("stand").read("#coach")
    assert said.startswith(
        "Every deal is shuffled, so the count starts again at 0. Running count 0"
    )


def test_a_reshuffle_at_the_cut_card_is_explained_until_the_next_deal(ann):
    cards = "T J Q K " * 4 + "9 9 8 8 " * 2 + "A A 7 7"
    ann.open(cards, rules=Rules.named("house", decks=1, cut_card=50)).choose(counting="quiz")
    assert "Reshuffled" not in ann.play("2 stand " * 6).read("#coach")
    assert "Reshuffled: the count starts again at 0." in ann.play("2 stand").read("#coach")


def test_a_shoe_that_runs_out_keeps_the_cards_on_the_table_in_the_count():
    note = counts.shuffle_note(Rules(), [SHUFFLE], COUNTS["ko"], between=True)
    assert note == "Reshuffled: the count began again at −12, plus the cards on the table."


def test_the_quiz_asks_without_showing_the_count(ann):
    ann.open("2 3 4 5 6 K").choose(counting="quiz").play("10")
    assert not ann.page.select(".quiz")
    assert ann.play("hit stand").read("#coach") == "Running count? Check Minus"


def test_the_quiz_comes_once_in_four_rounds_but_not_regularly():
    asked = [round for round in range(401) if counts.is_asked(Rules(), 7, round)]
    assert [(round - 1) // 4 for round in asked] == list(range(100))
    assert {round % 4 for round in asked} == {0, 1, 2, 3}
    assert not counts.is_asked(Rules.named("campus"), 7, 1)


@pytest.mark.parametrize(
    ("typed", "sign", "count"),
    [
        ("+2", "", 2),
        (" − 3", "", -3),
        ("3", "-", -3),
        ("-3", "-", -3),
        ("1,5", "", 1.5),
        ("2½", "", 2.5),
        ("", "", None),
        ("nan", "", None),
        ("9" * 99, "", None),
    ],
)
def test_a_count_is_read_as_people_type_it(typed, sign, count):
    assert counts.read_count(typed, sign) == count


def test_a_realistic_table_gets_no_total_or_card_count_from_the_coach(ann):
    ann.open("T 7 6 9").choose("first", "show", realistic="on").play("10")
    assert ann.read("#coach") == "★ Hit. Running count 0, true +0.0."


def test_plays_are_graded_against_the_players_indices(ann):
    PlanFactory(player=ann.player, indices="all")
    ann.open(SMALL_CARDS + "T K 6 9 Q").choose("after", "show", yardstick="indices")
    said = ann.play("10 hit hit hit stand 10 hit").read("#coach")
    assert "Better to stand. At a count of +2, your indices say stand." in said
    PlanFactory(player=ann.player, count="zen")  # The round keeps the count of its own day.
    grade_all()
    assert "Hit on hard 16 against 10" in ann.get("/coach/").text
    assert "Hit on hard 16 against 10" not in ann.get("/coach/?against=basic").text
    assert "At a count of +2" in ann.get("/history/2/").text


def test_a_ranked_game_is_not_told_the_count_by_its_indices(ann):
    PlanFactory(player=ann.player, indices="all", ramp="+2:4")
    ann.open(SMALL_CARDS + "T K 6 9 Q").choose("after", yardstick="indices")
    said = ann.play("10 hit hit hit stand 10 hit").read("#coach")
    assert said.endswith("Better to stand.")


def test_bets_are_graded_against_the_players_ramp(ann):
    PlanFactory(player=ann.player, ramp="+2:4 +3:8")
    ann.open(SMALL_CARDS + "T K 9 8").choose("first")
    assert "★ Bet $40. At a count of +2" in ann.play("10 hit hit hit stand").read("#coach")
    cost = 30 * 0.0024  # What basic strategy gained in 60 million rounds from this shoe.
    said = ann.play("10 stand").read("#coach")
    priced = said.split("Your $10 bet cost about $")[1][:4]
    assert float(priced) == pytest.approx(cost, abs=0.015)
    grade_all()
    assert (
        f"1 of 2 bets followed your ramp. Leaving it cost about ${priced}"
        in ann.get("/coach/").text
    )
    assert "A bet of $10, off your ramp" in ann.text
    assert f"cost about ${priced}" in ann.get("/history/2/").text


def test_a_tied_stake_that_cannot_be_lowered_is_no_bet_error(ann):
    PlanFactory(player=ann.player, ramp="+2:4")
    ann.open("J Q 8 8  T K 9 8  T K 9 8").choose("after", bets="on")
    assert "Your $50 bet cost about" in ann.play("50 stand").read("#coach")
    assert "the tied $50 cannot be lowered" in ann.play("50 stand").read("#coach")
    grade_all()
    assert "1 of 2 bets followed" in ann.get("/coach/").text


@pytest.mark.parametrize(
    ("ramp", "unit", "chips", "wanted", "why"),
    [
        ("0:2", 10, 1000, 20, "At a count of 0, your ramp bets $20."),
        ("0:20", 10, 1000, 100, "Your ramp bets $200, but this table takes $100 at most."),
        ("0:5", 10, 31, 30, "Your ramp bets $50, but your chips cover only $30."),
        ("0:3", 5, 1000, 14, "bets here go in steps of $2, which makes it $14."),
        ("", 1, 1000, 2, "Your ramp bets $1, but this table's minimum is $2."),
        ("0:0", 10, 1000, 2, "Your ramp sits out, and the least that you can bet is $2."),
    ],
)
def test_a_ramp_is_held_to_what_the_table_and_the_chips_allow(ramp, unit, chips, wanted, why):
    verdict = bets.judge_bet(Rules(), Sight.fresh(Rules()), Method(ramp=ramp, unit=unit), 2, chips)
    assert verdict.wanted == wanted
    assert verdict.advice.endswith(why)


def test_a_doubled_tie_is_not_called_the_tables_maximum():
    bet, why = bets.nearest_bet(Rules(), 160, 1000, riding=120)
    assert (bet, why.endswith("the tied $120 is over the maximum already.")) == (120, True)


@pytest.mark.parametrize(
    ("running", "unseen", "shown"), [(2, 53, "+1.9"), (-1, 51, "−1.1"), (3, 130, "+1.2")]
)
def test_the_true_count_on_show_rounds_down_to_the_one_that_grades(running, unseen, shown):
    reading = counts.Reading(COUNTS["hi-lo"], running, running * 52 / unseen, unseen)
    assert reading.brief.endswith(f"true {shown}.")


def test_too_large_a_bet_on_a_good_shoe_costs_only_risk():
    verdict = bets.BetVerdict(bet=80, wanted=40, true_count=2, edge=0.01)
    assert (verdict.cost, verdict.right) == (0, False)
    assert "risked more than you planned" in verdict.words


def test_bad_options_are_refused_with_their_cause_and_kept_on_the_form(ann):
    ann.post("/coach/options/", {"coach": "first", "counting": "off", "pace": "7"})
    assert "Dealing speed" in ann.alert
    assert ann.page.select_one("[name=coach][checked]")["value"] == "first"
    assert options_of(ann.player) == CoachOptions()


def test_a_junk_sight_at_a_live_table_is_contained(ann):
    ann.open(STANDS_ON_11).choose("first", "show").play("10")
    ann.table.refresh_from_db()
    ann.table.state = ann.table.state.replace("unseen=", "junk=")
    ann.table.save()
    assert "damaged" in ann.get().text
