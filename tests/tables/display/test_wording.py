from datetime import UTC, datetime

import pytest
from django.utils import timezone, translation

from gameplay import Action, Outcome
from tables.display import times, wording
from tables.display.names import MOVES, OUTCOMES, VERBS


def test_every_move_and_outcome_has_its_name():
    assert MOVES.keys() == VERBS.keys() == set(Action)
    assert OUTCOMES.keys() == set(Outcome)


def test_a_list_of_names_reads_as_one():
    lists = [wording.any_of(["hit", "stand", "split"][:size]) for size in (1, 2, 3)]
    assert lists == ["hit", "hit or stand", "hit, stand or split"]


@pytest.mark.parametrize(
    ("zone", "written"),
    [
        ("UTC", "2 Jan 2027, 23:30 UTC"),
        ("Europe/Berlin", "3 Jan 2027, 00:30 CET"),
        ("America/Sao_Paulo", "2 Jan 2027, 20:30 UTC-03"),
    ],
)
def test_a_time_names_its_zone(zone, written):
    with timezone.override(zone):
        assert times.when(datetime(2027, 1, 2, 23, 30, tzinfo=UTC)) == written


@pytest.mark.parametrize(
    ("language", "written"),
    [
        ("en", "$10 $1000 $9999 $25,000 −$25,000 $0.35 $1250.50 $10,000.00"),
        ("es", "$10 $1000 $9999 $25.000 −$25.000 $0,35 $1250,50 $10.000,00"),
    ],
)
def test_money_has_its_thousands_marked_from_five_digits(language, written):
    amounts = (10, 1000, 9999, 25_000, -25_000, 0.35, 1250.5, 9999.999)
    with translation.override(language):
        assert " ".join(map(wording.money, amounts)) == written
