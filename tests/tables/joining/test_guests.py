import json

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from tables.accounts import services
from tables.common.limits import GUESTS
from tables.contests import services as contests
from tables.models import Allowance, Career, Entrant, Player, Sitting
from tests.factories import PlanFactory
from tests.support.guests import new_guest
from tests.support.pages import HTMX, Visitor
from tests.support.server import PASSWORD

pytestmark = pytest.mark.usefixtures("audited")
DAY = 24 * 3600


def join(table, name, visitor=None, **more):
    return (visitor or Visitor()).post(table, {"action": "join", "name": name} | more)


def guests():
    return [guest.name for guest in Player.objects.filter(is_guest=True).order_by("pk")]


@pytest.fixture
def table(ann):
    return ann.open("T T T 9 8 7", seats=4).url


def test_an_invitation_names_the_host_and_game_and_one_press_seats_a_guest(table, ann, stranger):
    assert "Ann invites you Casino table" in stranger.get(table).text
    assert "deal" in stranger.post(data=stranger.form("join", name="  Mary  O'Neil! ")).buttons
    assert "Mary O'Neil!" in ann.get().text
    assert guests() == ["Mary O'Neil! (guest)"]


def test_an_account_can_log_in_from_an_invitation(table, bob, stranger):
    stranger.get(stranger.get(table).page.select_one("main a[href*=login]")["href"])
    onward = stranger.page.select_one("[name=next]")["value"]
    assert (
        stranger.post(data={"username": "bob", "password": PASSWORD, "next": onward}).url == table
    )


@pytest.mark.parametrize("name", ["<b>&amp;</b>", "🂡 李 明", "น้ำ", "=1+1", "x" * 30])
def test_a_guests_name_is_any_text(table, ann, name):
    join(table, name)
    assert name in ann.get().text


@pytest.mark.parametrize("typed", ["\u200fדני", "\u2067דני\u2069", "\u061cדני\u200e", "דני\u2800"])
def test_marks_that_a_keyboard_adds_unseen_are_dropped(table, typed):
    assert not join(table, typed).alert
    assert guests() == ["דני (guest)"]
    assert "has that name" in join(table, "דני \u3164").alert


BLANKS = ["", " ", *"\u200b\u200f\u2800\u3164\uffa0\u115f\u0301\ufffc\U0001d159\U00013441"]


@pytest.mark.parametrize("name", [*BLANKS, "x" * 31, "Bob\u202e", "a\x07", "ﷺ" * 30])
def test_a_name_that_cannot_be_shown_makes_no_guest(table, name):
    assert join(table, name).alert
    assert guests() == []


def test_a_name_is_unique_at_its_table_only_and_takes_no_accounts(table, bob):
    assert not join(table, "Bob").alert
    refused = join(table, "BOB")
    assert "name" in refused.alert
    assert refused.page.select_one("[name=name]")["value"] == "BOB"
    assert not join(bob.open(seats=2).url, "Sam").alert
    assert not join(table, "Sam", refused).alert
    assert guests() == ["Bob (guest)", "Sam (guest)", "Sam (guest)"]
    assert Player.objects.called("bob") == bob.player


@pytest.mark.parametrize("headers", [{}, HTMX])
def test_a_guest_whose_name_is_taken_is_asked_for_another(table, headers):
    join(table, "Gus")
    gus = new_guest("Gus").get(table)
    gus.post(data={"action": "join"}, headers=headers)
    if headers:
        gus.get(gus.response["HX-Redirect"])
    assert gus.alert
    assert "deal" in gus.post(table, gus.form("join", name="Gus B")).buttons


@pytest.fixture(params=["table", "contest"])
def venue(request, ann, table):
    return table if request.param == "table" else ann.post("/contests/new/").url


def test_a_guest_sees_their_name_before_joining_and_can_correct_it(venue, ann):
    gus = new_guest("Gsu").get(venue)
    assert gus.form("join")["name"] == "Gsu"
    gus.post(data=gus.form("join", name="Gus"))
    assert guests() == ["Gus (guest)"]
    assert "Gus" in ann.get(venue).text
    assert not gus.get(venue).page.select("[name=name]")


def test_the_next_person_at_a_shared_laptop_says_not_me(venue):
    laptop = new_guest().open("T T 9 8").play("10 stand").get(venue)
    laptop.get(laptop.page.find("a", string="Not me")["href"])
    assert "the history of 1 round" in laptop.text
    laptop.post(data={"confirmed": "yes", "next": laptop.page.select_one("[name=next]")["value"]})
    assert (laptop.url, laptop.form("join")["name"]) == (venue, "")
    laptop.post(data=laptop.form("join", name="Hal"))
    assert guests() == ["Gus (guest)", "Hal (guest)"]


def test_a_guest_can_watch_a_table_unasked_and_is_asked_before_sitting_down(table):
    gus = new_guest().get(table)
    gus.get(gus.page.find("a", string="Just watch")["href"])
    assert (gus.number("shoe-count"), gus.buttons) == (208, set())
    gus.get(gus.page.find("a", string="Sit down")["href"])
    assert gus.form("join")["name"] == "Gus"


def test_a_guest_sees_their_name_before_opening_a_table_and_is_not_asked_at_it(db):
    gus = new_guest("Gsu").get("/tables/friends/")
    assert "You are here as Gsu. Not me" in gus.text
    assert "deal" in gus.post(data={"name": "Gus"}).buttons
    assert guests() == ["Gus (guest)"]


@pytest.mark.parametrize(("action", "offered"), [("lock", "Try again"), ("end", "Join with")])
def test_trying_again_is_offered_only_where_it_may_work(ann, stranger, action, offered):
    contest = ann.post("/contests/new/").url
    ann.post(contest, {"action": action, "confirmed": "yes"})
    assert stranger.get(contest).read("main a.button").startswith(offered)


def test_one_press_on_the_welcome_page_deals_a_hand(stranger, table):
    stranger.post("/tables/first/")
    assert len(stranger.cards().split()) == 2
    guest = Player.objects.get(is_guest=True)
    assert f"Welcome, Guest {guest.pk}" in stranger.get("/").text
    assert "Your name" in stranger.get(table).text
    join(table, "Gus", stranger)
    assert Sitting.objects.filter(career__player=guest).count() == 2


def test_guests_need_the_invitation_code_if_accounts_do(table, settings, stranger):
    settings.SIGNUP, settings.INVITATION_CODE = "code", "Class-7b"
    assert "not the invitation code" in join(table, "Gus", code="guess").alert
    assert stranger.post("/tables/first/").page.select("[name=code]")
    assert stranger.post("/tables/friends/", {"name": "Gus"}).alert
    assert guests() == []
    gus = join(table, "Gus", code=" class-7B")
    assert stranger.post("/tables/first/", {"code": "Class-7b"}).cards()
    assert not gus.get("/accounts/signup/").page.select("[name=code]")


def test_there_are_no_new_guests_when_sign_up_is_closed(table, settings):
    settings.SIGNUP = "closed"
    for url in (table, "/tables/first/", "/tables/friends/"):
        assert join(url, "Gus").url == "/accounts/login/"
    assert guests() == []


def test_making_guests_is_limited_for_each_address(table, monkeypatch):
    assert GUESTS.times >= 2 * 301
    monkeypatch.setattr("tables.joining.visitors.GUESTS", GUESTS._replace(times=1))
    assert [join(url, "Gus").status for url in (table, "/tables/first/")] == [200, 429]
    assert join(table, "Hal", Visitor(REMOTE_ADDR="192.0.2.7")).status == 200


def test_refused_names_leave_the_allowance_of_guests_alone(venue, monkeypatch):
    monkeypatch.setattr("tables.joining.visitors.GUESTS", GUESTS._replace(times=2))
    assert [bool(join(venue, "Gus").alert) for _ in range(4)] == [False, True, True, True]
    assert [join(venue, name).status for name in ("Hal", "Ida")] == [200, 429]


def test_adding_a_password_keeps_everything(table, ann):
    gus = join(table, "Gus B").play("10")
    ann.get().play("10 stand")
    gus.get().play("stand")
    career = Career.objects.get(player__is_guest=True)
    assert career.barred
    gus.post(ann.post("/contests/new/").url, {"action": "join"})
    ann.get(table)
    assert gus.get("/accounts/signup/").page.select_one("[name=username]")["value"] == "GusB"
    form = {"password1": PASSWORD, "password2": PASSWORD}
    assert gus.post(data=form | {"username": "ann"}).alert == "That name is taken."
    gus.post(data=form | {"username": "Gustav"})
    assert "Gustav" in ann.get().text
    assert career.entries.values_list("name", "is_guest").get() == ("Gus B", True)  # As entered.
    gus.get("/history/")
    career.refresh_from_db()
    assert (career.barred, career.rounds, career.player.name, guests()) == (False, 1, "Gustav", [])
    elsewhere = Visitor().post("/accounts/login/", {"username": "gustav", "password": PASSWORD})
    assert "deal" in elsewhere.get(table).buttons


def test_a_server_killed_just_after_a_guest_adds_a_password_leaves_them_ranked(monkeypatch):
    monkeypatch.setattr(services, "spread_name", lambda player: None)
    form = {"username": "Gustav", "password1": PASSWORD, "password2": PASSWORD}
    new_guest().post("/accounts/signup/", form)
    assert Career.objects.values_list("player__username", "barred").get() == ("Gustav", False)


def test_a_guest_sees_their_name_marked_and_downloads_their_data():
    gus = new_guest("Gus B").get("/accounts/")
    assert gus.read("h1") == "Gus B (guest)"
    assert json.loads(gus.get("/accounts/data.json").body)["name"].startswith("Gus B")


def test_logging_out_first_says_what_a_guest_would_lose():
    gus = new_guest().open("T T 9 8").play("10 stand")
    PlanFactory(player=gus.player)
    lost = gus.post("/accounts/logout/").read("main li")
    assert lost.startswith("1 open game, with $1010 in chips the history of 1 round 1 saved plan")
    assert "Welcome, Gus" in gus.get("/").text
    assert "Take a seat" in gus.post("/accounts/logout/", {"confirmed": "yes"}).text


def test_the_question_before_logging_out_is_a_page_that_back_can_return_to():
    assert new_guest().post("/accounts/logout/").response.request["REQUEST_METHOD"] == "GET"


@pytest.mark.parametrize("way", ["/accounts/logout/", "/accounts/login/"])
def test_a_contest_whose_guest_host_logs_out_is_run_by_its_first_entrant(ann, bob, way):
    gus = new_guest().post("/contests/new/")
    contest = ann.post(gus.url, {"action": "join"}).url
    assert "start" not in ann.buttons
    assert "being host of 1 unfinished contest" in gus.get("/accounts/logout/").text
    gus.post(way, {"confirmed": "yes", "username": "Bob", "password": PASSWORD})
    assert "start" in ann.get(contest).buttons


def test_a_guest_whose_login_has_ended_is_told_what_a_guest_can_do(stranger):
    stranger.get(stranger.post("/history/", headers=HTMX).response["HX-Redirect"])
    assert "ask its host for a link back" in stranger.text
    assert "Log in again" not in stranger.text


def test_a_guest_and_their_session_last_until_30_days_after_their_contests(wait):
    host = Visitor().post("/tables/friends/", {"name": "Host"}).post("/contests/new/")
    gus, _ = join(host.url, "Gus"), join(host.url, "Rude")
    rude = Entrant.objects.get(name="Rude")
    host.post(data={"action": "remove", "target": rude.pk, "confirmed": "yes"})
    wait(360 * DAY)
    services.sweep()
    assert guests() == ["Host (guest)", "Gus (guest)"]
    assert Session.objects.get(pk=gus.client.session.session_key).expire_date > timezone.now()
    contests.end(rude.contest.token)
    for days, left in ((29, 2), (2, 0)):
        wait(days * DAY)
        services.sweep()
        assert len(guests()) == left


def test_a_guest_is_kept_while_they_visit_and_deleted_after_30_days_away(wait, new_player):
    account = new_player().player
    stays, goes = (Visitor().post("/tables/first/") for _ in range(2))
    for _ in range(2):
        wait(15 * DAY - 60)
        assert "Welcome, Guest" in stays.get("/").text
        assert not services.sweep()
    assert len(guests()) == 2
    wait(DAY)
    services.sweep()
    assert "Welcome, Guest" in stays.get("/").text
    assert "Take a seat" in goes.get("/").text
    assert len(guests()) == 1
    assert Sitting.objects.get(career__player=None).ended_at
    assert Player.objects.contains(account)
    assert not Allowance.objects.exists()


def test_a_guest_who_cannot_be_deleted_holds_up_no_other(wait, monkeypatch):
    stuck, delete = [new_guest().player for _ in range(3)], services.delete_account
    wait(1)
    new_guest("Hal")
    monkeypatch.setattr(
        services, "delete_account", lambda p, **_: 1 / 0 if p in stuck else delete(p)
    )
    wait(31 * DAY)
    assert [services.sweep(), services.sweep()] == [True, False]
    assert guests() == ["Gus (guest)"] * 3
