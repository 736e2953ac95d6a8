"""Opening tables, sitting down and playing."""

import re

from django.db.models import F

from tables.models import Sitting, Table
from tests.tables.machine.browser import everything
from tests.tables.machine.steps import looking, step
from tests.tables.machine.steps.accounts import newcomer
from tests.tables.machine.steps.passing import wait

GAMES = (
    {"game": "casino", "decks": 1},
    {"game": "campus", "decks": 1},
    {"game": "house", "decks": 2, "split": "on", "surrender": "on"},
)
"""Few, since each costs a chart."""
PLAYS = ("stand", "stand", "stand", "hit", "hit", "double", "split", "split", "surrender")
FRIENDLY = {"table__seats__gt": 1, "table__contest": None}
HOSTING = FRIENDLY | {"table__seated__gt": 1, "table__host": F("career__player")}


def seated(world, **where):
    """The browser of someone with a seat, at their table, or else `None`."""
    sittings = Sitting.objects.filter(ended_at=None, **where).order_by("pk")
    seats = sittings.values_list("career__player", "table__token")
    pairs = [(one, token) for pk, token in seats for one in world.among([pk])]
    return (pair := world.pick(pairs)) and pair[0].get(f"/tables/{pair[1]}/")


def move(browser):
    """Bet or play the hand, if the page in `browser` asks for either."""
    world = browser.world
    offered = re.findall(r'<button name="action" value="(\w+)"(?![^>]* disabled)', browser.body)
    if not (action := world.pick(one for one in (*PLAYS, "deal") if one in offered)):
        return False
    url, fields = browser.offer(f"button[value={action}]")
    if action == "deal":
        most = re.search(r'data-most="(\d+)"', browser.body)
        fields["bet"] = most[1] if most and world.chance(0.3) else fields["bet"]
    browser.send(url, fields, htmx=world.chance(0.9))
    browser.moves.append((url, fields))
    return True


def play(world, sittings, turns):
    """Let those in `sittings` move in turn, for so many `turns`. Return how many moves."""
    moves = 0
    for _ in range(turns):
        seats = sittings.filter(ended_at=None).order_by("pk")
        for pk, token in seats.values_list("career__player", "table__token"):
            if browser := world.pick(world.among([pk])):
                browser.get(f"/tables/{token}/")
                for _ in range(4):
                    if not move(browser):
                        break
                    moves += 1
                world.pass_time(milliseconds=world.rng.randrange(900))
    return moves


@step(0.4, after="lose_a_browser")
def be_dealt_in(world):
    return (browser := newcomer(world)) and browser.get("/").press("button.primary")


@step(0.6)
def invite_friends(world):
    if not (browser := newcomer(world) or world.pick(world.logged_in())):
        return False
    name = {} if browser.person and browser.person.password else {"name": world.new_name()}
    return browser.get("/tables/friends/").press("button[value=casino]", **name)


@step(0.5, seats=(1, 3))
def open_a_table(world, seats):
    if not (browser := world.pick(world.logged_in())):
        return False
    company = {"seats": seats, "neighbours": world.pick((0, 0, 2))}
    browser.get("/tables/new/").press("button.primary", **world.pick(GAMES), **company)
    return move(browser)


@step(3, after="invite_friends")
def sit_down(world):
    """By the code or the address, as someone new or someone known."""
    tables = Table.objects.filter(seats__gt=1, contest=None, seated__gt=0).order_by("pk")
    if not (table := world.pick(list(tables)[-2:])):
        return False
    here = world.among(
        table.sittings.filter(ended_at=None).values_list("career__player", flat=True)
    )
    others = [one for one in world.logged_in() if one not in here]
    if not (browser := (world.chance(0.4) and newcomer(world)) or world.pick(others)):
        return False
    browser.get(f"/join/{table.code}/" if table.code else table.url)
    return join(browser)


def find_company(world):
    """See that some host has a friend at their table."""
    hosts = Sitting.objects.filter(ended_at=None, table__host__in=world.present, **HOSTING)
    if not hosts and invite_friends(world):
        sit_down(world)


def join(browser):
    """Press Join, giving a name if one is asked for and none is filled in."""
    offer = browser.offer("button[value=join]")
    unnamed = offer and offer[1].get("name") == [""]
    return browser.do("join", **{"name": browser.world.new_name()} if unnamed else {})


@step(1.5, after="open_a_table(1)", company=("alone", "friends"))
def play_some_hands(world, company):
    if company == "friends":
        find_company(world)
    where = FRIENDLY | {"table__seated__gt": 1} if company == "friends" else {"table__seats": 1}
    sittings = Sitting.objects.filter(ended_at=None, table__contest=None).filter(**where)
    sitting = world.pick(sittings.order_by("pk"))
    return sitting and play(world, sitting.table.sittings, world.pick((1, 2)))


@step(1, after="invite_friends")
def press_something_else(world):
    """Sit out, come back, take a bet back, react, or see to the door."""
    if not (browser := seated(world, **FRIENDLY)):
        return False
    others = "sit_out|back|take_back|deal_now|lock|unlock|list|unlist|new_code|wow"
    value = world.pick(re.findall(f'<button [^>]*value="({others})"', browser.body))
    return value and browser.press(f"button[value={value}]", htmx=True)


@step(0.4, after="invite_friends start(skill)", table=("friends", "contest"))
def leave(world, table):
    browser = seated(world, **FRIENDLY if table == "friends" else {"table__contest__isnull": False})
    return browser and browser.do("leave") and browser.do("leave")


@step(0.6)
def remove_from_a_table(world):
    find_company(world)
    host = seated(world, **HOSTING)
    while host and 'id="remove-' not in host.body and 'role="timer"' in host.body:
        wait(world, seconds=31)  # It is offered only between rounds.
        host.get()
    if not (host and host.do("remove") and (offer := host.offer("button[value=remove]"))):
        return False
    sitting = Sitting.objects.get(pk=offer[1]["target"][0])
    host.do("remove_and_lock" if world.chance(0.3) else "remove") or host.do("remove")
    assert Sitting.objects.get(pk=sitting.pk).ending == "removed", host.alert
    world.people[sitting.career.player_id].removed_from.add(sitting.table.token)
    for browser in world.among([sitting.career.player_id]):
        looking.tour(browser, looking.of_a_table(sitting.table))
    return True


@step(0.5, after="lose_a_browser invite_friends")
def change_a_name_at_a_table(world):
    browser = seated(world, **FRIENDLY, career__player__is_guest=True)
    return browser and browser.get(f"{browser.url}?rename").do("join", name=world.new_name())


@step(1, after="open_a_table(1)")
def send_an_old_move(world):
    """As Back and Reload do."""
    if not (browser := world.pick(one for one in world.browsers if one.moves)):
        return False
    url, fields = world.pick(browser.moves)
    if Table.objects.filter(token=url.split("/")[2], deadline__lte=world.now):
        return False  # Any move would apply the clock.
    before = everything()["Result"]
    token = {"csrfmiddlewaretoken": browser.client.cookies["csrftoken"].value}
    browser.send(url, fields | token)
    assert everything()["Result"] == before, "an old move was played again"
    return True
