"""Homework, and the work that a group's hosts set."""

from django.db.models import Q
from django.utils import timezone

from tables.groups.work import copies
from tables.models import Contest, Member, Sitting, Work
from tests.support.dates import in_days
from tests.tables.machine.steps import looking, step
from tests.tables.machine.steps.contests import admit, at_the_board, contests, entrants
from tests.tables.machine.steps.groups import hosted
from tests.tables.machine.steps.learning import answer
from tests.tables.machine.steps.passing import wait
from tests.tables.machine.steps.tables import play

KINDS = ("homework", "live", "exercise")


def open_homework():
    return contests("playing", closes_at__gt=timezone.now())


def members_here(world):
    return Member.objects.current().filter(player__in=world.present).order_by("pk")


def play_some(world, contest):
    return play(world, Sitting.objects.filter(table__contest=contest), 1)


@step(0.2)
def set_homework_with_no_group(world):
    if not (host := world.pick(world.logged_in())):
        return False
    host.get("/contests/new/").press(rounds=5, closes=in_days(world.pick((1, 3, 40))))
    admit(world, contest := Contest.objects.latest("pk"))
    return play_some(world, contest)


@step(0.25, after="add_from_a_list enter_by_a_card", kind=KINDS)
def set_work(world, kind):
    group, host = hosted(world, archived=False, members__in=members_here(world))
    if not group:
        return False
    date = {} if kind == "live" else {"closes": in_days(world.pick((1, 3, 40)))}
    if kind == "exercise":
        host.get(f"{group.url}work/new/strategy/").press(length=world.pick((2, 5)), **date)
    else:
        format = world.pick(("skill", "chips")) if kind == "live" else "skill"
        host.get(f"/contests/new/?group={group.token}").press(rounds=5, format=format, **date)
    assert not host.alert
    return True


@step(0.6, after="set_work({kind})", kind=KINDS)
def do_work(world, kind):
    """One press on the member's first page leads to it."""
    works = Work.objects.filter(group__members__in=members_here(world)).distinct().order_by("pk")
    if not (work := world.pick([one for one in works if one.kind == kind][-2:])):
        return False
    member = world.pick(members_here(world).filter(group=work.group))
    browser = world.pick(world.among([member.player_id])).get(world.pick(("/", member.group.url)))
    pressed = browser.press(f"button[aria-describedby=work-{work.pk}]")
    assert not browser.alert, "work that is on offer is refused"
    if kind == "exercise":
        return pressed and answer(browser)
    if work.contest.phase == "gathering" and entrants(work.contest) and world.chance(0.5):
        _, host = at_the_board(world, [work.contest])
        host and host.do("start")
    return play_some(world, work.contest) or pressed


@step(0.2, after="set_homework_with_no_group")
def move_a_date(world):
    contest, host = at_the_board(world, open_homework())
    if not host:
        return False
    host.get(f"{contest.url}date/").press(closes=in_days(2))
    assert not host.alert
    return True


@step(0.15, after="do_work(exercise)")
def move_an_exercises_date(world):
    work, host = _set_by_someone_here(world, contest=None)
    if not work:
        return False
    assert host.get(f"{work.group.url}work/{work.pk}/").press(closes=in_days(2))
    assert not host.alert and not work.attempts.filter(late=True)
    return True


@step(0.15, after="set_work(homework)")
def copy_work(world):
    work, host = _set_by_someone_here(world, group__archived=False)
    if not work:
        return False
    date = {"closes": in_days(3)} if work.due else {}
    host.get(copies.address(work, work.group)).press(**date)
    copy = Work.objects.latest("pk")
    assert copy != work and (copy.kind, copy.size) == (work.kind, work.size), host.alert
    return True


def _set_by_someone_here(world, *conditions, **where):
    works = Work.objects.filter(*conditions, group__hosts__in=world.present, **where)
    work = world.pick(works.distinct().order_by("pk"))
    return work, work and hosted(world, pk=work.group_id)[1]


@step(0.1, after="set_homework_with_no_group move_a_date")
def be_down_at_the_date(world):
    soon = [one for one in open_homework() if (one.closes_at - world.now).days < 3]
    if not (contest := world.pick(one for one in soon if entrants(one))):
        return False
    wait(world, chores=(), seconds=(contest.closes_at - world.now).total_seconds() + 60)
    tables = contest.tables.order_by("pk").values_list("state", flat=True)
    before = list(tables.all())
    for entrant in entrants(contest).exclude(sitting=None):
        for browser in world.among([entrant.career.player_id]):
            browser.get(entrant.sitting.table.url)
            browser.do("stand") or browser.do("deal")
    assert list(tables.all()) == before, "a move is played after the date"
    wait(world, seconds=1)
    assert contests("decided", pk=contest.pk, ended_at=contest.closes_at)
    return True


@step(0.07, after="do_work(homework)")
def delete_work(world):
    begun = Q(attempts__isnull=False) | Q(contest__entrants__isnull=False)
    work, host = _set_by_someone_here(world, begun)
    if not work:
        return False
    assert host.get(f"{work.group.url}work/{work.pk}/delete/").do("delete")
    pages = looking.of_a_contest(work.contest) if work.contest else []
    return looking.tour(world.pick(world.browsers), pages)
