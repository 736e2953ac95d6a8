"""The people in a state of the site, and the walk that each of them takes."""

from functools import partial
from typing import NamedTuple

from django.test import override_settings

from tables.models import Sitting
from tests.factories import PlayerFactory, TableFactory
from tests.support.dates import in_days
from tests.support.grades import grade_all
from tests.support.guests import new_guest
from tests.support.pages import Visitor
from tests.support.server import PASSWORD
from tests.tables.sweep.walk import Walk

INVITATION = "open sesame"
NEW_PASSWORD = "green-baize-17"
DAY = 24 * 3600
TWENTIES = "T " * 16

STATES = {}
"""Filled in by importing `states`."""


def state(*variants):
    """List a function as a state, or as one for each of its `variants`."""

    def add(function):
        name = function.__name__.replace("_", " ")
        for variant in variants:
            STATES[f"{name}: {variant}"] = partial(function, variant=variant)
        if not variants:
            STATES[name] = function
        return function

    return add


def looking_back(visitor):
    """The pages about the latest game of `visitor`."""
    game = Sitting.objects.filter(career__player=visitor.player).latest("pk").pk
    return [f"/{page}/?sitting={game}" for page in ("coach", "history", "statistics")]


def account(**more):
    return Visitor(PlayerFactory(**more))


def nameless_guest():
    """Someone who has pressed "Deal me in", and so has a game of their own."""
    guest = new_guest("")
    return guest.post("/tables/first/")


OUTSIDERS = {
    "stranger": (Visitor, "open"),
    "stranger who needs the code": (Visitor, "code"),
    "stranger at a closed site": (Visitor, "closed"),
    "nameless guest": (nameless_guest, "open"),
    "named guest": (lambda: new_guest("Nell"), "open"),
    "account": (account, "open"),
    "admin": (lambda: account(admin=True), "open"),
}
"""Those who may come upon any state, each with the site's sign-up mode."""


class Role(NamedTuple):
    visitor: Visitor
    addresses: tuple
    signup: str
    walk: dict


class Stage:
    """A state casts its roles on this."""

    def __init__(self, fixture):
        self.fixture, self.wait, self.roles = fixture, fixture("wait"), {}
        self.friend = PlayerFactory(username="Friend")
        self.code = TableFactory(seats=7).code

    def cast(self, name, visitor, *addresses, signup="open", **walk):
        """Have `visitor` walk from `addresses` and the lobby, with the options of a `Walk`."""
        self.roles[name] = Role(visitor, (*addresses, "/"), signup, walk)
        return visitor

    def cast_outsiders(self, *addresses, **walk):
        for name, (make, signup) in OUTSIDERS.items():
            self.cast(name, make(), *addresses, signup=signup, **{"depth": 1} | walk)

    def walks(self, *names):
        """The finished walk of each role, or only of those `names`."""
        grade_all()
        for name in names or self.roles:
            visitor, addresses, signup, options = self.roles[name]
            with override_settings(SIGNUP=signup, INVITATION_CODE=INVITATION):
                yield name, Walk(visitor.client, self.typed, **options).start(*addresses)

    def typed(self, name, form):
        """What a sensible person types in the required field `name` of `form`."""
        logging_in = form.find(attrs={"name": "password"})
        adding_a_host = form.find(value="add_host")
        return {
            "name": "Robin",
            "username": self.friend.username if logging_in or adding_a_host else "Newcomer",
            "password": PASSWORD,
            "old_password": PASSWORD,
            "password1": NEW_PASSWORD,
            "password2": NEW_PASSWORD,
            "new_password1": NEW_PASSWORD,
            "new_password2": NEW_PASSWORD,
            "code": self.code if form.get("action") == "/join/" else INVITATION,
            "answer": "1",
            "names": "Robin Hood\nMaid Marian",
            "closes": in_days(3),
            "hand": "T 6",
            "up": "T",
        }[name]
