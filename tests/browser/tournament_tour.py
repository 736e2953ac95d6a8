"""A Chips contest from its code to its final. Each stop yields its name and whose page it is."""

from playwright.sync_api import expect

from tests.browser.contest_tour import NAMES
from tests.support.remote import Remote

ROUNDS = 5


class Bot(Remote):
    """An entrant with no browser. One who hits up to 22 wins only with a blackjack."""

    stands_on, bet = 17, 10

    def join(self, address, name=None):
        assert self.request(address, {"action": "join"} | ({"name": name} if name else {})) == 302
        return self

    def sit(self, address):
        assert self.request(address) == 302
        return self.look(self.reply.headers["Location"])

    def move(self, rounds):
        """Make a move in the first so many `rounds`, and return whether there was one."""
        phase = self.look().data("phase")
        if phase == "decide":
            return self.play("hit" if self.total < self.stands_on else "stand")
        return phase == "bet" and int(self.data("round")) < rounds and self.play(str(self.bet))


def bot_for(person, **habits):
    """Plays for `person`, whose page follows by itself."""
    bot = Bot(person.site)
    vars(bot).update(habits, cookies=person.remote().cookies)
    return bot.look(person.page.url.removeprefix(person.site.url))


def play(bots, rounds):
    """Let the `bots` go as far as they can in the first so many `rounds`."""
    for table in {bot.table for bot in bots}:
        while any([bot.move(rounds) for bot in bots if bot.table == table]):  # noqa: C419
            pass


def at_the_table(person):
    person.page.wait_for_selector("#table")
    person.page.wait_for_load_state()


def tournament(host, winner, loser, others=22):
    """The phone of `winner` goes through, as its rivals play badly. That of `loser` does not."""
    board, phones = host.page, {"Robin": winner, "Starling": loser}
    board.goto("/contests/new/")
    board.fill("[name=title]", "Friday night")
    board.check("[name=format][value=chips]")
    board.fill("[name=rounds]", str(ROUNDS))
    board.fill("[name=turn_seconds]", "120")
    yield "tournament-new", host
    board.get_by_role("button", name="Open the contest").click()
    code = board.get_by_test_id("join-code").text_content()
    address = board.url.removeprefix(host.site.url)
    for name, phone in phones.items():
        phone.page.goto("/join/")
        phone.page.fill("[name=code]", code)
        phone.page.press("[name=code]", "Enter")
        phone.page.fill("[name=name]", name)
        phone.page.get_by_role("button", name="Join").click()
        expect(phone.page.get_by_text("You are in")).to_be_visible()
    bots = [Bot(host.site).join(address, name) for name in NAMES[:others]]
    expect(board.locator(".names li")).to_have_count(others + 2)
    board.get_by_role("button", name="Start").click()

    for phone in phones.values():
        at_the_table(phone)
    robin, starling = bot_for(winner), bot_for(loser, stands_on=22, bet=100)
    for number, bot in enumerate(bots):
        rival = bot.sit(address).table == robin.table
        bot.stands_on, bot.bet = 22 if rival else 17, 30 + 10 * (number % 8)
    everyone = [robin, starling, *bots]
    play(everyone, 2)
    play(bots[::2], 3)
    expect(winner.mark("rounds-left")).to_have_text("3 rounds left")
    yield "tournament-betting", winner
    winner.play("20")
    yield "tournament-sealed", winner
    yield "tournament-sideways", loser
    yield "tournament-playing", host
    play([starling, *bots], 3)
    yield "tournament-dealt", winner
    play(everyone, ROUNDS - 1)
    # Whoever blackjacks have left within reach of going through, instead of Robin, goes home.
    to_beat = {robin.table: robin.look().number("chips") - robin.bet}
    for bot in (starling, *(bot for bot in bots if bot.table == robin.table)):
        if bot.look().number("chips") + 1.5 * bot.bet >= to_beat.get(bot.table, 800):
            bot.request(bot.table, bot.form("leave", confirmed=1), htmx=True)
    expect(winner.page.locator("#announcer")).to_contain_text("This is the last round.")
    yield "tournament-last-round", winner
    play(everyone, ROUNDS)

    expect(board.locator(".podium .step1")).to_be_visible()
    yield "tournament-results", host
    for phone in phones.values():
        expect(phone.page.get_by_text("You came").first).to_be_visible()
    yield "tournament-result", winner
    board.get_by_role("button", name="Play a final").dblclick()
    expect(winner.page.get_by_text("You are in")).to_be_visible()
    expect(loser.page.get_by_text("You did not go through").first).to_be_visible()
    yield "tournament-beaten", loser
    expect(board.locator(".names:not(.absent) li")).to_have_count(1)
    yield "tournament-finalists", host
    final = board.url.removeprefix(host.site.url)
    through = [bot for bot in bots if bot.request(address) and "Join the final" in bot.page]
    for bot in through:
        bot.join(final)
    loser.page.get_by_role("link", name="Watch the final").click()
    expect(loser.page.get_by_text("This is a final")).to_be_visible()
    yield "tournament-onlooker", loser
    board.get_by_role("button", name="Start").click()

    for person in (*phones.values(), host):
        at_the_table(person)
    expect(winner.mark("chips")).to_have_text("1000")
    finalists = [bot_for(winner), *(bot.sit(final) for bot in through)]
    play(finalists, 2)
    expect(loser.mark("rounds-left")).to_have_text("3 rounds left")
    yield "tournament-watching", loser
    play(finalists[1:], 3)
    finalists[0].move(3)
    expect(board.locator("#table")).to_have_attribute("data-round", "3")
    yield "tournament-final", host
    play(finalists, ROUNDS)
    expect(loser.page.locator(".podium .step1")).to_be_visible()
    expect(winner.page.get_by_text("You came").first).to_be_visible()
    yield "tournament-champion", host
