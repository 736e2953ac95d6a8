from urllib.parse import urlsplit

from tables.joining.returning import link_back
from tables.models import Table
from tests.tables.access.roles import ABSENT, ANYONE, PLAYERS, rule

RULES = {
    "/join/": ANYONE,
    "/join/{code}/": PLAYERS,
    "/join/{code}/qr.svg": ANYONE,
    "{link_back}": ANYONE,
    "/join/back/1/made-up/": rule(ABSENT),
}


def prepare(visitors, names):
    Table.objects.filter(token=names["shared"]).update(code="CDFH3467")
    link = link_back(None, visitors["guest"].player)
    return {"code": "CDFH3467", "link_back": urlsplit(link).path}
