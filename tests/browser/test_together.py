import re

from playwright.sync_api import expect

from tests.support.browser import PHONE


def test_three_browsers_play_three_rounds_one_of_them_without_javascript(me, person):
    table = me.open("T 9 7 K  T 9 7 8  " * 3, seats=3)
    phone, plain = person(size=PHONE).sign_up(then=table), person(script=False).sign_up(then=table)
    phone.play("join")
    plain.play("join")
    for _ in range(3):
        # Each waits for its own page to offer the move, so this also shows that pages keep up.
        for player in (plain, phone, me):
            player.play("deal")
        for player in (me, phone, plain):
            player.play("stand")
    for player, chips in ((me, "1030"), (phone, "1000"), (plain, "970")):
        expect(player.mark("outcome")).to_be_visible()
        assert int(player.mark("chips").text_content()) + int(
            player.mark("stake").text_content()
        ) == int(chips)


def test_neither_a_neighbours_move_nor_a_lost_poll_disturbs_a_half_typed_bet(me, person):
    table = me.open(seats=3)
    me.page.fill("#bet", "4")
    person().sign_up(then=table).play("join 20")
    expect(me.page.get_by_text("bets $20")).to_be_visible()
    me.page.route("**/poll/*", lambda route: route.abort(), times=1)
    expect(me.page.get_by_role("alert")).to_contain_text("play on")
    me.complaints.clear()  # The browser reports the lost poll itself.
    me.page.keyboard.type("2")
    expect(me.page.locator("#bet")).to_have_value("42")


def test_the_clock_runs_down_and_deals_without_the_late_player(me, person):
    table = me.open("T T 9 8", seats=2, turn_seconds=10)
    late = person().sign_up(then=table)
    late.play("join")
    me.play("10")
    expect(late.page.locator("#announcer")).to_contain_text("seconds left")
    expect(late.page.get_by_role("timer")).to_have_text(re.compile(r"^[1-4] s"))
    expect(late.page.get_by_text("You play from the next round")).to_have_count(2)  # Once, aloud.
    expect(me.page.locator("[value=hit]")).to_be_enabled()


def test_a_late_poll_does_not_roll_the_table_back(me, person):
    table, held = me.open("2 T 3 9 2", seats=2), []
    me.play("10")
    me.page.route("**/poll/*", lambda route: held.append((route, route.fetch(url=f"{table}poll/"))))
    while not held:
        me.page.wait_for_timeout(100)
    me.play("hit")
    me.page.wait_for_timeout(1000)
    held[0][0].fulfill(response=held[0][1])
    while len(held) < 2:
        me.page.wait_for_timeout(100)
    assert me.cards() == "2S 3S 2D"


def test_a_hidden_tab_polls_less_often(me):
    me.page.add_init_script(
        "const wait = setTimeout; pauses = [];"
        "setTimeout = (...call) => (call[0].name === 'look' && pauses.push(call[1]), wait(...call))"
    )
    me.open(seats=2)
    me.page.wait_for_function("() => pauses.length > 1")
    assert me.page.evaluate("Math.max(...pauses)") < 1000
    me.page.evaluate("() => { Object.defineProperty(document, 'hidden', { value: true }) }")
    me.page.wait_for_function("() => pauses.at(-1) >= 5000")
