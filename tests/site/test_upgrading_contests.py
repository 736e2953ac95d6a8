"""What the upgrade makes of the Chips contests that version 2.0 stored."""

import json

import pytest

from tests.site.test_keeping_data import passes
from tests.site.test_upgrading import DUMPS, load, shell

PLAY_ON = """
import json
from gameplay.log import bets, read_log
from tables.models import Contest, Player, Round
from tables.play import services

contest = Contest.objects.get(format="chips", ended_at=None, started_at__isnull=False)
table = contest.tables.get()
while table.sittings.filter(ended_at=None):
    for player in Player.objects.filter(career__sittings__table=table):
        state = services.look(table.token, player)
        if me := state.occupant(player.pk):
            view = state.engine.view(me.seat)
            if view.actions or not (view.turn or view.seats[me.seat].ready):
                move = services.Move("stand" if view.actions else "deal", view.round, me.step, "2")
                services.play(table.token, player, move)
logs = Round.objects.filter(table=table).values_list("log", flat=True)
print(json.dumps([
    list(Contest.objects.order_by("pk").values_list("format", "betting")),
    [next(iter(bets(read_log(log)))) for log in logs],
]))
"""
UNSTARTED = """
CREATE TEMP TABLE copy AS SELECT * FROM tables_contest WHERE id = 4;
UPDATE copy SET id = 5, token = hex(zeroblob(16)), code = NULL, started_at = NULL, ticked_at = NULL;
INSERT INTO tables_contest SELECT * FROM copy;
"""


@pytest.mark.slow
def test_one_in_play_goes_on_with_no_button_and_one_yet_to_start_is_a_tournament(new_site):
    site = new_site()
    site.database.parent.mkdir()
    with load(DUMPS[1], site.database) as old:
        old.executescript(UNSTARTED)
    passes(site.run("migrate"))
    contests, first_seats = json.loads(passes(shell(site, PLAY_ON)))
    assert contests == [["skill", ""]] * 2 + [["chips", ""]] * 2 + [["chips", "sealed"]]
    assert first_seats == [1] * 5
    passes(site.run("audit"))
