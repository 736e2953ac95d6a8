"""A visitor with no browser, who reads the HTML and submits the forms that it offers."""

import secrets
from functools import cached_property

from bs4 import BeautifulSoup
from django.conf import settings
from django.test import Client

from tests.factories import TableFactory
from tests.support.cases import rules_of

HTMX = {"HX-Request": "true"}


class Visitor:
    def __init__(self, player=None, **client):
        self.player, self.client = player, Client(enforce_csrf_checks=True, **client)
        self.client.cookies["csrftoken"] = secrets.token_hex(16)
        self.url = None
        if player:
            self.client.force_login(player, settings.AUTHENTICATION_BACKENDS[-1])

    def get(self, url=None, **more):
        return self._read(self.client.get(url or self.url, follow=True, **more))

    def post(self, url=None, data=(), **more):
        data = {"csrfmiddlewaretoken": self.client.cookies["csrftoken"].value} | dict(data)
        return self._read(self.client.post(url or self.url, data, follow=True, **more))

    def open(self, cards=None, options="casino", **table):
        rules = table.pop("rules", None) or rules_of(options)
        self.table = TableFactory(host=self.player, rules=rules, cards=cards, **table)
        return self.get(self.table.url)

    def form(self, action, **typed):
        """What the browser would send on pressing the button for `action`."""
        button = self.page.select(f"form button[name=action][value={action}]:not([disabled])")[-1]
        inputs = button.find_parent("form").select("input[name]")
        return {i["name"]: i.get("value", "") for i in inputs} | {"action": action} | typed

    def play(self, moves):
        """Press each button in turn. Anything but a word is typed as a bet."""
        for move in moves.split():
            self.post(data=self.form(move) if move in self.buttons else self.form("deal", bet=move))
            assert not self.alert, move
        return self

    def choose(self, coach="off", counting="off", **more):
        return self.post(f"{self.url}options/", {"coach": coach, "counting": counting} | more)

    @cached_property
    def page(self):
        """Parsed only if a test looks, since that costs more than drawing it."""
        html = "html" in self.response.get("Content-Type", "")
        return BeautifulSoup(self.body if html else "", "html.parser")

    @property
    def buttons(self):
        return {b["value"] for b in self.page.select("button[name=action]:not([disabled])")}

    @property
    def alert(self):
        return self.read("[role=alert]")

    @property
    def text(self):
        return self.read("main") or self.read("#table") or " ".join(self.page.text.split())

    def read(self, selector):
        return " ".join(word for tag in self.page.select(selector) for word in tag.text.split())

    def number(self, mark):
        [tag] = self.page.select(f"[data-testid={mark}]")
        return int(tag.text)

    def cards(self, hand="player-hand"):
        return " ".join(c["data-card"] for c in self.page.select(f"[data-testid={hand}] .card"))

    def _read(self, response):
        self.response, self.status = response, response.status_code
        self.url = response.request["PATH_INFO"]
        self.body = response.getvalue().decode()
        vars(self).pop("page", None)
        return self
