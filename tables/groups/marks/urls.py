"""The addresses of a group's marks."""

from tables.groups.marks import views
from tables.groups.urls import under_group

urlpatterns = [
    under_group("marks/", views.grid, "group_marks"),
    under_group(r"marks/(?P<key>[0-9]{1,9})/", views.member, "member_marks"),
    under_group(r"marks\.csv", views.download, "marks_csv"),
    under_group("chart/", views.chart, "group_chart"),
    under_group("season/", views.season, "group_season"),
    under_group("rankings/", views.rankings, "group_rankings"),
]
