"""What a contest's page shows. It holds no card and, until a Skill contest ends, no grade."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from django.db.models import BooleanField, ExpressionWrapper, Q
from django.db.models.functions import Coalesce
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from gameplay.rules import STARTING_CHIPS
from tables.contests.admission import NoEntry, invited_to, why_no_entry
from tables.contests.in_groups import why_no_work
from tables.models import Contest, Ending, Entrant, Player
from tables.models.names import marks_guests

LEADERS = 10
"""The lines on an entrant's phone while the contest runs. The host's page has them all."""
PODIUM = 3
_CAN_LOG_IN = Q(career__player__is_active=True, logged_out=False)


class EntrantLine(NamedTuple):
    """One entrant."""

    id: int
    player_id: int | None
    active: bool | None
    """Whether they can still log in."""
    name: str
    is_guest: bool
    removed: bool
    sitting_id: int | None
    table: str | None
    """The token of their table, once they have one."""
    ending: str | None
    """Why their game ended, once it has."""
    rounds: int
    net: int
    rank: int | None
    """With the fields below, known once the contest is ranked."""
    dropped: str
    mistakes: int
    given_away: float
    seconds: float
    through: bool
    """Whether they were invited to its final."""
    marks_guests: bool
    """Whether guests are marked in their company."""

    @property
    def playing(self) -> bool:
        """Whether they have rounds to play."""
        return self.table is not None and not self.ending

    @property
    def out(self) -> bool:
        """Whether they stopped short of the contest's end."""
        return bool(self.ending) and self.ending != Ending.FINISHED

    @property
    def table_url(self) -> str:
        """The address of their table."""
        return f"/tables/{self.table}/"

    @property
    def chips(self) -> int:
        """What they have after their last finished round of a Chips contest."""
        return STARTING_CHIPS + self.net


class TableResult(NamedTuple):
    """One table of a Chips contest."""

    number: int
    """From 1, in the order that the tables were opened."""
    lines: list[EntrantLine]
    """Its entrants, the leader first."""

    @property
    def url(self) -> str:
        """Its address."""
        return self.lines[0].table_url

    @property
    def in_play(self) -> bool:
        """Whether anyone there has rounds to play."""
        return any(line.playing for line in self.lines)

    @property
    def winners(self) -> list[EntrantLine]:
        """Whoever ranks best there, once the contest is ranked. Equals all win."""
        best = self.lines[0].rank
        return [line for line in self.lines if best and line.rounds and line.rank == best]


@dataclass
class Board:
    """A contest at one moment, loaded once for everyone who is looking."""

    contest: Contest
    entrants: list[EntrantLine]
    """In the order that they joined, those removed included."""
    invited: frozenset[int | None]
    """The players whose rematch or final it is, while that makes any difference."""
    marks_guests: bool
    _summaries: dict[tuple[str | None, bool], SafeString] = field(default_factory=dict)
    """By language, and whether it is whole. Hundreds may be sent each one."""

    @classmethod
    def load(cls, token: str) -> "Board":
        """Return the contest at `token`. Raises `Contest.DoesNotExist`."""
        contest = Contest.objects.select_related("host", "group").defer("secret").get(token=token)
        rows = contest.entrants.order_by("pk").values_list(
            *("pk", "career__player"),
            ExpressionWrapper(_CAN_LOG_IN, BooleanField()),
            *("name", "is_guest", "removed", "sitting"),
            *("sitting__table__token", "sitting__ending"),
            Coalesce("rounds" if contest.ranked_at else "sitting__rounds", 0),
            Coalesce("sitting__net", 0),
            *("rank", "dropped", "mistakes", "given_away", "seconds", "through"),
        )
        guest_list = invited_to(contest).values_list("career__player", "is_guest")
        needed = contest.locked or contest.is_final or contest.phase == "gathering"
        invited = dict(guest_list if needed else ())
        entered = [(player, guest) for _, player, _, _, guest, removed, *_ in rows if not removed]
        mixed = marks_guests([*entered, *invited.items()])
        lines = [EntrantLine._make((*row, mixed)) for row in rows]
        return cls(contest, lines, frozenset(invited), mixed)

    @property
    def phase(self) -> str:
        """That of the contest."""
        return self.contest.phase

    @cached_property
    def lines(self) -> list[EntrantLine]:
        """The entrants in the order to show them: the newest, the leaders, or the ranking."""
        lines = [line for line in self.entrants if not line.removed]
        if self.phase == "gathering":
            return lines[::-1]
        if self.phase == "decided":
            return sorted(lines, key=lambda line: line.rank or len(lines))
        if self.contest.skill:
            return sorted(lines, key=lambda line: -line.rounds)
        return sorted(lines, key=lambda line: (line.out, -(line.rounds if line.out else line.net)))

    @cached_property
    def finished(self) -> int:
        """How many have no more rounds to play or, of homework, have played them all."""
        if self.contest.homework:
            return sum(line.rounds == self.contest.rounds for line in self.lines)
        return sum(bool(line.ending) for line in self.lines)

    @property
    def turnout(self) -> tuple[int, int]:
        """How many have finished, and of how many. A group's homework is for all its members."""
        if not (self.contest.homework and self.contest.group_id):
            return self.finished, len(self.lines)
        done = {line.player_id for line in self.lines if line.rounds == self.contest.rounds}
        return len(done & self._roster), len(self._roster)

    @cached_property
    def played(self) -> bool:
        """Whether anyone has a round to their name. If not, there are no places."""
        return any(line.rounds for line in self.lines)

    @cached_property
    def podium(self) -> list[tuple[int | None, list[EntrantLine]]]:
        """The top places, each with everyone who shares it."""
        top = [line for line in self.lines if line.rounds and line.rank and line.rank <= PODIUM]
        return [(rank, list(level)) for rank, level in groupby(top, lambda line: line.rank)]

    @cached_property
    def rematch(self) -> "Board | None":
        """The board of its rematch, unless it has none or that was cancelled."""
        return _unless_cancelled(self.contest.rematch)

    @cached_property
    def final(self) -> "Board | None":
        """The board of its final, unless it has none or that was cancelled."""
        return _unless_cancelled(self.contest.final)

    @cached_property
    def earlier(self) -> "Board | None":
        """The board of the contest whose rematch or final this is."""
        found = Contest.objects.filter(Q(rematch=self.contest) | Q(final=self.contest))
        return next(map(Board.load, found.values_list("token", flat=True)), None)

    @cached_property
    def yet_to_join(self) -> list[Entrant]:
        """Those who are invited, can still come, and have not accepted."""
        if self.phase != "gathering" or not self.invited:
            return []
        invited = invited_to(self.contest).filter(career__player__is_active=True)
        awaited = invited.exclude(career__player__in=self._by_player).select_related("career")
        in_order = awaited.order_by("rank", "pk")
        return [one for one in in_order if not self.is_outside(one.career.player_id)]

    @cached_property
    def tables(self) -> list[TableResult]:
        """The tables of a Chips contest. One whose players were all removed keeps its number."""
        if self.contest.skill:
            return []
        seated = sorted((line.sitting_id, line.table) for line in self.entrants if line.sitting_id)
        at: dict[str | None, list[EntrantLine]] = {token: [] for _, token in seated}
        for line in self.lines:
            if line.table:
                at[line.table].append(line)
        return [TableResult(number, lines) for number, lines in enumerate(at.values(), 1) if lines]

    @cached_property
    def has_room(self) -> bool:
        """Whether another contest can follow it, which its group may not allow."""
        return not (self.contest.group and why_no_work(self.contest.group))

    def is_in_play(self, table: str) -> bool:
        """Return whether anyone is still playing at the table with the token `table`."""
        return any(line.playing for line in self.lines if line.table == table)

    def shares_place(self, line: EntrantLine) -> bool:
        """Return whether anyone is level with `line`."""
        return self._ranks[line.rank] > 1

    def why_no_entry(self, player_id: int | None = None) -> NoEntry | None:
        """Return what keeps a player who is not in it from entering, or else a stranger."""
        if (line := self._by_player.get(player_id)) and line.removed:
            return NoEntry.REMOVED
        invited = player_id is not None and player_id in self.invited
        return why_no_entry(self.contest, len(self.lines), invited)

    def shows_all(self, player: Player) -> bool:
        """Return whether `player` may see everyone's place, as a group's members may not."""
        group = self.contest.group
        return group is None or group.shows_whole_rankings(player.pk in self._group_hosts)

    def summary(self, player: Player) -> SafeString:
        """Return the leaders or the result, as far as `player` may see them."""
        whole = self.shows_all(player)
        if (key := (get_language(), whole)) not in self._summaries:
            context = {"board": self, "lines": self._named(whole), "whole": whole}
            self._summaries[key] = mark_safe(render_to_string("contests/summary.html", context))
        return self._summaries[key]

    def line_of(self, player: Player) -> EntrantLine | None:
        """Return the line of `player`, if they are in the contest."""
        line = self._by_player.get(player.pk)
        return line if line and not line.removed else None

    def is_outside(self, player_id: int | None) -> bool:
        """Return whether it is the contest of a group that a player is not part of."""
        grouped = self.contest.group_id is not None
        return grouped and not (player_id in self._group_hosts or player_id in self._roster)

    def may_watch(self, player: Player) -> bool:
        """Return whether `player` may see it. Someone removed may not, unless it is theirs."""
        if self.is_outside(player.pk):
            return False
        line = self._by_player.get(player.pk)
        return not (line and line.removed) or self.may_run(player)

    def may_run(self, player: Player) -> bool:
        """Return whether `player` may start and end it. With no host, its first entrant may."""
        if self.contest.group_id:
            return player.pk in self._group_hosts
        host = self.contest.host
        if host and host.is_active:
            return host.pk == player.pk or player.is_superuser
        if self.contest.homework:  # It ends by itself, and no pupil is to end it sooner.
            return player.is_superuser
        heirs = (line.player_id for line in self.entrants if line.active and not line.removed)
        return next(heirs, None) == player.pk or player.is_superuser

    def may_inspect(self, player: Player) -> bool:
        """Return whether `player` may see how everyone played: the host, or an admin."""
        if self.contest.group_id:
            return player.pk in self._group_hosts
        admin = player.is_staff and player.has_perm("tables.view_result")
        return admin or self.contest.host_id == player.pk

    def _named(self, whole: bool) -> list[EntrantLine]:
        """Return whom a summary names, for those who may see the `whole` ranking or not."""
        if self.phase == "decided":
            return self.lines if whole else [line for _, level in self.podium for line in level]
        if whole:
            return self.lines[:LEADERS]
        # Skill has no top three until it ends, and how far others have got is their own affair.
        return [] if self.contest.skill else self.lines[:PODIUM]

    @cached_property
    def _group_hosts(self) -> set[int]:
        group = self.contest.group
        return set(group.hosts.values_list("pk", flat=True) if group else ())

    @cached_property
    def _roster(self) -> set[int | None]:
        group = self.contest.group
        return set(
            group.roster.exclude(player=None).values_list("player", flat=True) if group else ()
        )

    @cached_property
    def _ranks(self) -> Counter[int | None]:
        return Counter(line.rank for line in self.lines)

    @cached_property
    def _by_player(self) -> dict[int | None, EntrantLine]:
        return {line.player_id: line for line in self.entrants if line.player_id}


def _unless_cancelled(sequel: Contest | None) -> Board | None:
    return Board.load(sequel.token) if sequel and sequel.phase != "cancelled" else None
