"""The states of a group and its people."""

from tables.groups import services
from tests.support.groups import add_member, as_member, do, enter, new_group, paste
from tests.support.guests import new_guest
from tests.support.pages import Visitor
from tests.tables.sweep.stage import account, state


@state("open", "locked", "archived", "deleted")
def group_people(stage, variant):
    host, pupil, tied = account(), account(), new_guest("Tia")
    group = new_group(host.player, ["No Card"])
    links = paste(host, group, "Al\nBo\nCy")
    group.hosts.add(account().player)
    new_group(host.player, name="Next term")
    add_member(group, "Pat", pupil.player)
    do(host, group, "release", "Bo")
    do(host, group, "remove", "Cy")
    tied.post("/contests/new/")
    members = {"managed": enter(links["Al"]), "released": enter(links["Bo"]), "account": pupil}
    members |= {"removed": enter(links["Cy"]), "cardless": as_member(group, "No Card")}
    pages = [f"{group.url}people/{one.pk}/" for one in group.members.filter(name__in=("Al", "Cy"))]
    if variant == "deleted":
        services.delete_group(group)
    elif variant != "open":
        services.change(group, **{variant: True})
    invitation = "/join/" if variant == "deleted" else f"/join/{group.code}/"
    stage.cast("host", host, f"{group.url}people/", *pages, "/groups/", "/accounts/delete/")
    stage.cast("host at a closed site", host, f"{group.url}people/", signup="closed", depth=1)
    for name, member in members.items():
        addresses = group.url, invitation, "/groups/", "/accounts/", "/accounts/logout/"
        stage.cast(f"{name} member", member, *addresses, depth=1)
    stage.cast("guest with other ties", tied, invitation, depth=1)
    stage.cast("holder of a void card", Visitor(), links["Bo"], links["Cy"], depth=1)
    stage.cast_outsiders(invitation, links["Al"])
