"""Groups, for tests that are not about how people get into them."""

from tables.groups import services
from tables.joining import guests
from tables.models import Member
from tests.factories import PlayerFactory
from tests.support.pages import Visitor


def new_group(host=None, names=(), name="Period 3"):
    """A group of the player `host`, with a managed member for each of `names`."""
    group = services.open_group(name, host or PlayerFactory())
    for one in names:
        add_member(group, one)
    return group


def add_member(group, name, player=None):
    """Puts `player` on the roster as `name`, or else a new managed member."""
    player = player or guests.new_guest(name)
    return Member.objects.create(group=group, player=player, name=name, managed=player.is_guest)


def as_member(group, name):
    """A browser that is logged in as the member called `name`."""
    return Visitor(group.members.get(name=name).player)
