"""Contests, from gathering to the rematch."""

from tables.models import Contest, Entrant, Sitting
from tests.tables.machine.browser import Browser
from tests.tables.machine.steps import looking, step
from tests.tables.machine.steps.accounts import newcomer
from tests.tables.machine.steps.passing import wait
from tests.tables.machine.steps.tables import GAMES, join, play

FORMATS = ("skill", "chips")
AT_ONCE = 2


def contests(*phases, **where):
    return [one for one in Contest.objects.filter(**where).order_by("pk") if one.phase in phases]


def entrants(contest):
    return contest.entrants.filter(removed=False).order_by("pk")


def at_the_board(world, contests):
    """One of `contests` and the browser of whoever runs it, on its board. Else two of `None`."""
    for contest in world.rng.sample(contests, len(contests)):
        heirs = entrants(contest).exclude(career__player=None).values_list("career__player")
        runs = [contest.host_id] if contest.host_id else heirs.first() or ()
        if contest.group:
            runs = contest.group.hosts.values_list("pk", flat=True)
        elif contest.homework:
            runs = [contest.host_id]
        if host := world.pick(world.among(runs)):
            return contest, host.get(f"{contest.url}?board")
    return None, None


@step(0.6, after="cancel", format=FORMATS)
def open_a_contest(world, format):
    host = world.pick(world.logged_in())
    if not host or len(contests("gathering", format=format, host__in=world.present)) >= AT_ONCE:
        return False
    more = {"minutes": world.pick(("", 10, 10)), "race": world.pick(([], ["on"]))}
    host.get("/contests/new/").press(format=format, rounds=5, **world.pick(GAMES), **more)
    contest = Contest.objects.latest("pk")
    for _ in range(3):
        admit(world, contest)
    return True


def gathering(world, format=None):
    """The contests that have a few people waiting, of which one is opened now if there is none."""

    def found():
        hosted = contests(
            "gathering", host__in=world.present, **{"format": format} if format else {}
        )
        return [one for one in hosted if entrants(one).count() > 1]

    if not found():
        open_a_contest(world, format or world.pick(FORMATS))
    return found()


def under_way(world, format):
    """A contest that is being played, started now if there is none."""
    live = {"format": format, "closes_at": None, "group": None}
    if not contests("playing", **live):
        start(world, format)
    return world.pick(contests("playing", **live))


@step(1.5, after="open_a_contest(skill)")
def enter(world):
    return (contest := world.pick(contests("gathering", group=None))) and admit(world, contest)


@step(0.7, after="end(skill)")
def enter_late(world):
    return (contest := under_way(world, "skill")) and admit(world, contest)


@step(0.1, after="cancel")
def enter_as_a_stranger(world):
    """However large the crowd. Only a guest with no other ties can be given a link back."""
    roomy = [one for one in gathering(world) if not one.locked and entrants(one).count() < 5]
    return (contest := world.pick(roomy)) and join(Browser(world).get(f"/join/{contest.code}/"))


def admit(world, contest):
    browser = (world.chance(0.6) and newcomer(world)) or world.pick(world.logged_in())
    if not browser or entrants(contest).count() >= 5:  # More could be seated at random.
        return False
    browser.get(f"/join/{contest.code}/")
    if f"{contest.url}?rename" in browser.body:
        browser.get(f"{contest.url}?rename")
    return join(browser)


def _waiting(world, **where):
    entries = Entrant.objects.filter(contest__in=gathering(world), removed=False, **where)
    entry = world.pick(entries.order_by("pk"))
    browser = entry and world.pick(world.among([entry.career.player_id]))
    return browser and browser.get(entry.contest.url)


@step(0.5, after="lose_a_browser cancel open_a_contest(skill)")
def correct_a_name(world):
    browser = _waiting(world, career__player__is_guest=True)
    return browser and browser.get(f"{browser.url}?rename").do("join", name=world.new_name())


@step(0.4, after="open_a_contest(skill)")
def withdraw(world):
    return (browser := _waiting(world)) and browser.do("withdraw")


@step(0.5, after="open_a_contest(skill)")
def see_to_the_door(world):
    _, host = at_the_board(world, contests("gathering", "playing"))
    return host and (host.do("unlock") or host.do(world.pick(("lock", "new_code"))))


@step(0.5, format=FORMATS)
def start(world, format):
    orphans = [one for one in contests("gathering", format=format, host=None) if entrants(one)]
    contest, host = at_the_board(world, orphans + gathering(world, format))
    return host and host.do("start") and play(world, _sittings(contest), 1)


@step(1.5, after="start({format})", format=FORMATS)
def play_in_a_contest(world, format):
    contest = under_way(world, format)
    return contest and play(world, _sittings(contest), 1)


@step(0.2, after="start({format})", format=FORMATS)
def play_to_the_end(world, format):
    """With no help from the host. The clock plays for whoever has lost their browser."""
    contest = under_way(world, format)
    for _ in range(20 if contest else 0):
        wait(world, seconds=1 if play(world, _sittings(contest), 1) else 21)
        if contests("decided", pk=contest.pk):
            return True
    return False


def _sittings(contest):
    return Sitting.objects.filter(table__contest=contest)


@step(0.7, after="start({format})", format=FORMATS)
def end(world, format):
    if (contest := under_way(world, format)) and not _sittings(contest).filter(rounds__gt=0):
        play(world, _sittings(contest), 2)
    played = contests("playing", format=format, tables__sittings__rounds__gt=0)
    _, host = at_the_board(world, played)
    return host and host.do("end") and host.do("end")


@step(0.15, after="withdraw")
def cancel(world):
    _, host = at_the_board(world, contests("gathering"))
    return host and host.do("end") and host.do("end")


@step(0.5, after="start(skill) end(skill) start(chips)", phase=("gathering", "playing", "decided"))
def remove_an_entrant(world, phase):
    crowded = [one for one in contests(phase) if entrants(one).count() > 1]
    if phase == "gathering":
        crowded = gathering(world)
    contest, host = at_the_board(world, crowded)
    if not host:
        return False
    entrant = world.pick(entrants(contest))
    person = world.entrants[entrant.pk]
    host.get(f"{contest.url}people/remove/?target={entrant.pk}")
    with looking.looking_back_on(world, person, contest):
        person.removed_from.add(contest.token)
        assert host.do("remove", lock=["on"] if world.chance(0.2) else [])
    for browser in world.among([person.pk]):
        looking.tour(browser, looking.of_a_contest(contest))
    return True


@step(1, after="start(skill) end(skill)")
def call_a_rematch(world):
    contest, host = at_the_board(world, contests("decided", rematch=None))
    if not (host and host.do("rematch")):
        return False
    contest.refresh_from_db()
    for person in world.people.values():
        if contest.token in person.removed_from:
            person.removed_from.add(contest.rematch.token)
    for browser in world.among(contest.entrants.values_list("career__player", flat=True)):
        if world.chance(0.7):
            browser.get(f"{contest.url}?board").press("button#accept")
    return True
