"""The stream that keeps a table's page fresh."""

from collections.abc import Collection, Mapping
from functools import partial

from django.http import HttpResponse
from django.middleware.csrf import get_token
from django.utils import timezone
from django.views.decorators.http import require_safe

from tables.common.http import PlayerRequest
from tables.models import Table
from tables.play.state import TableState
from tables.play.views import draw, look_at
from tables.push.feeds import Feed, stream


class TableFeed(Feed[TableState]):
    """A table, of which each viewer is drawn their own scene."""

    kind = "table"

    def load(self) -> TableState:
        """Return the table as it is stored."""
        return TableState.load(Table.objects.get(token=self.token), timezone.now())

    def version(self, state: TableState) -> int:
        """Return the version of `state`."""
        return state.table.version

    @classmethod
    def versions(cls, tokens: Collection[str]) -> Mapping[str, int]:
        """Return the versions of the tables at `tokens`."""
        return dict(Table.objects.filter(token__in=tokens).values_list("token", "version"))


@require_safe
def events(request: PlayerRequest, token: str) -> HttpResponse:
    """Send the table at `token`, now and after every change, to whoever may see its page."""
    look_at(request, token)
    return stream(request, TableFeed(token), partial(draw, request, token=get_token(request)))
