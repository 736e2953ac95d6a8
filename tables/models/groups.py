"""Classes and clubs, who is in them, and the cards that log members in."""

from typing import Self

from django.contrib.auth.models import AnonymousUser
from django.db import models
from django.utils import timezone

from tables.models.players import MAX_NAME, Player
from tables.models.venues import CODE_LENGTH, new_code, new_token

__all__ = ["Departure", "Group", "LoginCard", "Member"]

MAX_GROUP_NAME = 60
MAX_MEMBERS = 300


class Group(models.Model):
    """A class or a club that lasts. Only its hosts and members see anything of it."""

    name = models.CharField(max_length=MAX_GROUP_NAME)
    token = models.CharField(max_length=32, unique=True, default=new_token)
    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)
    locked = models.BooleanField(default=False, help_text="Whether its code is turned away.")
    hosts = models.ManyToManyField(Player, related_name="hosted_groups")
    archived = models.BooleanField(default=False, help_text="Whether it takes nothing new.")
    whole_rankings = models.BooleanField(
        default=False, help_text="Whether members see more than the top three and their own place."
    )
    card_language = models.CharField(
        max_length=15, blank=True, help_text="If empty, that of the host who prints them."
    )
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        # The admin has groups of staff too.
        verbose_name, verbose_name_plural = "class or club", "classes and clubs"
        permissions = [("make_members", "Can make members while sign-up is closed")]

    def __str__(self) -> str:
        return self.name

    @property
    def url(self) -> str:
        """The group's first page. It is no invitation: the code is."""
        return f"/groups/{self.token}/"

    @property
    def roster(self) -> "models.QuerySet[Member]":
        """Those who are in it now. `members` also has those who have gone and left their marks."""
        return self.members.current()

    def is_host(self, player: Player | AnonymousUser) -> bool:
        """Return whether `player` is one of its hosts."""
        return isinstance(player, Player) and self.hosts.filter(pk=player.pk).exists()

    def shows_whole_rankings(self, to_host: bool) -> bool:
        """Return whether a host, or else a member, sees more than the top three and themselves.

        Its contests and its season all ask this.
        """
        return to_host or self.whole_rankings

    def member(self, player: Player | AnonymousUser) -> "Member | None":
        """Return the place of `player` on its roster, if they have one."""
        return self.roster.filter(player=player).first() if isinstance(player, Player) else None


class Departure(models.TextChoices):
    """Why someone is no longer in a group."""

    LEFT = "left"
    MOVED = "moved"
    REMOVED = "removed"


class MemberQuerySet(models.QuerySet["Member"]):
    """Tells members from former ones."""

    def current(self) -> Self:
        """Return those who are still in their group."""
        return self.filter(departure="")


class Member(models.Model):
    """One person in one group. The row outlasts their departure, as their marks do."""

    group = models.ForeignKey(Group, on_delete=models.CASCADE, related_name="members")
    player = models.ForeignKey(
        Player, null=True, on_delete=models.SET_NULL, related_name="memberships"
    )
    """`None` only for a former member who has since expired as a guest."""
    name = models.CharField(max_length=MAX_NAME, help_text="The roster name, which a host sets.")
    managed = models.BooleanField(default=False, help_text="Whether the hosts hold their login.")
    departure = models.CharField(max_length=7, choices=Departure, blank=True)
    joined_at = models.DateTimeField(default=timezone.now)
    left_at = models.DateTimeField(null=True, help_text="Work due after this is not expected.")
    absences = models.JSONField(
        default=list, help_text="When hosts had them out of the group: pairs of timestamps."
    )

    objects = MemberQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "player"], name="member_once")]

    def __str__(self) -> str:
        return self.name

    def end_absence(self) -> None:
        """Note it if a host has kept them out until now. Leaving by choice excuses nothing."""
        if self.left_at and self.departure in (Departure.MOVED, Departure.REMOVED):
            self.absences.append([self.left_at.timestamp(), timezone.now().timestamp()])


class LoginCard(models.Model):
    """What recognises a guest's card. A new card is a new row, so later ones have higher keys.

    It belongs to the player, so that it still lets a released member in to add a password.
    """

    player = models.OneToOneField(Player, on_delete=models.CASCADE, related_name="login_card")
    digest = models.CharField(max_length=64, unique=True, help_text="SHA-256 of the card's code.")
    issued_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Card {self.pk}"
