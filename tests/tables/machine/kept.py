"""What is stored for good stays as it is, and what is erased is gone."""

import re

from django.utils import timezone

from tables.models import Attempt, Contest, Entrant, Player, Result, Round, Table
from tables.models.players import FORMER_PLAYER
from tests.tables.machine.world import NAME

FIGURES = ("rounds", "dropped", "mistakes", "given_away", "seconds", "sitting__net")
FILLED_ONCE = ("serial", "career_net")
GUEST_DAYS = 30


class Kept:
    """Remembers each row as it was when it became final."""

    def __init__(self, world):
        self.world = world
        self.records = {Round: {}, Result: {}}
        self.names = {}
        self.results = {}
        self.marks = {}

    def check(self):
        self._check_records()
        self._note_deleted_work()
        self._check_entrants()
        self._check_marks()
        self._check_people()

    def _check_records(self):
        for model, kept in self.records.items():
            rows = {row["id"]: row for row in model.objects.values()}
            assert kept.keys() <= rows.keys(), f"a stored {model.__name__} is gone"
            for pk, was in kept.items():
                filled = {one: rows[pk][one] for one in FILLED_ONCE if was.get(one, 0) is None}
                assert rows[pk] == was | filled, f"a stored {model.__name__} has changed"
            self.records[model] = rows

    def _note_deleted_work(self):
        """Everyone is removed from a contest that goes, by itself or with its group."""
        gone = Entrant.objects.filter(contest__discarded=True)
        for pk, token in gone.values_list("pk", "contest__token"):
            self.world.entrants[pk].removed_from.add(token)

    def _check_marks(self):
        for row in Attempt.objects.exclude(finished_at=None).values():
            which = row["id"], row["work_id"], row["member_id"]
            was = self.marks.setdefault(which, row)
            # Moving the date excuses lateness, which the audit checks against it.
            assert row in (was, was | {"late": False}), "a mark has changed"

    def _check_entrants(self):
        rows = Entrant.objects.values(
            *("pk", "name", "is_guest", "removed", "rank", *FIGURES),
            *("contest__token", "contest__started_at", "contest__ranked_at", "member__name"),
        )
        ranked = {}
        for row in rows:
            pk, token = row["pk"], row["contest__token"]
            person = self.world.entrants[pk]
            removed = token in person.removed_from
            assert row["removed"] == removed, "a removal is not as the host made it"
            name = row["name"], row["is_guest"]
            if removed or person.deleted:
                assert name == (FORMER_PLAYER, False), f"{name} is not erased"
            elif row["member__name"]:
                assert name == (row["member__name"], False), "an entry lacks its member's name"
                self.names[pk] = name
            elif row["contest__started_at"]:
                assert name == self.names.setdefault(pk, name), "an entrant's name has changed"
            else:
                assert name[0] in person.names
            if row["contest__ranked_at"] and not removed:
                ranked.setdefault(token, []).append((row, self.results.setdefault(pk, row)))
        assert self.results.keys() <= {row["pk"] for row in rows}, "a result is gone"
        for entrants in ranked.values():
            for row, was in entrants:
                assert all(row[one] == was[one] for one in FIGURES), "a contest's figures changed"
                # Whoever is removed gives up their place, and the rest keep their order.
                ahead = sum(other["rank"] < was["rank"] for _, other in entrants)
                assert row["rank"] == ahead + 1, "a contest's ranks have changed"
        decided = Contest.objects.filter(entrants__in=self.results, ranked_at=None)
        assert not decided, "a decided contest is open again"

    def _check_people(self):
        """Only a guest who has been away for a month goes unasked. One who asks leaves no name."""
        present = set(Player.objects.values_list("pk", flat=True))
        assert present <= self.world.people.keys(), "a player was made whom nobody is"
        for person in self.world.people.values():
            if person.deleted:
                assert person.pk not in present, "a deleted player is still there"
            elif person.pk not in present:
                away = (timezone.now() - person.seen).days
                assert not person.password and away >= GUEST_DAYS, "a player is lost"
        erased = {name for one in self.world.people.values() if one.deleted for name in one.names}
        for state in Table.objects.values_list("state", flat=True) if erased else ():
            assert not erased & set(re.findall(NAME, state)), "a table keeps a deleted name"
