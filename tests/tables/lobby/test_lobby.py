import pytest

from gameplay import Rules
from gameplay.odds import round_value
from tables.common.limits import NEW_TABLES
from tables.models import Sitting, Table
from tests.support.cases import ROOT


def open_with(visitor, **form):
    visitor.post("/tables/new/", form)
    return Table.objects.last()


def test_the_forms_defaults_open_a_ranked_casino_table(ann):
    form = ann.get("/tables/new/").page.select_one("form.rules")
    sent = {field["name"]: field.get("value", "") for field in form.select("input[checked]")}
    sent |= {menu["name"]: menu.select_one("[selected]")["value"] for menu in form.select("select")}
    table = open_with(ann, **sent)
    assert (table.rules, table.seats, Sitting.objects.get().ranked) == (Rules(), 1, True)
    assert ann.url == table.url


def test_every_house_option_reaches_the_table(ann):
    options = {"decks": 8, "hit_soft_17": True, "split": True, "surrender": True, "cut_card": 75}
    table = open_with(ann, game="house", max_bet=" $1,000", seats=7, turn_seconds=10, **options)
    assert table.rules == Rules.named("house", max_bet=1000, **options)
    assert (table.seats, table.turn_seconds, Sitting.objects.get().ranked) == (7, 10, False)


def test_options_hidden_for_the_chosen_game_are_ignored(ann):
    table = open_with(ann, game="campus", hit_soft_17="on", split="on", max_bet="lots")
    assert table.rules == Rules.named("campus")


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ({"game": "poker"}, "valid choice"),
        ({"decks": 5}, "1 to 4 decks"),
        ({"decks": 0}, "1 to 4 decks"),
        ({"seats": 8}, "1 to 7 seats"),
        ({"seats": 2, "turn_seconds": 9}, "greater than or equal to 10"),
        ({"seats": 2, "turn_seconds": 121}, "less than or equal to 120"),
        ({"game": "house", "max_bet": 1002}, "$1000 at most"),
        ({"game": "house", "max_bet": 15}, "steps of $2"),
        ({"game": "house", "decks": 1, "split": "on", "seats": 7}, "all 52 cards"),
    ],
)
def test_a_table_that_cannot_be_opened_says_why(ann, form, cause):
    assert open_with(ann, **form) is None
    assert cause in ann.alert


def test_the_lobby_lists_only_the_players_open_games(ann, bob):
    bob.open()
    ann.open().play("leave leave")
    table = ann.open("T T 6 9").play("20").url
    assert [link["href"] for link in ann.get("/").page.select(".tiles a")] == [table]
    assert "$980 and $20 on the table" in ann.text


def test_the_limits_on_open_games_and_new_tables(ann, monkeypatch):
    monkeypatch.setattr("tables.play.services.MAX_OPEN_SITTINGS", 2)
    monkeypatch.setattr("tables.lobby.views.NEW_TABLES", NEW_TABLES._replace(times=3))
    alerts = [ann.post("/tables/new/").alert for _ in range(4)]
    assert alerts[:2] == ["", ""]
    assert "2 open games, the limit" in alerts[2]
    assert "3 tables an hour" in alerts[3]
    assert Table.objects.count() == 2


def test_the_deck_file_is_read_for_each_new_table(ann, settings, tmp_path):
    settings.STACKED_DECK = str(file := tmp_path / "deck.txt")
    for text, cards in ((b"QD 8D 2D 9C", "QD 2D"), (b"\xef\xbb\xbf10h, 8d\r\n5s;9c\r\n", "TH 5S")):
        file.write_bytes(text)
        assert ann.post("/tables/new/").play("10").cards() == cards
    assert not Sitting.objects.filter(ranked=True).exists()
    file.write_text("AS AS")
    assert "Line 1: one AS too many" in ann.post("/tables/new/", {"decks": 1}).alert


def test_a_player_cannot_stack_the_deck_or_pick_a_seed(ann):
    deck = ROOT / "fixtures/decks/tour.txt"
    one, other = (open_with(ann, seed=1, stacked="on", stacked_deck=deck) for _ in range(2))
    assert not one.stacked
    assert one.state[:400] != other.state[:400]


def test_the_form_shows_the_round_value(ann):
    assert f"the house edge is {-round_value(Rules()):.2%}" in ann.get("/tables/new/").text
    assert "Casino with 4 decks" in ann.get("/tables/new/edge/?decks=8").text


@pytest.mark.parametrize(
    ("query", "says", "omits"),
    [
        ("", "After a tie your whole stake stays", "Split"),
        ("game=campus", "The dealer draws to 16", "Double"),
        ("game=house&split=on&cut_card=75&max_bet=500", "Bet $2–$500", "Surrender"),
    ],
)
def test_the_rules_page_is_drawn_from_the_rules(stranger, query, says, omits):
    text = stranger.get(f"/rules/?{query}").read(".columns")
    assert says in text
    assert omits not in text
