import pytest
from django.conf import settings as site_settings
from django.contrib.auth.models import Group, Permission
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.test import override_settings

from tables.models import Career, Contest, Player, Result, SiteKey, Sitting, Table
from tests.factories import TableFactory
from tests.support.groups import new_group
from tests.support.guests import lost_guest, new_guest
from tests.support.pages import HTMX, Visitor
from tests.support.server import PASSWORD

pytestmark = pytest.mark.usefixtures("audited")
PLAYERS, GAMES, ROUNDS = (f"/admin/tables/{name}/" for name in ("player", "sitting", "result"))
GUESTS, CONTESTS = "/admin/tables/guest/", "/admin/tables/contest/"


def act(admin, page, action, row):
    return admin.post(page, {"action": action, "_selected_action": row.pk})


def test_from_a_search_to_a_players_games_chips_and_rounds(ann, bob, boss):
    bob.open("T T 9 8").play("50 stand")
    ann.open("TS TD 9S 8S  2S 3S 4S 5H").play("10 stand 20")
    [found] = boss.get(f"{PLAYERS}?q=aNN").page.select("#result_list tbody a")
    assert "$990 and $20 staked, 1 round, open" in boss.get(found["href"]).text
    links = {a.text: a["href"] for a in boss.page.select(".field-games a")}
    assert boss.get(links["All rounds"]).read("tbody .field-cards") == "TS 9S"
    assert boss.get(links["All games"]).read("tbody .field-chips") == "990"
    assert "200 in the shoe and 4 in the hopper" in boss.get(next(iter(links.values()))).text
    assert "5H" not in boss.text
    assert boss.get(f"{GAMES}?q=+BO").read("tbody .field-player") == "Bob"


@pytest.mark.parametrize("few", [1, 2, 3])
def test_a_search_finds_everyone_however_many_match(ann, bob, boss, monkeypatch, few):
    monkeypatch.setattr("tables.admin.base.FEW", few)
    ann.open()
    bob.open()
    assert boss.get(f"{PLAYERS}?q=bo").read("tbody .field-username").lower() == "boss bob"
    assert boss.get(f"{GAMES}?q=bo").read("tbody .field-player") == "Bob"


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Émile", "émile"),
        ("é", "E\u0301"),
        ("Işık", "IŞIK"),
        ("Νίκος", "ΝΊΚΟΣ"),
        ("(a", "(A"),
    ],
)
def test_a_search_finds_guests_and_entrants_in_any_letter_case(ann, boss, name, typed):
    lost_guest(ann, "Other").open()
    lost_guest(ann, name).open()
    for model in ("guest", "sitting", "contest"):
        found = boss.get(f"/admin/tables/{model}/", data={"q": typed})
        assert len(found.page.select("#result_list tbody tr")) == 1


def test_no_two_permissions_have_one_name(db):
    names = list(Permission.objects.values_list("name", flat=True))
    assert len(names) == len(set(names))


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
        f"{CONTESTS}?secret__startswith=a",
        f"{GAMES}?table__contest__secret__startswith=a",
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
    rights = {"is_superuser": "on", "is_staff": "on", "groups": Group.objects.create(name="a").pk}
    helper.post(f"{PLAYERS}{ann.player.pk}/change/", rights)
    assert not Player.objects.get(username="Ann", is_staff=False).groups.exists()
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
        SiteKey.objects.create(value=site_settings.SECRET_KEY)
        with override_settings(SECRET_KEY="of a data folder that was wiped"):
            call_command("changepassword", "ANN")
    else:
        passwords = {"password1": "a-new-one-21", "password2": "a-new-one-21"}
        boss.post(f"{PLAYERS}{ann.player.pk}/password/", passwords)
    assert log_in("a-new-one-21").url == "/"


def buttons_on(admin, page, row):
    return admin.get(f"{page}{row.pk}/change/").buttons


def press(admin, page, row, action):
    admin.get(f"{page}{row.pk}/change/")
    assert admin.post(page, admin.form(action)).url == f"{page}{row.pk}/change/"
    return admin


@pytest.fixture
def staff(new_player):
    def make(*rights):
        helper = new_player(is_staff=True)
        helper.player.user_permissions.set(Permission.objects.filter(codename__in=rights))
        return helper

    return make


def test_a_suspended_player_loses_their_seat_and_table_and_is_told_why(ann, bob, boss):
    table = ann.open(seats=3, listed=True).url
    bob.get(table).play("join")
    form = ann.get().form("deal", bet="10")
    assert press(boss, PLAYERS, ann.player, "suspend").buttons == {"reinstate"}
    assert "Suspended." in boss.get(f"{PLAYERS}{ann.player.pk}/history/").text
    assert Sitting.objects.get(ended_at=None).career.player == bob.player
    assert Table.objects.values_list("host", "listed").get() == (None, False)
    told = ann.get(ann.post(table, form, headers=HTMX).response["HX-Redirect"]).text
    assert "You are suspended" in told
    assert "expired" not in told
    assert "suspended" in ann.get(table).alert
    assert "suspended" not in ann.post(data={"username": "Ann", "password": "wrong"}).alert


def test_a_games_page_has_a_button_that_closes_it(ann, boss):
    ann.open()
    assert press(boss, GAMES, Sitting.objects.get(), "settle").buttons == set()
    assert boss.read(".field-state .readonly") == "Closed by an admin"
    assert not boss.page.select(".closelink")


def test_a_players_page_lists_every_open_game(ann, boss):
    for _ in range(12):
        TableFactory(host=ann.player)
    assert boss.get(f"{PLAYERS}{ann.player.pk}/change/").read(".field-games").count("open") == 12


def test_the_number_of_rounds_is_the_true_one(ann, bob, boss, monkeypatch):
    monkeypatch.setattr("tables.admin.results.ResultAdmin.list_per_page", 1)
    ann.open("T T 9 8 " * 2).play("10 stand " * 2).open("T T 9 8").play("10 stand")
    bob.open("T T 9 8").play("10 stand")
    first = Sitting.objects.earliest("pk")
    of_ann, of_game = f"career__id__exact={first.career_id}", f"sitting__id__exact={first.pk}"
    for query, rounds in {"": 4, of_ann: 3, of_game: 2, f"{of_ann}&{of_game}": 2}.items():
        assert f" {rounds} rounds" in boss.get(f"{ROUNDS}?{query}").read(".paginator")
    Career.objects.filter(pk=first.career_id).update(rounds=450)
    assert " 450 rounds" in boss.get(f"{ROUNDS}?{of_ann}").read(".paginator")
    Career.objects.filter(pk=first.career_id).update(rounds=3)


def test_guests_are_listed_apart_and_can_be_suspended_and_deleted(ann, boss):
    gus = new_guest("Gus B").open()
    assert boss.get(PLAYERS).read("tbody .field-username") == "Boss Ann"
    assert boss.get(f"{GUESTS}?q=gus+b").read("tbody .field-name") == "Gus B (guest)"
    assert boss.get(f"{GAMES}?q=GUS").read("tbody .field-player") == "Gus B (guest)"
    assert boss.get(f"{PLAYERS}{gus.player.pk}/password/").status == 404
    assert boss.get(f"{GUESTS}add/").status == 403
    press(boss, GUESTS, gus.player, "suspend")
    assert "suspended" in gus.post("/tables/first/").alert
    press(boss, GUESTS, gus.player, "reinstate")
    assert Career.objects.get().barred
    boss.post(f"{GUESTS}{gus.player.pk}/delete/", {"post": "yes"})
    assert not Player.objects.filter(is_guest=True)
    assert "Gus" not in boss.get("/admin/").text


def test_staff_who_may_only_look_can_do_nothing(staff, ann):
    helper = staff("view_player", "view_guest", "view_sitting", "view_result")
    gus, sitting = new_guest().player, ann.open() and Sitting.objects.get()
    for page, row in ((PLAYERS, ann.player), (GUESTS, gus), (GAMES, sitting)):
        assert buttons_on(helper, page, row) == set()
        assert not helper.get(page).page.select("[name=action] option")
        for action in ("settle", "suspend", "delete_selected"):
            helper.post(page, {"action": action, "_selected_action": row.pk, "post": "yes"})
        assert helper.post(f"{page}{row.pk}/delete/", {"post": "yes"}).status == 403
    assert Sitting.objects.get().ended_at is None
    assert Player.objects.filter(is_active=True).count() == 3
    act(staff("view_sitting", "change_sitting"), GAMES, "settle", sitting)
    assert Sitting.objects.get().ended_at


@pytest.mark.parametrize("rank", [{"is_staff": True}, {"is_superuser": True}])
def test_only_a_superuser_touches_staff_or_a_superuser(staff, new_player, ann, boss, rank):
    helper, other = staff("change_player", "delete_player"), new_player(**rank).player
    assert buttons_on(helper, PLAYERS, other) == set()
    assert helper.post(f"{PLAYERS}{other.pk}/delete/", {"post": "yes"}).status == 403
    both = {"action": "delete_selected", "_selected_action": [ann.player.pk, other.pk]}
    assert helper.post(PLAYERS, both | {"post": "yes"}).status == 403
    assert "only a superuser" in act(helper, PLAYERS, "suspend", other).text
    assert Player.objects.filter(is_active=True).count() == 4
    helper.post(f"{PLAYERS}{ann.player.pk}/delete/", {"post": "yes"})
    boss.post(f"{PLAYERS}{other.pk}/delete/", {"post": "yes"})
    assert set(Player.objects.all()) == {helper.player, boss.player}


def test_an_admin_cannot_suspend_themselves_and_a_look_deletes_nobody(boss, ann):
    assert buttons_on(boss, PLAYERS, boss.player) == set()
    assert "Suspended: 0" in act(boss, PLAYERS, "suspend", boss.player).text
    assert "Ann" in boss.get(f"{PLAYERS}{ann.player.pk}/delete/").text
    boss.post(f"{PLAYERS}{ann.player.pk}/change/", {"is_staff": "on"})
    assert Player.objects.get(username="Ann").is_staff


@pytest.mark.parametrize("how", ["close", "delete"])
def test_a_damaged_table_is_closed_from_its_records(ann, bob, boss, how):
    bob.get(ann.open("T T T 9 8 7", seats=2).url).play("join 10")
    ann.get().play("20")
    sitting = Sitting.objects.earliest("pk")
    assert "closed: 0" in act(boss, GAMES, "close_damaged", sitting).text
    Table.objects.update(state="junk")
    assert "is still open" in act(boss, GAMES, "settle", sitting).text
    if how == "close":
        press(boss, GAMES, sitting, "close_damaged")
    else:
        boss.post(f"{PLAYERS}{ann.player.pk}/delete/", {"post": "yes"})
        assert not Player.objects.filter(username="Ann")
    assert list(Sitting.objects.values_list("ending", "chips")) == [("closed", 1000)] * 2


@pytest.mark.parametrize("page", ["{}/delete/", ""])
def test_a_deletion_that_fails_is_not_reported_as_done(ann, boss, page):
    rules = ann.open().table.stored_rules
    Table.objects.update(stored_rules="junk")
    form = {"action": "delete_selected", "_selected_action": ann.player.pk, "post": "yes"}
    boss.post(PLAYERS + page.format(ann.player.pk), form)
    assert boss.read(".messagelist").startswith("That could not be finished. Table")
    assert "delete" not in (boss.read(".messagelist") + boss.get("/admin/").text).lower()
    assert "damaged" in ann.post("/accounts/delete/", {"password": PASSWORD}).alert
    Table.objects.update(stored_rules=rules)


def test_a_contest_is_listed_without_its_secret_and_only_a_superuser_ends_it(ann, boss, staff):
    ann.post(ann.post("/contests/new/").url, {"action": "join"})
    contest, helper = Contest.objects.get(), staff("view_contest", "change_contest")
    assert "Ann casino" in helper.get(CONTESTS).read("tbody td")
    assert buttons_on(helper, CONTESTS, contest) == set()
    assert contest.token not in helper.body
    assert act(helper, CONTESTS, "end", contest).read(".field-state") == "Waiting"
    assert press(boss, CONTESTS, contest, "end").read(".field-state .readonly") == "Cancelled"
    assert boss.page.select_one(".field-page a")["href"] == contest.url
    assert contest.secret not in boss.body + boss.get(CONTESTS).body


def test_games_are_filtered_by_whether_they_are_open(ann, bob, boss):
    ann.open("T T 9 8").play("10 stand leave leave")
    bob.open("T T 9 8").play("50 stand")
    chips = [boss.get(f"{GAMES}?state={s}").read("tbody .field-chips") for s in ("open", "ended")]
    assert chips == ["1050", "1010"]


def test_the_list_of_groups_makes_no_query_for_each(ann, bob, boss, django_assert_max_num_queries):
    for names in [], ["Cy"], ["Cy", "Di", "Ed"]:
        group = new_group(bob.player, names)
    group.hosts.add(ann.player)
    group.members.filter(name="Ed").update(departure="left", managed=False)
    with django_assert_max_num_queries(5):
        assert boss.get("/admin/tables/group/").read("tbody .field-people") == "2 1 0"
    assert boss.read("tbody .field-hosted_by") == "Ann, Bob Bob Bob"


def test_the_list_of_contests_counts_entrants_in_its_own_query(
    ann, bob, boss, django_assert_max_num_queries
):
    for entrants in [], [ann], [ann, bob], [ann, bob]:
        address = ann.post("/contests/new/").url
        for entrant in entrants:
            entrant.post(address, {"action": "join"})
    Contest.objects.last().entrants.filter(name="Bob").update(removed=True)
    with django_assert_max_num_queries(4):
        assert boss.get(CONTESTS).read("tbody .field-people") == "1 2 1 0"


def test_deleting_a_last_host_names_the_groups_that_go_with_them(ann, bob, boss):
    alone, shared = new_group(ann.player), new_group(ann.player)
    shared.hosts.add(bob.player)
    shared.name = "Shared"
    shared.save()
    said = boss.get(f"{PLAYERS}{ann.player.pk}/delete/").body
    assert f"The group {alone.name}, with all its marks" in said
    assert "Shared" not in said
