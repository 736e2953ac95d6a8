"""The neighbour has a mark in the owner's group, and so has someone else."""

from tests.support.marks import hold_for
from tests.tables.access.groups import HOSTS, INSIDERS, two_groups
from tests.tables.access.roles import LOGIN, POST_ONLY, rule

RULES = {
    "/groups/{group}/marks/": INSIDERS,
    "/groups/{group}/marks/?former": INSIDERS,
    "/groups/{group}/marks/{neighbours}/": INSIDERS,
    "/groups/{group}/marks/{anothers}/": HOSTS,
    "/groups/{group}/marks.csv": HOSTS,
    "/groups/{group}/chart/": HOSTS,
    "/groups/{group}/season/": INSIDERS,
    "/groups/{group}/rankings/": rule(POST_ONLY, stranger=LOGIN),
}


def prepare(visitors, names):
    group = two_groups(visitors)
    hold_for(group, {"Bob Marley": 1, "Cy Young": 2})
    keys = dict(group.members.values_list("name", "pk"))
    return {"group": group.token, "neighbours": keys["Bob Marley"], "anothers": keys["Cy Young"]}
