"""The steps that are taken at a real table."""

import pytest
from django.db import connection

from gameplay import BlackjackGame, Rules, Shoe
from gameplay.rules import GAMES
from tables.coach.methods import Method
from tables.coach.options import CoachOptions, options_of
from tables.learn import drills
from tables.models import PracticeDay, Table
from tables.play import services
from tests.factories import PlanFactory
from tests.support.pages import HTMX, Visitor


@pytest.mark.parametrize("step", ["first-hands", "table"])
def test_a_double_press_opens_one_table(ann, step):
    for _ in range(2):
        ann.post(f"/learn/{step}/", {"once": "1"})
    assert ann.url == Table.objects.get().url


def test_the_full_table_has_neighbours_and_a_coach_that_counts(ann, audited):
    choices = {"neighbours": 6, "pace": 400, "view": "hidden", "ramp": "+2:4"}
    ann.post("/learn/table/?game=campus&count=zen", choices)
    table = Table.objects.get()
    assert (table.neighbours, table.rules.game) == (6, "casino")
    assert not ann.page.select("[data-testid=shoe-count]")
    [me] = services.look(table.token, ann.player).seated
    assert me.options == CoachOptions("after", "quiz", "indices", True, True, 400)
    assert me.method == Method("zen", "top 18", "+2:4")
    assert (options_of(ann.player), ann.player.plans.count()) == (CoachOptions(), 0)


def test_a_table_too_full_for_its_decks_is_refused_with_the_cause(ann):
    assert (
        "Add a deck"
        in ann.post("/learn/table/?game=house&decks=1&split=on", {"neighbours": 6}).alert
    )
    assert not Table.objects.exists()
    assert ann.page.find("a", string="Choose again")["href"].endswith("decks=1&split=on")


def test_the_full_table_grades_by_the_indices_taught_to_a_plan_with_none(ann):
    PlanFactory(player=ann.player, indices="none")
    ann.post("/learn/table/")
    [me] = services.look(Table.objects.get().token, ann.player).seated
    assert me.method.indices == "top 18"


def test_the_page_that_asks_for_the_sites_code_keeps_what_was_chosen(stranger, settings):
    settings.SIGNUP, settings.INVITATION_CODE = "code", "aces"
    page = stranger.post("/learn/table/", {"neighbours": 5}).page
    form = {one["name"]: one.get("value", "") for one in page.select("main form input")}
    stranger.post("/learn/table/", form | {"code": "aces"})
    assert Table.objects.get().neighbours == 5


def test_the_count_at_a_table_is_marked_timed_and_scored_once(ann, bob, wait):
    ann.open("K Q A J  K Q K 9").choose(counting="quiz").play("10")
    address = f"/learn/count/{ann.table.token}/"
    wait(2.5)
    assert "not a number" in ann.post(address, {"round": 1, "answer": "x"}, headers=HTMX).text
    for answer in ("4", "1"):
        ann.post(address, {"round": 1, "answer": answer, "sign": "-"}, headers=HTMX)
        assert "✓ Right. Running count −4" in ann.text
        assert "unseen cards" in ann.text
    assert PracticeDay.objects.values_list("answers", "right", "seconds").get() == (1, 1, 2.5)
    assert bob.post(address, {"round": 1, "answer": "0"}).status == 404
    ann.get(ann.table.url).play("10")
    assert "has passed" in ann.post(address, {"round": 2, "answer": "0"}).text
    assert (
        "No. Running count −7" in ann.play("stand").post(address, {"round": 2, "answer": "0"}).text
    )


def test_with_the_quiz_off_a_ranked_player_cannot_ask_for_the_count(ann):
    ann.open("K Q A J", ranked=True).play("10")
    ann.post(f"/learn/count/{ann.table.token}/", {"round": 1, "answer": "0"}, headers=HTMX)
    assert ("quiz is off" in ann.text, "count −4" in ann.text) == (True, False)


def test_a_strangers_first_drill_works_out_no_odds_under_a_lock(transactional_db, monkeypatch):
    real, locked = drills.choose, []

    def choose(*arguments):
        locked.append(connection.in_atomic_block)
        return real(*arguments)

    monkeypatch.setattr(drills, "choose", choose)
    assert "/learn/drills/" in Visitor().post("/learn/strategy/").url
    assert locked == [False]


@pytest.mark.parametrize("game", GAMES)
def test_the_worked_hand_on_the_rules_page_is_what_the_engine_plays(stranger, game):
    rules = Rules.named(game)
    dealer = "5C 4C KS" if rules.first_card_down else "KS 4C 5C"
    engine = BlackjackGame(rules, Shoe.stacked(f"9D {dealer} 6H 3D"))
    engine.sit()
    engine.bet(10)
    engine.deal()

    def on_felt():
        view = engine.view(1)
        return [card.code if card else "XX" for card in view.hands[0].cards + view.dealer.cards]

    pictures = stranger.get(f"/rules/?game={game}").page.select(".worked .felt")
    shown = [[card["data-card"] for card in picture.select(".card")] for picture in pictures]
    assert shown[0] == on_felt()
    engine.act("hit")
    assert shown[1] == on_felt()
    engine.act("stand")
    assert (shown[3], engine.hands[0].payout) == (on_felt(), 20)
