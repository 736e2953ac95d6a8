"""Thousands of random joins, leaves, timeouts, repeats and stale moves, on a stopped clock."""

import random
from collections import Counter

import pytest

from gameplay import IllegalMove, Shoe
from gameplay.cards import DECK
from tables.accounts.services import delete_account
from tables.common.refusals import Refused
from tables.hosting.audit import Audit
from tables.models import Round, Sitting
from tables.play import clock, services
from tables.play.scene import Scene
from tables.play.services import Move, StaleMove
from tables.play.views import draw
from tests.factories import PlayerFactory
from tests.support.cases import rules_of
from tests.support.games import all_cards


def choose(scene, rng):
    """Return a move that the page in `scene` could send."""
    if scene.me is None:
        return Move("join", step=scene.ended and scene.ended.pk)
    key, roll = (scene.view.round, scene.me.step), rng.random()
    if roll < 0.04:
        return Move("leave", *key)
    if roll < 0.05 and scene.others:
        return Move("remove", *key, target=rng.choice([*scene.others.values()]).sitting_id)
    if roll < 0.15:
        return Move(rng.choice(["take_back", "sit_out", "deal_now", "back"]), *key)
    if scene.phase == "bet":
        return Move("deal", *key, str(rng.choice([scene.usual_bet, scene.top_bet])))
    actions = scene.view.actions or ["hit"]
    return Move("split" if "split" in actions else rng.choice(actions), *key)


@pytest.mark.parametrize(
    ("options", "decks", "seats", "neighbours"),
    [("casino", 1, 7, 0), ("campus", 1, 3, 2), ("house split surrender", 1, 5, 4)],
)
@pytest.mark.slow
def test_cards_and_chips_are_conserved_and_no_table_sticks(
    db, rf, wait, monkeypatch, options, decks, seats, neighbours
):
    rng = random.Random(options)
    monkeypatch.setattr("gameplay.shoe.SystemRandom", lambda: rng)
    rules, players = rules_of(options, decks=decks), PlayerFactory.create_batch(seats + 1)
    token = services.open_table(
        players[0], rules, seats, stacked=Shoe(decks), neighbours=neighbours
    ).token
    request = rf.get("/")
    played, seen = [], Counter()

    for turn in range(1200):
        roll, player = rng.random(), rng.choice(players)
        if roll < 0.06:
            wait(rng.choice([1, 10, 30, 30, 30, 31, 600]))
        elif roll < 0.062:
            wait(clock.IDLE.total_seconds())
        elif roll < 0.066:
            clock.note_outage()
            services.apply_due()
        elif roll < 0.072:
            players[players.index(player)] = PlayerFactory()
            delete_account(player)
        elif roll < 0.2 and played:
            player, move = rng.choice(played[-20:])
            if player.pk:
                before = services.look(token, player).table.state
                with pytest.raises(Refused if move.action == "join" else StaleMove):
                    services.play(token, player, move)
                assert services.look(token, player).table.state == before
                seen["repeat"] += 1
        else:
            scene = Scene.of(services.look(token, player), player)
            move = choose(scene, rng)
            try:
                left = services.play(token, player, move)
            except (IllegalMove, Refused):
                seen["refused"] += 1
            else:
                if move.action == "remove":  # They can no longer look, so a newcomer plays instead.
                    gone = Sitting.objects.get(pk=move.target).career.player
                    players[:] = [PlayerFactory() if one == gone else one for one in players]
                    played = [(one, old) for one, old in played if one != gone]
                # Pages are pushed the state that a move leaves, which must look as the stored one.
                request.user, stored = players[turn % len(players)], services.look(token, player)
                assert draw(request, left, token="") == draw(request, stored, token="")
                seen[move.action] += 1
                played += [(player, move)] * (move.action not in ("remove", "back"))

        state = services.look(token, players[0])
        engine = state.engine
        assert all_cards(engine) == Counter(DECK * decks)
        # Whenever anyone waits on another, a timer is running.
        waiting = engine.turn or any(seat.ready for seat in engine.seats.values())
        assert bool(waiting or state.winding_down) == bool(state.table.deadline)
        if turn % 250 == 0:
            assert list(Audit().faults()) == []

    for _ in range(2 * seats + 2):
        wait(30)
        state = services.look(token, players[0])
    assert state.table.deadline is state.engine.turn is None
    assert list(Audit().faults()) == []
    assert Round.objects.count() > 15
    assert seen.keys() >= {
        "join",
        "deal",
        "hit",
        "stand",
        "leave",
        "sit_out",
        "take_back",
        "repeat",
        "refused",
    }
    assert set(Sitting.objects.values_list("ending", flat=True)) >= {"left", "idle"}
