"""The season: the points that a group's live contests gave, added up."""

from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Count, Sum

from tables.contests.board import PODIUM
from tables.models import Entrant, Group, Member, name_key


class Place(NamedTuple):
    """One member's line. Equals share a `rank`."""

    rank: int
    member_id: int
    name: str
    points: int
    contests: int


@dataclass
class Season:
    """The members who have any points, from the leader down."""

    places: list[Place]
    contests: int
    """How many have given points."""

    @classmethod
    def of(cls, group: Group) -> "Season":
        """Return the season of `group`. A former member's points wait for their return."""
        scored = Entrant.objects.filter(contest__group=group, points__isnull=False)
        sums = (
            scored.filter(member__departure="", removed=False)
            .values_list("member", "member__name")
            .annotate(Sum("points"), Count("pk"))
        )
        ordered = sorted(sums, key=lambda line: (-line[2], name_key(line[1])))
        ranks: dict[int, int] = {}
        places = [Place(ranks.setdefault(line[2], n), *line) for n, line in enumerate(ordered, 1)]
        return cls(places, scored.values("contest").distinct().count())

    def place_of(self, member: Member | None) -> Place | None:
        """Return the line of `member`, if they have one."""
        return next((one for one in self.places if member and one.member_id == member.pk), None)

    def is_shared(self, mine: Place) -> bool:
        """Return whether anyone else has the rank of `mine`."""
        return sum(place.rank == mine.rank for place in self.places) > 1

    def top_and(self, mine: Place | None) -> list[Place]:
        """Return the top three places, and then `mine` if it is not among them."""
        return [place for place in self.places if place.rank <= PODIUM or place == mine]
