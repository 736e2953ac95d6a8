"""Saving plans, and playing under them."""

from urllib.parse import urlencode

from tables.models import Plan
from tests.tables.machine.steps import step
from tests.tables.machine.steps.tables import GAMES, move, seated

RAMPS = ("", "-9:3 +2:4", "<+1:0 +1:2")
INDICES = ({}, {"indices": "list", "index_list": "16 v T: -5\n12 v 4: +5\n13 v 2: +5"})
"""A list, since working indices out would cost more than all the other steps."""


def _settings(world, ramps=RAMPS):
    method = {"count": world.pick(("hi-lo", "ko")), "ramp": world.pick(ramps)}
    money = {"unit": world.pick((5, 10)), "bankroll": 3000, "others": world.pick((0, 1))}
    return urlencode(GAMES[0] | method | money | world.pick(INDICES))


def _save(browser, ramps=RAMPS):
    world = browser.world
    browser.get(f"/lab/plans/save/?{_settings(world, ramps)}")
    # Not by `press`, which takes any field called `name` for the player's.
    url, fields = browser.offer("button.primary")
    fields |= {"name": world.pick(("Slow", "Bold")), "current": "on"}
    world.sent.append((browser.person.pk, url))
    browser.post(browser.response.wsgi_request.get_full_path(), fields)
    assert not browser.alert
    return True


def _play_a_round(browser):
    move(browser)
    while 'class="deciding"' in browser.body and move(browser):
        pass


@step(0.5)
def save_a_plan(world):
    browser = world.pick(world.logged_in())
    return browser and _save(browser)


@step(0.8, after="open_a_table(1)", when=("in mid-hand", "after the round"))
def change_the_plan_at_a_table(world, when):
    """With a coach who speaks of bets, and under a ramp that the usual bet does not follow."""
    if not (browser := seated(world, table__seats=1, table__contest=None, table__lesson="")):
        return False
    table = browser.url
    _save(browser, RAMPS[1:])
    told = {"coach": "after", "counting": "off", "bets": "on", "yardstick": "indices"}
    browser.get(f"{table}options/").press(**told)
    _play_a_round(browser)
    (move if when == "in mid-hand" else _play_a_round)(browser)
    _save(browser)
    if when == "in mid-hand" and 'class="deciding"' in browser.get(table).body:
        _play_a_round(browser)
    return True


@step(0.3, after="save_a_plan", action=("choose", "delete"))
def see_to_a_plan(world, action):
    plan = world.pick(Plan.objects.filter(player__in=world.present).order_by("pk"))
    if not (browser := plan and world.pick(world.among([plan.player_id]))):
        return False
    if action == "delete":
        browser.get(f"/lab/plans/{plan.pk}/delete/").press()
        assert not Plan.objects.filter(pk=plan.pk)
    else:
        browser.send(f"/lab/plans/{plan.pk}/", {"action": "current"} | _token(browser))
        assert Plan.objects.get(pk=plan.pk).current
    return True


def _token(browser):
    return {"csrfmiddlewaretoken": browser.client.cookies["csrftoken"].value}


@step(0.5)
def practise_a_plan(world):
    if not (browser := world.pick(world.logged_in())):
        return False
    browser.get(f"/learn/practice/?{_settings(world, RAMPS[2:])}").press("button.primary")
    watched = browser.do("sit_out", htmx=True)
    _play_a_round(browser)
    return watched


@step(0.3)
def take_a_full_table(world):
    if not (browser := world.pick(world.logged_in())):
        return False
    browser.get(f"/learn/table/?{urlencode(GAMES[0])}").press("button.primary", graded="plays")
    return move(browser)
