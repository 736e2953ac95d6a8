from urllib.parse import urlencode

import pytest

from tables.common.limits import GUESTS
from tables.models import Player
from tables.models.groups import MAX_MEMBERS
from tests.support.groups import cards_on, confirm, do, new_group, paste

pytestmark = pytest.mark.usefixtures("audited")


def check(host, group, names):
    return host.post(f"{group.url}people/", {"action": "add", "names": names})


def roster(group):
    return sorted(group.roster.values_list("name", flat=True))


@pytest.fixture
def empty(ann):
    return new_group(ann.player)


def test_a_list_is_shown_as_it_was_understood_before_anyone_is_added(ann, empty):
    check(ann, empty, "Period 3\nLast\tFirst\nRay\tBo\n\nLee\t<i>Al")
    assert ann.read(".understood li") == "Bo Ray <i>Al Lee"
    assert ann.read(".left-out li") == "Period 3 Last First"
    assert roster(empty) == []
    assert list(cards_on(confirm(ann, "add"))) == roster(empty) == ["<i>Al Lee", "Bo Ray"]
    assert all(member.player.is_managed for member in empty.roster)


@pytest.mark.parametrize(("answer", "added"), [("Bo R.", ["Bo", "Bo R."]), ("", ["Bo"])])
def test_two_of_one_name_are_asked_about(ann, empty, answer, added):
    ann.post(f"{empty.url}people/", {"action": "add", "names": "Bo\nBO", "confirmed": "yes"})
    assert "more than once" in ann.text
    assert "taken too" in confirm(ann, "add", name_1="bo").alert
    assert roster(empty) == []
    confirm(ann, "add", name_1=answer)
    assert roster(empty) == added


def test_pasting_a_list_again_adds_only_the_newcomers(ann, empty):
    paste(ann, empty, "Al\nBo")
    assert not check(ann, empty, "Al\nBo\nCy").page.select(".questions, details[open]")
    assert ann.read(".known summary") == "2 names are already in the group"
    assert "taken too" in confirm(ann, "add", name_0="Bo").read(".known[open]")
    assert list(paste(ann, empty, "Al\nBo\nCy")) == ["Cy"]
    assert not paste(ann, empty, "Al\nBo\nCy")
    assert "Nobody new" in ann.text
    assert roster(empty) == ["Al", "Bo", "Cy"]


def test_a_former_member_on_the_list_is_asked_about_and_not_added_again(ann, empty):
    paste(ann, empty, "Al\nBo")
    do(ann, empty, "remove", "Bo")
    assert "Bo is no longer in the group" in check(ann, empty, "Al\nBo\nCy").read(".questions")
    assert list(cards_on(confirm(ann, "add"))) == ["Cy"]
    assert list(paste(ann, empty, "Bo", name_0="Bo")) == ["Bo"]


def test_a_long_name_is_shortened_by_the_host(ann, empty):
    check(ann, empty, "Pablo Diego José Francisco de Paula {n}")
    assert "Shorten it" in confirm(ann, "add").alert
    assert list(cards_on(confirm(ann, "add", name_0="Pablo"))) == ["Pablo"]


@pytest.mark.parametrize(("names", "said"), [("", "Paste"), ("1\n2\na@x.test", "No name")])
def test_a_list_with_no_names_is_given_back(ann, empty, names, said):
    assert said in check(ann, empty, names).alert
    assert ann.page.textarea.text.strip() == names


def test_adding_twice_adds_once_and_shows_the_same_cards(ann, empty, wait):
    form = check(ann, empty, "Al\nBo\nBo").form("add")
    first = cards_on(ann.post(f"{empty.url}people/", form))
    wait(3600)
    assert cards_on(ann.post(f"{empty.url}people/", form)) == first
    assert list(first) == roster(empty) == ["Al", "Bo", "Bo 2"]


def test_the_largest_class_goes_in_and_one_more_does_not(ann, empty):
    form = check(ann, empty, "\n".join(f"Pupil {n}" for n in range(MAX_MEMBERS - 1))).form("add")
    ann.client.post(f"{empty.url}people/", form)
    assert "only 1 more person" in check(ann, empty, "Al\nBo").alert
    assert "only 1 more" in ann.post(data={"action": "add", "names": "A\nB", "confirmed": 1}).alert
    assert list(paste(ann, empty, "Al")) == ["Al"]
    assert "is full" in check(ann, empty, "Bo").alert
    assert empty.roster.count() == MAX_MEMBERS


def test_the_largest_class_fits_in_a_request_whatever_its_alphabet(ann, empty):
    names = [f"लक्ष्मीनारायण चतुर्वेदी {n}" for n in range(MAX_MEMBERS)]
    rows = "".join(f"{name}\tpupil.{n}@school.example\r\n" for n, name in enumerate(names))
    # A browser sends each of these letters as nine bytes. The test client would send three.
    form = urlencode(check(ann, empty, rows).form("add"))
    sent = ann.client.post(f"{empty.url}people/", form, "application/x-www-form-urlencoded")
    assert sent.status_code == 302
    assert roster(empty) == sorted(names)


def test_members_count_against_the_limit_on_guests(ann, empty):
    GUESTS.use("127.0.0.1", GUESTS.times - 2)
    assert not paste(ann, empty, "Al\nBo\nCy")
    assert ann.status == 429
    assert not Player.objects.filter(is_guest=True)
    assert list(paste(ann, empty, "Al\nBo")) == ["Al", "Bo"]


def test_a_closed_site_takes_a_permission_from_its_admin(ann, boss, empty, settings):
    settings.SIGNUP = "closed"
    assert "add" not in ann.get(f"{empty.url}people/").buttons
    assert "permission" in ann.post(data={"action": "add", "names": "A", "confirmed": 1}).alert

    def as_admin(action):
        page = boss.get(f"/admin/tables/player/{ann.player.pk}/change/")
        assert action in page.body
        boss.post("/admin/tables/player/", {"action": action, "_selected_action": ann.player.pk})

    as_admin("allow_members")
    assert list(paste(ann, empty, "Al")) == ["Al"]
    as_admin("forbid_members")
    assert "permission" in check(ann, empty, "Bo").alert
