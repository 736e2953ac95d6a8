"""`python -m tests.site.dump_release FILE` saves a small site as SQL.

It has games in mid-hand, and all that `a_term.py` adds.
"""

import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.support.remote import Remote
from tests.support.server import PASSWORD, Site

FORGET_SECRETS = """
DELETE FROM django_session;
UPDATE tables_player SET password = '!';
UPDATE tables_sitekey SET value = 'This key is public, and is for the tests of upgrading alone.';
"""

with tempfile.TemporaryDirectory() as folder, Site(folder, stacked=True) as site:
    north, east, south, west, gone = (
        Remote(site).sign_up(name) for name in ("north", "east", "south", "west", "gone")
    )
    site.stack("T T 6 9 K  6 5 5 6 K Q  T 9 6 8")  # A bust, a doubled tie that rides, a hand.
    north.open(decks=2, hit_soft_17="on").play("10 hit 100 double deal")
    site.stack("T 6 7 T  9 8 2 K")
    east.open(game="campus").play("333 stand 5")
    site.stack("T T T 9 8 7 6 T  8 T 9 8 6 7 3")
    south.open(game="house", split="on", surrender="on", cut_card=75, max_bet=500, seats=3)
    for player in (west, gone):
        player.look(south.table).play("join 10")
    south.look().play("200 stand")
    west.look().play("surrender")
    gone.look().play("stand")
    gone.request("/accounts/delete/", {"password": PASSWORD})
    west.look().play("10")
    south.look().play("20 split")
    site.stop()
    fill = "from tests.site.a_term import fill; fill()"
    made = site.run("shell", "-c", fill, BLACKJACK_HOSTS="testserver")
    assert made.returncode == site.run("audit", "--regrade").returncode == 0, made.stderr
    with closing(sqlite3.connect(site.database)) as database:
        database.executescript(FORGET_SECRETS)
        Path(sys.argv[1]).write_text("\n".join(database.iterdump()) + "\n")
