"""The addresses of the site's pages."""

from django.contrib.auth import views as auth
from django.urls import include, path, re_path

from tables.accounts import views as accounts
from tables.coach import views as coach
from tables.history import views as history
from tables.lobby import views as lobby
from tables.play import views as play

# Moves and polls come first, since they are most of the traffic.
urlpatterns = [
    re_path(
        r"^tables/(?P<token>[0-9a-f]{32})/",
        include(
            [
                path("poll/", play.poll, name="poll"),
                path("", play.table, name="table"),
                path("options/", play.options, name="options"),
            ]
        ),
    ),
    path("", lobby.lobby, name="lobby"),
    path("tables/new/", lobby.new_table, name="new_table"),
    path("tables/new/edge/", lobby.edge, name="edge"),
    path("rules/", lobby.rules, name="rules"),
    path("history/", history.rounds, name="history"),
    path("history/rounds.csv", history.download, name="history_csv"),
    path("history/<int:serial>/", history.replay, name="replay"),
    path("statistics/", history.statistics, name="statistics"),
    path("standings/", history.standings, name="standings"),
    path("coach/", coach.review, name="review"),
    path("coach/chart/", coach.chart, name="chart"),
    path("coach/drill/", coach.drill, name="drill"),
    path("coach/calculator/", coach.calculator, name="calculator"),
    path("accounts/", accounts.account, name="account"),
    path("accounts/signup/", accounts.signup, name="signup"),
    path("accounts/login/", accounts.log_in, name="login"),
    path("accounts/logout/", auth.LogoutView.as_view(), name="logout"),
    path("accounts/password_change/", accounts.ChangePassword.as_view(), name="password_change"),
    path("accounts/data.json", accounts.download, name="account_data"),
    path("accounts/delete/", accounts.delete, name="account_delete"),
]
