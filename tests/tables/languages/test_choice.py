"""Which language a page is in, and how a visitor chooses another."""

import pytest
from django.conf import settings
from django.db import OperationalError, connection

from tables.common.limits import WRONG_CODES
from tables.models import Player
from tests.factories import PASSWORD
from tests.support.groups import confirm, new_group, paste
from tests.support.guests import link_for, lost_guest
from tests.support.pages import Visitor

COOKIE = settings.LANGUAGE_COOKIE_NAME

pytestmark = pytest.mark.django_db


def browser(language, player=None):
    return Visitor(player, headers={"Accept-Language": language})


def language_of(visitor):
    assert visitor.page.html["lang"] == visitor.response["Content-Language"]
    return visitor.page.html["lang"]


def switch(visitor, language="es", **more):
    """Use the foot of the page, as far as the button for `language`."""
    if link := visitor.page.select_one(f"footer a[lang={language}]"):
        visitor.get(link["href"], **more)
    form = visitor.page.select_one(f"button[name=language][value={language}]").find_parent("form")
    fields = {one["name"]: one["value"] for one in form.select("input")}
    return visitor.post(form["action"], fields | {"language": language})


def log_in(visitor, name):
    return visitor.post("/accounts/login/", {"username": name, "password": PASSWORD})


def addresses_on(visitor):
    tags = visitor.page.select("[href], footer [action]")
    return " ".join(tag.get("href") or tag["action"] for tag in tags)


@pytest.mark.parametrize(
    ("asked", "spoken"),
    [
        ("es", "es"),
        ("es-MX,es;q=0.9,en;q=0.8", "es"),
        ("es-419", "es"),
        ("en-GB,es;q=0.5", "en"),
        ("eu,es;q=0.5", "es"),
        ("tlh", "en"),
        (";;q=,", "en"),
    ],
)
def test_the_browsers_language_is_the_default(asked, spoken):
    visitor = browser(asked).get("/")
    assert language_of(visitor) == spoken
    assert COOKIE not in visitor.client.cookies
    assert visitor.read("footer") == {"en": "Español", "es": "English"}[spoken]


@pytest.mark.parametrize(
    "address",
    [
        "/rules/?game=house&decks=2&" + "long=way&" * 70 + "split=on",
        "/accounts/login/?next=%2Fhistory%2F",
        "/accounts/signup/",
        "/join/",
    ],
    ids=["rules", "login", "signup", "join"],
)
def test_a_choice_leads_back_to_the_same_page(stranger, address):
    assert language_of(switch(stranger.get(address))) == "es"
    assert stranger.response.redirect_chain == [(address, 302)]


def test_a_refused_login_still_leads_on_after_a_choice(stranger):
    switch(stranger.post("/accounts/login/", {"username": "Ann", "next": "/history/"}))
    assert stranger.page.select_one("main [name=next]")["value"] == "/history/"


@pytest.mark.parametrize("address", ["//example.com/", "https://example.com/", "/\\example.com"])
def test_a_choice_never_leads_off_the_site(stranger, address):
    fields = {"language": "es", "next": address}
    stranger.post("/language/", fields, headers={"Referer": "http://example.com/rules/"})
    assert stranger.response.redirect_chain == [("/", 302)]


def test_an_error_page_leads_back_to_the_page_that_referred(stranger):
    switch(stranger.get("/nowhere/"), headers={"Referer": "http://testserver/rules/"})
    assert (stranger.url, language_of(stranger)) == ("/rules/", "es")


def test_a_choice_made_at_an_invitation_lasts_into_the_game_and_the_account(ann, stranger):
    table = ann.open(seats=3).url
    assert (language_of(switch(stranger.get(table))), stranger.url) == ("es", table)
    assert language_of(stranger.post(data=stranger.form("join", name="Gus"))) == "es"
    assert language_of(ann.get()) == "en"
    passwords = {"password1": PASSWORD, "password2": PASSWORD}
    stranger.post("/accounts/signup/", {"username": "Gus"} | passwords)
    assert language_of(log_in(browser("en"), "Gus")) == "es"


def test_a_card_is_shown_again_and_its_code_goes_into_no_address(ann, stranger):
    link = paste(ann, new_group(ann.player), "Eva")["Eva"]
    code = link.split("/")[2]
    assert code not in addresses_on(stranger.get(link))
    assert "Esta es la tarjeta de Eva." in switch(stranger).text
    assert stranger.response.redirect_chain == [("/join/", 307)]
    assert confirm(stranger, "enter").read("h1") == "Hola, Eva"
    assert code[:-1] not in addresses_on(stranger.get(f"/join/{code[:-1]}/"))


@pytest.mark.parametrize("own", ["", "en"])
def test_a_choice_at_a_card_is_its_holders_and_not_that_of_whoever_was_logged_in(ann, bob, own):
    Player.objects.filter(username="Bob").update(language=own)
    link = paste(ann, new_group(ann.player), "Eva")["Eva"]
    assert language_of(switch(bob.get(link))) == "es"
    assert language_of(confirm(bob, "enter")) == "es"
    assert Player.objects.get(username="Bob").language == own


def test_a_card_does_not_take_on_the_language_of_whoever_was_logged_in(ann, bob):
    link = paste(ann, new_group(ann.player), "Eva")["Eva"]
    assert language_of(confirm(switch(bob.get("/")).get(link), "enter")) == "en"


def test_a_link_back_is_neither_used_up_nor_put_in_another_address(ann, stranger):
    link = link_for(ann, lost_guest(ann).response.wsgi_request.user)
    assert link.split("/")[-2] not in addresses_on(stranger.get(link))
    assert "Con este enlace, Gus (invitado) puede" in switch(stranger).text
    assert stranger.url == link


def test_an_accounts_choice_beats_the_browsers_language():
    player = Player.objects.create_user("Ann")
    switch(browser("es", player).get("/"), "en")
    assert language_of(browser("es", player).get("/")) == "en"


def test_the_next_person_at_a_shared_computer_is_not_left_with_an_accounts_choice(ann, bob):
    switch(ann.get("/"))
    computer = browser("en")
    assert language_of(log_in(computer, "Ann")) == "es"
    assert language_of(computer.post("/accounts/logout/")) == "en"
    assert language_of(log_in(computer, "Ann")) == "es"
    assert language_of(log_in(computer, "Bob")) == "en"
    assert Player.objects.get(username="Bob").language == ""


def test_a_language_that_the_host_has_removed_gives_way_to_the_browsers():
    visitor = browser("es", Player.objects.create_user("Ann", language="fr"))
    visitor.client.cookies[COOKIE] = "fr"
    assert language_of(visitor.get("/")) == "es"
    assert visitor.post("/language/", {"language": "fr"}).read("h1") == "Idioma"


def test_a_site_with_one_language_offers_no_choice(settings, stranger):
    settings.LANGUAGES = settings.LANGUAGES[:1]
    assert not stranger.get("/").page.footer


def test_error_pages_are_in_the_language_of_an_account_that_chose_it_elsewhere(settings):
    visitor = browser("en", Player.objects.create_user("Ann", language="es")).get("/")
    WRONG_CODES.take("127.0.0.1", WRONG_CODES.times)

    def shown():
        assert language_of(visitor) == "es"
        return visitor.status, visitor.read("h1")

    visitor.get("/nowhere/")
    assert shown() == (404, "Aquí no se reparte nada")
    visitor.post("/accounts/", {"csrfmiddlewaretoken": ""})
    assert shown() == (403, "Ese formulario ya venció")
    visitor.get("/join/CDFHJKMN/")
    assert shown() == (429, "Demasiados códigos incorrectos desde aquí")
    assert visitor.alert == "Inténtalo de nuevo dentro de 10 minutos."
    visitor.client.raise_request_exception = False
    for error, page in (
        (OperationalError, (503, "Inténtalo de nuevo")),
        (ZeroDivisionError, (500, "Al crupier se le cayeron las cartas")),
    ):

        def fail(*_, error=error):
            raise error

        with connection.execute_wrapper(fail):
            visitor.get("/")
        assert shown() == page


def test_a_locked_login_is_told_so_in_its_language(ann):
    visitor = browser("es")
    for _ in range(settings.AXES_FAILURE_LIMIT):
        visitor.post("/accounts/login/", {"username": "Ann", "password": "wrong"})
    assert (visitor.status, visitor.read("h1")) == (429, "Demasiadas contraseñas incorrectas")


def test_the_admin_stays_in_english_and_leaves_the_choice_alone(boss):
    switch(boss.get("/"))
    assert language_of(boss.get("/admin/")) == "en"
    assert "Log out" in boss.body
    assert boss.client.cookies[COOKIE].value == "es"


@pytest.mark.parametrize("address", ["/", "/language/", "/nowhere/", "/favicon.ico"])
def test_no_page_may_be_cached(client, address):
    assert "no-store" in client.get(address, headers={"Accept-Language": "es"})["Cache-Control"]


def test_what_may_be_cached_is_the_same_in_every_language():
    spanish = browser("en", Player.objects.create_user("Ana", language="es"))
    english = browser("en", Player.objects.create_user("Ann"))
    one, other = (who.get("/join/CDFHJKMN/qr.svg").response for who in (spanish, english))
    assert "max-age" in one["Cache-Control"]
    assert (one.content, one.headers) == (other.content, other.headers)
    assert not one.cookies
