"""Times the pages of groups, tournaments and plans, in this process and on its database."""

from random import Random
from statistics import median
from typing import Any

from django.test import Client
from django.urls import reverse

from benchmarks import classes, populate
from benchmarks.measure import processor_seconds
from gameplay import Rules
from gameplay.counting import COUNTS
from tables.contests import services as contests
from tables.groups.work import copies
from tables.lab import runs, worker
from tables.models import Contest, Group, Player
from tables.models.groups import MAX_MEMBERS
from tables.models.work import MAX_WORK
from tables.plans.services import MAX_PLANS
from tests.factories import PlanFactory
from tests.support.activity import play_rounds
from tests.support.dates import in_days
from tests.support.groups import new_group
from tests.support.marks import open_for

SIZES = {"small": (30, 40, 1), "large": (MAX_MEMBERS, MAX_WORK, MAX_PLANS)}
"""Members, pieces of work and plans."""
REPEATS = 3


class Timer:
    """A host, and the processor seconds of each thing that they have asked for."""

    def __init__(self, name: str) -> None:
        self.host = Player.objects.create(username=name)
        self.times: dict[str, float] = {}
        self.browser = self.browser_of(self.host)

    def browser_of(self, player: Player) -> Client:
        browser = Client(headers={"host": "localhost", "accept-encoding": "gzip"})
        browser.force_login(player)
        browser.get("/")
        return browser

    def get(self, name: str, path: str, browser: Client | None = None) -> None:
        """Note the median cost of fetching all of `path`."""

        def fetch() -> None:
            response = (browser or self.browser).get(path)
            assert response.status_code == 200, (path, response.status_code)
            response.getvalue()

        self.times[name] = median(processor_seconds(fetch) for _ in range(REPEATS))

    def post(self, name: str, path: str, form: dict[str, Any], status: int = 302) -> None:
        """Note the cost of sending `form` to `path`, once."""

        def send() -> None:
            response = self.browser.post(path, form)
            assert response.status_code == status, (path, response.status_code)

        self.times[name] = processor_seconds(send)


def measure(sizes: list[str]) -> list[dict[str, float]]:
    """Return the costs at each of `sizes`. A first, unreported pass compiles the templates."""
    found = []
    for number, (members, pieces, plans) in enumerate([(8, 8, 1), *map(SIZES.get, sizes)]):
        timer = Timer(f"host{number}")
        game = populate.play(timer.host, Random(1))
        timer.get("History, for comparison", "/history/")
        group = class_list(timer, members)
        classes.fill(group, pieces, game)
        marks(timer, group)
        tournament(timer, group)
        lab(timer, plans)
        found.append(timer.times)
    return found[1:]


def class_list(timer: Timer, members: int) -> Group:
    group = new_group(timer.host)
    people = f"{group.url}people/"
    rows = (f"Pupil {n}\tExample\tpupil{n}@example.org" for n in range(members))
    form = {"action": "add", "names": "\n".join(["First name\tLast name\tEmail", *rows])}
    timer.post("Checking a class list", people, form, status=200)
    timer.post("Adding it", people, form | {"confirmed": 1})
    assert group.roster.count() == members
    timer.get("Its login cards", f"{people}cards/")
    timer.get("The list of people", people)
    everyone = list(group.roster.values_list("pk", flat=True))
    form = {"action": "cards", "confirmed": 1, "target": everyone}
    timer.post("Replacing every card", f"{people}change/", form)
    return group


def marks(timer: Timer, group: Group) -> None:
    member = group.roster.earliest("pk")
    pupil = timer.browser_of(member.player)
    timer.get("The group's page, for a host", group.url)
    timer.get("The group's page, for a member", group.url, pupil)
    timer.get("A member's lobby", "/", pupil)
    timer.get("The grid of marks", f"{group.url}marks/")
    timer.get("marks.csv", f"{group.url}marks.csv")
    timer.get("A member's marks", f"{group.url}marks/{member.pk}/")
    timer.get("The chart of misses", f"{group.url}chart/")
    timer.get("The season", f"{group.url}season/")
    timer.get("A member's data download", "/accounts/data.json", pupil)
    form = {"length": 100, "closes": in_days(7)}
    timer.post("Setting an exercise", f"{group.url}work/new/strategy/", form)
    timer.get("Copying it", copies.address(group.works.latest("pk"), group))
    timer.post("Renaming a member", f"{group.url}people/{member.pk}/", {"name": "Renamed"})


def tournament(timer: Timer, group: Group) -> None:
    contest = open_for(group, format="chips", turn_seconds=3600)
    players = [member.player for member in group.roster]
    for player in players:
        contests.enter(contest.token, player)
    timer.post("Starting a tournament", contest.url, {"action": "start"})
    for table in contest.tables.all():
        play_rounds(table, 1, max)
    entrant = timer.browser_of(players[0])
    timer.get("Its board, for the host", contest.url)
    timer.get("Its board, for an entrant", f"{contest.url}?board", entrant)
    timer.get("An entrant's table", table_of(contest, players[0]), entrant)
    timer.get("That table on the TV", f"{table_of(contest, players[0])}tv/")
    timer.post("Ending and ranking it", contest.url, {"action": "end", "confirmed": 1})
    timer.get("Its result", contest.url)
    timer.post("Calling the final", contest.url, {"action": "final", "top": "tables"})
    timer.get("The final's board", Contest.objects.get(pk=contest.pk).final.url)


def table_of(contest: Contest, player: Player) -> str:
    return contest.tables.get(sittings__career__player=player).url


def lab(timer: Timer, plans: int) -> None:
    counts = list(COUNTS)
    for number in range(plans):
        plan = PlanFactory(
            player=timer.host,
            name=f"Plan {number}",
            rules=Rules.named("house", decks=6 - number % 2, split=True, cut_card=75),
            count=counts[number // 2],
            indices="top 18",
            ramp="+1:2 +2:4 +3:8",
        )
    usual = {"game": "house", "decks": 6, "split": "on", "cut_card": 75}
    extreme = {"unit": 2, "max_bet": 1000, "bankroll": 200_000, "hours": 100_000, "pace": 9999}
    answer = reverse("lab", query=usual | (extreme if plans > 1 else {}))
    for path in ("/lab/plans/", answer):
        timer.browser.get(path)
    while (run := runs.next_run()) and not run.batches:
        runs.record(run, *worker.take_further(run.setup, 0, "", 5))
    timer.get("Plans side by side", "/lab/plans/")
    timer.get("A plan's page", f"/lab/plans/{plan.pk}/")
    assert b"verdict" in timer.browser.get(answer, headers={"accept-encoding": ""}).content
    timer.get("The lab's answer, with ramps and a trip", answer)
