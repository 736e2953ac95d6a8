"""A table whose state cannot be read."""

import json

import pytest

from tables.models import Sitting, Table
from tables.play import services

pytestmark = pytest.mark.usefixtures("audited", "wait")
DAMAGE = {
    "not JSON": lambda state: "{",
    "a later format": lambda state: json.dumps(state | {"format": 3}),
    "a junk sight": lambda state: json.dumps(state | {"sight": "junk"}),
    "a junk engine": lambda state: json.dumps(state | {"engine": {"shoe": "4H"}}),
    "junk occupants": lambda state: json.dumps(state | {"occupants": [7]}),
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_it_is_named_stops_no_other_clock_and_closes_from_its_records(
    ann, bob, sit, press, wait, caplog, damage
):
    sit(ranked=True)
    for player, move in ((ann, "10"), (bob, "20"), (ann, "stand"), (bob, "stand"), (ann, "50")):
        press(player, move)
    press(bob, "50")
    table = Table.objects.get()
    Table.objects.update(state=damage(json.loads(table.state)))
    assert "is damaged" in ann.get().text
    press(bob.open(seats=2), "10")
    wait(30)
    assert Table.objects.last().deadline is None
    assert f"Table {table.pk} is damaged" in caplog.text

    services.close_damaged(table)
    books = Sitting.objects.filter(table=table).order_by("seat")
    assert list(books.values_list("chips", "stake", "ending")) == [
        (1010, 0, "closed"),
        (1020, 0, "closed"),
    ]
    assert ann.get().status == 200
