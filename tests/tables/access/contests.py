"""The owner hosts two contests, which the neighbour has entered. One is over."""

from tests.support.dates import in_days
from tests.tables.access.roles import ANYONE, FORBIDDEN, LOGIN, OK, PLAYERS, rule

HOST = rule(FORBIDDEN, stranger=LOGIN, owner=OK, staff=OK)
TOO_EARLY = HOST | {"owner": 409, "staff": 409}
RULES = {
    "/contests/": PLAYERS,
    "/contests/new/": PLAYERS,
    "/contests/{contest}/": ANYONE,
    "/contests/{contest}/events/": PLAYERS,
    "/contests/{homework}/date/": HOST,
    "/contests/{contest}/people/": HOST,
    "/contests/{contest}/people/remove/?after=0": HOST,
    **{f"/contests/{{contest}}/{part}": TOO_EARLY for part in ("deals/", "decisions.csv")},
    **{f"/contests/{{over}}/{part}": HOST for part in ("deals/", "results.csv", "decisions.csv")},
}


def prepare(visitors, names):
    host, tokens = visitors["owner"], {}
    for name in ("contest", "over"):
        url = host.post("/contests/new/").url
        visitors["neighbour"].post(url, {"action": "join"})
        tokens[name] = url.split("/")[2]
    host.post(url, {"action": "start"})
    host.post(url, {"action": "end", "confirmed": 1})
    homework = host.post("/contests/new/", {"closes": in_days(7)}).url
    return tokens | {"homework": homework.split("/")[2]}
