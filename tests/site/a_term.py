"""Something of everything that a site stores, for a release's dump."""

from gameplay import Rules
from gameplay.lab.setup import Setup
from tables.contests import services as contests
from tables.groups import roster
from tables.joining.guests import new_guest
from tables.lab import runs
from tables.models import Plan, Player
from tables.plans import services as plans
from tables.play import services
from tests.support.activity import hold_contest, play_rounds, practise
from tests.support.grades import grade_all
from tests.support.groups import as_member, new_group
from tests.support.marks import hold_for, open_for, take_part
from tests.support.pages import Visitor
from tests.support.work import answer_tags, set_exercise


def fill():
    north, east = (Player.objects.get(username=name) for name in ("north", "east"))
    guests = [new_guest("Gus"), new_guest("Zoë K.")]
    for format in ("skill", "chips"):
        ended = hold_contest(north, [east, *guests], format)
        hold_contest(north, guests, format, played=2)
    contests.enter(contests.final(ended.token, north, "3").token, east)
    play_rounds(services.open_table(guests[0], Rules(), neighbours=2), 2, max)
    for learner in (north, guests[1]):
        practise(learner)
    Player.objects.filter(pk=east.pk).update(language="es")
    count(east)
    teach(north)
    grade_all()


def count(player):
    plan = Plan(name="Six decks", indices="18", ramp="2:2 3:4 4:8", unit=10)
    plan.rules = Rules.named("house", decks=6, cut_card=75)
    plans.save(player, plan)
    runs.ask(Setup(plan.rules), player.pk)


def teach(host):
    group = new_group(host)
    roster.add(group, host, ["Seat 1", "Seat 2", "Seat 3"], "127.0.0.1", "a browser's secret")
    hold_for(group, {"Seat 1": 5, "Seat 2": 3})
    hold_for(group, {"Seat 1": 5, "Seat 3": 5}, format="chips", betting="sealed")
    take_part(open_for(group, days=7, title="Homework"), {"Seat 1": 5, "Seat 2": 2})
    exercise = set_exercise(Visitor(host), group)
    answer_tags(as_member(group, "Seat 1"), exercise, True, False, True)
    answer_tags(as_member(group, "Seat 2"), exercise, True)
