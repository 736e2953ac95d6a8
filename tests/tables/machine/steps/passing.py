"""Time, the loop's chores, and restarts."""

from django.conf import settings
from django.contrib.sessions.models import Session

from tables.coach import study
from tables.models import Contest, LabRun, Player, Table
from tables.play import clock, neighbours
from tables.upkeep.chores import SHIFTS
from tests.tables.machine.steps import looking, step

CHORES = [chore.work for name, shift in SHIFTS.items() if name != "pulse" for chore in shift]
"""With a pulse, each jump of the clock would be taken for a sleep."""


def wait(world, chores=CHORES, **span):
    """Let a `span` of time pass, do `chores`, and note whom that has logged out."""
    LabRun.objects.all().delete()  # A plan's page asks for a run, which would take minutes.
    world.pass_time(**span)
    for work in chores:
        while work():
            pass
    present = set(Player.objects.values_list("pk", flat=True))
    live = set(Session.objects.filter(expire_date__gt=world.now).values_list("pk", flat=True))
    for browser in world.logged_in():
        lapsed = browser.client.cookies[settings.SESSION_COOKIE_NAME].value not in live
        if browser.person.pk not in present or (lapsed and browser.person.password):
            browser.person = None


@step(3)
def do_some_chores(world):
    """Their threads keep no order, so a page may find any of them behind."""
    wait(world, world.rng.sample(CHORES, len(CHORES) // 2), seconds=1)
    return True


@step(2, after="start(chips)")
def let_a_clock_run_out(world):
    if timed := Table.objects.exclude(deadline=None).exists():
        for _ in range(world.pick((1, 1, 4))):
            wait(world, seconds=31)
    return timed


@step(0.25, after="start(skill)")
def let_a_contest_run_out(world):
    if timed := Contest.objects.filter(ended_at=None).exclude(deadline=None).exists():
        wait(world, minutes=11)
    return timed


@step(0.15, after="end(skill)")
def let_a_day_pass(world):
    if played := Contest.objects.exclude(ranked_at=None).exists():
        wait(world, days=1, minutes=1)
        wait(world, seconds=1)
    return played


@step(0.1, after="enter_late end(skill)")
def let_a_month_pass(world):
    """Some look in half-way, and the guests who do not are deleted."""
    guests = Player.objects.filter(is_guest=True, career__entries__rank__isnull=False)
    if not (guest := guests.filter(memberships=None).order_by("pk").first()):
        return False
    with looking.looking_back_on(world, world.people[guest.pk]):
        for _ in range(3):
            wait(world, days=11)
            for browser in world.logged_in():
                if browser.person.pk != guest.pk and world.chance(0.6):
                    browser.get("/")
    return not Player.objects.filter(pk=guest.pk).exists()


@step(0.7)
def restart(world):
    """Nothing runs for a while, and then the server knows only what is stored."""
    wait(world, chores=(), seconds=world.pick((3, 45, 900)))
    for held in (neighbours._charts, study._known, study._wanted):
        held.clear()
    clock.note_outage()
    return True
