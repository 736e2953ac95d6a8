"""The owner hosts a group with the neighbour in it. The watcher hosts another, with the guest."""

from tests.support.groups import add_member, new_group
from tests.tables.access.roles import ABSENT, ANYONE, LOGIN, OK, OWNER, PLAYERS, rule

HOSTS = OWNER
INSIDERS = HOSTS | {"neighbour": OK}
RULES = {
    "/groups/": PLAYERS,
    "/groups/new/": PLAYERS,
    "/groups/{group}/people/": HOSTS,
    "/groups/{group}/people/{member}/": HOSTS,
    "/groups/{group}/people/{outsider}/": rule(ABSENT, stranger=LOGIN),
    "/groups/{group}/people/change/?action=remove&target={member}": HOSTS,
    "/groups/{group}/people/cards/": HOSTS,
    "/groups/{group}/people/delete/": HOSTS,
    "/groups/{group}/settings/": HOSTS,
    "/groups/{group}/you/": INSIDERS | {"owner": ABSENT},
    "/groups/{group}/join/{group_code}/": ANYONE,
    "/groups/{group}/join/CCCCCCCC/": rule(ABSENT),
    "/groups/{group}/": INSIDERS,
}


def two_groups(visitors):
    """Returns the owner's group, which is made only once."""
    if found := visitors["owner"].player.hosted_groups.first():
        return found
    group = new_group(visitors["owner"].player, ["Cy Young"])
    add_member(group, "Bob Marley", visitors["neighbour"].player)
    add_member(new_group(visitors["watcher"].player), "Gus", visitors["guest"].player)
    return group


def prepare(visitors, names):
    group = two_groups(visitors)
    return {
        "group": group.token,
        "group_code": group.code,
        "member": group.roster.first().pk,
        "outsider": visitors["guest"].player.memberships.get().pk,
    }
