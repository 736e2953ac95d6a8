"""The health check."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from tables.hosting import disks
from tables.models import Table


@login_not_required
@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    """Answer `ok` if a move could be stored. If the database fails, `server_error` answers 503."""
    if refusal := disks.database_refusal():
        return HttpResponse(
            f"The database cannot be written: {refusal}.\n", content_type="text/plain", status=503
        )
    Table.objects.exists()
    return HttpResponse("ok\n", content_type="text/plain")
