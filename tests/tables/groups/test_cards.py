import io
import logging
from urllib.parse import urlsplit

import pytest
from django.core.management import call_command

from blackjack_site.logs import Discreet
from tables.accounts import services as accounts
from tables.common.limits import WRONG_CARDS
from tables.models import Player
from tables.models.venues import CODE_LETTERS
from tables.push.logins import Login, lapsed
from tests.support.groups import ask, cards_on, confirm, do, enter, is_logged_in, new_group, paste
from tests.support.guests import new_guest
from tests.support.pages import Visitor

CLASS = [f"Pupil {number}" for number in range(40)]
pytestmark = pytest.mark.usefixtures("audited")


@pytest.fixture
def group(ann):
    return new_group(ann.player)


@pytest.fixture
def links(ann, group):
    return paste(ann, group, "Al\nBo")


def code_in(link):
    return link.split("/")[2]


def stored():
    call_command("dumpdata", stdout=(out := io.StringIO()))
    return out.getvalue()


def works(link):
    return "enter" in Visitor().get(link).buttons


def test_a_card_works_again_and_again_on_any_device(group, links):
    phone, computer = enter(links["Al"]), enter(links["Al"])
    assert (phone.url, phone.player.plain_name) == (group.url, "Al")
    assert phone.get("/accounts/").page.h1.text.strip() == "Al"
    assert not is_logged_in(computer.post("/accounts/logout/"))
    assert is_logged_in(phone)
    assert is_logged_in(enter(links["Al"], computer))


def test_a_typed_code_forgives_case_and_spaces_and_reaches_no_address(ann, links, stranger):
    shown = ann.page.select_one("[data-testid=card-code]").text
    for typed in (shown.lower(), shown.replace(" ", "-"), f"See http://x.test{links['Al']} now"):
        assert "card of Al" in stranger.post("/join/", {"code": typed}).text
        assert stranger.response.redirect_chain == []
    assert "not a card's code" in Visitor().post("/join/", {"code": shown[:-1]}).alert
    assert is_logged_in(confirm(stranger, "enter"))


def test_opening_a_card_changes_nothing_and_says_whom_it_would_log_out(links):
    gus, al, before = new_guest(), enter(links["Al"]), stored()
    assert "here as Al, and will be logged out" in al.get(links["Bo"]).text
    assert "loses" not in al.text
    assert "loses all" in gus.get(links["Bo"], data={"action": "enter"}).text
    assert stored() == before
    assert enter(links["Bo"], al).player.plain_name == "Bo"


def test_a_code_is_nowhere_but_on_its_card(ann, boss, group, links):
    code, al = code_in(links["Al"]), Visitor().get(links["Al"])
    assert al.page.select_one("meta[name=referrer]")["content"] == "strict-origin"
    assert "no-store" in al.response["Cache-Control"]
    confirm(al, "enter")
    record = logging.makeLogRecord({"msg": f"Internal Server Error: {links['Al']}"})
    places = [
        stored(),
        str(dict(al.client.session)),
        str(al.client.cookies),
        str(ann.client.cookies),
    ]
    places += [Discreet().format(record), al.get("/accounts/data.json").body]
    assert not [place for place in places if code in place]
    for page in ("", f"{group.pk}/change/"):
        assert "Period 3" in boss.get(f"/admin/tables/group/{page}").text
        assert group.token not in boss.body
        assert group.code not in boss.body
    assert boss.get("/admin/tables/group/?code__startswith=C").status == 400
    assert boss.get("/admin/tables/logincard/").status == 404


def test_only_the_browser_that_made_cards_shows_them_again(ann, bob, group, links):
    sheet = f"{group.url}people/cards/"
    assert cards_on(ann.get(sheet)) == links
    assert not cards_on(Visitor(ann.player).get(sheet))
    group.hosts.add(bob.player)
    bob.client.cookies["csrftoken"] = ann.client.cookies["csrftoken"].value
    assert not cards_on(bob.get(sheet))


def test_a_host_who_stays_logged_in_stops_showing_cards_after_a_day(ann, group, links, wait):
    wait(24 * 3600)
    assert "no card to show" in ann.get(f"{group.url}people/cards/").text
    assert works(links["Al"])


def test_a_new_card_ends_the_old_one_and_its_sessions(ann, group, links):
    friend, bo = enter(links["Al"]), enter(links["Bo"])
    streams = [Login.of(one.response.wsgi_request) for one in (friend, bo)]
    new = cards_on(do(ann, group, "cards", "Al"))
    assert list(new) == ["Al"]
    assert "may have been replaced" in Visitor().get(links["Al"]).alert
    assert (is_logged_in(friend), is_logged_in(bo)) == (False, True)
    assert lapsed(streams) == {streams[0]}
    assert enter(new["Al"]).player == friend.player


def test_all_cards_are_replaced_at_once(ann, group, links):
    ann.get(f"{group.url}people/")
    ann.get(ann.page.find("a", string="Replace all cards")["href"])
    new = cards_on(confirm(ann, "cards"))
    assert [works(link) for link in (*links.values(), *new.values())] == [False] * 2 + [True] * 2


def test_an_old_form_neither_voids_a_card_nor_brings_one_back(ann, group, links, wait):
    form, address = ask(ann, group, "cards", "Al").form("cards"), ann.url
    first = cards_on(ann.post(address, form))
    al = enter(first["Al"])
    wait(3600)
    assert cards_on(ann.post(address, form)) == first
    assert is_logged_in(al)
    second = cards_on(do(ann, group, "cards", "Al"))
    assert cards_on(ann.post(address, form)) == second
    assert (works(first["Al"]), works(second["Al"])) == (False, True)


def test_cards_work_under_another_secret_key(links, settings):
    settings.SECRET_KEY = "that of another machine"
    assert enter(links["Al"]).player.plain_name == "Al"


def test_guessing_is_limited_and_shuts_no_classmate_out(links, stranger):
    WRONG_CARDS.use("127.0.0.1", WRONG_CARDS.times - 1)
    assert "No card" in stranger.get(f"/join/{'C' * 16}/").alert
    assert stranger.get().status == 429
    assert is_logged_in(enter(links["Al"]))


def test_cards_are_beyond_guessing_though_a_right_one_passes_the_limit(ann, group):
    codes = [code_in(link) for link in paste(ann, group, "\n".join(CLASS)).values()]
    # Of 40 random cards, all but once in 10^20 times, each place has five letters or more.
    assert all(len(set(place)) >= 5 for place in zip(*codes, strict=True))
    cards, guesses_a_year = 100_000, 10_000 * 365 * 24 * 3600
    assert cards * guesses_a_year / len(CODE_LETTERS) ** len(codes[0]) < 1 / 10_000


def test_a_card_works_at_a_closed_site_but_not_for_someone_suspended(links, settings):
    settings.SIGNUP = "closed"
    accounts.suspend(Player.objects.get(guest_name="Bo"))
    assert is_logged_in(enter(links["Al"]))
    assert "suspended" in Visitor().post(links["Bo"], {"action": "enter"}).alert


def test_a_card_leads_to_the_public_address(ann, group, settings):
    settings.PUBLIC_URL = urlsplit("http://cards.test")
    paste(ann, group, "Al")
    assert ann.page.select_one("[data-testid=login-card]")["href"].startswith("http://cards.test/")
