"""Reading a player's plans, and the only ways in which they change. Each is safe to repeat."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.exceptions import ValidationError
from django.utils import timezone

from tables.common.language import say
from tables.common.refusals import Refused
from tables.common.transactions import writing
from tables.models import Plan, Player, name_key
from tables.models.names import tidy_name, validate_guest_name
from tables.play import services as play
from tables.play.seating import hold_career

MAX_PLANS = 10
EXPORTED = (
    "name", "current", "others", "count", "indices", "ramp", "unit", "bankroll", "pace", "risk",
    "saved_at",
)  # fmt: skip


def plans_of(player: Player) -> list[Plan]:
    """Return the plans of `player`, the oldest first."""
    return list(Plan.objects.filter(player=player.pk or 0).order_by("pk"))


def save(player: Player, plan: Plan, current: bool = True) -> Plan:
    """Store the unsaved `plan` for `player`, in place of any of that name, and return it.

    It becomes `current` unless that is false and another is. Raises `Refused`.
    """
    name = _checked_name(plan.name)
    with _changing(player) as plans:
        same = next((one for one in plans if name_key(one.name) == name_key(name)), None)
        if same is None and len(plans) >= MAX_PLANS:
            raise Refused(
                say(
                    "You have {most} plans, which is the most. "
                    "Delete one, or save this under the name of one to replace it.",
                    most=MAX_PLANS,
                )
            )
        plan.pk, plan.player, plan.name = same.pk if same else None, player, name
        plan.current = current or all(one is same for one in plans if one.current)
        plan.saved_at = timezone.now()
        if plan.current:
            player.plans.update(current=False)
        plan.save()
    return plan


def make_current(player: Player, key: int) -> None:
    """Make the plan of `player` with this `key` the one that they follow. Raises `Refused`."""
    with _changing(player) as plans:
        if key not in [one.pk for one in plans]:
            raise Refused(say("That plan has been deleted."))
        player.plans.update(current=False)
        player.plans.filter(pk=key).update(current=True)


def rename(player: Player, key: int, typed: str) -> None:
    """Give the plan of `player` with this `key` the name that they `typed`. Raises `Refused`."""
    name = _checked_name(typed)
    with _changing(player) as plans:
        if any(name_key(one.name) == name_key(name) and one.pk != key for one in plans):
            raise Refused(say("You already have a plan of that name."))
        if not player.plans.filter(pk=key).update(name=name):
            raise Refused(say("That plan has been deleted."))


def delete(player: Player, key: int) -> None:
    """Delete the plan of `player` with this `key`. If it was current, the latest saved now is."""
    with _changing(player) as plans:
        player.plans.filter(pk=key).delete()
        left = [one for one in plans if one.pk != key]
        if left and not any(one.current for one in left):
            latest = max(left, key=lambda one: (one.saved_at, one.pk))
            player.plans.filter(pk=latest.pk).update(current=True)


def export(player: Player) -> list[dict[str, Any]]:
    """Return the plans of `player`, ready for `DjangoJSONEncoder`."""
    return [
        {name: getattr(plan, name) for name in EXPORTED} | {"rules": plan.rules.options}
        for plan in plans_of(player)
    ]


@contextmanager
def _changing(player: Player) -> Iterator[list[Plan]]:
    """Give a block the plans of `player`, which nothing else changes meanwhile.

    Their seats change in the same transaction, so none can be left with an old plan.
    """
    with writing():
        play.hold_tables(player)  # A table is locked before a career.
        hold_career(player)
        yield plans_of(player)
        play.follow_plan(player)


def _checked_name(typed: str) -> str:
    if not (name := tidy_name(typed)):
        raise Refused(say("Give the plan a name."))
    if len(name) > Plan.MAX_NAME:
        raise Refused(say("A plan's name can have {most} characters at most.", most=Plan.MAX_NAME))
    try:
        validate_guest_name(name)
    except ValidationError as error:
        raise Refused(error.messages[0]) from None
    return name
