"""Downloads. They are streamed a batch at a time, so memory stays flat."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.utils.timezone import get_current_timezone

from tables.common.spreadsheets import as_text, csv_chunks
from tables.history.selectors import Scope
from tables.models import Player, Review

BATCH = 400
STORED = {
    "finished": "round__finished_at",
    "game": "sitting_id",
    "rules": "sitting__table__game",
    "round": "number",
    "bet": "bet",
    "staked": "staked",
    "cards": "cards",
    "decisions": "decisions",
    "dealer": "round__dealer",
    "outcome": "outcome",
    "net": "net",
    "chips": "chips",
    "history_round": "serial",
    "blackjack": "blackjack",
}
# Excel reads a time by itself but not after a T, and LibreOffice as it comes does the opposite.
LOCAL = {"local_date": "%Y-%m-%d", "local_time": "%H:%M:%S", "local_datetime": "%Y-%m-%dT%H:%M:%S"}
COLUMNS = (*STORED, *LOCAL, "time_zone", "mistakes", "given_away")


def as_csv(scope: Scope, player: Player) -> Iterator[str]:
    """Yield the rounds of `player` in `scope` as CSV."""
    name = as_text(player.name)  # Not before the download starts, or a guest's would be translated.
    batches = ([[name, *row] for row in batch] for batch in _batches(scope))
    yield from csv_chunks(["player", *COLUMNS], batches)


def as_json(player: Player, more: Mapping[str, Any] | None = None) -> Iterator[str]:
    """Yield everything held about `player` as one JSON object, with the members of `more` in it."""
    scope = Scope.of(player)
    career = scope.career
    about = {
        "name": player.name,
        "joined": player.date_joined,
        "last_login": player.last_login,
        "language": player.language,
        "in_standings": career.in_standings,
        "coach": career.coach_options,
        "games": list(career.sittings.order_by("pk").values()),
        "reviews": list(Review.objects.filter(sitting__career=career, sealed=False).values()),
        "days": list(career.days.order_by("date").values()),
        **(more or {}),
    }
    yield json.dumps(about, cls=DjangoJSONEncoder).removesuffix("}") + ', "rounds": ['
    for count, batch in enumerate(filter(None, _batches(scope))):
        rounds = [dict(zip(COLUMNS, row, strict=True)) for row in batch]
        yield ", " * bool(count) + json.dumps(rounds)[1:-1]
    yield "]}\n"


def _batches(scope: Scope) -> Iterator[list[list[Any]]]:
    """Yield the rounds in `scope`, each as its `COLUMNS`. Grades not yet known are `None`."""
    zone = get_current_timezone()
    for first in range(1, scope.tally.rounds + 1, BATCH):
        results = scope.results(range=(first, first + BATCH - 1))
        read = ("pk", "number", "sitting__review__rounds", "sitting__review__sealed")
        rows = list(results.values_list(*read, *STORED.values()))
        costs = scope.costs(row[0] for row in rows)
        batch = []
        for pk, number, graded, sealed, finished, *stored, blackjack in rows:
            known = number <= (graded or 0) and not sealed
            grades = (costs[pk].mistakes, round(costs[pk].amount, 4)) if known else (None, None)
            local = map(finished.astimezone(zone).strftime, LOCAL.values())
            utc = finished.isoformat(timespec="seconds")
            batch.append([utc, *stored, int(blackjack), *local, str(zone), *grades])
        yield batch
