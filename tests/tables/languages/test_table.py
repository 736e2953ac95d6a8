"""The table in Spanish: typed bets, names within sentences, and what is stored."""

import pytest
from django.conf import settings
from django.utils import translation

from tables.models import Player, Table
from tables.play import services
from tables.play.scene import Scene


@pytest.fixture
def ana(ann):
    ann.client.cookies[settings.LANGUAGE_COOKIE_NAME] = "es"
    return ann


@pytest.mark.parametrize(("typed", "stake"), [("1.000", 1000), ("10,00", 10), ("1.000,00$", 1000)])
def test_a_bet_is_read_as_spanish_writes_it(ana, typed, stake):
    assert ana.open("T T 6 9", "campus").play(typed).number("stake") == stake


def test_a_bet_that_could_be_read_two_ways_is_refused_in_spanish(ana):
    ana.open("T T 6 9", "campus").post(data=ana.form("deal", bet="1,000"))
    assert "coma" in ana.alert and ana.number("stake") == 0


def test_each_key_is_the_initial_of_its_button(ana):
    ana.open("8 T 8 6", "house split surrender", seats=2)
    seen = set()
    for move in ("10", "stand", "leave", "leave", ""):
        buttons = ana.page.select("[aria-keyshortcuts]")
        seen |= {(button["aria-keyshortcuts"], button.text.strip()[0]) for button in buttons}
        ana.play(move)
    assert {key for key, _ in seen} >= set("ACPDSRI")
    assert all(key == initial for key, initial in seen)


def test_a_name_stays_text_within_a_sentence(ana, bob):
    name = "<b>%(x)s{y}"
    Player.objects.filter(pk=bob.player.pk).update(username=name)
    ana.open("T T T 9 8 7", seats=2)
    bob.get(ana.url).play("join")
    assert ana.get().play("10").read("#status") == f"Esperando a {name}."
    assert ana.page.select("[value=remove]")[0]["aria-label"] == f"Quitar a {name}"
    bob.get().play("10")
    assert ana.get().page.select(".others .hand")[0]["aria-label"] == f"Mano de {name}"


def test_one_state_is_drawn_in_each_language_and_stored_in_neither(ann):
    with translation.override("es"):
        ann.open("T T T 9 8 7", seats=2, neighbours=1)
    assert "Bot" not in Table.objects.get().state
    state = services.look(ann.play("10").table.token, ann.player)
    for language, said in (("es", "Bot 1: plantarse."), ("en", "Computer 1: stand.")):
        with translation.override(language):
            assert Scene.of(state, ann.player).narration.startswith(said)
