"""The stream that keeps a contest's page fresh."""

from collections.abc import Collection, Mapping
from functools import partial
from zlib import crc32

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from tables.common.http import PlayerRequest
from tables.common.onward import not_a_page
from tables.contests.board import Board
from tables.contests.views import draw, load
from tables.models import Contest
from tables.push.feeds import Drawing, Feed, Redirect, stream


class ContestFeed(Feed[Board]):
    """A contest's board, as its entrants follow it. It hears of no round.

    Rounds change it without its row, so in play every sweep loads it to find them.
    """

    kind = "contest"
    pause = 0.3

    def load(self) -> Board:
        """Return the board as it is now."""
        return Board.load(self.token)

    def version(self, state: Board) -> int:
        """Return the version of `state`, or in play a checksum of that and its entrants."""
        version = state.contest.version
        return (
            crc32(repr(state.entrants).encode(), version) if state.phase == "playing" else version
        )

    @classmethod
    def versions(cls, tokens: Collection[str]) -> Mapping[str, int]:
        """Return the versions of the contests at `tokens`."""
        return dict(Contest.objects.filter(token__in=tokens).values_list("token", "version"))


class ProjectedFeed(ContestFeed):
    """The same for the host, or anyone else who only watches. It hears of every round."""

    kind = "projected"


@not_a_page
@require_safe
def events(request: PlayerRequest, token: str) -> HttpResponse:
    """Send the board of the contest at `token`, now and after every change."""
    contest, player = (
        get_object_or_404(Contest.objects.only("host", "group"), token=token),
        request.user,
    )
    entry = contest.entrants.filter(career__player=player).only("removed").first()
    if (contest.group_id or (entry and entry.removed)) and not load(token, player).may_watch(
        player
    ):
        raise PermissionDenied
    hosts = contest.group.is_host(player) if contest.group else contest.host_id == player.pk
    feed = ContestFeed(token) if entry and not hosts else ProjectedFeed(token)
    return stream(request, feed, partial(_draw, request, get_token(request)))


def _draw(request: PlayerRequest, csrf_token: str, board: Board) -> Drawing:
    if not board.may_watch(request.user):
        return Redirect(board.contest.url)  # Which now tells them that they were removed.
    return draw(request, board, token=csrf_token)
