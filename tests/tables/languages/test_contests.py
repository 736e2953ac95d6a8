"""Contests in Spanish."""

import pytest
from django.utils import translation

from tables.accounts import services as accounts
from tables.contests.board import Board
from tests.support.groups import new_group
from tests.support.marks import hold_for
from tests.support.pages import Visitor

ODD = "<b>%(x)s{y}"
SPANISH = {"headers": {"Accept-Language": "es"}}


@pytest.fixture
def contest(ann, wait):
    """An untitled contest that has ended, in a group that Ann hosts."""
    return hold_for(new_group(ann.player, [ODD, "Bea"]), {ODD: 2, "Bea": 1})


def test_one_board_gives_each_viewer_their_own_language(contest, ann):
    board = Board.load(contest.token)
    for language, heading in [("es", "Puesto"), ("en", "Place"), ("es", "Puesto")]:
        with translation.override(language):
            assert f">{heading}<" in board.summary(ann.player)


def test_a_place_is_a_spanish_ordinal_and_a_name_stays_text(contest):
    bea = Visitor(contest.group.roster.get(name="Bea").player, **SPANISH).get(contest.url)
    assert bea.read("h1") == "Torneo de Habilidad"
    assert bea.read("#standing") == "Quedaste en el puesto 2º de 2. 1 de 5 rondas"
    assert bea.read(".ranking bdi") == f"{ODD} Bea"


def test_a_title_stays_text_in_the_name_of_its_final(ann):
    host = Visitor(ann.player, **SPANISH)
    contest = hold_for(new_group(ann.player, ["Bea"]), {"Bea": 1}, title=ODD)
    assert host.post(contest.url, {"action": "final", "top": 1}).read("h1") == f"{ODD}: la final"


def test_an_erased_name_is_stored_in_english_and_read_in_spanish(ann, bob):
    url = ann.post("/contests/new/", {"rounds": 5}).url
    bob.post(url, {"action": "join"})
    ann.post(url, {"action": "start"})
    with translation.override("es"):
        accounts.delete_account(bob.player)
    assert ann.get(url).read(".names bdi") == "A former player"
    with translation.override("es"):
        erased = translation.gettext("A former player")
    assert Visitor(ann.player, **SPANISH).get(url).read(".names bdi") == erased != "A former player"


def test_a_guest_is_marked_beside_an_account(ann, bob):
    url = ann.post("/contests/new/").url
    bob.post(url, {"action": "join"})
    Visitor().post(url, {"action": "join", "name": "Cy"})
    assert ann.get(url).read(".names .guest") == "guest"
    assert Visitor(ann.player, **SPANISH).get(url).read(".names .guest") == "invitado"


@pytest.mark.parametrize("name", ["results.csv", "decisions.csv"])
def test_a_file_and_its_name_are_the_same_in_both_languages(contest, ann, name):
    english = ann.get(contest.url + name)
    spanish = Visitor(ann.player, **SPANISH).get(contest.url + name)
    assert "Bea" in english.body
    assert spanish.body == english.body
    assert "skill-contest" in spanish.response["Content-Disposition"]
