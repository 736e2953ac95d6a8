"""Guests, passwords, browsers and deletion."""

import re

from django.db.models import Q

from tables.models import Entrant, Player
from tests.tables.machine.browser import Browser
from tests.tables.machine.steps import looking, step

CROWD = 6
"""With no more logged in, people keep meeting."""
BY_CARD = Q(login_card__isnull=False) | Q(memberships__managed=True)
"""Those who log in by a card, or can be given one. Their comings and goings are in groups.py."""


def newcomer(world):
    """A browser that has never been here, if there is room for one."""
    by_card = world.among(Player.objects.filter(BY_CARD).values_list("pk", flat=True))
    return Browser(world) if len(world.logged_in()) - len(by_card) < CROWD else None


def with_a_past(world, browsers):
    """One of `browsers` whose player has been in company, so that something is at stake."""
    known = Player.objects.filter(career__results__sitting__table__seats__gt=1)
    known |= Player.objects.filter(career__entries__contest__started_at__isnull=False)
    known = set(known.exclude(BY_CARD).values_list("pk", flat=True))
    return world.pick(one for one in browsers if one.person.pk in known)


def choose_password(browser):
    password = browser.world.new_password()
    browser.get("/accounts/signup/")
    browser.press(username=browser.world.new_name(), password1=password, password2=password)
    browser.person.password = password


@step(1.5)
def sign_up(world):
    if len(world.logged_in(guest=False)) < 2:
        choose_password(Browser(world))
        return True
    return False


@step(0.7, after="enter_late")
def add_a_password(world):
    if browser := with_a_past(world, world.logged_in(guest=True)):
        world.shut_out(browser.person, but=browser)
        choose_password(browser)
        looking.look_back_on(world, browser.person)
    return browser


@step(1, after="sign_up log_out(account)")
def log_in(world):
    """In a new browser, or in one that somebody else is using."""
    accounts = [one for one in world.people.values() if one.password and not one.deleted]
    if not (person := world.pick(one for one in accounts if len(world.among([one.pk])) < 2)):
        return False
    browser = newcomer(world) or world.pick(world.logged_in())
    browser.get("/accounts/login/")
    was = browser.person
    if was and not was.password and not Player.objects.filter(BY_CARD, pk=was.pk):
        world.shut_out(was)
    browser.person = person
    return browser.press(username=person.names[-1], password=person.password)


@step(0.4, after="sign_up")
def change_a_password(world):
    if not (browser := world.pick(world.logged_in(guest=False))):
        return False
    person, new, stolen = browser.person, world.new_password(), Browser(world, copy_of=browser)
    browser.get("/accounts/password_change/")
    world.shut_out(person, but=browser)
    browser.press(old_password=person.password, new_password1=new, new_password2=new)
    person.password = new
    return stolen.get("/")


@step(0.3, after="enter_late add_a_password", who=("guest", "account"))
def log_out(world, who):
    if not (browser := with_a_past(world, world.logged_in(guest=who == "guest"))):
        return False
    stolen = Browser(world, copy_of=browser)
    if who == "guest":
        browser.get("/accounts/logout/")
        world.shut_out(browser.person)
        browser.press()
    else:
        browser.person = None
        browser.post("/accounts/logout/")
    return stolen.get("/")


@step(0.2, after="enter_late")
def lose_a_browser(world):
    if browser := with_a_past(world, world.logged_in()):
        world.browsers.remove(browser)
    return browser


@step(1, after="enter_as_a_stranger")
def come_by_a_link_back(world):
    entries = Entrant.objects.filter(removed=False, career__player__is_guest=True)
    latest = entries.filter(contest__host__in=world.present).order_by("-pk")[:3]
    if not (entry := world.pick(latest)):
        return False
    host = world.pick(world.among([entry.contest.host_id]))
    host.get(f"{entry.contest.url}people/?back={entry.pk}")
    if not (link := re.search(r'/join/back/[^"]+', host.body)):
        return False
    person, browser = world.people[entry.career.player_id], Browser(world).get(link[0])
    old = world.among([person.pk])
    world.shut_out(person)
    browser.person = person
    assert browser.press()
    for one in old:
        assert one.get(link[0]).status == 404
    return True


@step(0.4, after="sign_up")
def choose_to_be_in_the_standings(world):
    if not (browser := world.pick(world.logged_in(guest=False))):
        return False
    shown = browser.person.in_standings = not browser.person.in_standings
    browser.get("/accounts/").press(in_standings=["on"] if shown else [])
    return world.pick(world.logged_in()).get("/standings/?by=chips")


@step(0.3)
def read_in_spanish(world):
    """The same rules hold for what a page may say, and the choice changes nobody else's."""
    if not (browser := world.pick(world.logged_in())):
        return False
    pages = [world.latest] if world.latest.count("/") == 3 else []
    assert browser.get("/language/").press("button[value=es]")
    looking.tour(browser, [*pages, *world.rng.sample(looking.OWN, 3), "/"])
    assert '<html lang="es"' in browser.body
    for other in [one for one in world.logged_in() if one.person is not browser.person][:1]:
        assert '<html lang="en"' in other.get("/").body
    return browser.get("/language/").press("button[value=en]")


@step(0.3, after="enter_late add_a_password", who=("guest", "account"))
def delete_oneself(world, who):
    if not (browser := with_a_past(world, world.logged_in(guest=who == "guest"))):
        return False
    person = browser.get("/accounts/delete/").person
    with looking.looking_back_on(world, person):
        world.expect_deletion(person)
        return browser.press(password=person.password)
