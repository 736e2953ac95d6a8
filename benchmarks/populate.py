"""Fills a new SQLite site with copies of a few real sittings, so that it still passes the audit."""

import json
import random
from typing import Any

from django.db import connection, transaction
from django.db.models import Model

from gameplay import Rules
from tables.coach import grading
from tables.models import Career, Ending, Mistake, Player, Result, Review, Round, Sitting, Table
from tables.models.sittings import new_token
from tables.play import services

ROUNDS = 100
"""In each sitting."""
SAMPLES = 10


@transaction.atomic
def populate(players: int) -> None:
    """Make `players` players and 100 times as many rounds. A tenth of those are the admin's."""
    rng = random.Random(1)
    samples = [play(Player.objects.create(username=f"sample{n}"), rng) for n in range(SAMPLES)]
    copy_sittings(Player.objects.get(username="admin"), rng.choices(samples, k=players // 10))
    for number in range(SAMPLES + 1, players):
        player = Player.objects.create(username=f"player{number}")
        if number <= players * 9 // 10:
            copy_sittings(player, [rng.choice(samples)])


def play(player: Player, rng: random.Random) -> Sitting:
    """Return a graded sitting of `ROUNDS` rounds, which `player` has left."""
    token = services.open_table(player, Rules()).token
    state = services.look(token, player)
    while state.engine.round < ROUNDS or state.engine.turn:
        action = rng.choice(["hit", "stand"]) if state.engine.turn else "deal"
        move = services.Move(action, state.engine.round, state.occupants[0].step, "10")
        state = services.play(token, player, move)
    services.close_sitting(state.table.sittings.get(), Ending.LEFT)
    grading.grade(state.table.sittings.get(), float("inf"))
    sitting = state.table.sittings.select_related("table", "review").get()
    sitting.nets = list(sitting.results.order_by("number").values_list("net", "blackjack"))
    return sitting


def copy_sittings(player: Player, sittings: list[Sitting]) -> None:
    """Give `player` a career of copies of `sittings`."""
    career, review = Career.objects.create(player=player), Review()
    for sitting in sittings:
        state = json.dumps(json.loads(sitting.table.state) | {"occupants": []})
        table = copy(
            Table, "id", sitting.table_id, host_id=player.pk, token=new_token(), state=state
        )
        owner = {"career_id": career.pk}
        owner["sitting_id"] = copy(Sitting, "id", sitting.pk, table_id=table, **owner)
        # A sample's rows have consecutive keys, so their copies lie at one distance from them.
        rounds_moved = copy(Round, "table_id", sitting.table_id, table_id=table) - last(sitting)
        shifts = {"round_id": rounds_moved, "serial": career.rounds, "career_net": career.net}
        results_moved = copy(Result, "sitting_id", sitting.pk, shifts, **owner) - last(sitting)
        copy(Mistake, "sitting_id", sitting.pk, {"result_id": results_moved}, **owner)
        copy(Review, "sitting_id", sitting.pk, sitting_id=owner["sitting_id"])
        for net, blackjack in sitting.nets:
            career.count(net, blackjack)
        for name in Review.TOTALS:
            setattr(review, name, getattr(review, name) + getattr(sitting.review, name))
    career.ranked_rounds, career.ranked_net, review.career = career.rounds, career.net, career
    career.save()
    review.save()


def last(sample: Sitting) -> int:
    """Return the key of the last round of `sample`, and of its last result."""
    return sample.pk * ROUNDS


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
