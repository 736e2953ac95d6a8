"""The TV, the end of an evening, and Same again."""

from tables.models import Sitting, Table
from tests.tables.machine.steps import looking, step
from tests.tables.machine.steps.tables import FRIENDLY, find_company, play, sit_down


@step(0.3)
def open_a_table_for_the_tv(world):
    if not (browser := world.pick(world.logged_in())):
        return False
    browser.get("/tables/new/").press("button.primary", decks=1, seats=3, screen="on")
    screen = browser.url
    sit_down(world)
    return screen.endswith("/tv/") and looking.tour(browser, [screen, f"{screen}events/"])


@step(0.4)
def finish_and_play_again(world):
    find_company(world)
    seats = Sitting.objects.filter(ended_at=None, **FRIENDLY).order_by("pk")
    if not (sitting := world.pick(seats.filter(career__player__in=world.present))):
        return False
    table = sitting.table
    play(world, table.sittings, 1)
    friends = world.among(seats.filter(table=table).values_list("career__player", flat=True))
    for browser in friends:
        browser.get(f"{table.url}?watch").do("leave") and browser.do("leave")
    pressed = []
    for browser in friends:
        looking.tour(browser, looking.of_a_table(table))
        if browser.get(f"{table.url}?watch").do("again"):
            pressed.append(browser.url)
    if not pressed:
        return False
    again = Table.objects.filter(first=table.first_id or table.pk).latest("pk")
    assert set(pressed) == {again.url}, "Same again led to more than one table"
    assert again.locked == Table.objects.get(pk=table.pk).locked, "Same again lost the lock"
    for person in world.people.values():
        if table.token in person.removed_from:
            person.removed_from.add(again.token)
    return True
