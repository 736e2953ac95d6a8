"""What is left after a deletion, a new password or a long absence."""

from tables.accounts import services as accounts
from tables.contests import timekeeping
from tests.support.pages import Visitor
from tests.support.server import PASSWORD
from tests.tables.contests.conftest import Room
from tests.tables.sweep.rooms import bring, gather
from tests.tables.sweep.stage import (
    DAY,
    NEW_PASSWORD,
    TWENTIES,
    state,
)


def lived_in(stage):
    """A finished contest, a contest under way and a shared table, with the same people in all."""
    done = bring(gather(stage, "chips"), "decided")
    going = Room(done.host, stage.wait).join(done.entrant, done.visitor).do("start")
    table = done.host.open(TWENTIES, seats=3, listed=True).url
    done.entrant.get(table).play("join")
    done.visitor.post(table, {"action": "join"})
    for move in ("10", "stand"):
        for one in (done.host, done.entrant, done.visitor):
            one.get(table).play(move)
    for name in ("host", "entrant", "visitor"):
        addresses = done.url, f"{going.url}?board", table, "/history/"
        stage.cast(name, getattr(done, name), *addresses, depth=1)
    return done


@state("host", "entrant")
def deletion(stage, variant):
    gone = getattr(lived_in(stage), variant).post("/accounts/delete/", {"password": PASSWORD})
    assert "deleted" in gone.text


@state()
def new_password(stage):
    room = lived_in(stage)
    addresses = stage.roles.pop("host").addresses
    old_browser = Visitor(room.entrant.player)
    twice = dict.fromkeys(("password1", "password2"), NEW_PASSWORD)
    new = {f"new_{name}": value for name, value in twice.items()}
    room.entrant.post("/accounts/password_change/", {"old_password": PASSWORD} | new)
    assert "is changed" in room.entrant.text
    assert "is made" in room.visitor.post("/accounts/signup/", {"username": "Gus"} | twice).text
    stage.cast("old browser", old_browser, *addresses, depth=1)


@state()
def a_month_away(stage):
    room = lived_in(stage)
    for days in (31, 31):
        stage.wait(days * DAY)
        timekeeping.end_abandoned()
        room.tick()
        accounts.sweep()
    addresses = stage.roles["host"].addresses
    stage.cast("host, logged in again", Visitor(room.host.player), *addresses, depth=1)
