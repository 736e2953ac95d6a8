import pytest

from tables.play import services


@pytest.fixture
def press(db):
    """Plays a move for a visitor as a fresh page would send it, and returns the table's state."""

    def play(visitor, action, token=None, **more):
        token = token or visitor.url.split("/")[2]
        state = services.look(token, visitor.player)
        me = state.occupant(visitor.player.pk)
        if action.isdecimal():
            action, more = "deal", {"bet": action}
        last = state.table.sittings.filter(career__player=visitor.player).order_by("pk").last()
        step = me.step if me else last and last.pk
        move = services.Move(action, state.engine.round, step, **more)
        return services.play(token, visitor.player, move)

    return play


@pytest.fixture
def sit(ann, bob):
    """Seats Ann and Bob at a table of three. They get the first and second card."""

    def seat_both(cards="T T T 9 8 7 " * 4, options="casino", **table):
        ann.open(cards, options, **{"seats": 3} | table)
        bob.get(ann.url).play("join")
        ann.get()

    return seat_both


@pytest.fixture
def now(ann):
    """Returns the state of the table that Ann opened."""
    return lambda: services.look(ann.table.token, ann.player)
