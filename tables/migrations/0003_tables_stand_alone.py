"""Stores each table's whole rules, and its state in format 2. Shared tables get a join code."""

import json
import secrets

from django.db import migrations

# The three games as 1.0 defined them.
CASINO = {
    "game": "casino", "decks": 4, "max_decks": 4, "dealer_stands_on": 17, "hit_soft_17": False,
    "min_bet": 2, "max_bet": 100, "bet_step": 2, "double": True, "split": False,
    "surrender": False, "ten_makes_blackjack": True, "blackjack_bonus": True,
    "dealer_checks": True, "first_card_down": False, "stands_on_21": False, "tie_rides": True,
    "shuffle_each_deal": False, "cut_card": None,
}  # fmt: skip
CAMPUS = CASINO | {
    "game": "campus", "dealer_stands_on": 16, "min_bet": 1, "max_bet": None, "bet_step": 1,
    "double": False, "ten_makes_blackjack": False, "blackjack_bonus": False,
    "dealer_checks": False, "first_card_down": True, "tie_rides": False, "shuffle_each_deal": True,
}  # fmt: skip
HOUSE = CASINO | {"game": "house", "max_decks": 8, "stands_on_21": True, "tie_rides": False}
GAMES = {rules["game"]: rules for rules in (CASINO, CAMPUS, HOUSE)}
OPTIONS = ("decks", "hit_soft_17", "split", "surrender", "max_bet", "cut_card")
RENAMED = {"game_id": "sitting_id", "sitting": "buy_ins", "sat_out": "missed"}
BATCH = 500


def compact(data):
    return json.dumps(data, separators=(",", ":"))


def format_2(text, sittings):
    """Return a 1.0 table's state in format 2. A damaged one is left as it is, for the audit."""
    try:
        old = json.loads(text)
        occupants = []
        for guest in old["guests"]:
            options = {name: guest.pop(name) for name in ("coach", "counting")}
            options["yardstick"] = "perfect" if guest.pop("perfect") else "basic"
            if guest["sitting"] > 1:
                earlier = sittings.filter(career_id=guest["career_id"], pk__lt=guest["game_id"])
                guest["earlier_net"] = sum(earlier.values_list("net", flat=True))
            occupants.append(
                {RENAMED.get(k, k): v for k, v in guest.items()} | {"options": options}
            )
        return compact(
            {"format": 2, "engine": old["game"], "occupants": occupants, "sight": old["sight"]}
        )
    except (AttributeError, LookupError, TypeError, ValueError):
        return text


def convert(apps, schema_editor):
    tables = apps.get_model("tables", "Table").objects.using(schema_editor.connection.alias)
    last = 0
    while batch := list(tables.filter(pk__gt=last).order_by("pk")[:BATCH]):
        for table in batch:
            chosen = {name: getattr(table, name) for name in OPTIONS if getattr(table, name)}
            code = "".join(secrets.choice("CDFHJKMNPRTVWXY34679") for _ in range(8))
            tables.filter(pk=table.pk).update(
                stored_rules=compact(GAMES.get(table.game, CASINO) | chosen),
                state=format_2(table.state, table.sittings),
                code=code if table.seats > 1 and table.seated else None,
            )
        last = batch[-1].pk


class Migration(migrations.Migration):
    dependencies = [("tables", "0002_sittings")]

    operations = [migrations.RunPython(convert)]
