"""The coach's settings, and drills."""

import re

from tables.models import Drill
from tests.tables.machine.steps import step
from tests.tables.machine.steps.tables import move, seated


def _settings(world):
    return {
        "coach": world.pick(("off", "after", "first", "first")),
        "yardstick": world.pick(("basic", "indices", "perfect")),
        "counting": world.pick(("off", "show", "quiz")),
        "bets": world.pick(([], ["on"])),
        "realistic": world.pick(([], ["on"])),
    }


@step(1.2, after="open_a_table(1)")
def change_settings_at_a_table(world):
    if not (browser := seated(world, table__contest=None)):
        return False
    browser.get(f"{browser.url}options/").press(**_settings(world))
    assert not browser.alert
    move(browser)
    return True


@step(0.4)
def change_the_usual_settings(world):
    browser = world.pick(world.logged_in())
    return browser and browser.get("/coach/options/").press(**_settings(world))


@step(0.3)
def take_the_first_hands(world):
    if not (browser := world.pick(world.logged_in())):
        return False
    opened = browser.get("/learn/").press("form[action$='first-hands/'] button")
    return opened and move(browser) and move(browser)


@step(
    0.4,
    after="play_some_hands(alone) do_some_chores",
    exercise=("strategy", "mistakes", "true-count", "bets"),
)
def start_a_drill(world, exercise):
    browser = world.pick(world.logged_in())
    if not (browser and browser.get(f"/learn/{exercise}/").press("button.primary")):
        return False
    return answer(browser)


@step(0.7, after="start_a_drill(strategy)")
def go_on_with_a_drill(world):
    drill = world.pick(Drill.objects.filter(player__in=world.present).order_by("pk"))
    browser = drill and world.pick(world.among([drill.player_id]))
    return browser and answer(browser.get(f"/learn/drills/{drill.pk}/"))


def answer(browser):
    """Give a few answers at random, and return whether any was asked for."""
    world, answered = browser.world, False
    for _ in range(3):
        browser.press("button[name=next]", htmx=True)
        world.pass_time(seconds=1)
        offered = re.findall(r'name="answer"\s+value="(\w+)"(?![^>]* disabled)', browser.body)
        if offered:
            answered |= browser.press(f'button[value="{world.pick(offered)}"]', htmx=True)
        elif 'id="answer"' in browser.body:
            answered |= browser.press(htmx=True, answer=world.rng.randint(-2, 2))
    return answered
