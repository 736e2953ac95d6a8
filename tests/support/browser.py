"""A player in real Chromium."""

import shutil
from itertools import count

from axe_playwright_python.sync_playwright import Axe

from tests.support.remote import Remote
from tests.support.server import PASSWORD

# The headless shell is the same engine without the browser's own windows, which are costly.
PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "chrome")
CHROMIUM = next(filter(None, map(shutil.which, PROGRAMS)), None)
PATIENCE_MS = 60_000
PHONE, LAPTOP = {"width": 360, "height": 640}, {"width": 1280, "height": 720}
AXE = Axe().axe_script
_numbers = count(1)


def launch(playwright, *options):
    return playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu", *options])


def violations(page):
    """What axe finds that keeps someone from using `page`."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE)
    return page.evaluate(
        """axe.run({ resultTypes: ["violations"], selectors: false, preload: false })
          .then(({ violations }) => violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`))"""
    )


def friend(site, table, name):
    """A guest who sits down with no browser, which costs far less."""
    guest, path = Remote(site), table.removeprefix(site.url)
    assert guest.request(path, {"name": name, "action": "join"}) == 302, guest.page
    return guest.look(path)


class Person:
    def __init__(self, browser, site, size=LAPTOP, script=True, motion=False, **context):
        self.site, self.script = site, script
        self.hurried = True  # Whether to skip the computers' dealing.
        self.context = browser.new_context(
            base_url=site.url,
            viewport=size,
            java_script_enabled=script,
            reduced_motion="no-preference" if motion else "reduce",
            **context,
        )
        self.page = self.context.new_page()
        self.page.set_default_timeout(PATIENCE_MS)
        self.complaints = []
        self.page.on("console", lambda m: m.type == "error" and self.complaints.append(m.text))
        self.page.on("pageerror", lambda error: self.complaints.append(str(error)))

    def sign_up(self, name=None):
        """Get an account without loading a page."""
        self.name = name or f"player{next(_numbers)}"
        cookies = Remote(self.site).sign_up(self.name).cookies.items()
        self.context.add_cookies(
            [{"name": n, "value": v, "url": self.site.url} for n, v in cookies]
        )
        return self

    def sign_up_by_hand(self, name=None):
        self.name = name or f"player{next(_numbers)}"
        self.page.goto("/accounts/signup/")
        self.page.fill("[name=username]", self.name)
        self.page.fill("[name=password1]", PASSWORD)
        self.page.fill("[name=password2]", PASSWORD)
        self.page.get_by_role("button", name="Sign up").click()
        self.page.wait_for_url(lambda url: "/accounts/" not in url)
        return self

    def join(self, table, name):
        """Sit down as a guest."""
        self.name = name
        self.page.goto(table)
        self.page.fill("[name=name]", name)
        self.page.get_by_role("button", name="Join").click()
        self.page.wait_for_selector("#table")
        self.page.wait_for_load_state()
        return self

    def log_in(self, name=None):
        self.page.fill("[name=username]", name or self.name)
        self.page.fill("[name=password]", PASSWORD)
        self.page.press("[name=password]", "Enter")
        self.page.wait_for_url(lambda url: "/login/" not in url)

    def open(self, cards=None, game="casino", **options):
        """Go straight to a new table, whose turns are too long to run out on a busy machine."""
        if cards:
            self.site.stack(cards)
        form = {"game": game, "turn_seconds": 120} | options
        self.page.goto(self.remote().open(**form).table)
        return self.page.url

    def open_by_hand(self, cards=None, game="casino", **options):
        if cards:
            self.site.stack(cards)
        self.page.goto("/tables/new/")
        self.page.check(f"[name=game][value={game}]")
        for name, value in options.items():
            if value is True:
                self.page.check(f"[name={name}]")
            elif name in ("decks", "seats", "neighbours", "cut_card"):
                self.page.select_option(f"[name={name}]", str(value))
            else:
                self.page.fill(f"[name={name}]", str(value))
        self.page.get_by_role("button", name="Open the table").click()
        self.page.wait_for_selector("#table")
        self.page.wait_for_load_state()
        return self.page.url

    def play(self, moves):
        """Press each button in turn, and wait for the reply. A number is a bet."""
        for move in moves.split():
            if move.isdecimal():
                self.page.fill("#bet", move)
                move = "deal"
            button = self.page.locator(f"[name=action][value={move}]:enabled").last
            button.wait_for()
            if self.script:
                controls = self.page.query_selector("#controls")
                self.settle()
                button.click()
                controls.wait_for_element_state("hidden")
                self.page.wait_for_selector("#table:not(.loading)")
                if self.hurried:
                    self.page.evaluate("document.querySelector('.paced #hurry')?.click()")
            else:
                self.page.wait_for_timeout(350)  # A page with no script settles by itself.
                with self.page.expect_navigation():
                    button.click()

    def remote(self):
        """This person with no browser, to get through moves cheaply."""
        remote = Remote(self.site)
        remote.cookies |= {cookie["name"]: cookie["value"] for cookie in self.context.cookies()}
        return remote

    def elsewhere(self, table):
        return self.remote().look(table.removeprefix(self.site.url))

    def intercept(self):
        """Let routes be added to the next page. A first route reaches a loaded one too late."""
        self.page.route("**/never", lambda route: route.abort())
        return self

    def stop_clock(self):
        """Let the page's time pass only when the test says so."""
        self.page.clock.install(time=0)
        self.page.clock.pause_at(3600)
        return self

    def settle(self):
        """Skip the moment for which new controls take no press. No person is as quick as this."""
        self.page.locator(".settling").evaluate_all(
            "(zones) => zones.forEach((zone) => zone.classList.remove('settling'))"
        )

    def choose(self, **options):
        self.page.get_by_role("link", name="Coach", exact=True).click()
        for name, value in options.items():
            if name == "pace":
                self.page.select_option("[name=pace]", value)
            else:
                self.page.check(f"[name={name}]" + ("" if value is True else f"[value={value}]"))
        self.page.get_by_role("button", name="Save").click()
        self.page.wait_for_selector("#table")
        self.page.wait_for_load_state()

    def mark(self, name):
        return self.page.get_by_test_id(name)

    def cards(self, hand="player-hand"):
        found = self.mark(hand).locator("[data-card]").all()
        return " ".join(card.get_attribute("data-card") for card in found)
