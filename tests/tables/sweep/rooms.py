"""Contests, brought to a phase and cast."""

from tables.contests import services as contests
from tests.tables.contests.conftest import Room
from tests.tables.sweep.stage import account, looking_back, nameless_guest


def gather(stage, format, host=None, **form):
    """A contest with an account and a guest in it, and one more who has been removed."""
    room = Room(host or account(), stage.wait, format=format, **form)
    room.entrant, room.visitor, room.removed = account(), nameless_guest(), account()
    room.visitor.post(room.url, {"action": "join", "name": "Gus"})
    room.join(room.entrant, room.removed)
    return room.do("remove", target=room.board.line_of(room.removed.player).id)


def bring(room, phase):
    """Take `room` on to `phase`."""
    players = room.entrant, room.visitor
    if phase in ("gathering", "locked", "cancelled"):
        return room if phase == "gathering" else room.do("lock" if phase == "locked" else "end")
    room.do("start")
    if phase == "playing":
        room.move(room.entrant)
    elif phase == "one has left":
        room.entrant.get(room.url).play("leave leave")
    elif phase == "ended unplayed":
        room.do("end")
    elif phase == "ended in mid-hand":
        for player in players:
            room.move(player)
        room.do("end")
    elif phase == "counting":
        contests.stop(room.token)
    else:
        room.play_out(*players, action="stand").tick()
        assert room.contest.phase == "decided"
    return room


def cast_room(stage, room, outsiders=True):
    addresses = room.url, f"{room.url}?board"
    stage.cast("host", room.host, room.url, depth=1)
    stage.cast("entrant", room.entrant, *addresses, depth=1)
    stage.cast("guest entrant", room.visitor, *addresses, depth=1)
    stage.cast("removed entrant", room.removed, room.url)
    if room.contest.started_at and not room.contest.rematch:
        stage.cast("entrant looking back", room.entrant, *looking_back(room.entrant), depth=1)
    if outsiders:
        stage.cast_outsiders(room.url)
