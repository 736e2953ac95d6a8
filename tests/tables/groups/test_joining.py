import pytest

from tables.groups import services
from tables.models import Player
from tests.support.groups import add_member, cards_on, confirm, do, enter, is_logged_in, new_group
from tests.support.guests import new_guest
from tests.support.pages import Visitor

pytestmark = pytest.mark.usefixtures("audited")


def invited(visitor, group):
    return visitor.post("/join/", {"code": group.code.lower()})


def join(visitor, group, **typed):
    return invited(visitor, group).post(data={"action": "join"} | typed)


def test_a_stranger_is_told_what_it_means_and_becomes_a_managed_member(ann, group, stranger):
    invited(stranger, group)
    assert "The hosts see your marks" in stranger.text
    assert "you cannot add a password" in stranger.text
    assert "Cy Young" not in stranger.body
    assert confirm(stranger, "join", name="Flo").url == group.url
    assert group.roster.get(name="Flo").managed
    assert invited(stranger, group).url == group.url
    link = cards_on(confirm(ann.get(f"{group.url}people/"), "first_cards"))["Flo"]
    assert is_logged_in(stranger)
    assert enter(link).player.plain_name == "Flo"


def test_an_account_keeps_its_name_and_is_never_managed(bob, group):
    assert "managed" not in invited(bob, group).text
    join(bob, group, name="Bob Marley")
    member = group.member(bob.player)
    assert (member.name, member.managed, member.player.name) == ("Bob Marley", False, "Bob")


def test_a_guest_keeps_their_history(group):
    gus = new_guest().open("T T 9 8").play("10 stand")
    join(gus, group, name="Gus Grissom")
    assert group.member(gus.player).player.career.sittings.get().rounds == 1


def test_a_members_name_cannot_be_taken(group, stranger):
    assert "ask the host for a new card" in join(stranger, group, name="cy young").alert
    assert Player.objects.filter(is_guest=True).count() == 3


def test_someone_who_comes_back_keeps_their_name_unless_it_has_been_taken(bob, group):
    def come_back(name):
        bob.post(f"{group.url}you/", {"action": "leave", "confirmed": "yes"})
        if name == "Bobby":
            add_member(group, "Bob Marley")
        assert ("in this group as Bob Marley" in invited(bob, group).text) == (name == "Elvis")
        return group.member(join(bob, group, name=name).player).name

    join(bob, group, name="Bob Marley")
    assert [come_back("Elvis"), come_back("Bobby")] == ["Bob Marley", "Bobby"]


def test_a_guest_with_other_ties_adds_a_password_first(ann, bob, group):
    gus, hal = new_guest(), new_guest("Hal")
    gus.post(bob.post("/contests/new/").url, {"action": "join"})
    hal.post(ann.post("/contests/new/").url, {"action": "join"})
    assert "Add a password before" in join(gus, group).text
    assert join(hal, group).url == group.url
    password = dict.fromkeys(("password1", "password2"), "green-baize-17")
    gus.post("/accounts/signup/", {"username": "Gus", "next": gus.url} | password)
    assert confirm(gus, "join").url == group.url


def test_only_a_groups_own_host_can_link_a_member_back(ann, bob, cy):
    for host, offered in ((ann, True), (bob, False)):
        contest = host.post("/contests/new/").url
        cy.post(contest, {"action": "join"})
        assert ("?back=" in host.get(f"{contest}people/").body) == offered


def test_a_managed_member_joins_only_their_hosts_other_groups(ann, cy):
    assert "another group's host" in join(cy, new_group()).alert
    other = new_group(ann.player)
    assert join(cy, other, name="Someone Else").url == other.url
    assert other.roster.get().name == "Cy Young"


def test_a_card_from_an_earlier_host_ends_on_joining_another(ann, group):
    link = cards_on(do(ann, group, "cards", "Cy Young"))["Cy Young"]
    cy, old_host = enter(link), enter(link)
    do(ann, group, "remove", "Cy Young")
    other = new_group()
    assert "Your card stops working when you join" in invited(cy, other).text
    assert join(cy, other).url == other.url
    assert not is_logged_in(old_host)
    assert "No card" in Visitor().get(link).alert


@pytest.mark.parametrize("setting", ["locked", "archived"])
def test_a_locked_or_archived_group_turns_its_code_away(group, cy, stranger, setting):
    services.change(group, **{setting: True})
    assert setting in join(stranger, group, name="Flo").alert
    assert group.roster.count() == 3
    assert cy.get(group.url).status == 200


def test_a_new_code_ends_the_old_invitation_and_is_made_once(ann, group, stranger):
    invited(stranger, group)
    form, codes = ann.get(f"{group.url}people/").form("new_code"), {group.code}
    for _ in range(2):
        codes.add(ann.post(data=form).read("[data-testid=join-code]").replace(" ", ""))
    assert len(codes) == 2
    assert stranger.post(data={"action": "join", "name": "Flo"}).status == 404


def test_joining_follows_the_sites_sign_up_mode(group, settings, bob):
    settings.SIGNUP, settings.INVITATION_CODE = "code", "sesame"
    assert join(Visitor(), group, name="Flo").alert
    assert join(Visitor(), group, name="Flo", code="sesame").url == group.url
    settings.SIGNUP = "closed"
    assert invited(Visitor(), group).url == "/accounts/login/"
    assert join(bob, group).url == group.url
