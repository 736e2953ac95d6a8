"""Fills a new SQLite site with copies of a few real games, so that it still passes the audit."""

import json
import random
from typing import Any

from django.db import connection, transaction
from django.db.models import Model

from gameplay import Rules
from tables.coach import grading
from tables.models import Career, Ending, Game, Mistake, Player, Result, Review, Round, Table
from tables.models.games import new_token
from tables.play import services

ROUNDS = 100
"""In each game."""
SAMPLES = 10


@transaction.atomic
def populate(players: int) -> None:
    """Make `players` players and 100 times as many rounds. A tenth of those are the admin's."""
    rng = random.Random(1)
    samples = [play(Player.objects.create(username=f"sample{n}"), rng) for n in range(SAMPLES)]
    copy_games(Player.objects.get(username="admin"), rng.choices(samples, k=players // 10))
    for number in range(SAMPLES + 1, players):
        player = Player.objects.create(username=f"player{number}")
        if number <= players * 9 // 10:
            copy_games(player, [rng.choice(samples)])


def play(player: Player, rng: random.Random) -> Game:
    """Return a graded game of `ROUNDS` rounds, which `player` has left."""
    token = services.open_table(player, Rules()).token
    live = services.look(token, player)
    while live.game.round < ROUNDS or live.game.turn:
        action = rng.choice(["hit", "stand"]) if live.game.turn else "deal"
        move = services.Move(action, live.game.round, live.guests[0].step, "10")
        live = services.play(token, player, move)
    services.close_game(live.table.games.get(), Ending.LEFT)
    grading.grade(live.table.games.get(), float("inf"))
    game = live.table.games.select_related("table", "review").get()
    game.nets = list(game.results.order_by("number").values_list("net", "blackjack"))
    return game


def copy_games(player: Player, games: list[Game]) -> None:
    """Give `player` a career of copies of `games`."""
    career, review = Career.objects.create(player=player), Review()
    for game in games:
        state = json.dumps(json.loads(game.table.state) | {"guests": []})
        table = copy(Table, "id", game.table_id, host_id=player.pk, token=new_token(), state=state)
        owner = {"career_id": career.pk}
        owner["game_id"] = copy(Game, "id", game.pk, table_id=table, **owner)
        # A sample's rows have consecutive keys, so their copies lie at one distance from them.
        rounds_moved = copy(Round, "table_id", game.table_id, table_id=table) - last(game)
        shifts = {"round_id": rounds_moved, "serial": career.rounds, "career_net": career.net}
        results_moved = copy(Result, "game_id", game.pk, shifts, **owner) - last(game)
        copy(Mistake, "game_id", game.pk, {"result_id": results_moved}, **owner)
        copy(Review, "game_id", game.pk, game_id=owner["game_id"])
        for net, blackjack in game.nets:
            career.count(net, blackjack)
        for name in Review.TOTALS:
            setattr(review, name, getattr(review, name) + getattr(game.review, name))
    career.ranked_rounds, career.ranked_net, review.career = career.rounds, career.net, career
    career.save()
    review.save()


def last(sample: Game) -> int:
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
