"""The addresses of contests."""

from django.urls import path, re_path

from tables.contests import feed, homework, people, reports, views

CONTEST = r"^contests/(?P<token>[0-9a-f]{32})/"

urlpatterns = [
    path("contests/", views.contests, name="contests"),
    path("contests/new/", views.new_contest, name="new_contest"),
    re_path(CONTEST + "$", views.contest, name="contest"),
    re_path(CONTEST + "events/$", feed.events, name="contest_events"),
    re_path(CONTEST + "date/$", homework.date, name="contest_date"),
    re_path(CONTEST + "people/$", people.people, name="contest_people"),
    re_path(CONTEST + "people/remove/$", people.removal, name="contest_removal"),
    re_path(CONTEST + "deals/$", reports.deals),
    re_path(CONTEST + r"(?P<name>results\.csv|decisions\.csv)$", reports.download),
]
