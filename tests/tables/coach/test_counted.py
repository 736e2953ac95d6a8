"""What a game is said to count for is what its next decision goes into."""

import pytest

from tables.coach import recount
from tables.models import Career, Table
from tests.support.grades import grade_all

BOTH, SKILL = "Counts for Skill and Chips", "Counts for Skill only"
NEITHER = "Counts for no standings"
WINS = "T K 9 8 " * 3


def label(visitor):
    """Return the label at the table, which the other pages must share."""
    table = visitor.url
    pages = ["/", f"{table}options/", table]
    [said] = {visitor.get(page).read("[data-testid=counted]").rstrip(".") for page in pages}
    return said


def credited(visitor):
    """Return their decisions in Skill, and their rounds in Chips."""
    grade_all()
    career = Career.objects.get(player=visitor.player)
    assert not list(recount.faults(career))
    days = list(career.days.all())
    return sum(day.unaided for day in days), sum(day.ranked_rounds for day in days)


def stands(visitor):
    """Stand, and return the label that was on show, having checked that it was true."""
    said, before = label(visitor), credited(visitor)
    skill, chips = (
        now - then for now, then in zip(credited(visitor.play("stand")), before, strict=True)
    )
    assert {(1, 1): BOTH, (1, 0): SKILL, (0, 0): NEITHER}[skill, chips] == said
    return said


@pytest.mark.parametrize("hint", [{"coach": "first"}, {"counting": "quiz"}])
def test_a_hint_ends_chips_for_good_and_skill_until_the_deal_after_it_goes(ann, audited, hint):
    ann.open(WINS * 2, ranked=True)
    assert stands(ann.choose("after").play("10")) == BOTH
    assert stands(ann.choose(**hint).play("10")) == NEITHER
    assert stands(ann.play("10").choose()) == NEITHER
    assert label(ann) == SKILL
    assert stands(ann.play("10")) == SKILL


@pytest.mark.parametrize("game", ["campus", "house"])
def test_the_other_games_count_for_skill_only(ann, game):
    ann.open("T 9 K 9", game)
    Table.objects.update(stacked=False)
    assert stands(ann.play("10")) == SKILL


def test_a_stacked_game_counts_for_nothing(ann):
    assert stands(ann.open(WINS).play("10")) == NEITHER


def test_a_guest_is_told_that_guests_are_in_no_standings(stranger):
    assert label(stranger.post("/learn/table/")) == "Guests are in no standings"


def test_a_guest_is_not_led_to_think_that_a_practice_table_would_count(stranger):
    stranger.post("/learn/tags/")
    assert label(stranger.post("/learn/practice/?game=casino")) == "Counts for no standings"
