"""The states of a contest."""

from gameplay import Shoe
from tables.contests import seating
from tests.support.cases import suited
from tests.support.guests import link_for, new_guest
from tests.support.pages import Visitor
from tests.tables.contests.conftest import Room
from tests.tables.sweep.rooms import bring, cast_room, gather
from tests.tables.sweep.stage import (
    TWENTIES,
    account,
    state,
)

PHASES = ("gathering", "locked", "playing", "counting", "decided", "cancelled")
TURNS = ("one has left", "ended unplayed", "ended in mid-hand")
"""Turns of events that look to an outsider like one of the phases."""


@state(*PHASES, *TURNS)
def skill(stage, variant):
    cast_room(stage, bring(gather(stage, "skill"), variant), outsiders=variant in PHASES)


@state(*PHASES, *TURNS)
def chips(stage, variant):
    cast_room(stage, bring(gather(stage, "chips"), variant), outsiders=variant in PHASES)


@state()
def skill_finished_early(stage):
    room = gather(stage, "skill").do("start")
    cast_room(stage, room.play_out(room.entrant, action="stand"), outsiders=False)


@state()
def chips_broke_and_out(stage):
    real, shoe = seating.set_up, Shoe.stacked(suited(TWENTIES))
    stage.fixture("monkeypatch").setattr(seating, "set_up", lambda at, _, who: real(at, shoe, who))
    room = gather(stage, "chips", game="campus").do("start")
    room.move(room.entrant, bet=1000)
    room.move(room.visitor)
    while room.state(room.visitor).engine.turn:
        room.move(room.entrant, "hit") or room.move(room.visitor, "stand")
    assert room.board.line_of(room.entrant.player).out
    room.tick(10).move(room.visitor)
    cast_room(stage, room, outsiders=False)


@state(*PHASES)
def rematch(stage, variant):
    """The first contest's page, for those who accepted and one who has not."""
    room, absent = gather(stage, "chips"), new_guest("Abe")
    room.join(absent).do("start").do("end")
    again = room.rematch().join(room.entrant, room.visitor)
    again.entrant, again.visitor = room.entrant, room.visitor
    bring(again, variant)
    cast_room(stage, room, outsiders=False)
    stage.cast("absent guest", absent, room.url, depth=1)
    stage.cast("watcher", account(), room.url, depth=1)
    stage.cast("watching guest", new_guest("Wes"), f"{room.url}?board", depth=1)


@state("one has bet", "one is away", "one leaves with a bet")
def bets_in_turn(stage, variant):
    room = gather(stage, "chips", betting="in_turn").do("start")
    first = room.state(room.entrant).bettor.player_id
    [bettor] = [one for one in (room.entrant, room.visitor) if one.player.pk == first]
    if variant == "one is away":
        room.tick(20)
    else:
        bettor.get(room.url).play("10" if variant == "one has bet" else "10 leave leave")
    cast_room(stage, room, outsiders=False)


@state("to be called", "gathering", "playing", "decided", "cancelled")
def final(stage, variant):
    """Two have gone through. Another guest has not, for leaving after one round."""
    room, beaten = gather(stage, "chips"), new_guest("Bea")
    players = room.entrant, room.visitor, beaten
    room.join(beaten).do("start")
    while not room.board.played:
        for player in players:
            room.board.played or room.move(player, "stand")
    beaten.get(room.url).play("leave leave")
    room.do("end")
    if variant != "to be called":
        last = Room(room.host, stage.wait, room.do("final", top=2).contest.final.url)
        last.entrant, last.visitor = room.entrant, room.visitor
        bring(last.join(room.entrant, room.visitor), variant)
        stage.cast("host of the final", room.host, last.url, depth=1)
        stage.cast("beaten guest", beaten, room.url, last.url, f"{last.url}?board", depth=1)
        stage.cast_outsiders(last.url)
    cast_room(stage, room, outsiders=False)


@state()
def rematch_after_a_removal(stage):
    room = bring(gather(stage, "skill"), "decided")
    again = room.rematch().join(room.entrant)
    again.do("remove", target=again.board.line_of(room.entrant.player).id)
    stage.cast("entrant removed from the rematch", room.entrant, room.url, depth=1)


@state("gathering", "playing", "decided")
def guests_contest(stage, variant):
    room = gather(stage, "skill", host=new_guest("Hal"))
    bring(room.join(room.host) if variant != "decided" else room, variant)
    stage.cast("guest host", room.host, room.url, f"{room.url}?board")


@state("gathering", "playing", "decided")
def host_logged_out(stage, variant):
    room = bring(gather(stage, "skill", host=new_guest("Hal")), variant)
    room.host.post("/accounts/logout/", {"confirmed": "yes"})
    heir = room.visitor.get(f"{room.url}?board")
    assert variant == "decided" or "end" in heir.buttons, "Nobody can run the contest."
    cast_room(stage, room, outsiders=False)
    stage.cast("heir", stage.roles.pop("guest entrant").visitor, f"{room.url}?board")


@state()
def lost_browser(stage):
    room = bring(gather(stage, "skill"), "playing")
    link = f"{link_for(room.host, room.visitor.player)}?next={room.url}"
    stage.cast("lost guest", Visitor(), link)
    stage.cast("lost guest on a friend's phone", new_guest("Fay"), link)


@state()
def many_contests(stage):
    host = account()
    for _ in range(26):
        stage.wait(3600, loop=False)
        Room(host, stage.wait)
    stage.cast("host", host, "/contests/", depth=1)
