"""An evening and a contest on the big screen. Each stop yields its name and whose page it is."""

from playwright.sync_api import expect

from tests.browser.contest_tour import NAMES
from tests.support.browser import friend
from tests.support.remote import Remote

FRIENDS = ("Kestrel", "Great Spotted Woodpecker Jr II", "Wren", "Yellowhammer", "Jay", "Magpie")
CARDS = "T 8 A 5 9 T 7  6   9 8 K 2 T 6 4  T   3 T T  2 3 A 6   T   5"
"""For seven seats. The second splits, the third has blackjack, and the dealer draws to 21."""
PLAYS = ("split hit stand", "", "hit hit hit hit stand", "stand", "hit", "stand")


def evening(tv, phone):
    page = tv.page
    tv.site.stack(CARDS)
    page.goto("/tables/new/")
    page.check("[name=game][value=house]")
    page.select_option("[name=seats]", "7")
    page.fill("[name=turn_seconds]", "120")
    for box in ("split", "screen"):
        page.check(f"[name={box}]")
    page.get_by_role("button", name="Open the table").dblclick()
    expect(page.get_by_text("Waiting for the first player")).to_be_visible()
    yield "tv-waiting", tv
    table = page.url.removesuffix("tv/")
    phone.join(table, "Robin")
    expect(page.locator(".player")).to_have_count(1)
    yield "tv-one", tv
    friends = [friend(tv.site, table, name) for name in FRIENDS]
    for bet, one in enumerate(friends, 1):
        one.play(str(10 * bet))
    expect(page.locator("#call")).to_contain_text("Robin")
    yield "tv-betting", tv
    phone.play("100 stand")
    for one, moves in zip(friends, PLAYS, strict=True):
        if one is friends[-2]:
            expect(page.locator("#call")).to_contain_text("Jay")
            yield "tv", tv
        one.look().play(moves)
    expect(page.locator(".dealer .total:not(.coming)")).to_have_text("21")
    yield "tv-settled", tv

    phone.play("leave leave")
    expect(phone.mark("played-best")).to_be_visible()
    yield "evening-so-far", phone
    for one in friends:
        one.request(one.table, one.look().form("leave", confirmed=1))
    for who in (tv, phone):
        expect(who.page.get_by_role("button", name="Same again")).to_be_visible()
        expect(who.mark("played-best")).to_be_visible()
    yield "evening", phone
    yield "tv-evening", tv
    phone.settle()
    phone.page.get_by_role("button", name="Same again").dblclick()
    phone.page.wait_for_selector("#bet")
    page.wait_for_url(f"{phone.page.url}tv/")
    expect(page.locator(".player")).to_contain_text("Robin")


def projector(host, count):
    page, guests = host.page, [Remote(host.site) for _ in range(count)]
    remote = host.remote()
    form = {"title": "Tuesday club", "format": "chips", "rounds": 10, "turn_seconds": 120}
    remote.request("/contests/new/", form)
    address = remote.reply.headers["Location"]
    for number, guest in enumerate(guests):
        lap, at = divmod(number, len(NAMES))
        guest.request(address, {"name": f"{NAMES[at]} {lap or ''}", "action": "join"})
    page.goto(address)
    page.get_by_role("button", name="Start").click()
    expect(page.locator(".leaders a")).to_have_count(count)
    host.site.stack_contests("A 9 T 8 K 5 Q  7  K 9 6 A 8 T J  T  9 4")
    playing = guests[:28]
    for number, guest in enumerate(playing):
        guest.request(address)
        guest.look(guest.reply.headers["Location"]).play(str(10 + 14 * number % 90))
    while deciding := [one for one in playing if one.look().data("phase") == "decide"]:
        for guest in deciding:
            guest.play("stand")
    if guests == playing:
        expect(page.locator(".lead")).to_have_text("Round 2 of 10")
    yield "projector", host
    page.locator(".tables a").last.click()
    page.wait_for_selector(".player")
    yield "projector-table", host
    page.get_by_role("link", name="Ranking").click()
    page.wait_for_selector(".leaders")
