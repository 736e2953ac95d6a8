"""The lobby, the rules, accounts and joining in Spanish."""

import re
from pathlib import Path

import django
from babel.messages.extract import extract_from_file
from babel.messages.mofile import read_mo
from django.conf import settings
from django.utils import translation

from tables.languages import extraction, reworded
from tables.languages.catalogues import forms
from tables.models import Table
from tables.models.names import FORMER_PLAYER, marked, person
from tests.support.guests import new_guest

ODD_NAME = "<b>%(x)s{y}"


def in_spanish(visitor):
    visitor.client.cookies[settings.LANGUAGE_COOKIE_NAME] = "es"
    return visitor


def test_only_the_names_that_the_site_gives_are_translated():
    with translation.override("es"):
        assert person("Guest 12") == "Invitado 12"
        assert person(FORMER_PLAYER) != FORMER_PLAYER
        assert [person(name) for name in ("Guest", "Guest 12b", "Save")] == [
            "Guest",
            "Guest 12b",
            "Save",
        ]
        assert marked(ODD_NAME, True) == f"{ODD_NAME} (invitado)"


def test_a_nameless_guest_is_stored_in_english_and_greeted_in_spanish(stranger):
    number = in_spanish(stranger).post("/tables/first/").response.wsgi_request.user.pk
    assert f'"Guest {number}"' in Table.objects.get().state
    assert stranger.get("/").read("h1") == f"Hola, Invitado {number}"
    assert stranger.get("/accounts/").read("h1") == f"Invitado {number}"
    assert f'"Guest {number}"' in stranger.get("/accounts/data.json").body


def test_a_name_stays_text_inside_a_sentence(db):
    guest = in_spanish(new_guest(ODD_NAME))
    assert guest.get("/").read("h1") == f"Hola, {ODD_NAME}"
    assert guest.get("/accounts/logout/").text.count(f"{ODD_NAME} juega como invitado") == 1
    assert f"Estás aquí como {ODD_NAME}. No soy yo" in guest.get("/tables/friends/").text


def test_a_players_data_is_the_same_in_both_languages(db):
    guest = new_guest()
    english = guest.get("/accounts/data.json").body
    assert in_spanish(guest).get().body == english
    assert not guest.response.has_header("Content-Language")


def test_the_edge_and_the_cut_card_have_spanish_marks(ann):
    assert re.fullmatch(r"\d,\d\d %", in_spanish(ann).get("/tables/new/").read("#edge b"))
    assert "Carta de corte al 75 %" in ann.read("[name=cut_card]")
    assert "se llega al 75 % del zapato" in ann.get("/rules/?game=house&cut_card=75").text


def test_a_maximum_bet_is_read_as_spanish_writes_it(ann):
    in_spanish(ann).post("/tables/new/", {"game": "house", "max_bet": "1,000"})
    assert ann.alert and not Table.objects.exists()
    ann.post("/tables/new/", {"game": "house", "max_bet": "1.000"})
    assert Table.objects.get().rules.max_bet == 1000


def test_djangos_own_refusals_speak_as_the_site_does(stranger):
    typed = {"username": "Guadalupe", "password1": "guadalupe-7x", "password2": "guadalupe-7x"}
    in_spanish(stranger).post("/accounts/signup/", typed)
    assert stranger.alert == "La contraseña se parece demasiado a tu nombre."
    assert stranger.read("main label") == "Nombre Contraseña Repite la contraseña"
    stranger.post("/tables/friends/", {"name": "x" * 31})
    assert stranger.alert == "Puede tener 30 caracteres como máximo, y tiene 31."


def test_django_still_has_every_message_that_is_reworded():
    djangos = set()
    for folder in ("conf", "contrib/auth"):
        file = Path(django.__file__).parent / folder / "locale/es/LC_MESSAGES/django.mo"
        with file.open("rb") as stream:
            djangos |= {forms(message.id)[0] for message in read_mo(stream)}
    ours = {
        text
        for _, text, _, _ in extract_from_file("python", reworded.__file__, extraction.KEYWORDS)
    }
    assert ours and {forms(text)[0] for text in ours} <= djangos
