"""What happens to a group as a whole: its door, its hosts, its settings and its end."""

from tables.models import Departure, Group, Member
from tests.tables.machine.steps import looking, step
from tests.tables.machine.steps.groups import OF_MARKS, asked_about, hosted
from tests.tables.machine.steps.work import members_here


def _send(host, url, **fields):
    """Not by `press`, which takes any name in a form for that of whoever sends it."""
    assert not host.post(url, fields).alert


def _look_in(world, group, players):
    for browser in world.among(players)[:2]:
        looking.tour(browser, [group.url + page for page in ("", *OF_MARKS)])
    return True


@step(0.1, after="start_a_group")
def lock_a_group_for_a_while(world):
    group, host = hosted(world, archived=False)
    if not (group and host.get(f"{group.url}people/").do("new_code") and host.do("lock")):
        return False
    group.refresh_from_db()
    for stranger in [one for one in world.logged_in() if one.person is not host.person][:2]:
        assert not stranger.get(f"/join/{group.code}/").do("join"), "a locked group is open"
    return host.do("unlock")


@step(0.1, after="start_a_group")
def archive_a_group_for_a_while(world):
    group, host = hosted(world, archived=False)
    if not (group and host.get(f"{group.url}settings/").do("archive")):
        return False
    _look_in(world, group, group.roster.values_list("player", flat=True))
    return host.get(f"{group.url}settings/").do("restore")


@step(0.2, after="add_from_a_list enter_by_a_card")
def choose_who_sees_rankings(world):
    group, host = hosted(world, members__in=members_here(world))
    if not (group and host.get(f"{group.url}season/").press("form[action$='rankings/'] button")):
        return False
    return _look_in(world, group, group.roster.values_list("player", flat=True))


@step(0.15, after="sign_up sign_up start_a_group")
def hand_a_group_over(world):
    group, host = hosted(world)
    others = [one for one in world.logged_in(guest=False) if group and one.person != host.person]
    if not (heir := world.pick(others)):
        return False
    _send(host, f"{group.url}settings/", action="add_host", username=heir.person.names[-1])
    assert host.get(f"{group.url}settings/?ask=step_down").do("step_down")
    return _look_in(world, group, [host.person.pk, heir.person.pk])


@step(0.15, after="add_from_a_list")
def rename_a_member(world):
    member, host = asked_about(world, "cards", managed=True)
    if not member:
        return False
    person = world.people[member.player_id]
    with looking.looking_back_on(world, person):
        person.names.append(world.new_name())
        _send(host, f"{member.group.url}people/{member.pk}/", name=person.names[-1])
    return True


@step(0.1, after="join_a_group(account)")
def leave_a_group(world):
    if not (member := world.pick(members_here(world).filter(managed=False))):
        return False
    browser = world.pick(world.among([member.player_id]))
    assert browser.get(f"{member.group.url}you/?leave").do("leave")
    return _look_in(world, member.group, [member.player_id])


@step(0.1, after="take_a_member_out(remove)")
def lift_a_removal(world):
    removed = Member.objects.filter(departure=Departure.REMOVED, group__hosts__in=world.present)
    if not (member := world.pick(removed.distinct().order_by("pk"))):
        return False
    _, host = hosted(world, pk=member.group_id)
    asking = f"{member.group.url}people/change/?action=readmit&target={member.pk}"
    return host.get(asking).do("readmit") and _look_in(world, member.group, [member.player_id])


@step(0.03, after="do_work(homework)")
def delete_a_group(world):
    groups = Group.objects.filter(hosts__in=world.present, members__entries__isnull=False)
    if not (group := world.pick(groups.distinct().order_by("pk"))):
        return False
    _, host = hosted(world, pk=group.pk)
    members = list(group.roster.values_list("player", flat=True))
    assert host.get(f"{group.url}settings/?ask=delete").do("delete")
    for pk in members:
        world.people[pk].seen = world.now
    return _look_in(world, group, members)
