import pytest

from tables.coach.methods import current_plan
from tables.common.refusals import Refused
from tables.plans import services
from tables.play import services as play
from tables.play.ledger import Ledger
from tests.factories import PlanFactory


def listed(player):
    return [plan.name + "*" * plan.current for plan in services.plans_of(player)]


def test_exactly_one_plan_is_current_whatever_is_saved_or_deleted(ann):
    me = ann.player
    assert current_plan(me.pk) is None
    first = PlanFactory(player=me, name="First", current=False)
    second = PlanFactory(player=me, name="Second")
    PlanFactory(player=me, name="Third", current=False)
    PlanFactory(player=me, name="Second", current=False)
    assert listed(me) == ["First", "Second*", "Third"]
    services.make_current(me, first.pk)
    assert current_plan(me.pk) == first
    for _ in range(2):
        services.delete(me, first.pk)
        assert listed(me) == ["Second*", "Third"]
    assert current_plan(me.pk) == second


def test_a_name_is_saved_over_and_an_eleventh_plan_is_refused(ann):
    for number in range(10):
        PlanFactory(player=ann.player, name=f"Plan {number}")
    with pytest.raises(Refused, match="You have 10 plans"):
        PlanFactory(player=ann.player, name="One more")
    PlanFactory(player=ann.player, name=" plan  3 ", unit=25)
    assert listed(ann.player)[2:5] == ["Plan 2", "plan 3*", "Plan 4"]
    assert current_plan(ann.player.pk).unit == 25


@pytest.mark.parametrize("name", ["", "  ", "x" * 41, "a\0b", "\u200b"])
def test_a_name_that_cannot_be_shown_is_refused(ann, name):
    with pytest.raises(Refused, match="name"):
        PlanFactory(player=ann.player, name=name)
    assert listed(ann.player) == []


def test_nobody_else_can_choose_or_delete_a_plan(ann, bob):
    plan = PlanFactory(player=ann.player)
    services.delete(bob.player, plan.pk)
    with pytest.raises(Refused):
        services.make_current(bob.player, plan.pk)
    assert listed(ann.player) == ["My plan*"]


def test_a_plan_and_its_open_seats_change_together_or_not_at_all(ann, monkeypatch):
    def units():
        seats = [play.look(token, ann.player).seated[0] for token in play.open_tokens(ann.player)]
        return [current_plan(ann.player.pk).unit, *(seat.method.unit for seat in seats)]

    def die_at_the_second_table(ledger):
        if stored:
            raise SystemExit
        stored.append(store(ledger))

    PlanFactory(player=ann.player, unit=20)
    ann.open().open()
    store, stored = Ledger.store, []
    with monkeypatch.context() as dying, pytest.raises(SystemExit):
        dying.setattr(Ledger, "store", die_at_the_second_table)
        PlanFactory(player=ann.player, unit=50)
    assert units() == [20, 20, 20]
    PlanFactory(player=ann.player, unit=50)
    assert units() == [50, 50, 50]
