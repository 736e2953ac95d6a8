"""Looking at pages, whether or not they are one's own. `sight.py` judges what comes back."""

from contextlib import contextmanager

from tables.models import Contest, Drill, Result, Sitting, Table
from tests.tables.machine import sight
from tests.tables.machine.steps import step

OWN = (
    "/", "/history/", "/history/rounds.csv", "/statistics/", "/coach/", "/standings/",
    "/standings/?by=chips", "/standings/?by=chips&when=week", "/contests/", "/accounts/data.json",
    "/learn/", "/learn/progress/",
)  # fmt: skip


def of_a_table(table):
    return [f"{table.url}{page}" for page in ("?watch", "events/", "options/", "tv/events/")]


def of_a_contest(contest):
    pages = ("?board", "events/", "people/", *sight.REPORTS)
    tables = [f"{table.url}events/" for table in contest.tables.order_by("pk")[:2]]
    return [f"{contest.url}{page}" for page in pages] + tables


def of_a_sitting(sitting):
    pages = ("/coach/", "/history/", "/history/rounds.csv", "/statistics/")
    last = sitting.results.order_by("pk").last()
    return [f"{page}?sitting={sitting.pk}" for page in pages] + ([replay(last)] if last else [])


def replay(result):
    place = Result.objects.filter(career=result.career_id, pk__lte=result.pk).count()
    return f"/history/{result.serial or place}/?step=99"


def tour(browser, urls):
    for url in urls:
        sight.look_twice(browser, url)
    return True


def glance(world):
    """After each step, somebody looks at where it happened."""
    url = world.latest
    if browser := world.pick(world.logged_in() if world.chance(0.9) else world.browsers):
        if sight.TOKEN.search(url) and url.count("/") == 3:
            tour(browser, [url + world.pick(("?board&watch", "events/"))])
        else:
            tour(browser, [world.pick(OWN)])


@contextmanager
def looking_back_on(world, person, contest=None):
    """After a block that changes `person`, let those who knew them look where their name was."""
    where = {"table__contest": contest} if contest else {}
    sittings = Sitting.objects.filter(career__player=person.pk, **where)
    shared = Result.objects.filter(round__results__sitting__in=sittings).order_by("pk")
    visits = [
        (one.career.player_id, [replay(one), f"{one.sitting.table.url}?watch"])
        for one in list(shared.exclude(career__player=person.pk))[-2:]
    ]
    entered = Contest.objects.filter(entrants__career__player=person.pk).order_by("pk")
    for one in [contest] if contest else list(entered)[-2:]:
        visits.append((one.host_id, [f"{one.url}?board", f"{one.url}results.csv"]))
    yield
    for player, urls in visits:
        for browser in world.among([player])[:1]:
            tour(browser, urls)


def look_back_on(world, person):
    with looking_back_on(world, person):
        pass


@step(0.7)
def look_at_ones_own_pages(world):
    browser = world.pick(world.logged_in())
    return browser and tour(browser, world.rng.sample(OWN, 4))


@step(0.8, after="start(skill)", game=("sealed", "any"))
def look_back_on_a_game(world, game):
    results = Result.objects.filter(**sight.SEALED if game == "sealed" else {})
    result = world.pick(results.order_by("pk"))
    browser = result and world.pick(world.among([result.career.player_id]))
    everything = ["/accounts/data.json", "/history/", "/coach/"] if game == "sealed" else []
    return browser and tour(browser, of_a_sitting(result.sitting) + everything)


@step(0.6, after="start(skill) end(skill) start(chips)", phase=("playing", "decided"))
def look_round_a_contest(world, phase):
    contest = world.pick(one for one in Contest.objects.order_by("pk") if one.phase == phase)
    if not contest:
        return False
    hosts = world.among([contest.host_id]) if world.chance(0.5) else []
    return tour(world.pick(hosts or world.browsers), of_a_contest(contest))


@step(0.5, after="open_a_table(1) start_a_drill(strategy)", at=("table", "game", "drill"))
def pry(world, at):
    """Try the addresses of something that is another's."""
    if not (browser := world.pick(world.logged_in())):
        return False
    me = browser.person.pk
    model, others, pages = {
        "table": (Table, {"host": me}, of_a_table),
        "game": (Sitting, {"career__player": me}, lambda one: of_a_sitting(one)[:4]),
        "drill": (Drill, {"player": me}, lambda one: [f"/learn/drills/{one.pk}/"]),
    }[at]
    found = model.objects.exclude(**others).filter(**{"seats": 1} if at == "table" else {})
    return (theirs := world.pick(found.order_by("pk"))) and tour(browser, pages(theirs))
