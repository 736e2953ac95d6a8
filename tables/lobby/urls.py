"""The addresses of the lobby, and of the ways to open a table."""

from django.urls import URLPattern, path

from tables.lobby import views

urlpatterns: list[URLPattern] = [
    path("", views.lobby, name="lobby"),
    path("tables/first/", views.deal_me_in, name="deal_me_in"),
    path("tables/friends/", views.friends, name="friends"),
    path("tables/new/", views.new_table, name="new_table"),
    path("tables/new/edge/", views.edge, name="edge"),
    path("rules/", views.rules, name="rules"),
]
