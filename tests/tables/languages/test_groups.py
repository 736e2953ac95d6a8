"""A group whose people read different languages."""

import pytest
from django.conf import settings

from tables.models import Work
from tests.support.dates import in_days
from tests.support.groups import add_member, as_member, cards_on, confirm, new_group, paste
from tests.support.marks import hold_for
from tests.support.work import answer_tags, as_filled_in, set_exercise, start

ODD = "<b>%(x)s{y}"


def speak(visitor, language):
    visitor.client.cookies[settings.LANGUAGE_COOKIE_NAME] = language
    return visitor


@pytest.fixture
def group(ann):
    return new_group(ann.player, ["Cy"])


def printed_in(host):
    how = host.page.select_one(".login-cards .how")
    return host.page.h1.text, how["lang"], how.text.split()[0]


def test_cards_are_in_the_hosts_language_until_another_is_set(ann, group):
    links = paste(speak(ann, "es"), group, "Al")
    assert printed_in(ann) == ("Tarjetas de acceso", "es", "Escanea")
    assert cards_on(confirm(ann, "card_language", card_language="en")) == links
    assert printed_in(ann) == ("Tarjetas de acceso", "en", "Scan")
    confirm(speak(ann, "en").get(), "card_language", card_language="es")
    assert printed_in(ann) == ("Login cards", "es", "Escanea")


def test_cards_do_without_a_language_that_the_site_lacks(ann, group):
    ann.post(f"{group.url}settings/", {"action": "card_language", "card_language": "x"})
    assert "not something to do" in ann.text
    group.card_language = "fr"
    group.save()
    paste(speak(ann, "es"), group, "Al")
    assert printed_in(ann)[1:] == ("es", "Escanea")


def test_work_with_no_title_is_named_in_each_readers_language(ann, group):
    speak(ann, "es").get(f"{group.url}work/new/tags/")
    ann.post(data=as_filled_in(ann) | {"closes": in_days(7)})
    work, cy = Work.objects.get(), as_member(group, "Cy")
    assert work.title == ""
    assert "Valor" in ann.page.select_one(".works b").text
    assert "Card values" in cy.get(group.url).text
    assert start(cy, work).page.h1.text == "Card values"


def test_the_file_of_marks_is_the_same_in_every_language(ann, group):
    answer_tags(as_member(group, "Cy"), set_exercise(speak(ann, "es"), group), True, False, True)
    hold_for(group, {"Cy": 5}, days=7)
    hold_for(group, {"Cy": 5})
    assert "✓ 66\xa0%" in ann.get(f"{group.url}marks/").body
    replies = [speak(ann, one).client.get(f"{group.url}marks.csv") for one in ("en", "es")]
    english, spanish = ((one["Content-Disposition"], one.getvalue()) for one in replies)
    assert spanish == english
    for heading in (b"Card values: right", b"Homework: given_away", b"Skill contest: rank"):
        assert heading in spanish[1]


def test_a_name_stays_text_in_a_sentence(ann, group):
    add_member(group, ODD)
    assert f"Hola, {ODD}" in speak(as_member(group, ODD), "es").get(group.url).text
    speak(ann, "es").post(f"{group.url}people/", {"action": "add", "names": f"Al\n{ODD}"})
    assert f"{ODD} ya está en el grupo." in ann.text
