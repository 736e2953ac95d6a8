"""One view that reads and writes one row in a transaction, and renders a tiny template."""

from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import LoginView
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.template import engines
from django.urls import path
from django.utils import timezone

from tables.models import Allowance

TEMPLATE = engines["django"].from_string("<p>{{ used }}</p><form>{% csrf_token %}</form>")


@login_required
def count(request: HttpRequest) -> HttpResponse:
    with transaction.atomic():
        row = Allowance.objects.select_for_update().get(pk=1)
        row.used += 1
        row.save(update_fields=["used"])
    return HttpResponse(TEMPLATE.render({"used": row.used}, request))


def healthz(request: HttpRequest) -> HttpResponse:
    Allowance.objects.get_or_create(pk=1, defaults={"expires_at": timezone.now()})
    return HttpResponse()


urlpatterns = [
    path("count/", count),
    path("accounts/login/", LoginView.as_view()),
    path("healthz", healthz, name="healthz"),
]
