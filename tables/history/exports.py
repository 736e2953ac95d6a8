"""Downloads. They are streamed a batch at a time, so memory stays flat."""

import csv
import io
import json
from collections.abc import Iterator
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder

from tables.history.selectors import Scope
from tables.models import MissedCell, Player, Review

BATCH = 1000
COLUMNS = {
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
}


def as_csv(scope: Scope, name: str) -> Iterator[str]:
    """Yield the rounds in `scope` as CSV, for the player called `name`."""
    # A spreadsheet would read -x as a formula and 007 as a number, unless marked as text.
    name = name if name[0].isalpha() else f"'{name}"
    yield "\ufeff" + ",".join(["player", *COLUMNS]) + "\r\n"
    for batch in _batches(scope):
        text = io.StringIO()
        csv.writer(text).writerows(
            [name, finished.isoformat(timespec="seconds"), *rest] for finished, *rest in batch
        )
        yield text.getvalue()


def as_json(player: Player) -> Iterator[str]:
    """Yield everything held about `player`, as one JSON object."""
    scope = Scope.of(player)
    about = {
        "name": player.username,
        "joined": player.date_joined,
        "last_login": player.last_login,
        "in_standings": scope.career.in_standings,
        "games": list(scope.career.sittings.order_by("pk").values()),
        "reviews": list(Review.objects.filter(sitting__career=scope.career).values()),
        "slips": list(MissedCell.objects.filter(career=scope.career).values()),
    }
    yield json.dumps(about, cls=DjangoJSONEncoder).removesuffix("}") + ', "rounds": ['
    for count, batch in enumerate(_batches(scope)):
        rounds = [dict(zip(COLUMNS, row, strict=True)) for row in batch]
        yield ", " * bool(count) + json.dumps(rounds, cls=DjangoJSONEncoder)[1:-1]
    yield "]}\n"


def _batches(scope: Scope) -> Iterator[list[tuple[Any, ...]]]:
    for first in range(1, scope.tally.rounds + 1, BATCH):
        results = scope.results(range=(first, first + BATCH - 1))
        yield list(results.values_list(*COLUMNS.values()))
