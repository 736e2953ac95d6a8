"""Tournament play: the button, sealed bets and bets in turn."""

import pytest
from django.db import transaction

from tables.accounts import services as accounts
from tables.coach.records import verdicts_of
from tables.contests import seating
from tables.hosting.audit import Audit
from tables.models import Contest, Result, Round, Sitting, Table
from tables.play import clock
from tables.play.overview import overview
from tests.support.pages import HTMX
from tests.tables.machine.sight import NEW_EACH_TIME

ALL_LOSE = "9 8 7 T 8 9 T K  " + "9 8 7 Q 8 9 J K  " * 4


@pytest.fixture
def cat(new_player):
    return new_player("Cat")


@pytest.fixture
def start(new_room, ann, bob, cat, stack):
    """Seats Ann, Bob and Cat in that order, each with their table's page open."""

    def seat(cards=ALL_LOSE, **form):
        stack(cards)
        room = new_room(format="chips", **form).join(ann, bob, cat).do("start")
        for visitor in (ann, bob, cat):
            visitor.get(room.url)
        return room

    return seat


def stakes(room, visitor):
    return [(hand.seat, hand.stake) for hand in room.state(visitor).engine.hands]


def play_round(room, *visitors):
    dealt = room.state(visitors[0]).engine.round
    while (engine := room.state(visitors[0]).engine).turn or engine.round == dealt:
        state = room.state(visitors[0])
        seat = engine.turn.seat if engine.turn else state.awaited[0].seat
        room.move(next(v for v in visitors if state.occupant(v.player.pk).seat == seat), "stand")


@pytest.mark.parametrize("betting", ["sealed", "in_turn"])
def test_the_button_moves_on_and_records_replays_and_grades_follow_it(
    start, ann, bob, cat, betting
):
    room = start(betting=betting)
    for _ in range(4):
        play_round(room, ann, bob, cat)
    logs = Round.objects.order_by("number").values_list("log", flat=True)
    assert [log[:14] for log in logs] == [
        "1:10 2:10 3:10", "2:10 3:10 1:10", "3:10 1:10 2:10", "1:10 2:10 3:10"
    ]  # fmt: skip
    assert "Next: Bob will stand" in ann.get("/history/2/?step=0").text
    second = Result.objects.get(career__player=ann.player, number=2)
    assert [verdict.hint.hand.total for verdict in verdicts_of(second)] == [17]


def test_the_audit_notices_a_button_that_stayed_where_it_was(start, ann, bob, cat):
    room = start()
    play_round(room, ann, bob, cat)
    with transaction.atomic():
        Table.objects.update(state=Table.objects.get().state.replace('"button":2', '"button":1'))
        assert "its button is not where" in "".join(Audit().faults())
        play_round(room, ann, bob, cat)
        assert "round 2 was not dealt from the seat" in "".join(Audit().faults())
        transaction.set_rollback(True)


def test_nobody_else_is_sent_anything_that_depends_on_a_sealed_bet(start, ann, bob, cat, boss):
    room = start()
    play_round(room, ann, bob, cat)
    table, board, game = ann.url, f"{room.url}?board", Sitting.objects.get(seat=1).pk
    public = [table, f"{table}events/", board, f"{room.url}events/", "/", "/contests/"]
    pages = {
        bob: [*public, "/history/", "/history/1/", "/standings/"],
        room.host: [
            *public,
            *(f"{table}tv/{page}" for page in ("", "events/")),
            *(f"{room.url}{page}" for page in ("people/", "results.csv")),
        ],
        boss: [
            "/admin/tables/sitting/",
            f"/admin/tables/sitting/{game}/change/",
            f"/admin/tables/player/{ann.player.pk}/change/",
        ],
    }

    def seen_after(bet):
        """All that others get after Ann's `bet`: before she leaves, and then at an early end."""
        with transaction.atomic():
            assert f"Your ${bet} is sealed" in ann.get(table).play(str(bet)).text
            seen = [repr(overview(room.state(bob))), bob.get(table, headers=HTMX).body]
            for who, urls in pages.items():
                for url in urls:
                    seen.append(who.get(url).body)
                    assert who.status == (409 if url.endswith(".csv") else 200), url
            seen.append(bob.get(table).play("10").body)
            ann.get(table).play("leave leave")
            seen.append(cat.get(table).body)
            seen.append(room.do("end").host.get(f"{room.url}results.csv").body)
            transaction.set_rollback(True)
        return [NEW_EACH_TIME.sub("", page) for page in seen]

    seen_after(10)  # A first visit posts totals and sets cookies.
    assert seen_after(2) == seen_after(100)


def test_the_deal_shows_it_and_the_next_bet_starts_from_it(start, ann, bob, cat):
    room = start()
    assert (ann.play("64").number("chips"), ann.number("stake")) == (936, 64)
    room.move(bob)
    room.move(cat)
    assert stakes(room, bob) == [(1, 64), (2, 10), (3, 10)]
    assert "$64" in bob.get().read(".others")
    for visitor in (ann, bob, cat):
        room.move(visitor, "stand")
    assert ann.get().form("deal")["bet"] == "64"


@pytest.mark.parametrize("betting", ["sealed", "in_turn"])
def test_no_move_changes_a_bet(start, ann, betting):
    room = start(betting=betting)
    first = ann.form("deal", bet="20")
    now = ann.play("50").form("leave")
    assert ann.buttons == {"leave"}
    for move in ({"action": "take_back"}, {"action": "sit_out"}, {"action": "deal", "bet": 2}):
        assert ann.post(data=now | move).alert
    ann.post(data=first).choose()
    assert room.state(ann).engine.seats[1].stake == 50


@pytest.mark.parametrize("betting", ["sealed", "in_turn"])
@pytest.mark.parametrize("how", ["leaves", "is removed", "is deleted"])
def test_the_bet_of_someone_who_goes_is_played(start, ann, bob, cat, betting, how):
    room = start(betting=betting)
    ann.play("50")
    if how == "leaves":
        ann.play("leave leave")
    elif how == "is removed":
        room.do("remove", target=room.board.line_of(ann.player).id)
    else:
        accounts.delete_account(ann.player)
    play_round(room, bob, cat)
    sitting = Sitting.objects.get(seat=1)
    assert (sitting.chips, bool(sitting.ended_at)) == (950, True)


def test_bets_in_turn_go_from_the_button_in_the_open(start, ann, bob, cat):
    room = start(betting="in_turn")
    assert ("deal" in bob.buttons, bob.read("#status")) == (False, "Ann is betting.")
    assert "not your turn" in bob.post(data=bob.form("leave") | {"action": "deal", "bet": 4}).alert
    ann.play("30")
    assert bob.get().page.select_one("#table")["data-say"] == "Ann bets $30."
    bob.play("20")
    cat.get().play("10")
    for visitor in (ann, bob, cat):
        room.move(visitor, "stand")
    assert ["deal" in one.get().buttons for one in (ann, bob, cat)] == [False, True, False]


def test_whoever_is_bust_is_sent_new_controls_when_the_round_ends(start, ann, bob, cat):
    def key():
        return ann.get().page.select_one("#controls")["data-key"]

    room = start("T T T 9  9 9 9 8  K", betting="in_turn")
    for visitor in (ann, bob, cat):
        room.move(visitor)
    room.move(ann, "hit"), room.move(bob, "stand")
    before = key()
    room.move(cat, "stand")
    assert "You bet in your turn" in ann.get().text
    assert key() != before


def test_each_bet_in_turn_has_its_own_clock_and_nobody_waits_for_the_away(start, ann, bob, cat):
    room = start(betting="in_turn")
    room.tick(18).move(ann, bet=30)
    late = bob.get().form("deal", bet="50")
    assert room.tick(19).state(ann).bettor.name == "Bob"
    assert room.tick(1).state(ann).bettor.name == "Cat"
    assert "you bet the minimum" in bob.post(data=late).alert
    room.tick(18).move(cat, bet=40)
    assert stakes(room, ann) == [(1, 30), (2, 2), (3, 40)]
    for visitor in (ann, cat):
        room.move(visitor, "stand")
    state = room.state(ann)
    assert (state.engine.button, state.engine.seats[2].stake, state.bettor.name) == (2, 2, "Cat")


def test_an_empty_room_takes_a_clock_a_round_and_whoever_comes_back_gets_a_whole_one(start, bob):
    room = start(betting="in_turn").tick(60)
    assert room.tick(18).state(bob).engine.round == 1
    bob.get().play("back")
    assert room.tick(18).state(bob).bettor.name == "Bob"
    bob.get().play("40")
    assert stakes(room, bob) == [(2, 40), (3, 2), (1, 2)]


def test_an_outage_starts_a_turn_to_bet_afresh(start, ann):
    room = start(betting="in_turn").tick(18)
    room.wait(60, loop=False)
    clock.note_outage()
    assert room.tick(0).tick(18).state(ann).bettor.name == "Ann"
    assert room.tick(2).state(ann).bettor.name == "Bob"


def test_a_contest_with_no_button_keeps_its_rules_but_its_rematch_has_one(
    new_room, ann, bob, cat, stack
):
    stack(ALL_LOSE)
    room = new_room(format="chips").join(ann, bob, cat)
    Contest.objects.update(betting="")
    ann.get(room.do("start").url).play("50")
    assert "$50" in bob.get(room.url).read(".others")
    ann.play("take_back")
    for _ in range(2):
        play_round(room, ann, bob, cat)
    assert stakes(room, ann) == [(1, 10), (2, 10), (3, 10)]
    assert room.do("end").rematch().contest.betting == "sealed"


def test_a_page_shows_the_stacks_the_button_the_place_and_the_last_round(start, ann, bob, cat):
    room = start()
    assert ann.read(".race") == "5 rounds left You are equal 1st of 3"
    for visitor, bet in ((ann, 30), (bob, 20), (cat, 40)):
        room.move(visitor, bet=bet)
    for visitor in (ann, bob, cat):
        room.move(visitor, "stand")
    assert ann.get().read(".stacks :is(bdi, b)") == "You $970 Bob $980 Cat $960"
    assert ann.read(".race") == "4 rounds left You are 2nd of 3"
    assert ann.read(".whose:has(.dealer-button)") == "Bob"
    for _ in range(3):
        assert "last round" not in ann.get().text.lower()
        play_round(room, ann, bob, cat)
    assert ann.get().read("#status") == "This is the last round. Place your bet."
    assert ann.read("[data-testid=rounds-left]") == "Last round"


def test_with_several_tables_a_place_is_given_at_the_table_and_overall(
    new_room, new_player, monkeypatch
):
    monkeypatch.setattr(seating, "most_seats", lambda rules: 2)
    players = [new_player() for _ in range(4)]
    room = new_room(format="chips").join(*players).do("start")
    mine = room.board.line_of(players[0].player)
    with transaction.atomic():
        Sitting.objects.exclude(table__token=mine.table).update(net=10)
        assert players[0].get(room.url).read("#place") == "You: 1st here, 3rd of 4"
        transaction.set_rollback(True)
