"""Upgrades that are killed between their writes, against one that is left alone."""

import json
from pathlib import Path

from tests.site.test_upgrading import load, load_into_postgresql, shell
from tests.support.postgres import Postgres
from tests.support.server import scratch_site

SCRIPT = """
import json
from django.core.management import call_command
from tests.support.storms.in_the_site import contents, upgrade_through_kills
print(json.dumps([{upgrade}, contents()]))
"""


def interrupt(dump: Path, postgres: Postgres | None, growth: int = 3) -> int:
    """Upgrade `dump` through kills, and return how many. A greater `growth` makes fewer.

    Raises `AssertionError` unless it ends just as an upgrade that is left alone does.
    """
    _, right = _upgrade(dump, postgres, "call_command('migrate', verbosity=0)")
    kills, got = _upgrade(dump, postgres, f"upgrade_through_kills({growth})")
    assert got == right, set(got) ^ set(right)
    return kills


def _upgrade(dump: Path, postgres: Postgres | None, upgrade: str) -> list:
    env = {"DATABASE_URL": postgres.new_database()} if postgres else {}
    with scratch_site(blank=True, **env) as site:
        if postgres:
            load_into_postgresql(dump, site)
        else:
            site.database.parent.mkdir()
            with load(dump, site.database):
                pass
        upgraded, audit = shell(site, SCRIPT.format(upgrade=upgrade)), site.run("audit")
        assert upgraded.returncode == 0, upgraded.stderr
        assert audit.returncode == 0, audit.stdout
        return json.loads(upgraded.stdout)
