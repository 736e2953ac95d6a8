"""A small site with a row of every model. The first row of each is one that is in use."""

from tables.joining.guests import guest_for
from tables.play import services
from tests.factories import PlayerFactory, TableFactory
from tests.support.grades import grade_all


def play(table, player, moves):
    """Anything but a word is a bet."""
    for move in moves.split():
        state = services.look(table.token, player)
        action, bet = (move, "") if move.isalpha() else ("deal", move)
        step = state.occupant(player.pk).step
        services.play(table.token, player, services.Move(action, state.engine.round, step, bet))


def make_busy():
    ann, bob, gus = PlayerFactory(), PlayerFactory(), guest_for("a browser", "Gus")
    shared = TableFactory(host=ann, seats=3, cards="T T T 9 2 9 8 8  T T 6 2 7 5", ranked=True)
    for player in (bob, gus):
        services.enter(shared.token, player)
    for moves in ("10", "stand"):
        for player in (ann, bob, gus):
            play(shared, player, moves)
    play(shared, gus, "leave")
    for player in (ann, bob):
        play(shared, player, "20")

    beside = TableFactory(host=ann, neighbours=1, cards="T T 9 9 6 8  T 9 9 T 9 7 K")
    play(beside, ann, "10 stand 10 hit")
    TableFactory()  # Someone who has yet to play.
    grade_all()
