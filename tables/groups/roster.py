"""Members coming, going and changing. Each of these is safe to do twice."""

from collections.abc import Collection, Sequence

from django.db.models import Max
from django.utils import timezone

from tables.common.language import plural, say
from tables.common.limits import GUESTS
from tables.common.refusals import Refused
from tables.contests import in_groups
from tables.groups.admission import NoPlace, room_in, why_no_list, why_no_place
from tables.groups.services import locked
from tables.groups.work import leaving
from tables.joining import cards, guests
from tables.models import Departure, Group, LoginCard, Member, Player, name_key
from tables.models.groups import MAX_MEMBERS


def names_in(group: Group) -> dict[str, int]:
    """Return the key of each member of `group`, under the key of their name."""
    return {name_key(name): key for key, name in group.roster.values_list("pk", "name")}


def check_room(group: Group, newcomers: int) -> None:
    """Refuse more `newcomers` than `group` can take."""
    if newcomers > (room := room_in(group)):
        said = plural(
            room,
            "A group takes {most} members, so there is room for only {n} more person.",
            "A group takes {most} members, so there is room for only {n} more people.",
            most=MAX_MEMBERS,
        )
        raise Refused(said)


def add(group: Group, host: Player, names: Sequence[str], address: str, secret: str) -> None:
    """Make a managed member, with a card from `secret`, for each of `names` that is not in `group`.

    They count against `address` as guests do.
    """
    with locked(group) as group:
        taken = names_in(group)
        if not (new := [name for name in names if name_key(name) not in taken]):
            return
        if refusal := why_no_list(group, host):
            raise Refused(refusal)
        check_room(group, len(new))
        GUESTS.use(address, len(new))
        players = guests.new_guests(new)
        Member.objects.bulk_create(
            Member(group=group, player=one, name=one.guest_name, managed=True) for one in players
        )
        cards.issue((one.pk for one in players), secret)


def join(group: Group, player: Player, name: str) -> None:
    """Put `player` in `group` as `name`, or under the name that they had there, if it is free."""
    with locked(group) as group:
        # Locked, so that this cannot cross their adding a password.
        now = Player.objects.select_for_update(no_key=True).filter(pk=player.pk).first()
        if now is None or group.member(now):
            return
        if reason := why_no_place(group, now):
            raise Refused(reason.sentence)
        member = group.members.filter(player=now).first() or Member(player=now, name=name)
        taken = names_in(group)
        if name_key(member.name) in taken:
            member.name = name
        if name_key(member.name) in taken:
            raise Refused(
                say(
                    "Someone in this group has that name. If that is you, ask the host for a new "
                    "card. If not, add an initial."
                )
            )
        # An earlier host may have a copy of a released guest's card.
        if not now.is_managed and LoginCard.objects.filter(player=now).delete()[0]:
            guests.forget_browsers(player)
        _enrol(member, group, managed=now.is_guest)


def rename(member: Member, name: str) -> None:
    """Call `member` by `name`. One who is managed goes by it everywhere."""
    with locked(member.group) as group:
        if names_in(group).get(name_key(name), member.pk) != member.pk:
            raise Refused(say("Someone in this group has that name. Add an initial."))
        this = group.members.filter(pk=member.pk)
        this.update(name=name)
        member.entries.filter(removed=False).update(name=name)
        Player.objects.filter(pk__in=this.filter(managed=True).values("player")).update(
            guest_name=name
        )
    in_groups.spread_name(member, name)  # Apart, since a contest's lock comes before its group's.


def latest_card(group: Group) -> int:
    """Return a number that the key of any later card in `group` will be above."""
    issued = LoginCard.objects.filter(player__memberships__group=group)
    return int(issued.aggregate(key=Max("pk", default=0))["key"])


def replace_cards(group: Group, keys: Collection[int], latest: int, secret: str) -> None:
    """Give the managed members `keys` new cards from `secret`, and log them out everywhere.

    A card issued since the `latest` that the host knew of is kept, so an old form voids nothing.
    """
    with locked(group):
        chosen = group.roster.filter(pk__in=keys, managed=True).values("player")
        held = Player.objects.filter(pk__in=chosen).order_by("pk").select_for_update(no_key=True)
        players = list(
            held.exclude(pk__in=LoginCard.objects.filter(pk__gt=latest).values("player"))
        )
        for player in players:
            guests.forget_browsers(player)
        cards.issue((player.pk for player in players), secret)


def give_first_cards(group: Group, secret: str) -> None:
    """Give a card from `secret` to each managed member who has none. Nobody is logged out."""
    with locked(group):
        without = group.roster.filter(managed=True, player__login_card=None)
        cards.issue(list(without.values_list("player", flat=True)), secret)


def release(group: Group, keys: Collection[int]) -> None:
    """Let the members `keys` make their logins their own. They stay in their groups."""
    with locked(group):
        players = group.roster.filter(pk__in=keys, managed=True).values_list("player", flat=True)
        Member.objects.filter(player__in=list(players)).update(managed=False)


def remove(group: Group, keys: Collection[int], why: Departure = Departure.REMOVED) -> None:
    """Take the members `keys` out of `group`, which releases them. Their marks stay."""
    with locked(group):
        _depart(group, keys, why)
    leaving.see_off(group, keys)


def lift_removal(group: Group, keys: Collection[int]) -> None:
    """Let the removed members `keys` join `group` again by its code."""
    with locked(group):
        removed = list(group.members.filter(pk__in=keys, departure=Departure.REMOVED))
        for member in removed:
            member.end_absence()
            member.departure = Departure.LEFT
        Member.objects.bulk_update(removed, ["absences", "departure"])


def move(group: Group, keys: Collection[int], to: Group) -> None:
    """Move the members `keys` from `group` `to` another, with their cards. Their marks stay."""
    first, second = sorted((group, to), key=lambda one: one.pk)
    with locked(first) as first, locked(second) as second:
        to = first if first == to else second
        if to.archived:
            raise Refused(NoPlace.ARCHIVED.sentence)
        going = list(group.roster.filter(pk__in=keys))
        there = {one.player_id: one for one in to.members.exclude(player=None)}
        staying = {key for key, one in there.items() if not one.departure}
        check_room(to, sum(one.player_id not in staying for one in going))
        taken = names_in(to)
        for member in going:
            place = there.get(member.player_id) or Member(player_id=member.player_id)
            if member.player_id not in staying:
                if name_key(member.name) in taken:
                    said = say(
                        "{group} already has a member called {name}. Rename one first.",
                        group=to.name,
                        name=member.name,
                    )
                    raise Refused(said)
                place.name = member.name
            _enrol(place, to, managed=member.managed or place.managed)
        _depart(group, keys, Departure.MOVED)
    leaving.see_off(group, keys)


def erase_member(member: Member) -> None:
    """Delete `member` from their group, marks and all. Their player is left as it is."""
    remove(member.group, [member.pk])
    leaving.erase_results([member])
    with locked(member.group) as group:
        group.members.filter(pk=member.pk).delete()


def _depart(group: Group, keys: Collection[int], why: Departure) -> None:
    going = group.roster.filter(pk__in=keys)
    # A guest's days are counted from now, however long they have been away.
    players = Player.objects.filter(pk__in=going.values("player"), is_guest=True)
    players.update(seen_at=timezone.now())
    going.update(departure=why, left_at=timezone.now(), managed=False)


def _enrol(member: Member, group: Group, managed: bool) -> None:
    member.end_absence()
    member.group, member.managed, member.departure = group, managed, ""
    member.left_at = None
    member.save()
    if managed:
        Player.objects.filter(pk=member.player_id or 0).update(guest_name=member.name)
