import pytest

from gameplay import Action, Rules
from gameplay.odds import basic_strategy, edge, evaluate
from gameplay.sight import Sight
from tables.coach.options import Yardstick
from tables.display.wording import gain
from tables.history.reckoning import Reckoning
from tables.learn.exercises import mistakes
from tables.models import Review, Round
from tests.factories import PlanFactory
from tests.support.grades import grade_all

STANDS_ON_11 = "6 T 5 9 "


def test_the_review_splits_a_result_into_deal_mistakes_and_luck(ann):
    ann.open(STANDS_ON_11 + "T 9 K 8").play("100 stand 50 stand")
    grade_all()
    text = ann.get("/coach/").text
    values = evaluate(Rules(), "6 5", "T").values
    cost = 100 * (values[Action.DOUBLE] - values[Action.STAND])
    expected = 150 * basic_strategy(Rules()).value
    assert f"expected to giveabout {gain(expected)}" in text
    assert f"1 wrong play in 2 decisions cost{gain(-cost)}" in text
    assert f"Luck gaveabout {gain(-50 - expected + cost)}" in text
    assert "Your result−$50" in text
    assert "Stand on hard 11 against 10" in text


def test_what_a_ramp_gains_from_a_good_shoe_is_expected_and_is_no_luck(ann):
    PlanFactory(player=ann.player, ramp="+2:10")
    rules = Rules(decks=1)
    ann.open("2 3 4 5 6 3  T 9 K 8", rules=rules).play("10 stand 100 stand")
    grade_all()
    good = edge(rules, Sight.read(Round.objects.get(number=2).sight))
    expected = 10 * basic_strategy(rules).value + 100 * good
    assert expected > 110 * basic_strategy(rules).value + 1
    assert f"expected to giveabout {gain(expected)}" in ann.get("/coach/").text


def test_the_list_of_rounds_says_that_the_cost_of_a_bet_is_an_estimate(ann):
    PlanFactory(player=ann.player, ramp="+2:10")
    ann.open("2 3 4 5 6 3  T 9 K 8", rules=Rules(decks=1)).play("10 stand 10 stand")
    grade_all()
    bet, play = (one.text for one in ann.get("/history/").page.select("small.down"))
    assert "1 mistake, about $" in bet and "1 mistake, $" in play


def test_every_mistake_can_be_reached(ann):
    ann.open(STANDS_ON_11 * 12).play("10 stand " * 12)
    grade_all()
    links = [
        link["href"]
        for page in (1, 2)
        for link in ann.get(f"/coach/?page={page}").page.select("tbody a")
    ]
    assert links == [f"/history/{serial}/?step=0" for serial in range(12, 0, -1)]
    assert "Page 2 of 2" in ann.text


def drill_them(visitor, query=""):
    grade_all()
    link = visitor.get(f"/coach/?{query}").page.find("a", string="Drill them")
    return link and link["href"]


def test_a_forced_stand_and_a_bet_off_the_ramp_are_listed_but_not_offered_as_a_drill(ann):
    PlanFactory(player=ann.player, ramp="+2:4")
    ann.open(STANDS_ON_11).play("50 leave leave")
    game = f"sitting={ann.table.sittings.get().pk}"
    assert not drill_them(ann)
    assert "Forced stand on hard 11" in ann.text
    assert "off your ramp" in ann.text
    ann.open(STANDS_ON_11).play("10 stand")
    assert not drill_them(ann, game)
    assert "/learn/drills/" in ann.post(drill_them(ann)).url


def test_a_games_mistakes_are_drilled_however_many_came_before_them(ann, monkeypatch):
    monkeypatch.setattr(mistakes, "BATCH", 1)
    ann.open(STANDS_ON_11 * 3).play("10 stand " * 3)
    ann.open("2 T 3 9").play("10 stand")
    game = ann.table.sittings.get().pk
    ann.get(drill_them(ann, f"sitting={game}")).post(data={"sitting": game})
    assert "/learn/drills/" in ann.url


def test_one_lost_hand_is_not_called_unlucky(ann):
    ann.open("J Q 7 9").play("10 stand")
    grade_all()
    assert "too early to say" in ann.get("/coach/").text
    assert "player in" not in ann.text


@pytest.mark.parametrize(
    ("bets", "rarity"), [([10] * 100, 0.1587), ([10] * 19, None), ([1] * 100 + [900], None)]
)
def test_luck_is_rated_only_over_enough_rounds_of_like_size(bets, rarity):
    review = Review(net=-100, wagered=sum(bets), variance=sum(bet**2 for bet in bets))
    assert Reckoning(review, Yardstick.BASIC).rarity == pytest.approx(rarity, abs=1e-4)
