"""The Learn section in Spanish, and drills that change language part of the way through."""

import pytest
from django.conf import settings

from tables.models import Drill
from tests.factories import PlanFactory
from tests.tables.learn.pupil import Pupil

EVERYTHING = "game=house&decks=6&split=on&surrender=on"


def speak(pupil, language):
    pupil.client.cookies[settings.LANGUAGE_COOKIE_NAME] = language
    return pupil


@pytest.fixture
def pupil(ann):
    return speak(Pupil(ann.player), "es")


def keys(pupil):
    return [button["aria-keyshortcuts"] for button in pupil.page.select("[aria-keyshortcuts]")]


def test_the_charts_letters_are_those_of_its_legend_and_of_the_drills_buttons(pupil):
    pupil.get(f"/learn/chart/?{EVERYTHING}")
    assert pupil.read(".legend").startswith("C pedir carta P plantarse D doblar S separar R rend")
    cells = {cell.text.rstrip("*") for cell in pupil.page.select("td.play")}
    assert cells == {"C", "P", "S", "Dc", "Dp", "Rc", "Rp"}
    assert {"8-8", "10-10"} < {heading.text for heading in pupil.page.select("th[scope=row]")}
    pupil.start("strategy", EVERYTHING)
    assert keys(pupil) == [button.text[0] for button in pupil.page.select("#controls button")]
    assert sorted(keys(pupil)) == list("CDPRS")


def test_no_key_that_answers_also_skips_the_correction(pupil):
    answering = set("ASDFGHJKLZ") | set(keys(pupil.start("strategy", EVERYTHING)))
    [key] = keys(pupil.start("true-count").answer("99"))
    assert key == pupil.read("#next")[0] and key not in answering


@pytest.mark.parametrize(
    ("typed_in", "typed", "english", "spanish"),
    [
        ("es", "-99,5", "Not −99.5.", "No es −99,5."),
        ("es", "99½", "Not 99.5.", "No es 99,5."),
        ("en", "99.000", "Not 99.", "No es 99."),
        ("es", "99,000", "Not 99.", "No es 99."),
    ],
)
def test_a_number_is_the_same_after_a_change_of_language(pupil, typed_in, typed, english, spanish):
    speak(pupil, typed_in).start("true-count").answer(typed)
    assert english in speak(pupil, "en").get().said
    assert spanish in speak(pupil, "es").get().said
    assert pupil.go_on().phase == "asking"


def test_a_number_that_could_be_read_in_two_ways_is_not_marked(pupil):
    assert "como 3, -2 o 1,5" in pupil.start("true-count").answer("1.000").said
    assert Drill.objects.get().answered == 0


def test_an_answer_that_was_stored_as_typed_and_with_its_english_is_shown_in_spanish(pupil):
    pupil.start("true-count")
    answer = {"given": "1.000", "right": False, "words": "7 ÷ 2.5 is", "seconds": 1, "cost": 0}
    question = {"running": 7, "left": 2.5, "fact": "+2.5"}
    Drill.objects.update(questions=[question], answers=[answer], answered=1, asked_at=None)
    assert pupil.get().said == "✗ No es 1. +7 ÷ 2,5 da +2,8, que se redondea hacia abajo a +2."


def test_a_plans_name_stays_text_in_its_sentence(pupil):
    PlanFactory(player=pupil.player, name="<b>%(x)s{y}")
    assert "los pasos siguen tu plan, <b>%(x)s{y}." in pupil.get("/learn/").text
