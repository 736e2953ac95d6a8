"""Prices each bet that was off its ramp again, now that the end of a shoe is allowed for.

The mistakes are changed where they stand, since Learn's memories hang on them. No contest is
ranked by the price of a bet.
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
    from gameplay.odds import edge  # Here, so that a site with nothing to price loads no odds.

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
    worth = edge(rules, sight, before, len(seats) - 1 - before) or 0.0
    return max((wanted - result.bet) * worth, 0.0)


def price_again(apps, schema_editor):
    mistakes, reviews, days = (
        apps.get_model("tables", name).objects for name in ("Mistake", "Review", "Day")
    )
    off_ramp = mistakes.filter(action="bet")
    for key in list(off_ramp.values_list("pk", flat=True)):
        mistake = off_ramp.select_related("result__round", "result__sitting__table").get(pk=key)
        cost = mistake.cost_bet
        # A damaged round must not stop the upgrade.
        with suppress(ArithmeticError, LookupError, TypeError, ValueError):
            cost = price(mistake.result)
        if abs(cost - mistake.cost_bet) < 1e-12:
            continue
        change = {"cost_bet": F("cost_bet") + (cost - mistake.cost_bet)}
        mistakes.filter(pk=key).update(cost_bet=cost)
        reviews.filter(Q(sitting=mistake.sitting_id) | Q(career=mistake.career_id)).update(**change)
        # The nearest day, since a host may have changed the time zone that divides them.
        date = localdate(mistake.result.round.finished_at)
        theirs = days.filter(career=mistake.career_id, bet_errors__gt=0).values_list("pk", "date")
        if nearest := min(theirs, key=lambda day: abs(day[1] - date), default=None):
            days.filter(pk=nearest[0]).update(**change)


class Migration(migrations.Migration):
    dependencies = [("tables", "0016_carry_over")]

    operations = [migrations.RunPython(price_again, migrations.RunPython.noop)]
