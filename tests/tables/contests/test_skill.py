"""Contests in which everyone gets the same deals."""

import csv

import pytest

from gameplay.log import Dealt, TurnedOver, read_log
from tables.contests.debrief import deals
from tables.models import Career, Result, Round, Sitting
from tests.support.grades import grade_all
from tests.support.pages import Visitor


def rows(visitor, address):
    return list(csv.DictReader(visitor.get(address).body.removeprefix("\ufeff").splitlines()))


def test_one_name_and_one_press_enter_and_the_address_leads_to_the_table(new_room):
    room, zoe = new_room(), Visitor()
    assert room.host.player.name in zoe.get(room.url).text
    assert "You are in, Zoë Q" in zoe.post(data=zoe.form("join", name=" Zoë  Q ")).text
    room.do("start")
    assert zoe.get(room.url).url.startswith("/tables/")
    assert "deal" in zoe.buttons


def test_play_changes_neither_the_dealer_nor_a_later_round(new_room, ann, bob):
    room = new_room(rounds=12).join(ann, bob).do("start")
    room.play_out(ann, action="stand").play_out(bob, action="hit")

    def deals(visitor):
        records = Round.objects.filter(results__career__player=visitor.player).order_by("number")
        return [read_log(record.log)[1:6] for record in records]

    assert deals(ann) == deals(bob)
    assert len({tuple(e.card for e in deal if isinstance(e, Dealt)) for deal in deals(ann)}) == 12


def test_decisions_rank_and_chips_do_not(new_room, ann, bob, new_player):
    cy, dee = new_player("Cy"), new_player("Dee")
    room = new_room(rounds=10).join(dee, bob, cy, ann).do("start")
    room.play_out(bob, action="stand").tick(4).play_out(ann).tick(4).play_out(cy)
    room.move(dee)
    assert room.board.phase == "playing"
    room.do("end")
    assert room.ranking() == [(1, "Cy"), (1, "Ann"), (3, "Bob"), (4, "Dee")]
    _, first, third, last = rows(room.host, f"{room.url}results.csv")
    assert (first["mistakes"], first["given_away"], first["seconds"]) == ("0", "0.0", "4.0")
    assert float(third["given_away"]) > 0
    assert last["rounds"] == "1"  # It was over at the deal.
    assert "You came 3rd of 4" in bob.get(room.url).text


def test_equal_entrants_share_a_place_and_it_ends_when_all_have_finished(new_room, ann, bob):
    room = new_room().join(ann, bob).do("start").play_out(ann, bob)
    assert room.board.phase == "decided"
    assert room.ranking() == [(1, "Ann"), (1, "Bob")]


def test_bets_are_flat_no_tie_rides_and_nobody_can_go_broke(new_room, ann):
    room = new_room(rounds=200).join(ann).do("start")
    while not Result.objects.filter(outcome="tie").exists():
        room.move(ann, bet=100)
    assert set(Result.objects.values_list("bet", flat=True)) == {10}
    sitting = Sitting.objects.get()
    assert (sitting.stake, sitting.chips - sitting.net >= 200 * 20) == (0, True)
    assert Career.objects.get(player=ann.player).ranked_rounds == 0


def test_until_the_end_no_page_shows_a_grade_a_replay_or_a_card(new_room, ann, bob):
    room = new_room().join(ann, bob).do("start").play_out(ann, action="hit")
    grade_all()
    table = room.board.line_of(bob.player).table_url
    bob.post(f"{table}options/", {"coach": "first", "counting": "show"})
    assert not room.state(bob).occupant(bob.player.pk).options.hinted
    assert ann.get("/history/1/").status != 200
    assert rows(ann, "/history/rounds.csv") == []
    assert "in 0 rounds" not in ann.get("/statistics/").body
    for viewer in (ann, room.host):
        for page in (room.url, f"{room.url}events/"):
            assert "1 of 2 finished" in viewer.get(page).body
            assert not any(word in viewer.body for word in ("data-card", "$", "5" * 32))
    room.do("end")
    grade_all()
    assert (ann.get("/history/1/").status, len(rows(ann, "/history/rounds.csv"))) == (200, 5)


def test_a_late_entrant_starts_at_the_first_deal(new_room, ann, bob):
    room = new_room().join(ann).do("start")
    room.move(ann)
    room.join(bob).move(bob)
    assert room.state(ann).engine.log == room.state(bob).engine.log


def test_the_teacher_sees_each_deal_costliest_first_and_no_unseen_card(
    new_room, ann, bob, new_player
):
    cy = new_player("Cy")
    room = new_room(rounds=8).join(ann, bob, cy).do("start")
    room.play_out(ann).play_out(bob, cy, action="hit")
    decisions = rows(room.host, f"{room.url}decisions.csv")
    assert len(decisions) == sum(len(result.decisions.split()) for result in Result.objects.all())
    costs = dict.fromkeys(range(1, 9), 0.0)
    for row in decisions:
        costs[int(row["round"])] += float(row["given_away"])
        assert (row["played"] == row["best"]) == (row["given_away"] == "0.0")
    lost = sum(line.given_away for line in room.board.lines)
    assert sum(costs.values()) == pytest.approx(lost, abs=0.01)
    worst = max(costs, key=costs.get)
    headings = room.host.get(f"{room.url}deals/").page.select(".deal h3")
    assert f"Round {worst}," in headings[0].text
    assert f"${costs[worst]:.2f}" in headings[0].text

    bust = Result.objects.filter(career__player=bob.player, outcome="bust").first()
    assert not any(isinstance(event, TurnedOver) for event in read_log(bust.round.log))
    assert "XX" in bob.get(f"/history/{bust.serial}/?step=99").cards("dealer-hand")


@pytest.mark.parametrize(
    ("name", "cell"),
    [("=1+1", "'=1+1"), ("007", "'007"), ("May 5", "'May 5"), ("true", "'true"), ("May", "May")],
)
def test_names_stay_text_in_both_files(new_room, name, cell):
    room, guest = new_room(), Visitor()
    guest.post(room.url, {"action": "join", "name": name})
    guest.player = Career.objects.get().player
    room.do("start").play_out(guest)
    for file in ("results.csv", "decisions.csv"):
        assert {row["name"] for row in rows(room.host, room.url + file)} == {cell}


def test_the_room_is_not_blamed_for_hands_that_the_end_stood(new_room, ann, bob):
    room = new_room().join(ann, bob).do("start")
    while not (room.state(ann).engine.turn and room.state(ann).engine.turn.total < 12):
        room.move(ann), room.move(bob)
    ann.get(room.board.line_of(ann.player).table_url).play("leave leave")
    room.do("end")
    lost = sum(line.given_away for line in room.board.lines)
    assert 0 < lost == pytest.approx(sum(deal.cost for deal in deals(room.contest)), abs=0.001)


def test_a_table_that_the_end_cuts_off_claims_no_round_that_the_board_leaves_out(
    new_room, ann, bob
):
    room = new_room().join(ann, bob).do("start").play_out(ann).tick(2)
    while not room.state(bob).engine.turn:
        room.move(bob)
    room.do("end")
    said = [one.get(room.board.line_of(one.player).table_url).read(".ask") for one in (ann, bob)]
    assert ("after 5 rounds" in said[0], said[1]) == (True, "This contest is over.")
