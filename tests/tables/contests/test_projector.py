"""The projector during Chips."""

from types import SimpleNamespace

import pytest

from tables.contests.board import EntrantLine
from tables.contests.projector import ROWS, Projection
from tables.models import Contest
from tests.tables.play.test_screen import drawings


def ranking(room):
    page = room.host.get(f"{room.url}?board").page
    return [" ".join(row.text.split()) for row in page.select(".leaders li")]


def test_it_ranks_by_finished_rounds_and_no_screen_tells_a_sealed_bet(new_room, stack, ann, bob):
    stack("T T T 9 7 8")
    room = new_room(format="chips").join(ann, bob).do("start")
    table = room.state(ann).table.url
    room.move(ann, bet=74)
    assert ranking(room) == ["1 Ann $1000", "1 Bob $1000"]
    assert room.host.read(".lead") == "Round 1 of 5"
    for viewer in (room.host, ann):  # Not even on a TV that the bettor has opened.
        for body in drawings(viewer, table):
            assert "has bet" in body
            assert "$74" not in body
            assert "$926" not in body
    room.move(bob, bet=20)
    assert all("$74" in body for body in drawings(room.host, table))
    assert ranking(room) == ["1 Ann $1000", "1 Bob $1000"]
    for who in (ann, bob):
        room.move(who, "stand")
    assert ranking(room) == ["1 Ann $1074", "2 Bob $980"]
    assert room.host.read(".lead") == "Round 2 of 5"


def test_one_press_shows_any_table_and_one_goes_back(new_room, new_player):
    players = [new_player() for _ in range(8)]
    room = new_room(format="chips").join(*players).do("start")
    host = room.host.get(room.url)
    links = [link["href"] for link in host.page.select(".tables a")]
    assert set(links) == {room.state(one).table.screen_url for one in players}
    assert set(links) == {link["href"] for link in host.page.select(".leaders a")}
    assert len(host.get(links[1]).page.select(".player")) == 4
    assert host.get(host.page.find("a", string="Ranking")["href"]).page.select(".leaders")


def test_a_final_goes_to_its_table_and_then_to_the_results(new_room, ann, bob):
    room = new_room(format="chips").join(ann, bob)
    Contest.objects.update(is_final=True)
    host = room.do("start").host
    assert host.url == room.state(ann).table.screen_url
    assert not host.page.select("#onward")
    screen = host.url
    assert host.get(f"{room.url}?board").page.select_one("[data-goto]")["href"] == screen
    room.play_out(ann, bob, action="stand").tick()
    assert host.get(host.get(screen).page.select_one("#onward")["href"]).page.select(".podium")


@pytest.mark.parametrize("count", [0, 2, 8, 9, 29, 56, 57, 300])
def test_everyone_is_in_columns_of_one_readable_length(count):
    blank = EntrantLine(*[None] * len(EntrantLine._fields))._replace(rounds=1)
    lines = [blank._replace(id=n, net=-n) for n in range(count)]
    columns = Projection(SimpleNamespace(lines=lines)).columns
    assert [row.place for column in columns for row in column if row] == [*range(1, count + 1)]
    assert len({len(column) for column in columns}) <= 1
    assert all(len(column) <= ROWS for column in columns)
