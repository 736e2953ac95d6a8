"""Finding a player's contests."""

from django.db.models import Q, QuerySet

from tables.models import Contest, Entrant, Player


def contests_of(player: Player) -> QuerySet[Contest]:
    """Return the contests that `player` hosts or is in, the latest first.

    Each says whether they are `hosting` it. Those of a group that they have left are not theirs.
    """
    hosted = Contest.objects.filter(host=player).values("pk")
    for_groups = Contest.objects.filter(group__hosts=player).values("pk")
    entered = Entrant.objects.filter(
        Q(contest__group=None) | Q(member__departure=""), career__player=player, removed=False
    )
    # A union, since PostgreSQL would read every contest to answer an OR.
    theirs = Contest.objects.filter(pk__in=hosted.union(for_groups, entered.values("contest")))
    hosting = Q(host=player) | Q(group__in=player.hosted_groups.values("pk"))
    return theirs.annotate(hosting=hosting).order_by("-pk")
