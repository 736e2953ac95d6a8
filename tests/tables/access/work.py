"""The owner's group has an exercise, homework and a Chips contest, which the neighbour is in."""

from tests.support.dates import in_days
from tests.support.work import set_contest, set_exercise, start
from tests.tables.access.groups import HOSTS, INSIDERS, two_groups
from tests.tables.access.roles import FORBIDDEN

RUNNERS = HOSTS | {"neighbour": FORBIDDEN}
RULES = {
    "/contests/new/?group={group}": HOSTS,
    "/groups/{group}/work/new/": HOSTS,
    "/groups/{group}/work/new/strategy/": HOSTS,
    "/groups/{group}/work/{exercise}/": HOSTS,
    "/groups/{group}/work/{exercise}/start/": INSIDERS,
    "/groups/{group}/work/{exercise}/delete/": HOSTS,
    "/contests/{set}/?board": INSIDERS,
    "/contests/{set}/date/": RUNNERS,
    "/contests/{live}/": INSIDERS,
    "/contests/{live}/events/": INSIDERS,
    "/tables/{felt}/": INSIDERS,
    "/tables/{felt}/events/": INSIDERS,
    **{
        f"/contests/{{live}}/{part}": RUNNERS
        for part in ("people/", "deals/", "results.csv", "decisions.csv")
    },
}


def prepare(visitors, names):
    host, group = visitors["owner"], two_groups(visitors)
    exercise, live = set_exercise(host, group), set_contest(host, group, format="chips")
    start(visitors["neighbour"], live)
    for action in ("start", "end"):
        host.post(live.contest.url, {"action": action, "confirmed": 1})
    return {
        "group": group.token,
        "exercise": exercise.pk,
        "set": set_contest(host, group, closes=in_days(7)).contest.token,
        "live": live.contest.token,
        "felt": live.contest.tables.get().token,
    }
