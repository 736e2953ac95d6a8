"""A small site with a row of every model. The first row of each is one that is in use."""

from tables.joining.guests import new_guest
from tables.play import services
from tests.factories import PlayerFactory, TableFactory
from tests.support.activity import hold_contest, play
from tests.support.dates import in_days
from tests.support.grades import grade_all
from tests.support.groups import add_member, new_group
from tests.support.pages import Visitor
from tests.support.work import answer_tags, set_contest, set_exercise, start


def set_work(host, pupil):
    group = new_group(host, ["Cy Young"])
    add_member(group, "Bob", pupil), new_group(host)
    host, pupil = Visitor(host), Visitor(pupil)
    answer_tags(pupil, set_exercise(host, group), True, False, True)
    start(pupil, set_contest(host, group, closes=in_days(7)))


def make_busy():
    ann, bob, gus = PlayerFactory(), PlayerFactory(), new_guest("Gus")
    shared = TableFactory(host=ann, seats=3, cards="T T T 9 2 9 8 8  T T 6 2 7 5", ranked=True)
    for player in (bob, gus):
        services.enter(shared.token, player)
    for moves in ("10", "stand"):
        for player in (ann, bob, gus):
            play(shared, player, moves)
    play(shared, gus, "leave")
    for player in (ann, bob):
        play(shared, player, "20")
    grade_all()

    beside = TableFactory(host=ann, neighbours=1, cards="T T 9 9 6 8  T 9 9 T 9 7 K")
    play(beside, ann, "10 stand 10 hit")
    hold_contest(ann, [bob, gus], "skill")
    hold_contest(ann, [bob, gus], "chips", played=1)
    set_work(ann, bob)
    TableFactory()  # Someone who has yet to play.
