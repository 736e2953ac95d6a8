"""Prices each bet under a ramp again, by the cards that were left and the end of the shoe.

That changes what the round was expected to give, and what a bet off the ramp cost. The mistakes are
changed where they stand, since Learn's memories hang on them. No contest is ranked by either.
"""

from contextlib import suppress

from django.db import migrations
from django.db.models import F, Q
from django.utils.timezone import localdate

from gameplay.counting import parse_count
from gameplay.lab.ramps import parse_ramp
from gameplay.log import bets, read_log
from gameplay.saving import read_rules
from gameplay.sight import Sight


def price(result):
    """Return what the cards left added to the expectation of `result`, and what its bet cost."""
    # Here, so that a site with nothing to price loads no odds.
    from gameplay.odds import basic_strategy, edge

    rules, sight = read_rules(result.sitting.table.stored_rules), Sight.read(result.round.sight)
    plan, seats = result.counted_by, list(bets(read_log(result.round.log)))
    count = parse_count(plan["count"]).count(rules, sight).floor
    chips = result.chips - result.net
    wanted = parse_ramp(plan["ramp"]).units(count) * plan["unit"]
    wanted = min(wanted, chips, rules.max_bet or chips)
    earlier = result.sitting.results.filter(number=result.number - 1, outcome="tie").first()
    riding = earlier.staked if earlier and rules.tie_rides else 0
    wanted = max(wanted - wanted % rules.bet_step, rules.min_bet, riding)
    before = seats.index(result.sitting.seat)
    worth = edge(rules, sight, before, len(seats) - 1 - before)
    if worth is None:
        return 0.0, 0.0
    gain = (worth - basic_strategy(rules).value) * result.bet
    return gain, max((wanted - result.bet) * worth, 0.0)


def price_again(apps, schema_editor):
    results = apps.get_model("tables", "Result").objects
    graded = results.filter(sitting__review__bets__gt=0, number__lte=F("sitting__review__rounds"))
    for key in list(graded.exclude(counted_by=None).values_list("pk", flat=True)):
        result = results.select_related("round", "sitting__table").get(pk=key)
        # A damaged round must not stop the upgrade.
        with suppress(ArithmeticError, LookupError, TypeError, ValueError):
            if result.counted_by["ramp"]:
                store(apps, result, *price(result))


def store(apps, result, gain, cost):
    """Add `gain` to each total that has `result` in it, and change a wrong bet's cost to `cost`."""
    mistakes, reviews, days = (
        apps.get_model("tables", name).objects for name in ("Mistake", "Review", "Day")
    )
    change = {name: F(name) + gain for name in ("expected_basic", "expected_perfect")}
    off_ramp = mistakes.filter(sitting=result.sitting_id, result=result.pk, action="bet")
    if mistake := off_ramp.first():
        change["cost_bet"] = F("cost_bet") + (cost - mistake.cost_bet)
        off_ramp.update(cost_bet=cost)
    reviews.filter(Q(sitting=result.sitting_id) | Q(career=result.career_id)).update(**change)
    # The nearest day, since a host may have changed the time zone that divides them.
    date = localdate(result.round.finished_at)
    theirs = days.filter(career=result.career_id, bets__gt=0).values_list("pk", "date")
    if nearest := min(theirs, key=lambda day: abs(day[1] - date), default=None):
        days.filter(pk=nearest[0]).update(**change)


class Migration(migrations.Migration):
    dependencies = [("tables", "0016_carry_over")]

    operations = [migrations.RunPython(price_again, migrations.RunPython.noop)]
