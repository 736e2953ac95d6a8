"""Every column, every field of a table's state and a row of every model is spoiled in turn."""

import io
import json
import re
from contextlib import suppress
from copy import deepcopy
from datetime import timedelta

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import IntegrityError, connection, models
from django.db.models import F
from django.utils import timezone

from tables.hosting.audit import Audit
from tables.models import Career, Round, Sitting, Table
from tests.tables.hosting import unconfirmed
from tests.tables.hosting.busy import make_busy
from tests.tables.sweep.walk import undone

MODELS = [model for model in apps.get_app_config("tables").get_models() if not model._meta.proxy]
BY_REGRADING = {
    f"Mistake.{name}" for name in ("result", "step", "row", "upcard", "action", "forced", "about")
} | {"Review.cells"}
CARD = re.compile(r"\b[2-9TJQKA][SHDC]\b")


@pytest.fixture
def busy(db, wait):
    make_busy()
    assert list(Audit().faults()) == []


def is_noticed(regrade=False):
    audit = Audit(regrade)
    audit.jobs.append(audit.jobs.pop(0))  # The slowest here.
    fault = next(audit.faults(), "")
    assert not CARD.search(fault)
    assert not re.search("[0-9a-f]{32}", fault)
    return bool(fault)


def other_values(field, row):
    """Values that `field` could hold instead, as near to the true one as its type allows."""
    value = getattr(row, field.attname)
    if field.is_relation:
        others = field.related_model.objects.exclude(pk=value).order_by("pk")
        return [*others.values_list("pk", flat=True), *([None] if value else [])]
    if field.choices:
        return [choice for choice, _ in field.flatchoices if choice != value]
    if isinstance(field, models.BooleanField):
        return [not value]
    if isinstance(field, models.DateField):
        return [value + timedelta(days=1) if value else timezone.now()]
    if isinstance(field, models.IntegerField | models.FloatField):
        return [(value or 0) + 1, (value or 0) - 1]
    return [{"junk": 1}] if isinstance(field, models.JSONField) else [f"{(value or '')[:-1]}~"]


def change_is_noticed(model, field):
    """Makes the first change to `field` that the database's own constraints allow, if any."""
    rows = model.objects.order_by("pk")
    changes = [(row.pk, value) for row in rows for value in other_values(field, row)]
    assert changes, f"make_busy stores no {model.__name__} whose {field.name} can be changed"
    for key, value in changes:
        with suppress(IntegrityError), undone():
            model.objects.filter(pk=key).update(**{field.attname: value})
            return is_noticed(f"{model.__name__}.{field.name}" in BY_REGRADING)
    return True


@pytest.mark.slow
def test_a_change_to_any_column_is_noticed(busy):
    columns = {
        f"{model.__name__}.{field.name}": (model, field)
        for model in MODELS
        for field in model._meta.fields
        if not field.primary_key
    }
    excused = unconfirmed.names(unconfirmed.COLUMNS)
    assert excused - columns.keys() == set()
    whole = unconfirmed.names(unconfirmed.MODELS)
    excused |= {name for name, (model, _) in columns.items() if model.__name__ in whole}
    missed = [
        name for name in columns if not (name in excused or change_is_noticed(*columns[name]))
    ]
    assert not missed, f"Check these in the audit, or list them in unconfirmed.py: {missed}"


def leaves(data, path=()):
    """The path to each value in `data`. Of a list of seats, hands or people, the first is used."""
    if isinstance(data, list) and isinstance(data[0], list | dict):
        yield from leaves(data[0], (*path, 0))
    elif isinstance(data, list | dict):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            yield from leaves(value, (*path, key))
    else:
        yield path


def changed(data, path):
    data = inner = deepcopy(data)
    for key in path[:-1]:
        inner = inner[key]
    value = inner[path[-1]]
    if isinstance(value, str) and CARD.search(value):
        inner[path[-1]] = CARD.sub(lambda card: "2S" if card[0] != "2S" else "3S", value, 1)
    elif isinstance(value, str):
        inner[path[-1]] = value.replace("1", "2") if "1" in value else "junk"
    else:
        inner[path[-1]] = not value if isinstance(value, bool) else (value or 0) + 1
    return data


def test_a_change_to_any_field_of_a_tables_state_is_noticed(busy):
    table, missed = Table.objects.filter(pk=Table.objects.earliest("pk").pk), []
    state, excused = json.loads(table.get().state), unconfirmed.names(unconfirmed.STATE)
    for path in leaves(state):
        if ".".join([key for key in path if isinstance(key, str)][:2]) not in excused:
            table.update(state=json.dumps(changed(state, path)))
            missed += [] if is_noticed() else [path]
    assert not missed, f"Check these in the audit, or list them in unconfirmed.py: {missed}"


def test_a_lost_row_of_any_model_is_noticed(busy):
    missed = []
    for model in MODELS:
        if model.__name__ not in unconfirmed.names(unconfirmed.MODELS):
            with undone(), connection.cursor() as cursor:
                key = model.objects.earliest("pk").pk
                cursor.execute(f"DELETE FROM {model._meta.db_table} WHERE id = %s", [key])
                missed += [] if is_noticed() else [model.__name__]
    assert not missed, f"Check these in the audit, or list them in unconfirmed.py: {missed}"


def audit():
    call_command("audit", stdout=(out := io.StringIO()))
    return out.getvalue()


@pytest.mark.parametrize("hint_after", ["", "10", "10 stand", "10 stand 20 hit 30"])
@pytest.mark.parametrize("more", ["", "stand"])
def test_a_standing_raised_in_a_game_and_its_career_is_noticed(ann, hint_after, more):
    ann.open("T T 9 8  T T 6 9 K  2 3 4 5 T  T T 9 8", ranked=True).play(hint_after)
    ann.choose(coach="first")
    if more:
        ann.play("stand" if "stand" in ann.buttons else "10 stand")
    assert not is_noticed()
    for model in (Sitting, Career):
        model.objects.update(ranked_net=F("ranked_net") + 500)
    assert is_noticed()


def test_chips_given_in_a_game_and_its_seat_are_noticed(ann):
    table = ann.open("T T 9 8").play("10 stand").table
    table.refresh_from_db()
    Table.objects.update(state=table.state.replace("1010", "5010"))
    Sitting.objects.update(chips=5010)
    assert "holds $5010, but its records give $1010." in "".join(Audit().faults())


def test_one_fault_is_told_once_and_hides_no_other(ann):
    tables = [ann.open("T T 9 8 " * 3).play("10 stand " * 3).table.pk for _ in range(3)]
    Round.objects.filter(table=tables[0], number=2).update(log="junk")
    Round.objects.filter(table=tables[0], number=3).update(dealer="AS AS")
    Table.objects.filter(pk=tables[1]).update(stored_rules="{")
    Table.objects.filter(pk=tables[2]).update(state="{")
    with pytest.raises(CommandError, match="Mismatches: 4") as failure:
        call_command("audit", stdout=(out := io.StringIO()))
    assert failure.value.returncode == 1
    assert out.getvalue().splitlines() == [
        f"Table {tables[0]}: round 2 has a log that cannot be replayed.",
        f"Table {tables[0]}: round 3 does not end as its log says.",
        f"Table {tables[1]}: its data cannot be read (DamagedData).",
        f"Table {tables[2]}: its state cannot be read. The command close_damaged ends its games.",
    ]


@pytest.mark.parametrize(("old", "new"), [("{", "["), ("[1,990,", "[1,5000,")])
def test_a_table_closed_from_its_records_passes(ann, old, new):
    ann.open("T T 9 8  T T 6 9", ranked=True).play("10 stand 20").choose(coach="first")
    for number, refusal in ((ann.table.pk, "left as it is"), (10**30, "no table")):
        with pytest.raises(CommandError, match=refusal):
            call_command("close_damaged", number)
    Table.objects.update(state=Table.objects.get().state.replace(old, new))
    call_command("close_damaged", ann.table.pk, stdout=io.StringIO())
    assert Sitting.objects.get().chips == 1010
    assert audit() == "The audit is clean: 1 table, 1 game, 1 round.\n"


def test_an_empty_site_is_not_called_clean(new_player):
    with pytest.raises(CommandError, match=r"Nothing was audited: .* is empty"):
        audit()
    new_player()
    assert audit().startswith("Nothing was audited")
