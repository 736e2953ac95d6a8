"""Fills a new SQLite site with copies of some real play, so that it still passes the audit."""

import json
import random
from typing import Any

from django.db import connection, transaction
from django.db.models import Max, Model

from gameplay import Rules
from tables.coach import grading, standings
from tables.models import (
    Career,
    Day,
    Ending,
    Grades,
    Mistake,
    Player,
    Result,
    Review,
    Round,
    Sitting,
    Table,
)
from tables.models.venues import new_token
from tables.play import services

ROUNDS = 100
"""In each game."""
SAMPLES = 10


@transaction.atomic
def populate(players: int, others: bool = True) -> None:
    """Make `players` players and 100 times as many rounds, or only the admin's tenth of those."""
    rng = random.Random(1)
    samples = [play(Player.objects.create(username=f"sample{n}"), rng) for n in range(SAMPLES)]
    copy_games(Player.objects.get(username="admin"), rng.choices(samples, k=players // 10))
    for number in range(SAMPLES + 1, players if others else 0):
        player = Player.objects.create(username=f"player{number}")
        if number <= players * 9 // 10:
            copy_games(player, [rng.choice(samples)])


def play(player: Player, rng: random.Random) -> Sitting:
    """Return a graded game of `ROUNDS` rounds, which `player` has left."""
    table = services.open_table(player, Rules())
    state = services.look(table.token, player)
    while state.engine.round < ROUNDS or state.engine.turn:
        action = rng.choice(["hit", "stand"]) if state.engine.turn else "deal"
        move = services.Move(action, state.engine.round, state.seated[0].step, "10")
        state = services.play(table.token, player, move)
    services.close_table(table.token, Ending.LEFT)
    grading.grade_now(table.sittings.all())
    sample = table.sittings.select_related("table", "review").get()
    sample.nets = list(sample.results.order_by("number").values_list("net", "blackjack"))
    sample.last = sample.results.aggregate(round=Max("round"), result=Max("pk"))
    return sample


def copy_games(player: Player, samples: list[Sitting]) -> None:
    """Give `player` a career of copies of `samples`."""
    career = Career.objects.create(player=player)
    review, day = Review(career=career), Day(career=career, date=samples[0].ended_at.date())
    for sample in samples:
        table = copy(Table, "id", sample.table_id, host_id=player.pk, token=new_token())
        owner = {"career_id": career.pk}
        owner["sitting_id"] = copy(Sitting, "id", sample.pk, table_id=table, **owner)
        state = json.loads(sample.table.state) | {"departed": []}
        state["occupants"][0] |= owner | {"player_id": player.pk, "name": player.username}
        Table.objects.filter(pk=table).update(state=json.dumps(state))
        # A sample's rows have consecutive keys, so their copies lie at one distance from them.
        moved = copy(Round, "table_id", sample.table_id, table_id=table) - sample.last["round"]
        shifts = {"round_id": moved, "serial": career.rounds, "career_net": career.net}
        moved = copy(Result, "sitting_id", sample.pk, shifts, **owner) - sample.last["result"]
        copy(Mistake, "sitting_id", sample.pk, {"result_id": moved}, **owner)
        copy(Review, "sitting_id", sample.pk, sitting_id=owner["sitting_id"])
        for net, blackjack in sample.nets:
            career.count(net, blackjack)
        for grades in (review, day):
            grades.add({name: getattr(sample.review, name) for name in Grades.TOTALS})
    career.ranked_rounds, career.ranked_net = career.rounds, career.net
    for row in (career, review, day):
        row.save()
    standings.refresh([career.pk])


def copy(
    model: type[Model], field: str, key: int, shifts: dict[str, int] | None = None, **values: Any
) -> int:
    """Copy the rows whose `field` is `key`, plus `shifts` and with `values`. Return the last."""
    shifts, table = shifts or {}, model._meta.db_table
    columns = [f.column for f in model._meta.concrete_fields if not f.primary_key]
    sources = ["%s" if c in values else f'"{c}" + %s' if c in shifts else f'"{c}"' for c in columns]
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {table} ({', '.join(map(json.dumps, columns))}) "
            f"SELECT {', '.join(sources)} FROM {table} WHERE {field} = %s ORDER BY id",
            [(values | shifts)[c] for c in columns if c in values | shifts] + [key],
        )
        return cursor.lastrowid
