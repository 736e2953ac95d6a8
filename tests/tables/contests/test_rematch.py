"""A rematch is an invitation to the same people, with the same settings and the same door."""

from tables.common.limits import NEW_TABLES
from tables.models import Contest, Result


def accept(visitor, room):
    button = visitor.get(room.url).page.select_one("button[data-goto]")
    return visitor.post(button["formaction"], {button["name"]: button["value"]})


def test_it_has_the_settings_and_only_those_who_accept(new_room, ann, bob):
    room = new_room(title="Tuesday", format="chips", rounds=7, game="house", split="on")
    assert "has a result" in room.join(ann, bob).do("rematch").host.alert
    again = room.do("start").do("end").rematch()
    assert again.url == room.host.url
    settings = [(one.title, one.format, one.rounds, one.rules) for one in Contest.objects.all()]
    assert settings[0] == settings[1]
    assert again.board.lines == []
    assert "You are in, Ann" in accept(ann, room).text
    again.do("start").play_out(ann)
    assert again.ranking() == [(1, "Ann")]
    assert not Result.objects.filter(career__player=bob.player).exists()


def test_the_host_sees_who_has_yet_to_accept(new_room, ann):
    room = new_room(format="chips").join(ann)
    room.guest("Zoe")
    again = room.do("start").do("end").rematch().join(ann)
    assert again.host.get(again.url).read(".absent li") == "Zoe guest"
    assert again.host.read("#start") == "Start without 1 player"


def test_cancelling_it_leads_its_people_back_and_allows_another(new_room, ann, bob):
    room = new_room().join(ann).do("start").do("end")
    first = room.rematch().join(ann, bob).do("end")
    ways_back = [room.url in one.get(first.url).body for one in (room.host, ann, bob)]
    assert ways_back == [True, True, False]
    assert "rematch" in room.host.get(room.url).buttons
    assert room.rematch().url != first.url
    assert "You are in, Ann" in accept(ann, room).text


def test_a_host_who_played_is_in_it_by_asking_for_it(new_room, ann):
    room = new_room().join(ann)
    again = room.join(room.host).do("start").do("end").rematch()
    assert [line.name for line in again.board.lines] == [room.host.player.name]


def test_it_keeps_the_lock_and_the_removals(new_room, ann, bob, new_player):
    room = new_room().join(ann, bob)
    rude = room.guest("Rudeness")
    room.do("lock").do("start").do("remove", target=room.board.line_of(rude.player).id)
    again = room.do("end").rematch()
    room.do("remove", target=room.board.line_of(bob.player).id)
    assert not accept(ann, room).alert
    for outsider in (new_player(), bob):
        assert "locked" in outsider.post(again.url, {"action": "join"}).alert
    assert rude.post(again.do("unlock").url, {"action": "join"}).status == 403
    assert [line.name for line in again.board.lines] == ["Ann"]


def test_once_it_has_started_nothing_is_accepted_for_anyone(new_room, ann, bob):
    room = new_room().join(ann, bob).do("start").do("end")
    room.rematch().join(ann).do("start")
    assert not bob.get(room.url).page.select("[data-goto]")


def test_it_counts_against_the_limit_on_opening_once_however_often_it_is_pressed(new_room, ann):
    first, second = (new_room().join(ann).do("start").do("end") for _ in range(2))
    for room in (first, second):
        for _ in range(NEW_TABLES.times - 2):
            NEW_TABLES.use(room.host.player.pk)
    assert first.do("rematch").do("rematch").host.status == 200
    NEW_TABLES.use(second.host.player.pk)
    assert (second.do("rematch").host.status, second.contest.rematch) == (429, None)
