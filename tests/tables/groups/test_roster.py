import json

import pytest

from tables.accounts import services as accounts
from tables.groups import roster
from tables.hosting.audit import Audit
from tables.models import Group, LoginCard, Member, Player
from tests.support.groups import (
    add_member,
    ask,
    cards_on,
    confirm,
    do,
    enter,
    is_logged_in,
    new_group,
)
from tests.support.pages import Visitor

DAY = 24 * 3600
NEW_ACCOUNT = {"username": "cy"} | dict.fromkeys(("password1", "password2"), "green-baize-17")


@pytest.fixture
def link(ann, group, audited):
    return cards_on(do(ann, group, "cards", "Cy Young"))["Cy Young"]


def test_a_managed_member_is_neither_offered_nor_allowed_what_is_the_hosts(bob, cy):
    table = bob.open(seats=3).url
    contest = cy.post(bob.post("/contests/new/").url, {"action": "join", "name": "Elvis"}).url
    for page in ("/", "/accounts/", "/accounts/logout/", "/accounts/login/", "/standings/", table,
        f"{contest}?board", "/groups/", "/groups/new/", "/tables/friends/"):  # fmt: skip
        assert cy.get(page).status == 200
        assert "add a password" not in cy.read("a").lower(), page
        assert not cy.page.select("[href*=signup], [href*=delete], [href*=rename], [name=name]")
    assert cy.post("/accounts/signup/", NEW_ACCOUNT).status == 403
    assert cy.post("/accounts/delete/").status == 403
    assert cy.post("/groups/new/", {"name": "Mine"}).status == 403
    assert Player.objects.get(pk=cy.player.pk).name == "Cy Young (guest)"


def test_a_released_member_logs_in_by_card_and_makes_the_account_their_own(ann, group, link):
    do(ann, group, "release", "Cy Young")
    cy, friend = enter(link), enter(link)
    assert "Nothing was changed" in ann.get(f"{group.url}people/change/", data={
        "action": "cards", "target": group.member(cy.player).pk}).text  # fmt: skip
    assert "is made" in cy.post("/accounts/signup/", NEW_ACCOUNT).text
    assert "No card" in Visitor().get(link).alert
    assert not is_logged_in(friend)
    assert "Your name here is Cy Young" in cy.get(f"{group.url}you/").text


def test_a_form_cannot_make_a_card_for_someone_not_managed_there(ann, bob, group):
    others = [add_member(group, "Bob", bob.player), add_member(new_group(), "Zoe")]
    form = {"confirmed": "yes", "target": [one.pk for one in others]}
    ann.post(f"{group.url}people/change/", form | {"action": "cards"})
    ann.post(f"{group.url}people/delete/", {"confirmed": "yes", "target": others[1].pk})
    assert not LoginCard.objects.exists()
    assert Member.objects.filter(name="Zoe")


def test_a_host_renames_a_member_everywhere(ann, group, cy):
    page = f"{group.url}people/{group.member(cy.player).pk}/"
    assert "has that name" in ann.post(page, {"name": "di prince"}).alert
    ann.post(page, {"name": "Cyrus Young"})
    assert "Welcome, Cyrus Young" in cy.get("/").text


def test_someone_removed_is_released_and_kept_out_until_allowed_back(ann, group, link):
    cy = enter(link)
    member = group.member(cy.player)
    do(ann, group, "remove", "Cy Young")
    assert cy.get(group.url).status == 404
    assert enter(link).page.select("[href*=signup]")
    assert "removed you" in cy.get(f"/join/{group.code}/").alert
    ann.post(f"{group.url}people/", {"action": "lock"})
    assert "unlock it" in ask(ann, group, "readmit", "Cy Young").text
    assert "make them a new one" in ann.text
    confirm(ann, "readmit").post(data={"action": "unlock"})
    confirm(cy.get(f"/join/{group.code}/"), "join")
    assert group.member(cy.player) == member


def test_members_never_expire_and_have_thirty_days_once_they_are_out(ann, group, wait):
    def guests_after(days):
        wait(days * DAY)
        accounts.sweep()
        return Player.objects.filter(is_guest=True).count()

    assert guests_after(90) == 3
    do(Visitor(ann.player), group, "remove", "Cy Young")
    assert (guests_after(29), guests_after(2)) == (3, 2)
    assert "Removed" in Visitor(ann.player).get(f"{group.url}people/").text
    page = f"{group.url}people/{group.members.get(player=None).pk}/"
    assert "Allow back" not in Visitor(ann.player).get(page).text
    assert "Nothing was changed" in ask(Visitor(ann.player), group, "readmit", "Cy Young").text
    accounts.delete_account(ann.player)
    assert (guests_after(29), guests_after(2)) == (2, 0)


def test_a_move_takes_the_card_along_and_leaves_the_old_row(ann, group, link):
    other = new_group(ann.player, ["Di Prince"])
    assert "already has" in do(ann, group, "move", "Cy Young", "Di Prince", to=other.pk).alert
    assert "another of your" in do(ann, group, "move", "Cy Young", to=new_group().pk).alert
    assert other.roster.count() == 1
    do(ann, group, "move", "Cy Young", to=other.pk)
    cy = enter(link)
    assert (cy.url, cy.player.is_managed) == (other.url, True)
    assert cy.get(group.url).status == 404
    do(ann, other, "move", "Cy Young", to=group.pk)
    assert group.members.get(name="Cy Young") == group.member(cy.player)


def test_deleting_a_member_deletes_only_a_login_that_is_the_groups_alone(ann, bob, group, cy, di):
    add_member(group, "Bob", bob.player)
    add_member(new_group(ann.player), "Di", di.player)
    do(ann, group, "delete", "Bob", "Cy Young", "Di Prince")
    assert [one.name for one in group.members.all()] == ["Ed Wood"]
    assert [is_logged_in(one) for one in (bob, cy, di)] == [True, False, True]


def test_deleting_a_member_spares_their_marks_in_another_hosts_group(ann, group, cy, di):
    for host, one in ((None, cy), (ann.player, di)):
        earlier = new_group(host)
        roster.remove(earlier, [add_member(earlier, "Earlier", one.player).pk])
    do(ann, group, "delete", "Cy Young", "Di Prince")
    assert [one.player for one in Member.objects.filter(name="Earlier")] == [cy.player]
    assert [is_logged_in(one) for one in (cy, di)] == [True, False]


def test_the_name_offered_with_a_password_is_one_that_an_account_can_have(group):
    member = add_member(group, "O'Brien, Seán (7B)")
    roster.release(group, [member.pk])
    page = Visitor(member.player).get("/accounts/signup/").page
    assert page.select_one("[name=username]")["value"] == "OBrienSeán7B"


def test_an_account_can_leave_and_a_managed_member_cannot(bob, cy, group):
    add_member(group, "Bob", bob.player)
    for one in (bob, bob, cy):
        assert one.post(f"{group.url}you/", {"action": "leave", "confirmed": "yes"}).status == 200
    assert [one.get(group.url).status for one in (bob, cy)] == [404, 200]


def test_a_download_names_no_one_else_and_lets_nobody_in(ann, group, cy):
    [place] = json.loads(cy.get("/accounts/data.json").body)["groups"]
    assert (place["name"], place["managed"]) == ("Cy Young", True)
    for body in (cy.body, ann.get("/accounts/data.json").body):
        assert not [one for one in ("Di Prince", group.code, group.token) if one in body]


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda: Group.hosts.through.objects.all().delete(), "no host"),
        (lambda: Group.objects.update(code="oops"), "join code"),
        (lambda: Player.objects.update(is_guest=True), "a guest is its host"),
        (lambda: Player.objects.update(is_guest=False), "managed, but have a password"),
        (lambda: Player.objects.update(is_guest=False), "holder has a password"),
        (lambda: Member.objects.update(departure="left"), "have left"),
        (lambda: Member.objects.update(player=None), "no player"),
        (lambda: Member.objects.update(name="Cy"), "same name"),
        (lambda: LoginCard.objects.update(digest="CCCC"), "no digest"),
    ],
)
def test_the_audit_notices(ann, group, spoil, said):
    do(ann, group, "cards", "Cy Young")
    spoil()
    assert said in " ".join(Audit().faults())
