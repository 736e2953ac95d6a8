import pytest
from django.http import QueryDict
from django.utils import timezone

from gameplay import Rules
from gameplay.odds import round_value
from tables.common.limits import NEW_TABLES
from tables.common.rules_form import RulesForm
from tables.models import Contest, Sitting, Table
from tests.factories import TableFactory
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
        ({"game": "house", "decks": 1, "split": "on", "neighbours": 6}, "all 52 cards"),
        ({"neighbours": 7}, "less than or equal to 6"),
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


def test_the_lobby_leads_first_to_a_shared_seat_or_a_stake(ann):
    def way_back():
        return [link["href"] for link in ann.get("/").page.select("[data-testid=waiting] a")]

    ann.open()
    assert way_back() == []
    alone = ann.open("T T 6 9").play("20").url
    assert (way_back(), "You have $20 on a table." in ann.text) == ([alone], True)
    shared = ann.open(seats=2).url
    ann.open("T T 6 9").play("20")
    assert way_back() == [shared]


def test_a_table_that_was_left_says_whether_it_is_still_open(ann, bob):
    bob.get(ann.open("T T 9 8", seats=2).play("10 stand").url).play("join")
    ann.get().play("leave leave")
    assert "the table is still open" in ann.get("/").read(".recent")
    bob.get().play("leave leave")
    assert "still" not in ann.get("/").read(".recent")


def test_the_limits_on_open_games_and_new_tables(ann, monkeypatch):
    monkeypatch.setattr("tables.play.admission.MAX_OPEN_SITTINGS", 2)
    monkeypatch.setattr("tables.lobby.views.NEW_TABLES", NEW_TABLES._replace(times=3))
    alerts = [ann.post("/tables/new/").alert for _ in range(4)]
    assert alerts[:2] == ["", ""]
    assert all("open games, the limit" in alert for alert in alerts[2:])
    monkeypatch.setattr("tables.play.admission.MAX_OPEN_SITTINGS", 9)
    assert not ann.post("/tables/new/").alert  # The refusals were not counted.
    assert "3 tables an hour" in ann.post("/tables/new/").alert
    assert Table.objects.count() == 3


def test_the_deck_file_is_read_for_each_new_table(ann, settings, tmp_path):
    settings.STACKED_DECK = str(file := tmp_path / "deck.txt")
    for text, cards in ((b"QD 8D 2D 9C", "QD 2D"), (b"\xef\xbb\xbf10h, 8d\r\n5s;9c\r\n", "TH 5S")):
        file.write_bytes(text)
        assert ann.post("/tables/new/").play("10").cards() == cards
    assert not Sitting.objects.filter(ranked=True).exists()
    file.write_text("AS AS")
    assert "Line 1: One AS too many" in ann.post("/tables/new/", {"decks": 1}).alert


def test_a_player_cannot_stack_the_deck_or_pick_a_seed(ann):
    deck = ROOT / "fixtures/decks/tour.txt"
    one, other = (open_with(ann, seed=1, stacked="on", stacked_deck=deck) for _ in range(2))
    assert not one.stacked
    assert one.state[:400] != other.state[:400]


def test_the_form_shows_the_round_value(ann):
    assert f"the house edge is {-round_value(Rules()):.2%}" in ann.get("/tables/new/").text
    assert "1 to 4 decks" in ann.get("/tables/new/edge/?decks=8").text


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


def test_a_range_of_bets_is_kept_on_one_line(ann, stranger):
    table, contest = ann.open(seats=2).url, ann.post("/contests/new/", {"format": "chips"}).url
    for visitor, address in (
        (ann, table),
        (stranger, table),
        (stranger, contest),
        (ann, "/rules/"),
    ):
        assert "$2–$100" in visitor.get(address).read("span.whole"), address


@pytest.mark.parametrize("game", ["casino", "campus", "house"])
def test_a_table_for_friends_takes_two_presses(ann, game):
    ann.get(ann.get("/").page.find("b", string="Play with friends").parent["href"])
    assert ann.page.select(f"button[name=game][value={game}]")
    table = ann.post(data={"game": game}) and Table.objects.get()
    assert (ann.url, table.game, table.seats, len(table.code)) == (table.url, game, 7, 8)


def test_each_game_at_a_glance_opens_the_rules_that_it_shows(ann):
    assert "Blackjack pays 3:2 1:1 3:2" in ann.get("/").read(".glance :is(th, td)")
    assert "yes no yes no no yes no no yes" in ann.read(".glance td")
    for form in ann.page.select(".glance form"):
        open_with(ann, **{field["name"]: field["value"] for field in form.select("input")})
    house = Rules.named("house", split=True, surrender=True)
    opened = [table.rules for table in Table.objects.order_by("pk")]
    assert opened == [Rules(), Rules.named("campus"), house]


def test_computer_neighbours_reach_the_table(ann):
    assert open_with(ann, neighbours=6).neighbours == 6


def test_the_lobby_shows_recent_tables_and_only_the_players_contests(ann, bob):
    ann.open("T T 9 8").play("10 stand leave leave")
    hosted, entered, _ = (
        Contest.objects.create(host=one.player, rules=Rules(), format="skill", rounds=5)
        for one in (ann, bob, bob)
    )
    entered.entrants.create(career=ann.player.career)
    links = [link["href"] for link in ann.get("/").page.select(".recent a")]
    assert links == [entered.url, hosted.url, f"/history/?sitting={Sitting.objects.get().pk}"]
    assert "+$10" in ann.read(".recent")


def test_the_lobby_costs_the_same_however_much_has_been_played(ann, django_assert_max_num_queries):
    for _ in range(7):
        TableFactory(host=ann.player).sittings.update(rounds=1, ended_at=timezone.now())
        TableFactory(host=ann.player, seats=2, listed=True)
    with django_assert_max_num_queries(9):
        assert len(ann.get("/").page.select(".recent a")) == 5


@pytest.mark.parametrize("column", ["state", "stored_rules"])
def test_a_damaged_table_does_not_spoil_the_lobby(ann, bob, wait, column):
    ann.open(seats=2, listed=True)
    Table.objects.update(**{column: "junk"})
    assert (ann.get("/").status, bob.get("/").status) == (200, 200)
    wait(24 * 3600)
    assert ann.get("/").status == 200


@pytest.mark.parametrize(
    ("query", "rules", "notes"),
    [
        ("game=casino&decks=8&hit_soft_17=on", Rules(hit_soft_17=True), 1),
        ("game=campus&decks=8&split=on", Rules.named("campus"), 1),
        ("game=house&decks=8&cut_card=72", Rules.named("house", decks=8, cut_card=72), 0),
        ("game=house&decks=x&max_bet=15&split=on", Rules.named("house", split=True), 2),
        ("game=poker&decks=2", Rules(decks=2), 1),
    ],
)
def test_a_form_from_an_address_shows_exactly_its_rules(ann, query, rules, notes):
    form = RulesForm.from_query(QueryDict(query))
    assert (form.rules, len(form.notes), form.errors) == (rules, notes, {})
    page = ann.get(f"/tables/new/?{query}").page
    assert f"{rules.title} with {rules.decks} decks" in ann.read("#edge")
    sent = {
        f["name"]: f.get("value", "on") for f in page.select("[checked], [name=max_bet][value]")
    }
    sent |= {menu["name"]: menu.select_one("[selected]")["value"] for menu in page.select("select")}
    assert open_with(ann, **sent).rules == rules


def test_a_refused_form_shows_no_edge_of_other_rules(ann):
    assert "%" not in ann.post("/tables/new/", {"game": "campus", "decks": 8}).read("#edge")
