"""Groups, their members and their cards."""

from collections.abc import Iterator

from django.db.models import Q

from tables.hosting.audit.tables import CODE, TOKEN
from tables.models import Group, LoginCard, Member, name_key


def faults() -> Iterator[str]:
    """Yield each mismatch in any group."""
    for key, token, code in Group.objects.values_list("pk", "token", "code"):
        if not (TOKEN.fullmatch(token) and CODE.fullmatch(code)):
            yield f"Group {key}: its address or its join code is not one that the site gives out."
    managed = Member.objects.filter(managed=True)
    for wrong, complaint in (
        (Group.objects.filter(hosts=None), "it has no host"),
        (Group.objects.filter(hosts__is_guest=True), "a guest is its host"),
        (Member.objects.current().filter(player=None), "they are in a group, but have no player"),
        (managed.filter(player__is_guest=False), "they are managed, but have a password"),
        (managed.filter(~Q(departure="")), "they are managed, but have left the group"),
        (LoginCard.objects.filter(player__is_guest=False), "its holder has a password"),
        (LoginCard.objects.exclude(digest__regex="^[0-9a-f]{64}$"), "it has no digest"),
    ):
        for key in wrong.values_list("pk", flat=True):
            yield f"{wrong.model.__name__} {key}: {complaint}."
    names = set()
    for key, group, name in Member.objects.current().values_list("pk", "group", "name").iterator():
        if (place := (group, name_key(name))) in names:
            yield f"Member {key}: another in their group has the same name."
        names.add(place)
