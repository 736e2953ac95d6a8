"""The states that are swept. To add one, write a function that sets it up and casts its roles."""

from functools import partial

from gameplay import Shoe
from tables.accounts import services as accounts
from tables.contests import seating, timekeeping
from tables.contests import services as contests
from tables.learn.exercises import EXERCISES
from tables.models import Sitting
from tests.factories import PlanFactory
from tests.support.cases import suited
from tests.support.grades import grade_all
from tests.support.guests import link_for, new_guest
from tests.support.pages import Visitor
from tests.support.server import PASSWORD
from tests.tables.contests.conftest import Room
from tests.tables.learn.pupil import Pupil
from tests.tables.sweep.stage import NEW_PASSWORD, OUTSIDERS, account, nameless_guest

STATES = {}
DAY = 24 * 3600
TWENTIES = "T " * 16


def state(*variants):
    """List a function as a state, or as one for each of its `variants`."""

    def add(function):
        name = function.__name__.replace("_", " ")
        for variant in variants:
            STATES[f"{name}: {variant}"] = partial(function, variant=variant)
        if not variants:
            STATES[name] = function
        return function

    return add


def looking_back(visitor):
    """The pages about the latest game of `visitor`."""
    game = Sitting.objects.filter(career__player=visitor.player).latest("pk").pk
    return [f"/{page}/?sitting={game}" for page in ("coach", "history", "statistics")]


# The whole site


@state(*OUTSIDERS)
def first_visit(stage, variant):
    make, signup = OUTSIDERS[variant]
    stage.cast(variant, make(), signup=signup, everywhere=True, depth=1)


@state()
def regular(stage):
    """Has won, lost, made mistakes and been ranked."""
    me = account().open("T T 9 8  T 6 T T 5  T T 2 9", ranked=True).play("10 stand 10 hit 10 stand")
    stage.cast("account", me, everywhere=True, depth=1)


@state()
def lab(stage):
    me = account().get("/lab/")
    stage.fixture("simulate")()
    practise = me.get().page.select_one("#practise")["href"]
    PlanFactory(player=me.player, name="Followed")
    plan = f"/lab/plans/{PlanFactory(player=me.player, name='Kept', current=False).pk}/"
    stage.cast("account", me, "/lab/?unit=4", practise, "/lab/plans/", plan, f"{plan}delete/")


@state()
def counter(stage):
    """Has two plans, and has watched a round of one at a practice table."""
    me = account()
    PlanFactory(player=me.player, name="KO", count="ko", current=False)
    PlanFactory(player=me.player, indices="top 6", ramp="<+1:0 +1:1 +3:4", unit=25)
    me.post("/learn/practice/", {"coach": "first"}).play("sit_out")
    steps = [f"/learn/{step}/" for step in ("practice", "chart", "indices", "bets", "table")]
    stage.cast("account", me, me.url, f"{me.url}options/", "/learn/", "/lab/", *steps, depth=1)


# A table for one

ALONE = {
    "betting": ("", "casino", ""),
    "deciding": ("8 T 8 7", "house split surrender", "10"),
    "split": ("8 T 8 7 2 3", "house split surrender", "10 split"),
    "settled": ("T T 6 9", "casino", "10 stand"),
    "tied": (TWENTIES, "casino", "100 stand"),
    "short of chips": ("T T 6 9  5 T 6 7", "campus", "999 stand"),
    "broke": ("T T 6 9", "campus", "1000 stand"),
    "left": ("T T 6 9", "casino", "10 stand leave leave"),
    "left unplayed": ("", "casino", "leave leave"),
    "left in mid-hand": ("5 T 4 9", "casino", "10 leave leave"),
}


@state(*ALONE)
def alone(stage, variant):
    cards, options, moves = ALONE[variant]
    for name, me in {"account": account(), "guest": new_guest("")}.items():
        stage.cast(name, me, me.open(cards or None, options).play(moves).table.url, depth=1)
    if variant == "broke":
        stage.cast("guest looking back", me, *looking_back(me), depth=1)


@state()
def quiz(stage):
    me = account().open("T T 9 8 " * 4).choose(coach="first", counting="quiz")
    while not me.page.select(".quiz"):
        me.play("stand" if "stand" in me.buttons else "10")
    stage.cast("account", me, me.table.url, depth=1)


# A shared table


@state("open", "full", "locked", "betting", "mid-hand", "away", "after a forced stand", "deserted")
def shared(stage, variant):
    host, guest, gone, removed = account(), new_guest(), account(), new_guest("Rex")
    url = host.open("5 4 T 4 5 9", seats=2 if variant == "full" else 3, listed=True).url
    removed.post(url, {"action": "join"})
    target = host.get().page.select_one("[name=target]")["value"]
    host.post(data=host.form("remove", target=target, confirmed=1))
    gone.get(url).play("join leave leave")
    guest.post(url, {"action": "join"})
    if variant == "locked":
        host.get().play("lock")
    if variant in ("betting", "mid-hand", "away", "after a forced stand"):
        host.get().play("10")
    if variant in ("mid-hand", "after a forced stand"):
        guest.get().play("10")
    for _ in range({"away": 1, "after a forced stand": 2}.get(variant, 0)):
        stage.wait(31)
    if variant == "deserted":
        for one in (host, guest):
            one.get().play("leave leave")
    stage.cast("account host", host, url, depth=2 if variant == "open" else 1)
    stage.cast("seated guest", guest, url, depth=1)
    stage.cast("one who left", gone, url, depth=1)
    stage.cast("removed guest", removed, url)
    if variant not in ("betting", "away", "after a forced stand"):
        stage.cast_outsiders(f"/join/{host.table.code}/" if variant == "open" else url)
    if variant == "after a forced stand":
        stage.cast("one who was stood", host, *looking_back(host), depth=1)


@state("open", "locked and broke", "broke")
def guests_table(stage, variant):
    host, friend = new_guest("Hal"), account()
    url = host.open("T T 6 9", "campus", seats=3).url
    friend.get(url).play("join sit_out")
    host.get().play("lock" if variant == "locked and broke" else "")
    if variant != "open":
        host.play("1000 stand")
    stage.cast("guest host", host, url, depth=1)
    stage.cast("friend", friend, url, depth=1)


@state("waiting", "one has left", "over", "reopened")
def evening(stage, variant):
    host, guest, friend = account(), new_guest(), account()
    screen = host.post("/tables/new/", {"seats": 3, "screen": "on"}).url
    url = screen.removesuffix("tv/")
    if variant != "waiting":
        for one in (guest, friend):
            one.post(url, {"action": "join"})
        for move in ("deal", "stand"):
            for one in (guest, friend):
                if move in one.get().buttons:  # A blackjack has no move.
                    one.play(move)
        for one in (guest,) if variant == "one has left" else (guest, friend):
            one.get().play("leave leave")
    if variant == "reopened":
        friend.play("again")
    stage.cast("host at the TV", host, screen, url, depth=1)
    stage.cast("guest", guest, url, screen, depth=1)
    stage.cast("friend", friend, url, depth=1)
    stage.cast_outsiders(url)


# Contests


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


# Learn


@state("first hand", "deciding", "finished")
def guided_hands(stage, variant):
    me = Visitor().post("/learn/first-hands/")
    me.play("deal" if variant == "deciding" else "")
    while variant == "finished" and "next step" not in me.text:
        me.play("stand" if "stand" in me.buttons else "deal")
    stage.cast("guest", me, me.url, *(["/learn/"] if variant == "finished" else []))


@state(*(name for name in EXERCISES if name != "table"))
def drill(stage, variant):
    for name in ("part-way", "finished"):
        pupil = Pupil(account().open("T 6 T T 5").play("10 hit").player)
        grade_all()
        pupil.get(f"/learn/{variant}/")
        fields = pupil.page.select("form.begin input:is([checked], [type=text])")
        pupil.start(variant, **{tag["name"]: tag["value"] for tag in fields})
        if name == "finished":
            pupil.finish(lambda pupil: (pupil.offered or ["1"])[0])
        stage.cast(name, pupil, pupil.url, f"{pupil.url}?result")
        if variant in ("strategy", "countdown"):
            stage.cast(f"{name}, on the path", pupil, "/learn/", "/learn/progress/", depth=1)


# Afterwards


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
