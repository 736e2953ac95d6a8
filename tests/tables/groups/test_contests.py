"""A group's contests, and a member's first page."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tables.accounts.services import delete_account
from tables.groups import roster, services
from tables.models import Contest, Departure, Entrant, Group, Work
from tests.support.activity import play_rounds
from tests.support.dates import in_days
from tests.support.groups import add_member, as_member, new_group
from tests.support.work import answer_tags, as_filled_in, set_contest, set_exercise, start
from tests.tables.contests.conftest import Room

DAY = 24 * 3600
pytestmark = pytest.mark.usefixtures("wait", "audited")


@pytest.fixture
def room(group, ann, wait):
    return lambda **form: Room(ann, wait, set_contest(ann, group, **form).contest.url)


def press(visitor, page, label):
    """Presses the one button called `label` in the lists of work."""
    [button] = [b for b in visitor.get(page).page.select(".works .primary") if b.text == label]
    if button.name == "a":
        return visitor.get(button["href"])
    fields = {button["name"]: button["value"]} if button.has_attr("name") else {}
    return visitor.post(button.find_parent("form")["action"], fields)


def test_homework_is_one_press_from_the_lobby_until_it_is_done(room, group, cy, di, wait):
    homework = room(title="Week 1", closes=in_days(7))
    assert "deal" in press(cy, "/", "Start").buttons
    assert "deal" in press(cy, group.url, "Carry on").buttons
    homework.play_out(cy)
    assert "Week 1 Period 3 Homework, 5 rounds" in cy.get("/").read("section .works")
    assert not cy.page.select(".works .primary")
    press(di, "/", "Start")
    assert "1 of 3 finished, and 1 begun" in homework.host.get(group.url).text
    play_rounds(homework.contest.entrants.get(name="Di Prince").sitting.table, 1, max)
    wait(7 * DAY)
    for _ in range(2):  # Before and after the loop has seen the date.
        assert "Unfinished: 1 of 5 rounds" in di.get(group.url).text
        assert "Missed" in as_member(group, "Ed Wood").get(group.url).text
        homework.tick()
    group.members.filter(name="Ed Wood").update(joined_at=timezone.now() + timedelta(days=1))
    assert "Week 1" not in as_member(group, "Ed Wood").get(group.url).text


def test_closing_homework_counts_every_member_and_nobody_deleted(room, group, ann, cy, di):
    homework = room(closes=in_days(7)).join(cy, di).play_out(cy)
    add_member(group, "Flo Nash")
    delete_account(di.player)
    assert "Finished so far: 1 of 3." in ann.get(f"{homework.url}?ask=end").text
    assert "1 begun, and 1 finished" in ann.get(f"{homework.url}?board").text


def test_a_live_contest_is_one_press_away_under_the_roster_name(room, group, cy, bob):
    add_member(group, "Robert Smith", bob.player)
    live = room(format="chips")
    assert "You are in, Cy Young" in press(cy, "/", "Join").text
    bob.post(live.url, {"action": "join", "name": "Anything"})
    assert "guest" not in live.do("start").host.get(f"{live.url}?board").text
    assert "Robert Smith" in press(cy, "/", "Carry on").text
    assert not as_member(group, "Ed Wood").get("/").page.select(".works")
    roster.rename(group.member(bob.player), "Rob Smith")
    assert sorted(line.name for line in live.board.lines) == ["Cy Young", "Rob Smith"]


def test_a_new_name_reaches_open_boards_and_tables(room, group, cy, di):
    live = room(format="chips").join(cy, di).do("start")
    version = Contest.objects.get().version
    roster.rename(group.member(cy.player), "Cyrus")
    assert Contest.objects.get().version > version
    assert {one.name for one in live.state(di).seated} == {"Cyrus", "Di Prince"}


def test_every_host_runs_it_for_as_long_as_they_are_one(room, group, ann, bob, cy):
    live = room().join(cy)
    services.add_host(group, "Bob")
    services.remove_host(group, ann.player.pk)
    assert ann.post(live.url, {"action": "start"}).status == 404
    assert cy.post(live.url, {"action": "start"}).status == 403
    assert bob.post(live.url, {"action": "start"}).status == 200
    assert "you host" in bob.get("/contests/").text
    assert live.url not in ann.get("/contests/").body


def test_no_outsider_enters_or_sets_one(room, group, bob, stranger):
    homework = room(closes=in_days(7))
    assert bob.post(homework.url, {"action": "join"}).status == 404
    assert stranger.post(homework.url, {"action": "join", "name": "X"}).url == "/accounts/login/"
    assert bob.post("/contests/new/", {"group": group.token}).status == 404
    assert (Entrant.objects.count(), Contest.objects.get().code) == (0, None)


def test_a_rematch_and_a_final_stay_in_the_group_and_are_live(room, group, ann, cy, di, bob):
    ed = as_member(group, "Ed Wood")
    homework = room(closes=in_days(7)).join(cy, di, ed).play_out(cy, di)
    final = homework.do("end").do("final", top=2).contest.final
    assert "On now" in cy.get("/").text
    assert "On now" not in ed.get("/").text
    for sequel in (final, homework.rematch().contest):
        assert (sequel.work.group, sequel.group, sequel.phase) == (group, group, "gathering")
        assert bob.get(sequel.url).status == 404


def test_homework_is_copied_with_its_settings_and_new_cards(group, ann):
    other = new_group(ann.player, name="Period 4")
    rules = {"game": "house", "split": "on", "decks": 6, "cut_card": 75}
    work = set_contest(ann, group, title="Pairs", closes=in_days(7), zone="Asia/Tokyo", **rules)
    link = ann.get(f"{group.url}work/{work.pk}/").page.select_one(f"a[href*='{other.token}']")
    ann.post(data=as_filled_in(ann.get(link["href"])))
    first, copy = work.contest, other.contests.get()
    for name in ("title", "rules", "rounds", "closes_at", "zone"):
        assert getattr(copy, name) == getattr(first, name)
    assert copy.secret != first.secret


def test_an_archived_group_has_no_rematch(room, group, cy):
    live = room().join(cy).do("start").do("end")
    services.change(group, archived=True)
    assert "rematch" not in live.host.get(live.url).buttons
    assert "archived" in live.do("rematch").host.alert


def test_a_member_who_goes_sees_no_more_and_is_not_waited_for(room, group, ann, cy, di):
    waiting, live = room().join(cy), room().join(cy, di).do("start")
    homework = room(closes=in_days(7)).join(cy)
    homework.move(cy)
    table, member = homework.board.line_of(cy.player).table_url, group.member(cy.player)
    roster.move(group, [member.pk], new_group(ann.player))
    assert [cy.get(page).status for page in (table, homework.url, live.url)] == [404] * 3
    assert "/contests/" + homework.token not in cy.get("/").body
    assert not waiting.board.lines
    assert live.play_out(di).board.phase == "decided"
    group.members.filter(departure=Departure.MOVED).update(departure="")
    assert homework.play_out(cy).board.lines[0].rounds == 5


@pytest.mark.parametrize("managed", [True, False])
def test_a_member_deleted_in_mid_homework_leaves_no_name(room, group, ann, cy, di, wait, managed):
    homework = room(closes=in_days(7)).join(cy, di)
    while not homework.state(cy).engine.turn:
        homework.move(cy)
    answer_tags(cy, exercise := set_exercise(ann, group), True)
    if managed:
        delete_account(cy.player)
    else:
        roster.erase_member(group.member(cy.player))
    assert homework.play_out(di).board.phase == "playing"
    wait(7 * DAY)
    assert homework.tick().ranking() == [(1, "Di Prince")]
    for page in (homework.url, f"{homework.url}results.csv", f"{homework.url}decisions.csv"):
        assert "Cy" not in ann.get(page).body
    assert not exercise.attempts.exists()


@pytest.mark.parametrize("what", ["work", "group", "host"])
def test_deleting_leaves_no_name_and_each_players_own_rounds(room, group, ann, cy, di, bob, what):
    over = room(title="Secret").join(cy, di).do("start").play_out(cy, di)
    rooms = [over, over.rematch().join(cy), room(closes=in_days(7)).join(cy)]
    rooms.append(chips := room(format="chips").join(cy, di).do("start"))
    for one in (cy, di):
        chips.move(one)
    if what == "work":
        for work in list(group.works.all()):
            ann.post(f"{group.url}work/{work.pk}/delete/", {"confirmed": 1})
    elif what == "group":
        services.delete_group(group)
    else:
        delete_account(ann.player)
    assert (Work.objects.count(), Group.objects.count()) == (0, what == "work")
    over.tick()
    assert not Contest.objects.filter(ranked_at=None)
    for page in [f"{one.url}?board" for one in rooms] + [chips.contest.tables.get().url]:
        assert not {"Cy", "Di", "Secret"} & set(bob.get(page).text.split())
    for page in (over.url, chips.url, chips.contest.tables.get().url):
        assert "work has been deleted" in cy.get(page).text
    assert cy.get("/history/").status == 200
    assert cy.player.career.results.count() >= 6


def test_deleting_a_group_takes_each_table_once(room, group, cy, di):
    room(format="chips").join(cy, di, as_member(group, "Ed Wood")).do("start").do("end")
    with CaptureQueriesContext(connection) as asked:
        services.delete_group(group)
    assert sum(one["sql"].startswith('UPDATE "tables_table"') for one in asked) == 1


def test_the_lobby_asks_as_much_for_much_work_as_for_little(group, ann, cy, bob):
    def pages():
        with CaptureQueriesContext(connection) as asked:
            cy.get("/").get(group.url), ann.get(group.url)
        return len(asked)

    counts = []
    for one in (group, group, add_member(new_group(ann.player), "Cy", cy.player).group):
        for work in (set_exercise(ann, one), set_contest(ann, one, closes=in_days(7))):
            start(cy, work)
        set_contest(ann, one)
        counts.append(pages())
    assert len(set(counts)) == 1
    with CaptureQueriesContext(connection) as asked:
        assert "work.css" not in bob.get("/").body
    assert sum(query["sql"].startswith('SELECT "tables_group"') for query in asked) == 1
    assert not [one for one in asked if one["sql"].startswith('SELECT "tables_member"')]
