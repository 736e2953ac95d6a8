"""Three weeks of a class. Each stop yields its name and whose page it is.

One pupil has a phone and the rest have no browser. A week passes by moving the stored dates back.
"""

import re
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from random import Random
from urllib.parse import urlsplit

from playwright.sync_api import expect

from gameplay import Action, Card, Rules
from gameplay.odds import basic_strategy
from gameplay.odds.strategy import Row
from tests.browser.contest_tour import NAMES
from tests.support.remote import Remote

DATES = {
    "member": "joined_at",
    "work": "created_at due_at",
    "attempt": "finished_at",
    "contest": "created_at started_at closes_at ended_at ranked_at",
}


def press(page, name, role="button"):
    with page.expect_navigation():
        page.get_by_role(role, name=name, exact=True).first.click()


class Pupil(Remote):
    """Knows the chart, but now and then plays by a rule of thumb."""

    def __init__(self, site, code, seed):
        super().__init__(site)
        self.rng, self.slips = Random(seed), 0.15 + seed % 5 / 8
        assert self.request("/join/", {"code": code, "action": "enter"}) == 302, self.page

    def choice(self, name):
        offered = re.findall(
            rf'name="{name}"\s+value="(hit|stand|double)"[^>]*"(?! disabled)>', self.page
        )
        upcard, *cards = (Card.parse(code) for code in self.cards.split() if code != "XX")
        if self.rng.random() < self.slips:
            return "hit" if Row.of(cards, [Action.HIT]).number < 15 else "stand"
        return basic_strategy(Rules()).choose(cards, upcard.points, list(map(Action, offered)))

    def join(self, contest):
        assert self.request(contest, {"action": "join"}) == 302

    def play_to(self, contest, rounds):
        assert self.request(contest) == 302
        self.look(self.reply.headers["Location"])
        while (phase := self.data("phase")) != "out":
            if phase != "decide" and int(self.data("round")) >= rounds:
                break
            self.play(self.choice("action") if phase == "decide" else "deal")

    def answer(self, work, questions):
        assert self.request(f"{work}start/", {}) == 302
        self.look(self.reply.headers["Location"])
        for _ in range(questions):
            for _ in range(1 + ('<button id="next"' in self.page)):
                [number] = re.findall(r'name="number" value="(\d+)"', self.page)
                reply = (
                    {"next": 1} if 'id="next"' in self.page else {"answer": self.choice("answer")}
                )
                assert self.request(self.table, reply | {"number": number}, htmx=True) == 200


class Unit:
    def __init__(self, host, phone, size, long=8):
        """The class has `size` pupils, and its second exercise is so many questions `long`."""
        self.long = long
        self.host, self.phone, self.site = host, phone, host.site
        self.desk, self.page = host.page, phone.page
        self.names = [f"{name} Example" for name in NAMES[:size]]

    def stops(self):
        for week in (self.setting_up, self.first_week, self.second_week, self.third_week):
            yield from week()

    def setting_up(self):
        desk = self.desk
        desk.goto("/groups/new/")
        desk.fill("[name=name]", "Probability, period 3")
        press(desk, "Start the group")
        self.group = desk.url.removeprefix(self.site.url)
        press(desk, "Add your class list", "link")
        desk.fill("[name=names]", "\n".join(self.names))
        press(desk, "Check the list")
        press(desk, "Add them and make cards")
        yield "unit-cards", self.host
        codes = self.host.mark("card-code").all_text_contents()
        self.others = [Pupil(self.site, code, seed) for seed, code in enumerate(codes[1:])]
        yield from self.scan_the_first_card()

    def first_week(self):
        yield from self.set_homework("Hit or stand")
        exercise = self.set_exercise("Hard totals", "Hard", 8)
        yield "unit-work", self.host
        self.page.goto(self.group)
        yield "unit-to-do", self.phone
        self.page.locator("li", has_text="Hit or stand").get_by_role("button").dblclick()
        self.play_on_the_phone()
        yield "unit-handed-in", self.phone
        self.others_work(self.homework, exercise, 0)
        self.pass_a_week()

    def second_week(self):
        page, desk = self.page, self.desk
        page.goto("about:blank")  # A live page could fetch a CSRF cookie over the next one's.
        self.phone.context.clear_cookies()
        desk.goto(f"{self.group}people/")
        press(desk, self.names[0], "link")
        press(desk, "New card", "link")
        yield "unit-lost-card", self.host
        press(desk, "Make a new card")
        yield from self.scan_the_first_card()
        yield "unit-overdue", self.phone
        press(page, "Start")
        for number in range(1, 9):
            expect(page.locator(".asking .track")).to_have_text(f"{number} of 8")
            self.phone.settle()
            page.locator("#controls .stand").click()
            page.wait_for_selector(f"#controls:not([data-asks='{number - 1}-asking'])")
            if page.locator("#next").count():
                self.phone.settle()
                page.locator("#next").click()
        page.wait_for_selector(".summary")
        yield "unit-done-late", self.phone
        yield from self.set_homework("Doubling")
        self.others_work(self.homework, self.set_exercise("Every hand", "all", self.long), 2)
        yield from self.contest("First Friday")
        self.pass_a_week()

    def third_week(self):
        yield from self.contest("Last Friday")
        yield from self.set_homework("The whole chart")
        for number, pupil in enumerate(self.others[:3]):
            pupil.join(self.homework)
            pupil.play_to(self.homework, 5 - number)
        self.desk.goto(self.group)
        for tab in ("Chart", "Season", "Marks"):
            press(self.desk, tab, "link")
            yield f"unit-{tab.lower()}", self.host
        press(self.desk, self.names[0], "link")
        yield "unit-member", self.host
        self.page.goto(self.group)
        for tab in ("Marks", "Season"):
            press(self.page, tab, "link")
            yield f"unit-own-{tab.lower()}", self.phone

    def scan_the_first_card(self):
        link = self.host.mark("login-card").first.get_attribute("href")
        self.page.goto(urlsplit(link).path)  # In the pictures, its host is only for show.
        yield "unit-card", self.phone
        press(self.page, "That is me: log in")

    def fill(self, title, **fields):
        self.desk.fill("[name=title]", title)
        for name, value in fields.items():
            self.desk.fill(f"[name={name}]", str(value))

    def set_homework(self, title):
        self.desk.goto(self.group)
        press(self.desk, "Set homework", "link")
        self.fill(title, rounds=5, closes=in_days(5))
        yield "unit-set-homework", self.host
        press(self.desk, "Set the homework")
        self.desk.goto(self.group)
        self.homework = (
            self.desk.get_by_role("link", name=title).get_attribute("href").split("?")[0]
        )

    def set_exercise(self, title, hands, length):
        self.length = length
        self.desk.goto(f"{self.group}work/new/strategy/")
        self.fill(title, length=length, closes=in_days(3))
        self.desk.select_option("[name=hands]", hands)
        press(self.desk, "Set the exercise")
        self.desk.goto(self.group)
        return self.desk.get_by_role("link", name=title).get_attribute("href")

    def others_work(self, homework, exercise, turn):
        """Most do it all, some stop short, and some do nothing."""
        for number, pupil in enumerate(self.others, turn):
            if number % 7 != 1:
                pupil.join(homework)
                pupil.play_to(homework, 3 if number % 9 == 3 else 5)
            if number % 8 != 4:
                pupil.answer(exercise, 5 if number % 9 == 0 else self.length)

    def contest(self, title):
        self.desk.goto(self.group)
        press(self.desk, "Run a live contest", "link")
        self.fill(title, rounds=5)
        press(self.desk, "Open the contest")
        address = self.desk.url.removeprefix(self.site.url)
        self.page.goto(self.group)
        yield "unit-on-now", self.phone
        press(self.page, "Join")
        for pupil in self.others:
            pupil.join(address)
        expect(self.desk.locator(".names li")).to_have_count(len(self.names))
        self.host.settle()
        self.desk.get_by_role("button", name="Start").click()
        self.play_on_the_phone()
        for pupil in self.others:
            pupil.play_to(address, 5)
        expect(self.page.get_by_text("You came").first).to_be_visible()
        yield "unit-result", self.phone

    def play_on_the_phone(self):
        self.page.wait_for_selector("#table")
        self.page.wait_for_load_state()
        self.phone.play("deal")
        me = self.phone.elsewhere(self.page.url)
        while (phase := me.data("phase")) != "out":
            me.play("stand" if phase == "decide" else "deal")
        self.page.wait_for_url("**/?board")

    def pass_a_week(self):
        with closing(sqlite3.connect(self.site.database, timeout=60)) as database, database:
            for table, columns in DATES.items():
                back = ", ".join(f"{one} = datetime({one}, '-7 days')" for one in columns.split())
                database.execute(f"UPDATE tables_{table} SET {back}")
        self.desk.goto(self.homework)
        expect(self.desk.locator(".podium")).to_be_visible()


def in_days(days):
    return f"{datetime.now(UTC) + timedelta(days=days):%Y-%m-%d}T17:00"
