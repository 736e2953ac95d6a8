"""What a contest's pages say, and that it is true."""

import csv
import re
from urllib.parse import unquote

import pytest

from tests.factories import PlayerFactory
from tests.support.pages import Visitor


def test_start_is_offered_once_someone_has_joined(new_room, ann):
    room = new_room()
    assert "start" not in room.host.buttons
    assert "at least one entrant" in room.do("start").host.alert
    assert "start" in room.join(ann).host.get(room.url).buttons
    assert not room.host.alert


@pytest.mark.parametrize("format", ["skill", "chips"])
def test_an_end_before_any_round_gives_nobody_a_place(new_room, ann, bob, format):
    room = new_room(format=format).join(ann, bob).do("start").do("end")
    assert ann.get(room.url).read("#standing") == "You finished no round."
    assert "Nobody played a round" in ann.text
    rows = csv.reader(room.host.get(f"{room.url}results.csv").body.splitlines()[1:])
    assert [row[:2] for row in rows] == [["", "Ann"], ["", "Bob"]]


def test_everyone_is_told_of_a_cancellation(new_room, ann):
    room = new_room().join(ann).do("end")
    for visitor in (ann, room.host, Visitor()):
        assert "was cancelled" in visitor.get(room.url).text
    assert "was cancelled" in Visitor().post("/join/", {"code": room.contest.code}).alert
    assert "Cancelled" in ann.get("/contests/").text


@pytest.mark.parametrize(
    ("level", "step"), [(2, "P0 P1"), (5, "P0 P1 P2 P3 P4"), (6, "P0 P1 P2 P3 And 2 more")]
)
def test_equals_stand_on_one_step(new_room, bob, level, step):
    equals = [Visitor(PlayerFactory(username=f"P{n}")) for n in range(level)]
    room = new_room().join(*equals, bob).do("start").play_out(bob, action="hit").play_out(*equals)
    assert equals[0].get(room.url).read(".podium .step1 b") == step
    assert f"You came equal 1st of {level + 1}." in equals[0].text
    assert bob.get(room.url).read(".podium .step3 b") == ("Bob" if level == 2 else "")


def test_the_ranking_says_why_more_chips_are_placed_lower(new_room, ann, bob, stack):
    stack("T T T K 8 9 " + "T T 8 9 " * 4)
    room = new_room(format="chips").join(ann, bob).do("start")
    for visitor in (ann, bob, ann, bob):
        room.move(visitor, "stand")
    ann.get(room.url).play("leave leave")
    assert "Ann out" in room.host.get(room.url).read(".leaders li:last-child")
    room.play_out(bob, action="stand")
    assert ann.get(room.url).read(".ranking tbody .player") == "Bob Ann Left after 1 round"
    assert "You came 2nd of 2. Left after 1 round" in ann.text


def test_every_contest_can_be_found_again_by_its_title(ann, bob):
    titles = [f"<b>Week</b> {n}" for n in range(27)]
    for title in titles:
        ann.post("/contests/new/", {"title": title})
    bob.post(ann.url, {"action": "join"})
    assert ann.get("/").page.select_one("a[href='/contests/']")
    found = [ann.get(f"/contests/?page={n}").page.select(".recent bdi") for n in (1, 2)]
    assert [tag.text for page in found for tag in page] == titles[::-1]
    assert bob.get("/contests/").read(".recent bdi") == titles[-1]


@pytest.mark.parametrize(
    ("title", "stem"), [("", "skill-contest"), ('Año 9: "B"/\r\n3', "año-9-b-3")]
)
def test_files_are_named_for_the_contest(new_room, ann, title, stem):
    room = new_room(title=title).join(ann).do("start").play_out(ann)
    header = room.host.get(f"{room.url}results.csv").response["Content-Disposition"]
    assert re.search(rf"""["']{stem}-\d{{4}}-\d\d-\d\d-\d{{4}}-results\.csv"?$""", unquote(header))


def test_the_report_names_everyone_and_speaks_of_luck_only_where_deals_differ(new_room, ann, bob):
    for format in ("skill", "chips"):
        room = new_room(format=format).join(ann, bob).do("start").play_out(ann, bob)
        report = room.host.get(f"{room.url}deals/")
        assert sorted(report.read(".fortunes .player").split()) == ["Ann", "Bob"]
        assert ("luck" in report.text.lower()) == (format == "chips")
    for row in report.page.select(".fortunes tbody tr"):
        cells = [cell.text.replace("−", "-").replace("$", "") for cell in row.select("td")]
        edge, mistakes, luck, net = map(float, cells)
        assert edge - mistakes + luck == pytest.approx(net, abs=0.02)


@pytest.mark.parametrize("action", ["end", "remove"])
def test_a_question_is_a_page_of_its_own_which_back_can_reopen(new_room, ann, action):
    room = new_room().join(ann).do("start")
    room.host.post(room.url, {"action": action, "target": room.board.lines[0].id})
    [(question, _)] = room.host.response.redirect_chain
    assert (room.board.phase, len(room.board.lines)) == ("playing", 1)
    room.host.post(room.url, room.host.form(action))
    assert action not in room.host.get(question).buttons


def test_a_screen_follows_a_contest_without_giving_a_name_or_entering(new_room, ann):
    room = new_room().join(ann).do("start")
    screen = Visitor().get(room.url)
    address = screen.page.find("a", string="Just watch")["href"]
    assert "Ann" not in screen.get(address).text
    for _ in range(2):
        assert screen.post(address).read(".running bdi") == "Ann"
    assert room.ranking() == [(None, "Ann")]
