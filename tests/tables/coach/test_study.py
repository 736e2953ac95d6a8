"""Indices take most of a second to work out, so a move never waits for them."""

import threading

from tables.coach import study
from tables.coach.commentary import Commentary
from tables.play import services


def test_after_a_restart_the_coach_is_silent_until_another_thread_has_the_indices(ann, monkeypatch):
    ann.open("T T 6 7").choose("first", yardstick="indices").play("10")
    assert "★" in ann.read("#coach")
    state = services.look(ann.table.token, ann.player)
    me, may_finish, workers = state.seated[0], threading.Event(), []

    def slowly(rules, system):
        workers.append(threading.current_thread())
        may_finish.wait(10)

    monkeypatch.setattr(study, "indexed_strategy", slowly)
    study._known.clear()
    coach = Commentary.of(me, state.engine.view(me.seat), state.sight)
    assert (coach.studying, coach.hint) == (True, None)
    may_finish.set()
    for thread in threading.enumerate():
        if thread.name == "study":
            thread.join()
    assert [thread.name for thread in workers] == ["study"]
    assert Commentary.of(me, state.engine.view(me.seat), state.sight).hint.taught
