"""Every form that lets someone in or out, or opens a table, sent twice."""

from copy import deepcopy
from functools import partial

import pytest
from django.urls import reverse

from tables.accounts.services import suspend
from tables.common.limits import GUESTS
from tables.models import Allowance, Contest, Drill, Player, Receipt, Sitting, Table
from tests.support.guests import link_for, lost_guest, new_guest
from tests.support.pages import Visitor
from tests.support.server import PASSWORD

NEW = "a-different-one-21"
SIGNUP = {"username": "Cy", "password1": PASSWORD, "password2": PASSWORD}
CHANGE = {"old_password": PASSWORD, "new_password1": NEW, "new_password2": NEW}
AT_ONCE = pytest.param("at once", marks=pytest.mark.django_db(transaction=True))


def form_at(visitor, page, action=None):
    """The hidden fields that the page sends to `action`."""
    form = visitor.get(page).page.select_one(f"main form[method=post][action^='{action or page}']")
    return {field["name"]: field["value"] for field in form.select("[type=hidden]")}


@pytest.fixture(params=["answer kept", "answer lost", AT_ONCE])
def twice(request, db):
    """Sends a form twice. A double click throws the first answer away, cookies and all."""
    at_once = request.getfixturevalue("at_once") if request.param == "at once" else None

    def send(visitor, page, typed=(), action=None):
        data, url = form_at(visitor, page, action) | dict(typed), action or page
        twin = Visitor()
        twin.client.cookies = deepcopy(visitor.client.cookies)
        if request.param == "at once":
            _, answer = at_once([partial(one.client.post, url, data) for one in (twin, visitor)])
            return visitor.get(answer.url)
        (twin if request.param == "answer lost" else visitor).client.post(url, data)
        return visitor.post(url, data)

    return send


def test_sign_up(twice):
    assert "Welcome, Cy" in twice(Visitor(), "/accounts/signup/", SIGNUP).text
    assert (Player.objects.count(), Allowance.objects.get().used) == (1, 1)


def test_adding_a_password(twice):
    gus = new_guest()
    assert "Welcome, Cy" in twice(gus, "/accounts/signup/", SIGNUP).text
    assert Player.objects.get() == gus.player


def test_log_in(twice, ann):
    typed = {"username": "Ann", "password": PASSWORD, "next": "/accounts/"}
    assert twice(Visitor(), "/accounts/login/", typed).read("h1") == "Ann"


def test_change_password(twice, ann):
    assert "Your password is changed" in twice(ann, "/accounts/password_change/", CHANGE).text
    assert ann.get("/history/").url == "/history/"
    assert Player.objects.get().check_password(NEW)


@pytest.mark.parametrize("guest", [False, True])
def test_delete(twice, new_player, guest):
    visitor = (new_guest() if guest else new_player()).open().play("10")
    typed = {"password": PASSWORD}
    assert "Your account is deleted" in twice(visitor, "/accounts/delete/", typed).text
    assert not Player.objects.exists()


@pytest.mark.parametrize(("page", "action"), [("/", "/tables/new/"), ("/tables/new/", None)])
def test_opening_a_table(twice, ann, page, action):
    assert twice(ann, page, action=action).url == Table.objects.get().url
    assert ann.post("/tables/new/", form_at(ann, page, action)).url == Table.objects.last().url
    assert (Table.objects.count(), Allowance.objects.get().used) == (2, 2)


def test_opening_a_contest(twice, ann):
    assert twice(ann, "/contests/new/").url == Contest.objects.get().url
    assert Allowance.objects.get().used == 1


@pytest.mark.parametrize("known", [False, True])
def test_a_drill(twice, known):
    visitor = new_guest() if known else Visitor()
    assert twice(visitor, "/learn/tags/").url == reverse("drill", args=[Drill.objects.get().pk])
    assert Player.objects.count() == 1


def test_the_guided_hands(twice):
    assert twice(Visitor(), "/", action="/learn/first-hands/").url == Table.objects.get().url


def test_a_first_hand(twice):
    visitor = twice(Visitor(), "/", action="/tables/first/")
    assert len(visitor.cards().split()) == 2
    assert (Player.objects.count(), Sitting.objects.count()) == (1, 1)
    assert Sitting.objects.get().rounds <= 1


def test_a_table_for_friends(twice):
    assert twice(Visitor(), "/tables/friends/", {"name": "Gus"}).url == Table.objects.get().url
    assert Player.objects.count() == 1


def test_joining_by_name(twice, ann, monkeypatch):
    monkeypatch.setattr("tables.joining.visitors.GUESTS", GUESTS._replace(times=1))
    gus = twice(Visitor(), ann.open(seats=3).url, {"name": "Gus", "action": "join"})
    assert "deal" in gus.buttons
    assert (Player.objects.count(), Sitting.objects.count()) == (2, 2)
    assert Allowance.objects.get().used == 1


def test_logging_out(twice):
    gus = twice(new_guest(), "/accounts/logout/", {"confirmed": "yes"})
    assert "Take a seat" in gus.text


def test_a_guest_whose_answer_was_lost_gets_in_from_a_fresh_page(ann, stranger):
    table, twin = ann.open(seats=3).url, Visitor()
    twin.client.cookies = deepcopy(stranger.client.cookies)
    twin.client.post(table, twin.get(table).form("join", name="Gus"))
    assert "deal" in stranger.post(table, stranger.get(table).form("join", name="Gus")).buttons


@pytest.mark.parametrize("door", ["table", "/tables/first/", "/tables/friends/"])
@pytest.mark.parametrize("since", ["ten minutes", "logging out", "logging in", "a password"])
def test_a_guests_first_cookie_and_form_are_no_way_back_in(ann, stranger, wait, door, since):
    url, thief = ann.open(seats=3).url if door == "table" else door, Visitor()
    thief.client.cookies = deepcopy(stranger.client.cookies)
    stranger.post(url, form := {"name": "Gus", "action": "join", "once": "1"})
    gus = Player.objects.get(is_guest=True)
    match since:
        case "ten minutes":
            wait(601, loop=False)
        case "logging out":
            stranger.post("/accounts/logout/", {"confirmed": "yes"})
        case "logging in":
            stranger.post("/accounts/login/", {"username": "Ann", "password": PASSWORD})
        case "a password":
            stranger.post("/accounts/signup/", SIGNUP)
    assert thief.post(url, form).client.session.get("_auth_user_id") != str(gus.pk)


def test_the_form_of_someone_who_has_logged_out_logs_nobody_in_as_them(ann):
    first = ann.post("/tables/first/", {"once": "1"}).url
    assert ann.post("/accounts/logout/").post("/tables/first/", {"once": "1"}).url != first
    assert "Welcome, Guest" in ann.get("/").text


def test_a_receipt_is_no_help_in_guessing_a_password(ann):
    for password in (PASSWORD, NEW):
        ann.player.set_password(password)
        ann.player.save()
        Visitor().post("/accounts/login/", {"username": "Ann", "password": password})
    first, second = Receipt.objects.values_list("key", flat=True)
    assert first[:32] == second[:32]  # The rest needs the browser's cookie.


def test_a_link_back(twice, ann):
    link = link_for(ann, lost_guest(ann).player)
    assert "Welcome, Gus" in twice(Visitor(), link).text


def test_an_old_form_opens_a_new_table_once_its_game_is_over(ann):
    form = form_at(ann, "/", "/tables/new/")
    first = ann.post("/tables/new/", form).play("leave leave").url
    assert ann.post("/tables/new/", form).url != first


def test_a_repeat_lets_in_nobody_else(ann):
    form = form_at(ann, "/accounts/password_change/")
    twin, stranger = Visitor(), Visitor()
    twin.client.cookies = deepcopy(ann.client.cookies)
    ann.post(data=form | CHANGE)
    assert stranger.post("/accounts/password_change/", CHANGE).url == "/accounts/login/"
    guess = form | CHANGE | {"new_password1": "a guess"}
    assert twin.post("/accounts/password_change/", guess).url == "/accounts/login/"


def test_a_repeat_lets_nobody_in_later(ann, wait):
    form, twin = form_at(ann, "/accounts/password_change/") | CHANGE, Visitor()
    twin.client.cookies = deepcopy(ann.client.cookies)
    ann.post(data=form)
    wait(601)
    assert twin.post("/accounts/password_change/", form).url == "/accounts/login/"


def test_a_form_leads_nobody_else_to_its_table_once_its_sender_has_logged_out(stranger):
    form = form_at(stranger, "/", "/tables/first/")
    stranger.post("/tables/first/", form).post("/accounts/logout/", {"confirmed": "yes"})
    assert stranger.post("/tables/first/", form).status == 403


def test_a_repeat_does_not_seat_a_suspended_guest(ann, stranger):
    table, twin = ann.open(seats=3).url, Visitor()
    twin.client.cookies = deepcopy(stranger.client.cookies)
    stranger.post(table, form := {"name": "Gus", "action": "join"})
    suspend(Player.objects.get(is_guest=True))
    assert twin.post(table, form).status == 403
    assert Sitting.objects.filter(ended_at=None).count() == 1


def test_an_ended_session_is_not_told_that_its_account_is_deleted(stranger):
    assert stranger.post("/accounts/delete/", {"password": PASSWORD}).url == "/accounts/login/"
