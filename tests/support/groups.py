"""Groups, for tests that are not about how people get into them."""

from urllib.parse import urlsplit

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


def confirm(visitor, action, **typed):
    """Press the button for `action` on a page whose form may name a field more than once."""
    form = visitor.page.select(f"button[name=action][value={action}]")[-1].find_parent("form")
    fields = {"action": action}
    for one in form.select("input[name]"):
        fields.setdefault(one["name"], []).append(one.get("value", ""))
    return visitor.post(form["action"], fields | typed)


def paste(host, group, names, **answers):
    """Add the list `names` through the pages, and return the cards that `host` is then shown."""
    host.post(f"{group.url}people/", {"action": "add", "names": names})
    return cards_on(confirm(host, "add", **answers))


def ask(host, group, action, *names):
    """Open the page that asks whether to do `action` to the members with `names`."""
    keys = group.members.filter(name__in=names).values_list("pk", flat=True)
    return host.get(f"{group.url}people/change/", data={"action": action, "target": list(keys)})


def do(host, group, action, *names, **typed):
    return confirm(ask(host, group, action, *names), action, **typed)


def cards_on(visitor):
    """The path of each card's link on the page, by its holder's name."""
    return {
        card.h2.text: urlsplit(card.select_one("[data-testid=login-card]")["href"]).path
        for card in visitor.page.select(".login-cards li")
    }


def enter(link, visitor=None):
    """Log in by the card with `link`, in a new browser unless one is given."""
    visitor = confirm((visitor or Visitor()).get(link), "enter")
    visitor.player = visitor.response.wsgi_request.user
    return visitor


def is_logged_in(visitor):
    return visitor.get("/accounts/").url == "/accounts/"
