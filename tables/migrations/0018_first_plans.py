"""The count, indices, ramp and unit in a player's options become their first plan."""

import re
from contextlib import suppress

from django.db import migrations

from gameplay import BlackjackError, Rules
from gameplay.saving import read_rules, write_rules

UNTOUCHED = {"counting": "off", "count": "hi-lo", "ramp": "", "unit": 10}
BANKROLL = 20_000
"""What the lab assumed."""


def make_first_plans(apps, schema_editor):
    def stored(model):
        return apps.get_model("tables", model).objects.using(schema_editor.connection.alias)

    for career in list(stored("Career").exclude(coach_options={})):
        if not isinstance(career.coach_options, dict):
            continue
        options = UNTOUCHED | career.coach_options
        indexed = options.get("yardstick") == "indices"
        if career.player_id and (indexed or options | UNTOUCHED != options):
            top = max(map(int, re.findall(r":(\d+)", options["ramp"])), default=1)
            stored("Plan").create(
                player_id=career.player_id,
                name="My plan",
                current=True,
                stored_rules=write_rules(last_rules(stored, career)),
                count=options["count"],
                indices="all" if indexed else "",
                ramp=options["ramp"],
                unit=options["unit"],
                bankroll=max(BANKROLL, top * options["unit"]),
            )
        kept = {k: v for k, v in career.coach_options.items() if k not in ("count", "ramp", "unit")}
        kept["bets"] = bool(options["ramp"])
        stored("Career").filter(pk=career.pk).update(coach_options=kept)


def last_rules(stored, career):
    """Return the rules that Learn had for this player: those last played or practised under."""
    sittings = stored("Sitting").filter(career=career, table__lesson="", table__contest=None)
    played = sittings.order_by("pk").values_list("table__active_at", "table__stored_rules").last()
    drill = stored("Drill").filter(player=career.player_id).order_by("pk").last()
    with suppress(BlackjackError, LookupError, TypeError):
        if drill and not (played and played[0] > drill.started_at):
            return Rules.named(**drill.setup["rules"])
        if played:
            return read_rules(played[1])
    return Rules()


class Migration(migrations.Migration):
    dependencies = [("tables", "0017_price_bets_again")]

    operations = [migrations.RunPython(make_first_plans, migrations.RunPython.noop)]
