"""Fills a new SQLite site with copies of some real play, so that it still passes the audit."""

import json
import random
from datetime import date, timedelta
from graphlib import TopologicalSorter
from secrets import token_hex
from typing import Any

from django.apps import apps
from django.db import connection, transaction
from django.db.models import Field, Max, Model
from django.utils import timezone

from gameplay import Rules
from tables.admin.base import Guarded
from tables.coach import grading, standings
from tables.contests import services as contests
from tables.groups import roster
from tables.groups.work import services as work
from tables.groups.work.forms import SETTABLE, ExerciseForm
from tables.learn import drills
from tables.learn.exercises import mistakes
from tables.learn.exercises.base import DrillSetup
from tables.learn.progress import DAYS_SHOWN
from tables.models import (
    Career,
    Contest,
    Day,
    Ending,
    Grades,
    Group,
    Mistake,
    Player,
    PracticeDay,
    Result,
    Review,
    Round,
    Sitting,
    Table,
)
from tables.models.venues import new_code, new_token
from tables.play import services
from tests.factories import PlanFactory
from tests.support.activity import hold_contest, play_rounds, practise
from tests.support.dates import in_days
from tests.support.grades import grade_all
from tests.support.groups import add_member, new_group
from tests.support.marks import hold_for, open_for, take_part

ROUNDS = 100
"""In each game."""
SAMPLES = 2
"""The games that are really played."""
REGULARS, PUPILS = 90, 9
"""With a teacher, they make a hundred players, of whom a larger site has copies."""
APP = apps.get_app_config("tables")
MODELS = [one for one in APP.get_models(include_auto_created=True) if not one._meta.proxy]
SEAT = {"sitting_id": Sitting, "career_id": Career, "player_id": Player}


@transaction.atomic
def populate(players: int, others: bool = True) -> None:
    """Make `players` players and 100 times as many rounds, or only the admin's tenth of those.

    At any size, the admin has enough days, contests and groups to fill the pages that list them.
    """
    connection.cursor().execute("PRAGMA cache_size = -1000000")  # Or a long log slows every read.
    rng = random.Random(1)
    samples = [play(Player.objects.create(username=f"sample{n}"), rng) for n in range(SAMPLES)]
    admin = Player.objects.get(username="admin")
    copy_games(admin, rng.choices(samples, k=players // 10))
    if not others:
        return
    before = last_keys()
    for number in range(REGULARS):
        player = Player.objects.create(username=f"player{number}")
        copy_games(player, [rng.choice(samples)])
        if number % 10 == 0:
            PlanFactory(player=player)
    teach(Player.objects.create(username="teacher"), rng)
    copy_all(before, last_keys(), players // 100 - 1)

    PracticeDay.objects.bulk_create(
        PracticeDay(player=admin, exercise="strategy", date=days_ago(days), answers=20, right=15)
        for days in range(1, max(players // 10, DAYS_SHOWN))
    )
    for number in range(Guarded.list_per_page):
        contests.end(hold_contest(admin, [admin], "chips", played=0).token)
        new_group(admin, name=f"Club {number}")
    group = teach(admin, rng)
    everyone = dict.fromkeys(group.roster.values_list("name", flat=True), 0)
    take_part(open_for(group, format="chips", turn_seconds=3600), everyone)
    for _ in range(0, Mistake.objects.filter(career__player=admin).count(), mistakes.BATCH):
        mistakes.collect(admin)  # As their visits to Learn would have, over all those days.


def places() -> dict[str, object]:
    """Return the addresses and keys of some of the admin's things, by name."""
    admin = Player.objects.get(username="admin")
    group, career = admin.hosted_groups.latest("pk"), admin.career
    marked, homework, tournament, final, live = group.contests.order_by("pk")
    return {
        "group": group.url,
        "group_key": group.pk,
        "token": group.token,
        "code": group.code,
        "member": group.roster.earliest("pk").pk,
        "work": group.works.get(contest=None).pk,
        "marked": marked.url,
        "homework": homework.url,
        "tournament": tournament.url,
        "tournament_key": tournament.pk,
        "final": final.url,
        "live": live.url,
        "live_table": live.tables.get(sittings__career=career).url,
        "contest": Contest.objects.filter(host=admin).latest("pk").url,
        "guest": group.roster.earliest("pk").player_id,
        "plan": admin.plans.get().pk,
        "drill": admin.drills.latest("pk").pk,
        "career": career.pk,
        "sitting": career.sittings.earliest("pk").pk,
        "last_page": career.rounds // 25,
        "round": career.sittings.filter(table__contest=None).count() * ROUNDS,
    }


def days_ago(days: int) -> date:
    return timezone.localdate() - timedelta(days=days)


def teach(host: Player, rng: random.Random) -> Group:
    """Give `host` a plan, and a class with cards and each kind of work, which they do too."""
    PlanFactory(player=host, indices="top 6", ramp="+1:2 +3:4")
    group = new_group(host)
    roster.add(group, host, [f"Pupil {number}" for number in range(PUPILS)], "", "secret")
    add_member(group, "Host", host)
    everyone = dict.fromkeys(group.roster.values_list("name", flat=True), 2)
    set_exercise(group)
    hold_for(group, everyone, days=7)
    take_part(open_for(group, days=7), dict.fromkeys(everyone, 1))
    tournament = hold_for(group, everyone, format="chips")
    contests.final(tournament.token, host, "tables")
    hold_contest(host, [host], "skill", choose=rng.choice)
    grade_all()
    return group


def set_exercise(group: Group) -> None:
    """Set `group` five hands of basic strategy. Each member stands on all, and practises."""
    kind = SETTABLE["strategy"]
    form = ExerciseForm(kind, {"length": 5, "closes": in_days(7)})
    assert form.is_valid(), form.errors
    work.set_exercise(group, form.work)
    for member in group.roster:
        drill = work.take_up(form.work, member, member.player)
        exercise = kind(member.player, DrillSetup.read(drill.setup))
        for number in range(form.work.length):
            drills.go_on(drill, number)
            drills.answer(drill, exercise, number, "stand")
        practise(member.player, answers=1)


def play(player: Player, rng: random.Random) -> Sitting:
    """Return a graded game of `ROUNDS` rounds, which `player` has left."""
    table = services.open_table(player, Rules())
    play_rounds(table, ROUNDS, rng.choice)
    services.close_table(table.token, Ending.LEFT)
    grading.grade_now(table.sittings.all())
    sample = table.sittings.select_related("table", "review").get()
    sample.nets = list(sample.results.order_by("number").values_list("net", "blackjack"))
    sample.last = sample.results.aggregate(round=Max("round"), result=Max("pk"))
    return sample


def copy_games(player: Player, samples: list[Sitting]) -> None:
    """Give `player` a career of copies of `samples`, one a day."""
    career = Career.objects.create(player=player)
    review = Review(career=career)
    for age, sample in enumerate(samples):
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
        totals = {name: getattr(sample.review, name) for name in Grades.TOTALS}
        review.add(totals)
        Day.objects.create(career=career, date=days_ago(age), **totals)
    career.ranked_rounds, career.ranked_net = career.rounds, career.net
    career.save()
    review.save()
    standings.refresh([career.pk])


def last_keys() -> dict[type[Model], int]:
    return {model: model.objects.aggregate(last=Max("pk", default=0))["last"] for model in MODELS}


def copy_all(before: dict[type[Model], int], after: dict[type[Model], int], times: int) -> None:
    """Copy `times` over every row with a key from `before` to `after`, of every model."""
    added = {model: after[model] - before[model] for model in MODELS}

    def moved_state(text: str, time: int) -> str:
        state = json.loads(text)
        for seat in (*state["occupants"], *state["departed"]):
            seat |= {key: seat[key] + time * added[to] for key, to in SEAT.items() if seat.get(key)}
        return json.dumps(state)

    def source(field: Field) -> str:
        """Return the SQL for `field` in the copy whose number is `time`."""
        column = f'"{field.column}"'
        if field.primary_key or field.is_relation:
            return f"{column} + time * {added.get(field.related_model or field.model, 0)}"
        if field.model is Table and field.name == "state":
            return "moved_state(state, time)"
        if field.name in ("token", "code", "digest"):
            return f"CASE WHEN {column} IS NOT NULL THEN new_{field.name}() END"
        return f"{column} || '-' || time" if field.unique else column

    for function in (new_token, new_code, new_digest, moved_state):
        connection.connection.create_function(function.__name__, -1, function)
    # Parents go first: while any link dangles, SQLite scans the children for each new parent.
    parents = {m: {f.related_model for f in m._meta.fields} & added.keys() - {m} for m in MODELS}
    for model in TopologicalSorter(parents).static_order():
        table, fields = model._meta.db_table, model._meta.concrete_fields
        connection.cursor().execute(
            f"INSERT INTO {table} ({', '.join(json.dumps(f.column) for f in fields)}) "
            f"SELECT {', '.join(map(source, fields))} "
            f"FROM (SELECT value AS time FROM json_each(%s)) CROSS JOIN {table} WHERE id > %s",
            [json.dumps(list(range(1, times + 1))), before[model]],
        )


def new_digest() -> str:
    return token_hex(32)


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
