"""The states of a table, for one or shared."""

from tests.support.guests import new_guest
from tests.tables.sweep.stage import TWENTIES, account, looking_back, state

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
