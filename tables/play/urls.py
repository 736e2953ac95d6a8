"""The addresses of a table."""

from django.urls import path, re_path

from tables.play import feed, options, screen, views

TABLE = r"^tables/(?P<token>[0-9a-f]{32})/"

urlpatterns = [
    re_path(TABLE + "$", views.table, name="table"),
    re_path(TABLE + "events/$", feed.events, name="table_events"),
    re_path(TABLE + "tv/$", screen.screen),
    re_path(TABLE + "tv/events/$", screen.events),
    re_path(TABLE + "options/$", options.options, name="options"),
    path("coach/options/", options.usual_options, name="coach_options"),
]
