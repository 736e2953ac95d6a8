"""A walk through every page and every state of the table. Each stop yields its name."""

from tests.support.browser import friend
from tests.support.remote import Remote
from tests.support.server import eventually


def pages(me):
    page = me.page
    outside = {"welcome": "/", "login": "/accounts/login/", "invited": f"/tables/{'0' * 32}/"}
    for name, address in outside.items():
        page.goto(address)
        yield name
    page.goto("/accounts/signup/")
    page.fill("[name=username]", "two words")
    page.fill("[name=password1]", "short")
    page.fill("[name=password2]", "short")
    page.get_by_role("button", name="Sign up").click()
    page.get_by_role("alert").first.wait_for()
    yield "signup-refused"
    me.sign_up_by_hand()
    yield "lobby-empty"
    for name in ("history", "statistics", "coach"):
        page.goto(f"/{name}/")
        yield f"{name}-empty"
    page.goto("/tables/new/")
    yield "new"
    page.check("[value=house]")
    page.check("[name=split]")
    page.select_option("[name=seats]", "4")
    page.get_by_text("at House with 4 decks").wait_for()
    yield "new-house"

    table = me.open("T 6 6 T 9  A 9 K 7  5 T 6 7 T  T T 2 9  8 7 8 T 3 T 9", "house", split=True)
    me.elsewhere(table).play("20 hit 10 50 double 10 stand 10 split hit stand")
    addresses = {
        "options": f"{table}options/",
        "usual-options": "/coach/options/",
        "lobby": "/",
        "rules": "/rules/?game=house&split=on&surrender=on",
        "history": "/history/",
        "replay": "/history/1/",
        "replay-end": "/history/5/?step=9",
        "statistics": "/statistics/",
        "standings": "/standings/",
        "review": "/coach/",
        "chart": "/learn/chart/?game=house&split=on",
        "calculator": "/learn/calculator/?hand=T+6&up=T&seen=5+5+K",
        "calculator-refused": "/learn/calculator/?decks=1&hand=A+A+A&up=A&seen=A",
        "account": "/accounts/",
        "password": "/accounts/password_change/",
        "delete": "/accounts/delete/",
        "join": "/join/",
    }
    for name, address in addresses.items():
        page.goto(address)
        yield name
    assert not me.complaints
    page.goto("/nowhere/")
    me.complaints.clear()  # The browser reports the 404 itself.
    yield "not-found"


def alone(me):
    me.sign_up()
    me.open("A K 6 7 T  Q J K T  K 9 A 9  T 8 6 5 Q")
    yield "first-bet"
    me.play("7")
    yield "bet-refused"
    me.play("20")
    yield "soft-hand"
    me.play("double")
    yield "tie"
    me.play("deal stand deal")
    yield "blackjack"
    me.play("deal hit")
    yield "bust"
    me.play("leave")
    yield "leaving"
    me.play("leave")
    yield "left"

    me.open("A 2 A 3 A A 2 2 2 3 3 3 2 2 3 A 2 4")
    me.choose(coach="first", counting="show")
    me.play("100")
    yield "coach-first"
    me.elsewhere(me.page.url).play("hit " * 8 + "stand")
    me.page.reload()
    yield "ten-cards-settled"

    me.open("8 T 8 7 2 2 3 A 4 3 2 2 3 T", "house", split=True, surrender=True)
    me.choose(coach="after", counting="quiz")
    me.play("10")
    yield "five-buttons"
    me.play("split hit")
    yield "split"
    me.elsewhere(me.page.url).play("hit hit hit stand hit hit hit hit")
    me.page.reload()
    yield "split-settled"

    plan = {"name": "Mine", "current": "on"}
    me.elsewhere(me.page.url).request("/lab/plans/save/?indices=on&ramp=1:2+2:4", plan)
    me.open("T 6 6 T 9  2 T 3 T 2 9 4 5", "house", split=True, surrender=True, decks=1)
    me.choose(coach="first", counting="show", yardstick="indices")
    eventually(lambda: "still working out" not in me.elsewhere(me.page.url).page)
    me.play("50 hit 50 double")
    yield "every-aid-settled"
    me.open("2 T 3 T 2 9 T", "house", split=True, surrender=True, decks=1)
    me.play("50 hit hit")
    yield "every-aid"
    me.choose(counting="quiz")
    me.play("hit")
    me.page.locator(".quiz").wait_for()
    yield "every-aid-quiz"
    me.choose(coach="after", counting="off", yardstick="basic")

    me.open("T T 6 9", "campus")
    me.play("1000 stand")
    yield "broke"

    table = me.open("T 9 K 8  " * 5 + "Q 9 J 8  " * 5, "campus")
    me.elsewhere(table).play(" ".join(f"{1000 << doubled} stand" for doubled in range(10)))
    me.page.reload()
    yield "seven-digits"


def together(me):
    me.sign_up()
    firsts, seconds = "8 9 7 T 6 A 4", "8 9 7 K 6 A 4"
    draws = "3 9 2  T 5  T 4  9 8  5 T  K 5  T 3  2"
    # The host's blackjack gives them a fourth digit, beside their star and their mark.
    again = "9 K J 2 6 J 6  Q A 8 7 J J 9"
    table = me.open(f"{firsts} 6 {seconds} T {draws} {again}", "house", split=True, seats=7)
    yield "shared-empty"
    names = ["Bo", "Christabel Longname", "Dee", "Eli", "Fay", "Gus"]
    friends = [friend(me.site, table, name).play("10") for name in names[:5]]
    me.page.get_by_text("bets $10").nth(4).wait_for()
    yield "shared-betting"
    me.page.click("#show-invite")
    yield "shared-invitation"
    me.page.keyboard.press("Escape")
    friends.append(friend(me.site, table, names[5]).play("10"))
    me.play("20")
    me.choose(coach="first", counting="show")
    yield "shared-advised"
    me.play("split hit stand stand")
    for one in friends[:4]:
        one.look().play("split stand stand")
    friends[4].look().play("split")
    friends[5].look().play("split")
    me.page.locator(".others .hand").nth(11).wait_for()
    yield "shared-splits"
    friends[5].play("stand stand")
    me.mark("outcome").wait_for()
    yield "shared-settled"
    me.choose(coach="off", counting="off")
    for one in friends[:3]:
        one.look().play("deal")
    friends[3].request(friends[3].table, friends[3].look().form("sit_out"))
    me.play("10")
    yield "shared-waiting"
    me.play("remove")
    yield "shared-removing"
    me.page.click("#cancel")
    me.page.locator(".question").wait_for(state="detached")
    me.play("leave leave")
    yield "shared-left"
    for one in (friend(me.site, table, "Hal"), *friends[4:]):
        one.look().play("deal")
    me.page.wait_for_selector("#table[data-round='2']")
    yield "shared-watching"


def start_contest(me, format, *others):
    host, form = me.remote(), {"format": format, "rounds": 5, "minutes": 60, "turn_seconds": 120}
    assert host.request("/contests/new/", form) == 302
    address = host.reply.headers["Location"]
    rivals = [Remote(me.site) for _ in others]
    for rival, name in zip(rivals, others, strict=True):
        assert rival.request(address, {"name": name, "action": "join"}) == 302
    for action in ("join", "start"):
        assert host.request(address, {"action": action}) == 302
    me.page.goto(address)
    me.page.wait_for_selector("#table")
    return rivals


def in_contests(me):
    start_contest(me.sign_up(), "skill")
    assert "every bet $10" in me.page.text_content(".printed")
    yield "skill-betting"
    me.play("deal")
    yield "skill-dealt"
    rivals = start_contest(me, "chips", "Bo", "Cy", "Dee", "Eli", "Fay", "Gus")
    me.site.stack_contests("A " * 7 + "7 " * 8 + "K")  # A soft total is the widest.
    yield "contest-betting"
    for rival in rivals:
        rival.look(me.page.url.removeprefix(me.site.url)).play("10")
    me.page.get_by_text("has bet").nth(5).wait_for()
    yield "contest-sealed"
    me.play("10")
    yield "contest-dealt"
    me.play("leave")
    yield "contest-leaving"
    me.play("leave")
    me.page.locator("#banner").get_by_role("link", name="Board").click()
    me.page.wait_for_url("**/?board")


def with_computers(me):
    me.sign_up()
    me.open(
        "T 5 9 8 2 A T  6  T 6 7 8 3 7 6  T  9 T 3 T 2 4 5 A T", "house", split=True, neighbours=6
    )
    me.play("10")
    yield "computers"
    me.choose(coach="after", realistic=True)
    me.play("stand")
    me.mark("outcome").wait_for()
    yield "realistic"
    me.page.goto("/learn/")
    me.page.locator("form[action$='first-hands/'] button").first.click()
    me.page.locator(".guide").wait_for()
    yield "guided"
    me.play("deal")
    yield "guided-hand"
