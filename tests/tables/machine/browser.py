"""A visitor who presses what pages offer, now and then twice, and whose every page is checked."""

import re
from copy import deepcopy

from bs4 import BeautifulSoup

from tables.models import (
    Contest,
    Drill,
    Entrant,
    LoginCard,
    Member,
    Player,
    Result,
    Sitting,
    Table,
    Work,
)
from tests.support.pages import HTMX, Visitor
from tests.tables.machine import sight
from tests.tables.machine.world import Person

TWICE = 0.12
POSTING = "form[method=post]:not(.logout) *"
FORM = re.compile(r"<form\b.*?</form>", re.DOTALL)
CHANGED_BY_FORMS = {
    Player: ("guest_name", "username", "password"),
    Table: ("state", "code", "locked"),
    Contest: ("code", "locked", "started_at", "ended_at", "closes_at"),
    Entrant: ("name", "removed", "rank"),
    Sitting: ("ending",),
    Member: ("name", "managed", "departure"),
    LoginCard: ("digest",),
    Result: (),
    Drill: ("answered",),
    Work: ("due_at",),
}


def everything():
    return {
        model.__name__: list(model.objects.order_by("pk").values_list("pk", *columns))
        for model, columns in CHANGED_BY_FORMS.items()
    }


class Browser(Visitor):
    """`person` is who ought to be logged in. A step that changes that says so before it presses."""

    def __init__(self, world, copy_of=None):
        super().__init__()
        self.world, self.person = world, None
        self.typed = None
        """The name in the form that is being sent."""
        self.listed = set()
        """The names in a class list that it has just pasted."""
        self.moves = []
        """The address and fields of each move that it has sent to a table."""
        if copy_of:
            self.client.cookies = deepcopy(copy_of.client.cookies)
        world.browsers.append(self)

    def offer(self, button="button:not([name=language])"):
        """The address and fields that the last such `button` would send, if the page has one."""
        forms = BeautifulSoup("".join(FORM.findall(self.body)), "html.parser")
        if not (found := forms.select(f"{button}:is({POSTING}):not([disabled])")):
            return None
        pressed, form = found[-1], found[-1].find_parent("form")
        fields = {}
        for one in [*form.select("input[name]"), pressed]:
            ticked = one.get("type") not in ("checkbox", "radio") or one.has_attr("checked")
            if one.has_attr("name") and ticked:
                fields.setdefault(one["name"], []).append(one.get("value", ""))
        return pressed.get("formaction") or form.get("action") or self.url, fields

    def press(self, button="button:not([name=language])", htmx=False, **typed):
        """Press `button` with some fields `typed`, and return whether the page offered it."""
        if offer := self.offer(button):
            self.send(offer[0], offer[1] | typed, htmx)
        return bool(offer)

    def do(self, action, **typed):
        return self.press(f"button[name=action][value={action}]", **typed)

    def send(self, url, fields, htmx=False):
        """Send a form, or send it twice and lose the first answer, as a double click does."""
        headers, self.world.latest = HTMX if htmx else {}, url.partition("?")[0]
        name = fields.get("username") or fields.get("name")
        self.typed = name[0] if isinstance(name, list) else name
        if self.person and self.typed and self.typed not in self.person.names:
            self.person.names.append(self.typed)
        self.world.sent.append((self.person and self.person.pk, url))
        after_one = None
        if self.world.chance(TWICE):
            cookies = deepcopy(self.client.cookies)
            assert self.client.post(url, fields, headers=headers).status_code < 500
            self.client.cookies, after_one = cookies, everything()
        self.post(url, fields, headers=headers)
        assert after_one is None or everything() == after_one, f"{url} acted on a repeat"
        if onward := self.response.get("HX-Redirect"):
            self.get(onward)
        new = Entrant.objects.exclude(pk__in=self.world.entrants)
        for pk, player in new.values_list("pk", "career__player"):
            self.world.entrants[pk] = self.world.people[player]
        self.typed = None

    def _read(self, response):
        super()._read(response)
        assert self.status < 500, self.url
        world, pk = self.world, response.wsgi_request.user.pk
        if pk and not self.person and pk not in world.people:
            self.person = world.people[pk] = Person(pk, world.now, [self.typed or ""])
        assert pk == (self.person and self.person.pk), f"{self.url} has the wrong login"
        if self.person and self.status < 400:
            self.person.seen = world.now
        sight.check(self)
        return self
