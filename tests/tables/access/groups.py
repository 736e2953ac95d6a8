"""The owner hosts a group with the neighbour in it. The watcher hosts another, with the guest."""

from tests.support.groups import add_member, new_group
from tests.tables.access.roles import OK, OWNER, PLAYERS

HOSTS = OWNER
INSIDERS = HOSTS | {"neighbour": OK}
RULES = {
    "/groups/new/": PLAYERS,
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
    return {"group": two_groups(visitors).token}
