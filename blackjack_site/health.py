"""The health check."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from tables.models import Table


@login_not_required
@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    """Answer `ok` if the database does. If not, `server_error` answers 503."""
    Table.objects.exists()
    return HttpResponse("ok\n", content_type="text/plain")
