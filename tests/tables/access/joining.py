from urllib.parse import urlsplit

from tables.joining.returning import link_back
from tables.models import Table
from tests.tables.access.roles import ABSENT, ANYONE, rule

RULES = {
    "/join/": ANYONE,
    "/join/{code}/": ANYONE,
    "/join/{code}/qr.svg": ANYONE,
    "{link_back}": ANYONE,
    "/join/back/1/made-up/": rule(ABSENT),
}


def prepare(visitors, names):
    code = Table.objects.get(token=names["shared"]).code
    link = link_back(None, visitors["guest"].player)
    return {"code": code, "link_back": urlsplit(link).path}
