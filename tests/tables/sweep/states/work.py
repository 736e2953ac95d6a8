"""The states of homework, and of a group's work."""

from tables.groups import roster, services
from tests.support.dates import in_days
from tests.support.groups import add_member, as_member, new_group
from tests.support.work import answer_tags, set_contest, set_exercise
from tests.tables.contests.conftest import Room
from tests.tables.sweep.rooms import cast_room
from tests.tables.sweep.stage import DAY, account, state


@state("untouched", "open", "closed")
def homework(stage, variant):
    room = Room(account(), stage.wait, closes=in_days(7))
    if variant == "untouched":
        stage.cast("host", room.host, room.url)
        return
    room.entrant, room.visitor, room.removed = account(), room.guest("Gus"), account()
    room.join(room.entrant, room.removed).play_out(room.entrant).move(room.visitor)
    room.do("remove", target=room.board.line_of(room.removed.player).id)
    if variant == "closed":
        stage.wait(8 * DAY)
        room.tick()
    cast_room(stage, room)


@state("open", "past its date", "archived")
def group_work(stage, variant):
    host, owner = account(), account()
    group = new_group(host.player, ["Keen", "Slow", "Idle", "Gone"])
    new_group(host.player, name="Period 4")
    add_member(group, "Owner", owner.player)
    keen, slow, idle, gone = (as_member(group, name) for name in ("Keen", "Slow", "Idle", "Gone"))
    exercise = set_exercise(host, group)
    answer_tags(keen, exercise, True, False, True), answer_tags(slow, exercise, True)
    set_, over, live = (
        Room(host, stage.wait, set_contest(host, group, **form).contest.url)
        for form in ({"closes": in_days(7)}, {}, {"format": "chips"})
    )
    set_.join(keen, slow, gone).play_out(keen).move(slow)
    over.join(keen, slow, owner).do("start").play_out(keen, slow, owner)
    live.join(keen)
    roster.remove(group, [group.member(gone.player).pk])
    if variant == "past its date":
        stage.wait(8 * DAY)
        set_.tick()
    services.change(group, archived=variant == "archived")
    pieces = [f"{group.url}work/{work.pk}/" for work in group.works.all()]
    boards = [f"{room.url}?board" for room in (set_, over, live)]
    setting = [f"{group.url}work/new/", f"{group.url}work/new/tags/"]
    setting.append(f"/contests/new/?group={group.token}&homework=1")
    stage.cast("host", host, group.url, *pieces, *boards, *setting, f"{set_.url}date/", depth=1)
    for name, one in {"keen": keen, "slow": slow, "idle": idle, "account": owner}.items():
        stage.cast(f"{name} member", one, group.url, *boards, depth=1)
    stage.cast("former member", gone, depth=1)


@state("playing", "decided", "in its final")
def group_tournament(stage, variant):
    """Three of four members have entered, and two of those go through."""
    host, names = account(), ("Al", "Bo", "Cy", "Di")
    group = new_group(host.player, names)
    members = [as_member(group, name) for name in names]
    players = members[:3]
    room = Room(host, stage.wait, set_contest(host, group, format="chips").contest.url)
    room.join(*players).do("start")
    boards = [f"{room.url}?board"]
    if variant != "playing":
        while not room.board.played:
            for player in players:
                room.board.played or room.move(player, "stand")
        players[-1].get(room.url).play("leave leave")
        room.do("end")
    if variant == "in its final":
        final = Room(host, stage.wait, room.do("final", top=2).contest.final.url)
        boards.append(f"{final.join(players[0]).url}?board")
    stage.cast("host", host, *boards, depth=1)
    for name, member in zip(names, members, strict=True):
        stage.cast(name, member, group.url, *boards, depth=1)
