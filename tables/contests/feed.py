"""The stream that keeps a contest's page fresh."""

from collections.abc import Collection, Mapping
from functools import partial

from django.http import HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from tables.common.http import PlayerRequest
from tables.contests.board import Board
from tables.contests.views import draw
from tables.models import Contest
from tables.push.feeds import Feed, stream


class ContestFeed(Feed[Board]):
    """A contest's board. Rounds change it without its row, so in play it has no version."""

    kind = "contest"
    pause = 0.3

    def load(self) -> Board:
        """Return the board as it is now."""
        return Board.load(self.token)

    def version(self, state: Board) -> int | None:
        """Return the version of `state`, unless it is being played."""
        return None if state.phase == "playing" else state.contest.version

    @classmethod
    def versions(cls, tokens: Collection[str]) -> Mapping[str, int]:
        """Return the versions of the contests at `tokens`."""
        return dict(Contest.objects.filter(token__in=tokens).values_list("token", "version"))


@require_safe
def events(request: PlayerRequest, token: str) -> HttpResponse:
    """Send the board of the contest at `token`, now and after every change."""
    get_object_or_404(Contest.objects.only("pk"), token=token)
    return stream(request, ContestFeed(token), partial(draw, request, token=get_token(request)))
