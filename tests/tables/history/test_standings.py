import pytest

from tables.models import Career

pytestmark = pytest.mark.usefixtures("audited")
WIN, LOSS = "T K 9 8 ", "J Q 7 9 "


def standing(visitor):
    career = Career.objects.get(player=visitor.player)
    return career.ranked_net, career.ranked_rounds


def rows(visitor):
    found = visitor.get("/standings/").page.select("tbody tr")
    return [" ".join(row.text.split()) for row in found]


def test_a_player_stands_from_50_rounds_over_all_games_and_can_opt_out(ann, monkeypatch):
    monkeypatch.setattr("tables.coach.grading.SLICE_SECONDS", 60)
    for _ in range(7):
        ann.open(WIN * 7, ranked=True).play("2 stand " * 7)
    ann.play("leave leave")
    assert rows(ann) == []
    assert "49 of the 50 ranked rounds" in ann.text
    ann.open("T K 2 8", ranked=True).play("10 stand")
    assert rows(ann) == ["1 Ann +$88 50 98.0%"]
    ann.post("/accounts/")
    assert rows(ann) == []


def test_equal_scores_share_a_place_across_pages(new_player, monkeypatch):
    monkeypatch.setattr("tables.history.selectors.RANKED_FROM", 1)
    monkeypatch.setattr("tables.history.views.PAGE_SIZE", 2)
    for name, bet in {"a": 10, "b": 20, "c": 10, "d": 2}.items():
        player = new_player(name).open(WIN, ranked=True).play(f"{bet} stand")
    assert [row[:3] for row in rows(player)] == ["1 b", "2 a"]
    assert player.get("/standings/?page=2").read("tbody td:first-child") == "2 4"


def test_a_stake_in_an_unfinished_hand_counts_as_lost(ann):
    ann.open(WIN, ranked=True).play("100")
    assert standing(ann) == (-100, 0)
    ann.play("stand")
    assert standing(ann) == (100, 1)


@pytest.mark.parametrize("hint", [{"coach": "first"}, {"counting": "show"}, {"counting": "quiz"}])
def test_a_hint_unranks_from_then_on_and_undoes_no_loss(ann, hint):
    table = ann.open(LOSS + WIN * 2, ranked=True).play("50 stand 20").url
    assert "unranked from then on" in ann.get(f"{table}options/").text
    ann.get(table).choose(**hint).choose().play("stand 10 stand")
    assert standing(ann) == (-70, 1)


def test_being_told_afterwards_stays_ranked(ann):
    ann.open(WIN, ranked=True).choose("after").play("10 stand")
    assert standing(ann) == (10, 1)


def test_a_stacked_game_never_counts(ann):
    ann.open(WIN).play("10 stand")
    assert standing(ann) == (0, 0)


def test_sitting_down_again_does_not_rank_someone_who_was_shown_the_count(ann):
    ann.open(WIN, ranked=True, seats=2).choose(counting="show")
    ann.play("leave leave join 10 stand")
    assert standing(ann) == (0, 0)
