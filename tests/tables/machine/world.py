"""What the machine knows that the site cannot be asked: who is who, and what was done to them."""

from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from itertools import count
from random import Random
from types import SimpleNamespace

from django.apps import apps
from django.utils import timezone

from tables.models import Contest
from tables.play import clock

MORNING = datetime(2031, 3, 3, 9, tzinfo=UTC)
NAME = r"Zed\d+z"
"""Every name has this shape and is given out once, so it can be found in any text."""


@dataclass(eq=False)
class Person:
    pk: int
    seen: datetime
    names: list[str] = field(default_factory=list)
    password: str = ""
    """Empty for a guest."""
    card: str = ""
    """The link on the last login card that was made for them."""
    in_standings: bool = True
    deleted: bool = False
    """By themselves."""
    removed_from: set[str] = field(default_factory=set)
    """The tokens of tables and contests."""


class World:
    """All that happens follows from `seed`: the steps, the cards, the questions and the time."""

    def __init__(self, seed, monkeypatch):
        self.rng, self.now, self.patch = Random(seed), MORNING, monkeypatch
        self.people = {}
        self.entrants = {}
        """The person behind each entrant, whom the site may have forgotten."""
        self.browsers = []
        self.latest = "/"
        """Where a form was last sent."""
        self.sent = []
        """Each form that has been sent: by which player, and to where."""
        self._numbers = count(1)
        self._take_over(Random(f"{seed} cards"))

    def new_name(self):
        return f"Zed{next(self._numbers)}z"

    def new_password(self):
        return f"felt-and-brass-{next(self._numbers)}"

    def pass_time(self, **span):
        self.now += timedelta(**span)

    def chance(self, of):
        return self.rng.random() < of

    def pick(self, things):
        """One of `things`, which must come in a fixed order, or else `None`."""
        things = list(things)
        return self.rng.choice(things) if things else None

    def logged_in(self, guest=None):
        """The browsers that have someone logged in: anyone, a `guest`, or one who is not."""
        theirs = [one for one in self.browsers if one.person]
        return [one for one in theirs if guest is None or guest != bool(one.person.password)]

    @property
    def present(self):
        """The keys of the players who are logged in."""
        return [one.person.pk for one in self.logged_in()]

    def among(self, players):
        """The browsers of the players with these keys."""
        players = set(players)
        return [one for one in self.logged_in() if one.person.pk in players]

    def shut_out(self, person, but=None):
        """Expect the browsers of `person` to be logged out. They stay, to try their luck."""
        for one in self.among([person.pk]):
            if one is not but:
                one.person = None

    def expect_deletion(self, person):
        """Expect `person` to be gone, and with them their places in their groups' contests."""
        self.shut_out(person)
        person.deleted = True
        as_a_member = Contest.objects.filter(entrants__member__player=person.pk)
        person.removed_from.update(as_a_member.values_list("token", flat=True))

    def _take_over(self, dice):
        patch, real_now = self.patch.setattr, timezone.now
        for model in apps.get_models():
            for column in model._meta.fields:
                if column.default is real_now:
                    patch(column, "_get_default", lambda: self.now)
        patch(timezone, "now", lambda: self.now)
        patch("django.core.signing.time", SimpleNamespace(time=lambda: self.now.timestamp()))
        patch(clock, "_up_since", MORNING - timedelta(days=2))
        patch(clock, "_pulsed_at", None)
        patch("gameplay.shoe.SystemRandom", lambda: dice)
        patch("tables.contests.seating.SystemRandom", lambda: dice)
        for module in ("learn.views.steps", "groups.work.forms", "groups.work.services"):
            patch(f"tables.{module}.SystemRandom", lambda: Random(self.rng.random()))
        patch(Contest._meta.get_field("secret"), "_get_default", lambda: dice.randbytes(16).hex())
