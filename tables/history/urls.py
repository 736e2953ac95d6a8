"""The addresses of `history`."""

from django.urls import URLPattern, path

from tables.history import views

urlpatterns: list[URLPattern] = [
    path("history/", views.rounds, name="history"),
    path("history/rounds.csv", views.download, name="history_csv"),
    path("history/<int:serial>/", views.replay, name="replay"),
    path("statistics/", views.statistics, name="statistics"),
    path("standings/", views.standings, name="standings"),
    path("coach/", views.review, name="review"),
]
