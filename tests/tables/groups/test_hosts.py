import pytest

from tables.groups import services
from tables.models import Group
from tests.support.groups import cards_on, confirm, do, enter, new_group
from tests.support.server import PASSWORD

pytestmark = pytest.mark.usefixtures("audited")


def act(host, group, action, **typed):
    return host.post(f"{group.url}settings/", {"action": action} | typed)


def test_a_group_is_started_once_and_is_listed_in_the_lobby(ann):
    assert "Your groups" not in ann.get("/").text
    pages = {ann.post("/groups/new/", {"name": "Chess club", "once": 1}).url for _ in range(2)}
    assert pages == {Group.objects.get().url}
    assert "Chess club" in ann.get("/").text
    act(ann, Group.objects.get(), "archive")
    assert "Chess club" not in ann.get("/").text
    assert "Chess club Archived" in ann.get("/groups/").text
    assert "archive" in act(ann, Group.objects.get(), "restore").buttons


def test_limits_on_groups_and_hosts_are_kept(ann, bob, group, monkeypatch):
    monkeypatch.setattr(services, "MAX_GROUPS", 1)
    new_group(bob.player)
    assert "the most" in ann.post("/groups/new/", {"name": "Another"}).alert
    assert "the most" in act(ann, group, "add_host", username="Bob").alert
    monkeypatch.setattr(services, "MAX_HOSTS", 1)
    assert "hosts at most" in act(ann, group, "add_host", username="Bob").alert


def test_a_fellow_host_takes_over_but_the_last_cannot_step_down(ann, bob, group):
    assert "No account" in act(ann, group, "add_host", username="Cy Young").alert
    act(ann, group, "add_host", username="bob")
    for _ in range(2):
        assert act(ann, group, "step_down", confirmed="yes").url == "/groups/"
    assert ann.get(group.url).status == 404
    assert "needs a host" in act(bob, group, "step_down", confirmed="yes").text
    assert "Period 4" in act(bob, group, "rename", name="Period 4").text


def test_a_host_removes_another(ann, bob, group):
    group.hosts.add(bob.player)
    confirm(ann.get(f"{group.url}settings/"), "remove_host")
    assert list(group.hosts.all()) == [ann.player]


def test_deleting_a_group_asks_first_and_releases_its_members(ann, group):
    link = cards_on(do(ann, group, "cards", "Cy Young"))["Cy Young"]
    form = act(ann, group, "delete").form("delete")
    assert Group.objects.exists()
    for _ in range(2):
        assert ann.post(f"{group.url}settings/", form).url == "/groups/"
    assert not Group.objects.exists()
    assert "Add a password" in enter(link).text


def test_a_group_goes_with_its_last_host_who_is_told_so(ann, bob, group, cy):
    shared = new_group(ann.player, name="Club")
    shared.hosts.add(bob.player)
    assert ann.get("/accounts/delete/").read(".note li") == "Period 3"
    ann.post(data={"password": PASSWORD})
    assert list(Group.objects.all()) == [shared]
    assert cy.get("/accounts/signup/").status == 200


@pytest.mark.parametrize("page", ["people/", "people/change/", "people/delete/", "settings/"])
def test_a_member_or_another_groups_host_can_post_nothing(bob, cy, group, page):
    new_group(bob.player)
    form = {"action": "delete", "confirmed": "yes", "target": group.roster.first().pk}
    assert [one.post(group.url + page, form).status for one in (bob, cy)] == [404, 404]
