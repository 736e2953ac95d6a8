"""The addresses of `lobby`."""

from django.urls import URLPattern, path

from tables.lobby import views

urlpatterns: list[URLPattern] = [
    path("", views.lobby, name="lobby"),
    path("tables/new/", views.new_table, name="new_table"),
    path("tables/new/edge/", views.edge, name="edge"),
    path("rules/", views.rules, name="rules"),
]
