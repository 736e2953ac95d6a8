"""The addresses of groups."""

from collections.abc import Callable
from typing import Any

from django.urls import URLPattern, re_path

from tables.groups import card_views, home, invitation, options, people, views


def under_group(route: str, view: Callable[..., Any], name: str) -> URLPattern:
    """Return the address `route`, a regular expression, under that of a group."""
    return re_path(rf"^groups/(?P<token>[0-9a-f]{{32}})/{route}$", view, name=name)


urlpatterns = [
    re_path(r"^groups/$", views.groups, name="groups"),
    re_path(r"^groups/new/$", views.new_group, name="new_group"),
    under_group("", home.home, "group"),
    under_group("people/", people.people, "group_people"),
    under_group("people/(?P<key>[0-9]{1,9})/", people.person, "group_person"),
    under_group("people/change/", people.change, "group_change"),
    under_group("people/cards/", card_views.sheet, "group_cards"),
    under_group("settings/", options.options, "group_settings"),
    under_group("you/", invitation.you, "group_you"),
    under_group("join/(?P<code>[0-9A-Z]+)/", invitation.invitation, "group_invitation"),
]
