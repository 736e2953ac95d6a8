from datetime import timedelta
from ipaddress import ip_network

import pytest
from axes.models import AccessAttempt
from django.db.models import F

from tables.common.limits import WRONG_INVITATIONS
from tables.models import Allowance, Player
from tests.support.pages import HTMX, Visitor
from tests.support.server import PASSWORD

pytestmark = pytest.mark.django_db


def sign_up(name, visitor=None, **more):
    form = {"username": name, "password1": PASSWORD, "password2": PASSWORD} | more
    return (visitor or Visitor()).post("/accounts/signup/", form)


def log_in(name, password=PASSWORD, visitor=None, url="/accounts/login/", **more):
    return (visitor or Visitor()).post(url, {"username": name, "password": password} | more)


def test_signing_up_logs_in_and_stores_an_argon2_hash(settings):
    settings.PASSWORD_HASHERS = settings.PASSWORD_HASHERS[1:]  # The site's own.
    assert "Welcome, Zoë" in sign_up(" Zoë ").text
    assert Player.objects.get().password.startswith("argon2$argon2id$")


@pytest.mark.parametrize("spelling", ["zoë", "ZOË", "Zoe\u0308", " Zoë "])
def test_names_ignore_letter_case(spelling):
    sign_up("Zoë")
    assert sign_up(spelling).alert == "That name is taken."
    assert "Welcome, Zoë" in log_in(spelling).text


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ({"username": "two words"}, "no spaces"),
        ({"username": "<script>"}, "letters, digits"),
        ({"username": "x" * 31}, "at most 30"),
        ({"password1": "short", "password2": "short"}, "too short"),
        ({"password2": "something else"}, "didn’t match"),
    ],
)
def test_a_wrong_sign_up_says_why(form, cause):
    assert cause in sign_up("Ann", **form).alert
    assert not Player.objects.exists()


def test_logging_out_needs_a_post(ann):
    assert ann.get("/accounts/logout/").client.session["_auth_user_id"]
    assert "Take a seat" in ann.post("/accounts/logout/").text


def test_changing_the_password_logs_other_browsers_out(ann):
    other, new = Visitor(ann.player), "a-different-one-21"
    form = {"old_password": PASSWORD, "new_password1": new, "new_password2": new}
    assert "Your password is changed" in ann.post("/accounts/password_change/", form).text
    assert other.get("/history/").url == "/accounts/login/"
    assert log_in("Ann", new).url == "/"


@pytest.mark.parametrize("away", ["https://example.org/", "//example.org/", "/\\example.org"])
def test_there_is_no_open_redirect(away):
    for visitor in (sign_up("Ann", next=away), log_in("Ann", next=away)):
        assert visitor.response.redirect_chain == [("/", 302)]


def test_an_expired_login_sends_the_whole_tab_to_log_in(ann, wait):
    table, form = ann.open().url, ann.form("deal")
    wait(15 * 24 * 3600)
    onward = ann.post(data=form, headers=HTMX).response["HX-Redirect"]
    assert "no longer logged in" in ann.get(onward).text
    assert ann.page.select_one("[name=next]")["value"] == table


@pytest.mark.parametrize("url", ["/accounts/login/", "/admin/login/"])
def test_guessing_is_throttled_without_locking_anyone_else_out(boss, bob, url):
    at_home = log_in("Boss", url=url)
    at_home.post("/accounts/logout/")
    for guess in range(6):
        log_in(["Boss", "BOSS"][guess % 2], "wrong", url=url)
    assert log_in("Boss", url=url).status == 429
    assert "Welcome, Bob" in log_in("Bob").text
    assert "Welcome, Boss" in log_in("Boss", visitor=Visitor(REMOTE_ADDR="192.0.2.7")).text
    assert "Welcome, Boss" in log_in("Boss", visitor=at_home).text
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=5))
    assert "Welcome, Boss" in log_in("Boss").text


@pytest.mark.parametrize("url", ["/accounts/password_change/", "/accounts/delete/"])
def test_a_passer_by_cannot_guess_the_password_of_someone_logged_in(ann, url):
    guess = {"password": "wrong", "old_password": "wrong"}
    assert [ann.post(url, guess).status for _ in range(6)] == [200] * 5 + [429]


def test_a_forwarded_address_is_believed_only_from_a_proxy(ann, settings):
    def from_behind(address, password):
        forwarded = Visitor(headers={"X-Forwarded-For": f"198.51.100.9, {address}"})
        return log_in("Ann", password, forwarded)

    assert [from_behind(f"192.0.2.{n}", "wrong").status for n in range(6)][-1] == 429
    settings.PROXIES = [ip_network("127.0.0.1")]
    assert [from_behind("192.0.2.1", "wrong").status for _ in range(6)][-1] == 429
    assert from_behind("192.0.2.2", PASSWORD).url == "/"


def test_a_class_can_sign_up_from_one_address_and_a_flood_cannot(wait):
    sign_up("first")
    Allowance.objects.update(used=F("used") + 248)
    assert [sign_up(name).status for name in ("typo!", "last", "more")] == [200, 200, 429]
    assert sign_up("elsewhere", Visitor(REMOTE_ADDR="192.0.2.7")).url == "/"
    wait(601)
    assert sign_up("later").url == "/"


def test_sign_up_by_invitation(settings, monkeypatch):
    settings.SIGNUP, settings.INVITATION_CODE = "code", "Class-7b"
    monkeypatch.setattr(
        "tables.joining.forms.WRONG_INVITATIONS", WRONG_INVITATIONS._replace(times=2)
    )
    assert "not the invitation code" in sign_up("Ann", code="guess").alert
    assert sign_up("Ann", code=" class-7B ").url == "/"
    assert [sign_up("Bob", code=code).status for code in ("x", "Class-7b")] == [200, 429]


def test_sign_up_closed(settings, stranger):
    settings.SIGNUP = "closed"
    assert sign_up("Ann").status == 403
    assert "Sign up" not in stranger.get("/").text + stranger.get("/accounts/login/").text


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("राहुल", "राहुल"),
        ("அருண்", "அருண்"),
        ("น้ำ", "น้ำ"),
        ("علی\u200cرضا", "علیرضا"),
        ("李明", "李明"),
        ("İpek", "ipek"),
        ("Işık", "IŞIK"),
        ("Straße", "STRASSE"),
    ],
)
def test_a_name_in_any_script_is_kept_as_typed(name, typed):
    assert f"Welcome, {name}" in sign_up(name).text
    assert f"Welcome, {name}" in log_in(typed).text
    assert sign_up(typed).alert == "That name is taken."


@pytest.mark.parametrize("name", ["\u3164", "\u0301", "a\u202eb", "a" + "\u0301" * 9, "ﷺ"])
def test_a_name_that_cannot_be_read_is_refused(name):
    assert sign_up(name).alert
    assert not Player.objects.exists()


def test_an_old_account_keeps_its_key_beside_its_twin(new_player):
    twin = new_player("ipek").player
    Player.objects.filter(pk=new_player().player.pk).update(
        username="İpek", name_key="İpek".casefold()
    )
    Player.objects.called("İpek").save()
    assert "Welcome, İpek" in log_in("İpek").text
    assert Player.objects.called("IPEK") == twin


def test_nothing_of_a_failed_request_is_stored_or_logged(ann, caplog):
    secrets = {"next": "/tables/SECRET/", "old_password": "SECRET", "new_password1": "SECRET"}
    headers = {"User-Agent": "SECRET", "Accept": "SECRET"}
    for url in ("/accounts/password_change/", "/accounts/login/", "/admin/login/") * 2:
        form = secrets | {"username": "SECRET", "password": "SECRET"}
        ann.post(f"{url}?next=SECRET", form, headers=headers)
    assert sorted(AccessAttempt.objects.values_list("failures_since_start", flat=True)) == [2, 4]
    kept = f"{list(AccessAttempt.objects.values())} {caplog.text}"
    assert "secret" not in kept.lower()
    assert "/accounts/" not in kept


def test_a_shared_computer_keeps_the_mark_of_everyone_who_has_used_it(ann, bob, boss):
    computer = Visitor()
    for name in ("Ann", "Bob"):
        log_in(name, visitor=computer).post("/accounts/logout/")
    for name in ("Ann", "Bob", "Boss") * 6:
        log_in(name, "wrong")
    statuses = [log_in(name, visitor=computer).status for name in ("Ann", "Bob", "Boss")]
    assert statuses == [200, 200, 429]


@pytest.mark.parametrize(
    ("asked", "page"),
    [
        ("/tables/new/edge/?game=house", "/tables/new/"),
        ("/accounts/logout/", "/accounts/"),
        ("/accounts/login/", "/accounts/"),
        ("/history/rounds.csv", "/history/"),
        ("/healthz", "/"),
        ("/nowhere/", "/"),
        ("/history/?page=1", "/history/?page=1"),
    ],
)
def test_a_login_leads_only_to_a_whole_page(ann, asked, page):
    assert log_in("Ann", next=asked).response.redirect_chain == [(page, 302)]


def test_an_ended_session_never_comes_back_to_a_fragment_or_a_405(stranger):
    assert stranger.post("/accounts/logout/").url == "/"
    onward = stranger.get("/tables/new/edge/?decks=2", headers=HTMX).response["HX-Redirect"]
    assert stranger.get(onward).page.select_one("[name=next]")["value"] == "/tables/new/"
    assert stranger.post("/admin/logout/").page.select_one("[name=next]")["value"] == "/admin/"


@pytest.mark.parametrize(("mode", "says"), [("open", "only a name"), ("code", "invitation code")])
def test_the_login_page_says_what_signing_up_takes(settings, stranger, mode, says):
    settings.SIGNUP = mode
    assert says in stranger.get("/accounts/login/").text


def test_wrong_passwords_from_one_ipv6_home_count_together(ann, client):
    guess = {"username": "Ann", "password": "wrong"}
    addresses = [f"2001:db8::{n}" for n in range(1, 7)] + ["2001:db8:0:1::1"]
    replies = [client.post("/accounts/login/", guess, REMOTE_ADDR=one) for one in addresses]
    assert [reply.status_code for reply in replies[-3:]] == [200, 429, 200]
