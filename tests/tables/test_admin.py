import pytest
from django.contrib.auth.models import Permission
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command

from tables.models import Career, Player, Result, Sitting
from tests.support.pages import Visitor
from tests.support.server import PASSWORD

pytestmark = pytest.mark.usefixtures("audited")
PLAYERS, GAMES, ROUNDS = (f"/admin/tables/{name}/" for name in ("player", "sitting", "result"))


def act(admin, page, action, row):
    return admin.post(page, {"action": action, "_selected_action": row.pk})


def test_from_a_search_to_a_players_games_chips_and_rounds(ann, bob, boss):
    bob.open("T T 9 8").play("50 stand")
    ann.open("TS TD 9S 8S  2S 3S 4S 5H").play("10 stand 20")
    [found] = boss.get(f"{PLAYERS}?q=aNN").page.select("#result_list tbody a")
    assert "$990 and $20 staked, 1 rounds, open" in boss.get(found["href"]).text
    links = {a.text: a["href"] for a in boss.page.select(".field-sittings a")}
    assert boss.get(links["All rounds"]).read("tbody .field-cards") == "TS 9S"
    assert boss.get(links["All games"]).read("tbody .field-chips") == "990"
    assert "200 in the shoe and 4 in the hopper" in boss.get(next(iter(links.values()))).text
    assert "5H" not in boss.text
    assert boss.get(f"{GAMES}?q=+BO").read("tbody .field-player") == "Bob"


def test_every_filter_on_offer_works(ann, boss):
    ann.open()
    for page in (PLAYERS, GAMES):
        for link in boss.get(page).page.select("#changelist-filter a"):
            assert boss.get(page + link["href"]).status == 200
            assert boss.response.redirect_chain == []


@pytest.mark.parametrize(
    "address",
    [
        f"{GAMES}?table__state__contains=AS",
        f"{GAMES}?table__token__startswith=a",
        f"{ROUNDS}?round__table__state__regex=AS",
        f"{PLAYERS}?career__sittings__table__state__contains=AS",
        f"{PLAYERS}?password__startswith=a",
    ],
)
def test_no_filter_in_the_address_reads_what_is_hidden(boss, address):
    assert boss.get(address).status == 400


def test_the_admin_gives_no_tables_address_away(ann, boss):
    kind = ContentType.objects.get_for_model(ann.open(seats=2).table)
    assert boss.get(f"/admin/r/{kind.pk}/{ann.table.pk}/").status == 404


def test_select_all_says_how_many_it_selects(boss):
    Player.objects.bulk_create(Player(username=n, name_key=n) for n in map(str, range(999)))
    assert "Select all 1000" in boss.get(PLAYERS).read(".actions")


def test_chips_and_cards_are_read_only(ann, boss):
    ann.open("T T 9 8").play("10 stand")
    for page, row in ((GAMES, Sitting.objects.get()), (ROUNDS, Result.objects.get())):
        for form in ("add/", f"{row.pk}/change/", f"{row.pk}/delete/"):
            assert boss.post(page + form, {"chips": 5000, "post": "yes"}).status == 403


def test_settle_and_close_stands_the_hand(ann, boss):
    ann.open("T T 9 8").play("10")
    act(boss, GAMES, "settle", Sitting.objects.get())
    assert "An admin closed this game. You left with $1010" in ann.get().text


def test_a_suspended_player_is_out_until_reinstated(ann, boss):
    table = ann.open("T T 9 8").play("10").url
    act(boss, PLAYERS, "suspend", ann.player)
    assert ann.post(data=ann.form("stand")).url == "/accounts/login/"
    assert "suspended" in ann.post(data={"username": "Ann", "password": PASSWORD}).alert
    assert Career.objects.get().barred
    act(boss, PLAYERS, "reinstate", ann.player)
    assert "stand" in ann.get(table).buttons
    assert not Career.objects.get().barred


def test_an_admin_makes_an_account_and_sets_a_forgotten_password(boss):
    passwords = {"password1": "a-new-one-21", "password2": "a-new-one-21"}
    boss.post(f"{PLAYERS}add/", {"username": "Cy", "password1": PASSWORD, "password2": PASSWORD})
    boss.post(f"{PLAYERS}{Player.objects.get(username='Cy').pk}/password/", passwords)
    login = {"username": "cy", "password": "a-new-one-21"}
    assert "Welcome, Cy" in Visitor().post("/accounts/login/", login).text


def test_staff_cannot_grant_rights_or_take_a_superusers_account(new_player, ann, boss):
    helper = new_player(is_staff=True)
    helper.player.user_permissions.set(Permission.objects.filter(codename__endswith="_player"))
    helper.post(f"{PLAYERS}{ann.player.pk}/change/", {"is_superuser": "on"})
    passwords = {"password1": "a-new-one-21", "password2": "a-new-one-21"}
    assert helper.post(f"{PLAYERS}{boss.player.pk}/password/", passwords).status == 403
    act(helper, PLAYERS, "suspend", boss.player)
    assert Player.objects.get(is_superuser=True, is_active=True) == boss.player


@pytest.mark.parametrize("name", ["Boss", "BOSS"])
def test_adding_a_player_under_a_taken_name_says_so(boss, name):
    form = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    assert "That name is taken" in boss.post(f"{PLAYERS}add/", form).text


@pytest.mark.parametrize("how", ["in the admin", "by command"])
def test_a_new_password_lifts_a_lock(ann, boss, monkeypatch, how):
    def log_in(password):
        return Visitor().post("/accounts/login/", {"username": "Ann", "password": password})

    assert [log_in("wrong").status for _ in range(6)][-1] == 429
    if how == "by command":
        monkeypatch.setattr("getpass.getpass", lambda prompt: "a-new-one-21")
        call_command("changepassword", "ANN")
    else:
        passwords = {"password1": "a-new-one-21", "password2": "a-new-one-21"}
        boss.post(f"{PLAYERS}{ann.player.pk}/password/", passwords)
    assert log_in("a-new-one-21").url == "/"
