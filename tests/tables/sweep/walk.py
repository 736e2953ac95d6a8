"""One visitor's walk over everything that they are offered, and what is wrong with any of it."""

import re
from contextlib import contextmanager
from copy import deepcopy
from functools import cached_property
from urllib.parse import urljoin, urlsplit

from bs4 import BeautifulSoup
from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.urls import is_valid_path, reverse
from django.utils.datastructures import MultiValueDict

from tables.contests.admission import NoEntry
from tables.play.admission import NoSeat
from tests.support.pages import HTMX
from tests.tables.sweep.offers import FIGURES, Offer, offers

PARTICULAR = re.compile(r"/[0-9a-f]{32}/|/drills/\d+/")
"""An address that belongs to one table, contest or drill."""
MAY_PASS = {NoSeat.LOCKED.value, NoSeat.FULL.value, NoEntry.LOCKED.sentence, NoEntry.FULL.sentence}
"""Refusals that a page may offer to try again."""
PROMISES = {
    "Drill them": "form.begin button",
    "Link back for": ".way-back",
    "Watch your table": "#table:not(:has(#onward))",
}
"""Labels that promise more than a page, and what must be on it."""
MOST_REDIRECTS = 5


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


class Page:
    """Where `offer` leads a `client` from the page `before`, once every redirect is followed."""

    def __init__(self, client, offer, before=None):
        self.offer, self.before, self.routes, self.notices = offer, before, [], []
        if before:
            client.cookies = deepcopy(before.cookies)
        method, self.url, self.htmx = offer.method, offer.url, offer.htmx
        for _ in range(MOST_REDIRECTS):
            response = self._send(client, method)
            if not (onward := response.get("Location") or response.get("HX-Redirect")):
                break
            method, self.url = "GET", urljoin(self.url, onward)
            self.htmx &= "HX-Redirect" not in response
        self.status, self.cookies = response.status_code, deepcopy(client.cookies)
        body = response.getvalue()
        self.is_html = bool(body) and "html" in response.get("Content-Type", "")
        self.soup = BeautifulSoup(body.decode() if self.is_html else "", "html.parser")

    def _send(self, client, method):
        headers = HTMX if self.htmx else {}
        if method == "GET":
            response = client.get(self.url, headers=headers)
        else:
            data = MultiValueDict()
            for name, value in self.offer.fields:
                data.appendlist(name, value)
            response = client.post(self.url, dict(data.lists()), headers=headers)
        if match := is_valid_path(urlsplit(self.url).path):
            self.routes.append(match.route)
        # The quiz's verdict and the aim of the game come as messages, and refuse nothing.
        if method == "POST" and not (match and match.url_name == "table_count"):
            said = messages.get_messages(response.wsgi_request)
            said = [one for one in said if one.extra_tags != "aim"]
            self.notices += [str(one) for one in said if one.level != messages.SUCCESS]
        return response

    @property
    def path(self):
        return urlsplit(self.url).path

    @cached_property
    def kind(self):
        """Its address without figures, and how far its table, contest or drill has got."""
        tag = self.soup.find(id=("table", "board", "drill"))
        phase = tag and (tag.get("data-phase") or " ".join(tag.get("class", ())))
        return FIGURES.sub("#", self.path), phase

    @cached_property
    def refusal(self):
        shown = self.soup.find_all(role="alert")
        if self.htmx:
            shown += self.soup.find_all(class_="toast")
        return " ".join(" ".join([tag.text for tag in shown] or self.notices).split())

    @property
    def trail(self):
        return f"{self.before.trail} > {self.offer}" if self.before else self.offer.url


class Walk:
    """Presses each kind of offer once on each kind of page, and undoes every press.

    It follows all links first, so that a button is tried in the state that the walk began in if
    it is on offer there. It goes `depth` presses deep, and further only to confirm one. Unless
    it is to go `everywhere`, it keeps to the pages that it starts at and those that are
    `PARTICULAR`, and looks one step beyond them. In the lobby it then opens only what is listed.
    """

    def __init__(self, client, typed, depth=2, everywhere=False):
        self.client, self.typed, self.depth, self.everywhere = client, typed, depth, everywhere
        self.faults, self.routes, self.pressed, self.tried = [], set(), [], set()

    def start(self, *addresses):
        """Open `addresses`, which may refuse since nothing offered them, and go on from there."""
        cookies = deepcopy(self.client.cookies)
        self.client.raise_request_exception = False
        with undone():
            pages = [Page(self.client, Offer("", "GET", address)) for address in addresses]
            self._explore([page for page in pages if self._passes(page)], self.depth)
        self.client.cookies = cookies
        return self

    def _explore(self, pages, depth):
        buttons = []
        for page in pages:  # Which grows as links are followed.
            for offer in self._untried(page, depth):
                if offer.method == "POST":
                    buttons.append((page, offer))
                elif reached := self._press(page, offer):
                    pages.append(reached)
        for page, offer in buttons:
            with undone():
                if reached := self._press(page, offer):
                    self._explore([reached], depth - 1)

    def _untried(self, page, depth):
        for offer in self._offers(page):
            # Where a link leads does not hang on its page, unless that changes as play goes on.
            anywhere = offer.in_header or (offer.method == "GET" and not page.kind[1])
            logged_in = settings.SESSION_COOKIE_NAME in page.cookies
            key = (offer.kind, logged_in, _promises_log_in(offer), anywhere or page.kind)
            if key not in self.tried and (offer.confirms or self._goes_on(page, offer, depth)):
                self.tried.add(key)
                yield offer

    def _goes_on(self, page, offer, depth):
        if depth <= 0 or page.path.startswith(reverse("admin:index")):
            return False
        if _changes_language(page.offer):  # A walk reads the labels of only one.
            return False
        if self.everywhere:
            return True
        if page.path == "/":
            return page.before is None and bool(FIGURES.search(offer.url))
        if page.before and (page.before.path == "/" or not PARTICULAR.search(page.path)):
            return False
        return not offer.in_header or bool(FIGURES.search(offer.url))

    def _offers(self, page):
        if not hasattr(page, "offers"):
            page.offers = list(offers(page.soup, page.url, self.typed))
        return page.offers

    def _press(self, page, offer):
        self.pressed.append(offer.label)
        reached = Page(self.client, offer, page)
        return reached if self._passes(reached) else None

    def _passes(self, page):
        self.routes.update(page.routes)
        if fault := self._fault(page):
            self.faults.append(f"{page.trail}: {fault}")
        return not fault

    def _fault(self, page):
        offered = page.before is not None
        if page.status >= 500 or (offered and page.status >= 300):
            return f"{page.status} at {page.url}"
        if offered and page.refusal and not _may_be_refused(page):
            return f'refused with "{page.refusal}"'
        at_login = page.path == reverse("login") and not _changes_language(page.offer)
        if offered and at_login and not _promises_log_in(page.offer):
            return "sent to log in, with no warning"
        for label, promised in PROMISES.items():
            if page.offer.label.startswith(label) and not page.soup.select_one(promised):
                return f"no {promised} at {page.url}"
        if page.is_html and not page.htmx and not self._leads_on(page):
            return f"no way on from {page.url}"
        return None

    def _leads_on(self, page):
        """Whether there is more to do than use the header, or else something to watch."""
        watched = page.kind[1] in ("playing", "counting") or page.path.endswith("/tv/")
        return watched or any(
            offer.method == "POST" or offer.url != page.url
            for offer in self._offers(page)
            if not offer.in_header
        )


def _may_be_refused(page):
    """Whether the press promised only another look, as Try again does, or "Not me" at a door."""
    looks_again = page.offer.label == "Try again" or page.offer.url == reverse("logout")
    return (looks_again and page.refusal in MAY_PASS) or _changes_language(page.offer)


def _changes_language(offer):
    return offer.method == "POST" and offer.url == reverse("language")


def _promises_log_in(offer):
    # Where the host makes the accounts, a code is only ever a way to the log-in page.
    by_code = settings.SIGNUP == "closed" and offer.url == reverse("join")
    return by_code or offer.url.startswith(reverse("login")) or "log in" in offer.label.lower()
