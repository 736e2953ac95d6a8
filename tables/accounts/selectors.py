"""What the site holds about one player."""

from collections.abc import Iterator

from django.db.models import Count, F, Q, Sum

from tables.groups import selectors as groups
from tables.groups.work import records as work
from tables.history import exports
from tables.history.selectors import career_of
from tables.learn import records
from tables.models import Contest, Player
from tables.plans import services as plans

HOSTED = ("id", "format", "game", "rounds", "minutes", "closes_at", "created_at", "ended_at")
"""What a contest's host gets of it. Its secret decides its cards, so every field is named."""
ENTRY = (
    *("contest_id", "contest__format", "contest__closes_at", "name", "sitting_id", "joined_at"),
    *("removed", "rank", "points", "mistakes", "given_away", "seconds", "through"),
)


def holdings(player: Player) -> dict[str, int]:
    """Count the open games, chips, rounds, plans and groups of `player`, and their contests."""
    career = career_of(player)
    open_games = career.sittings.filter(ended_at=None).aggregate(
        games=Count("pk"), chips=Sum(F("chips") + F("stake"), default=0)
    )
    contests = career.entries.filter(removed=False).count()
    hosted = Contest.objects.filter(host=player).aggregate(
        running=Count("pk", filter=Q(ended_at=None)),
        finished=Count("started_at", filter=~Q(ended_at=None)),
    )
    kept = {"plans": player.plans.count(), "groups": player.memberships.current().count()}
    return open_games | hosted | kept | {"rounds": career.rounds, "contests": contests}


def everything(player: Player) -> Iterator[str]:
    """Yield all that is held about `player`, as one JSON object."""
    entries = career_of(player).entries.order_by("pk").values(*ENTRY)
    hosted = Contest.objects.filter(host=player).order_by("pk").values(*HOSTED)
    more = {
        "practice": records.export(player),
        "plans": plans.export(player),
        "contests": list(entries),
        "contests_hosted": list(hosted),
    }
    return exports.as_json(player, more | groups.export(player) | work.export(player))
