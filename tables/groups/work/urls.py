"""The addresses of a group's work."""

from tables.groups.urls import under_group
from tables.groups.work import views

PIECE = "work/(?P<key>[0-9]{1,9})/"

urlpatterns = [
    under_group("work/new/", views.choose_exercise, "choose_exercise"),
    under_group("work/new/(?P<name>[a-z-]+)/", views.set_exercise, "set_exercise"),
    under_group(PIECE, views.piece, "work"),
    under_group(PIECE + "start/", views.start, "start_work"),
    under_group(PIECE + "delete/", views.delete, "delete_work"),
]
