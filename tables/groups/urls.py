"""The addresses of groups."""

from collections.abc import Callable
from typing import Any

from django.urls import URLPattern, re_path

from tables.groups import home, views


def under_group(route: str, view: Callable[..., Any], name: str) -> URLPattern:
    """Return the address `route`, a regular expression, under that of a group."""
    return re_path(rf"^groups/(?P<token>[0-9a-f]{{32}})/{route}$", view, name=name)


urlpatterns = [
    re_path(r"^groups/new/$", views.new_group, name="new_group"),
    under_group("", home.home, "group"),
]
