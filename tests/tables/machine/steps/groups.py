"""Groups: their hosts, their members and the members' cards."""

from tables.models import Group, LoginCard, Member
from tests.support.groups import cards_on
from tests.tables.machine.browser import Browser
from tests.tables.machine.steps import accounts, looking, step
from tests.tables.machine.world import Person

MOST_GROUPS, MOST_MEMBERS = 4, 3
PAGES = ("", "people/", "people/cards/", "settings/", "you/")
OF_MARKS = ("marks/", "marks.csv", "chart/", "season/")


def hosted(world, **where):
    """A group with a host who is logged in, and that host's browser."""
    groups = Group.objects.filter(hosts__in=world.present, **where).distinct()
    if not groups.exists():
        start_a_group(world)
    group = world.pick(groups.order_by("pk"))
    return group, group and world.pick(world.among(group.hosts.values_list("pk", flat=True)))


def asked_about(world, action, **where):
    """A member, and a host who is being asked whether to do `action` to them."""
    members = Member.objects.current().filter(group__hosts__in=world.present, **where)
    if not members.exists():
        add_from_a_list(world)
    if not (member := world.pick(members.distinct().order_by("pk"))):
        return None, None
    _, host = hosted(world, pk=member.group_id)
    return member, host.get(f"{member.group.url}people/change/?action={action}&target={member.pk}")


def hand_out(world, host):
    for name, link in cards_on(host).items():
        [person] = [one for one in world.people.values() if name in one.names]
        person.card = link


def log_in(browser, person):
    browser.get(person.card).person = person
    assert browser.do("enter")
    return browser


@step(0.2, after="sign_up")
def start_a_group(world):
    host = world.pick(world.logged_in(guest=False))
    if not host or Group.objects.filter(hosts__in=world.present).count() >= MOST_GROUPS:
        return False
    return host.post("/groups/new/", {"name": "Club"})


@step(0.3, after="start_a_group")
def add_from_a_list(world):
    group, host = hosted(world, archived=False)
    if not group or group.roster.filter(managed=True).count() >= MOST_MEMBERS:
        return False
    names = [world.new_name(), world.new_name()]
    host.listed = set(names)
    host.get(f"{group.url}people/").do("add", names="\n".join(["Name", *names]))
    assert host.do("add")
    for member in group.roster.filter(name__in=names):
        world.people[member.player_id] = Person(member.player_id, world.now, [member.name])
    host.listed = set()
    assert list(cards_on(host)) == sorted(names)
    hand_out(world, host)
    return True


@step(0.5, after="add_from_a_list")
def enter_by_a_card(world):
    """In a new browser, or on a computer that another member has left logged in."""
    holders = LoginCard.objects.order_by("pk").values_list("player", flat=True)
    taught = Member.objects.current().filter(group__hosts__in=world.present).values("player")
    if not (
        person := world.pick(
            world.people[pk] for pk in holders.filter(player__in=taught) or holders
        )
    ):
        return False
    browser = world.pick(world.among(holders)) if len(world.among(holders)) > 1 else Browser(world)
    return log_in(browser, person)


@step(0.2, after="start_a_group", who=("account", "stranger"))
def join_a_group(world, who):
    group, _ = hosted(world, archived=False, locked=False)
    if not group or group.roster.count() > 2 * MOST_MEMBERS:
        return False
    if who == "account":
        browser = world.pick(world.logged_in(guest=False))
        return browser.get(f"/join/{group.code}/").do("join")
    if Member.objects.filter(managed=True, player__in=world.present, player__login_card=None):
        return False
    return Browser(world).get(f"/join/{group.code}/").do("join", name=world.new_name())


@step(0.3, after="add_from_a_list")
def replace_a_card(world):
    member, host = asked_about(world, "cards", managed=True)
    if not member:
        return False
    person = world.people[member.player_id]
    old, friends = person.card, world.among([person.pk])
    world.shut_out(person)
    assert host.do("cards")
    hand_out(world, host)
    assert person.card != old
    for friend in friends:
        assert not friend.get(old or "/").do("enter")
    return True


@step(0.15, after="add_from_a_list")
def release_a_member(world):
    """They log in and make the account their own, which ends their card."""
    member, host = asked_about(world, "release", managed=True, player__login_card__isnull=False)
    if not (member and host.do("release")):
        return False
    browser = log_in(Browser(world), world.people[member.player_id])
    world.shut_out(browser.person, but=browser)
    accounts.choose_password(browser)
    assert not browser.get(browser.person.card).do("enter")
    world.browsers.remove(browser)  # To leave room for newcomers.
    return True


@step(0.1, after="add_from_a_list", action=("remove", "move"))
def take_a_member_out(world, action):
    member, host = asked_about(world, action)
    if not member:
        return False
    others = Group.objects.filter(hosts=host.person.pk).exclude(pk=member.group_id)
    to = others.order_by("pk").first()
    if action == "move" and not to:
        host.post("/groups/new/", {"name": "Next term"})
        return False
    assert host.do(action, to=to.pk if to else "")
    for browser in world.among([member.player_id]):
        looking.tour(browser, [member.group.url])
    return True


@step(0.1, after="add_from_a_list")
def delete_a_member(world):
    member, host = asked_about(world, "delete", managed=True)
    if not member or member.player.memberships.current().count() > 1:
        return False
    if member.player.memberships.exclude(group__hosts=host.person.pk):
        return False
    person = world.people[member.player_id]
    with looking.looking_back_on(world, person):
        world.expect_deletion(person)
        return host.do("delete")


@step(0.5, after="start_a_group")
def look_round_a_group(world):
    group = world.pick(Group.objects.order_by("pk"))
    if not group:
        return False
    latest = [f"marks/{member.pk}/" for member in group.members.order_by("-pk")[:1]]
    pages = [group.url + one for one in (*PAGES, *OF_MARKS, *latest)]
    return looking.tour(world.pick(world.browsers), pages)
